/* exported withGame, withSighting, steadyOf */
// Which ratings count towards the steady tier. Each function returns the history that it was
// given when nothing changes.

const REMEMBERED_GAMES = 200;

/** @type {WeakMap<RatingHistory, Map<number[], number[]>>} */
const replays = new WeakMap();

/**
 * The steady step after each rating. Ratings are kept, not steps, so that any scale can be chosen.
 * @param {RatingHistory} past
 * @param {Ladder} ladder
 */
function steadyOf(past, ladder) {
  const known = replays.get(past) ?? new Map();
  replays.set(past, known);
  if (!known.has(ladder.cutoffs)) {
    known.set(ladder.cutoffs, steadySteps(past.ratings.map((rating) => stepOf(rating, ladder))));
  }
  return /** @type {number[]} */ (known.get(ladder.cutoffs));
}

/**
 * Start again if games played elsewhere have taken the rating out of the steady tier's reach.
 * @param {RatingHistory | undefined} past
 * @param {number} rating
 * @param {Ladder} ladder
 * @returns {RatingHistory}
 */
function caughtUp(past, rating, ladder) {
  const steady = past && steadyOf(past, ladder).at(-1);
  if (past && steady !== undefined && Math.abs(stepOf(rating, ladder) - steady) <= 1) return past;
  return { format: STORAGE_FORMAT, ratings: [rating], games: past?.games ?? [], latest: null };
}

/**
 * Today's rating, seen outside a game. If it has moved, at least one game was played elsewhere.
 * @param {RatingHistory | undefined} past
 * @param {number} rating
 * @param {Ladder} ladder
 */
function withSighting(past, rating, ladder) {
  const known = caughtUp(past, rating, ladder);
  if (known.ratings.at(-1) === rating) return known;
  return { ...known, ratings: [...known.ratings, rating], latest: null };
}

/**
 * @param {RatingHistory | undefined} past
 * @param {FinishedGame} game
 * @param {Ladder} ladder
 * @returns {RatingHistory}
 */
function withGame(past, game, ladder) {
  if (past?.latest === game.id) {
    // A reload changes nothing, and a number that was still counting up is put right.
    if (past.ratings.at(-1) === game.after) return past;
    return { ...past, ratings: past.ratings.with(-1, game.after) };
  }
  if (past && !isNews(past, game)) return past;
  const known = caughtUp(past, game.before ?? game.after, ladder);
  // Its rating may be there already: as the first of all, or from the profile.
  const seen = known.latest === null && known.ratings.at(-1) === game.after;
  return {
    ...known,
    ratings: seen && game.before !== game.after ? known.ratings : [...known.ratings, game.after],
    games: [...known.games, game.id].slice(-REMEMBERED_GAMES),
    latest: game.id,
  };
}

/**
 * An old game that is opened again shows a result too, and must not count.
 * @param {RatingHistory} past
 * @param {FinishedGame} game
 */
function isNews(past, game) {
  if (past.games.includes(game.id)) return false;
  const numbers = past.games.map(Number).filter(Number.isFinite);
  const followsOn = game.before === past.ratings.at(-1);
  if (game.numbered && numbers.length > 0) {
    return Number(game.id) > Math.max(...numbers) || (game.watched && followsOn);
  }
  return game.watched || followsOn;
}
