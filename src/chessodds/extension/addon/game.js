/* exported readSituation, followGame, noteSighting, justFinished */
// Follows the user's game from the player boxes and the result alone.

// The dialog's number counts up. It is taken once it has stood still for this long.
const COUNTING_MS = 500;

const followed = {
  /** Whether this tab saw the game before its result. */
  watched: false,
  /** The result on show that was counted, so that it is not counted again under a new address. */
  result: "",
  /** @type {number | undefined} */
  timer: undefined,
};

/** The game on show, if it gave the latest rating; `fresh` if this tab counted it. */
const justFinished = { key: "", fresh: false };

/** @type {WeakMap<Element, number>} */
const sighted = new WeakMap();

/**
 * The user's own elements of a role.
 * @param {Role} role
 * @param {Situation} now
 */
function own(role, now) {
  return withRole(role).filter((element) => {
    const place = placed.get(element);
    return place && now.me && ownerOf(element, place, now) === now.me;
  });
}

/** The chat keeps earlier games' messages, so only its last one counts. */
function endMessage() {
  const last = withRole("start-message", "end-message").at(-1);
  return last && placed.get(last)?.role === "end-message" ? last : null;
}

function gameIsOver() {
  return (
    endMessage() !== null ||
    withRole("over").some((element) => textOf(element) !== "") ||
    withRole("change").some((element) => changeIn(element) !== null)
  );
}

/** @returns {Situation} */
function readSituation() {
  const path = location.pathname;
  const now = {
    path,
    me: signedInUser(),
    playing: false,
    gameSpeed: gameSpeed(),
    eventSpeed: eventSpeed(),
  };
  const seated = (now.me ? own("box", now) : withRole("box")).length > 0;
  return { ...now, playing: seated && !site.paths.review.test(path) && !gameIsOver() };
}

/**
 * @param {Element[]} elements
 * @param {(element: Element) => number | null} read
 */
function firstNumber(elements, read = (element) => ratingIn(textOf(element))) {
  return elements.map(read).find((number) => number !== null) ?? null;
}

/**
 * The user's rating before and after the game on show.
 * @param {Situation} now
 * @returns {{before: number | null, after: number, counting: boolean} | null}
 */
function readResult(now) {
  const inPlay = firstNumber(own("in-play", now));
  const change = firstNumber(own("change", now), changeIn);
  if (site.name === "lichess") {
    // The bar keeps the rating from before the game.
    if (inPlay === null || change === null) return null;
    return { before: inPlay, after: inPlay + change, counting: false };
  }
  const message = endMessage();
  const older = withRole("end-message").filter((each) => each !== message);
  const told = firstNumber(
    own("result", now).filter((each) => !older.some((old) => old.contains(each))),
  );
  const after = told ?? firstNumber(own("counting", now));
  if (after === null) return null;
  return {
    before: told !== null && change !== null ? told - change : inPlay,
    after,
    counting: told === null,
  };
}

/**
 * Count the game on show once it has ended.
 * @param {Situation} now
 * @param {() => void} redraw For a count that comes later.
 * @returns {boolean} Whether badges must be drawn again.
 */
function followGame(now, redraw) {
  const result = readResult(now);
  const { me, gameSpeed: speed } = now;
  if (!result) {
    const announced = justFinished.key !== "";
    Object.assign(followed, { watched: now.playing, result: "" });
    Object.assign(justFinished, { key: "", fresh: false });
    return startHistory(now) || announced;
  }
  // A rating whose speed is a guess could spoil another speed's history.
  if (!me || !speed || speed === "other" || followed.result === JSON.stringify(result))
    return false;
  followed.result = JSON.stringify(result);

  const id = site.paths.game.exec(now.path)?.[1];
  const game = {
    ...result,
    id: id ?? `from ${result.before} on ${new Date().toDateString()} ${playerNames(now)}`,
    numbered: site.name === "chesscom" && speed !== "daily" && id !== undefined,
    watched: followed.watched,
  };
  const count = () =>
    countGame(historyKey(site.name, me, speed), game, ladderOf(site.name, speed, "pool"));
  clearTimeout(followed.timer);
  if (result.counting) followed.timer = setTimeout(() => count() && redraw(), COUNTING_MS);
  return !result.counting && count();
}

/** @param {Situation} now */
function playerNames(now) {
  const names = withRole("box").map((box) => ownerOf(box, { selector: "" }, now));
  return [...new Set(names)].sort().join(" ");
}

/**
 * @param {string} key
 * @param {FinishedGame} game
 * @param {Ladder} ladder
 */
function countGame(key, game, ladder) {
  const fresh = saveHistory(key, withGame(stored.histories.get(key), game, ladder));
  if (stored.histories.get(key)?.latest !== game.id) return fresh;
  // The same game open in a second tab is announced there too.
  Object.assign(justFinished, { key, fresh: fresh || game.watched || justFinished.fresh });
  return true;
}

/**
 * The first rating of a history may come from a game in play.
 * @param {Situation} now
 */
function startHistory(now) {
  const { me, gameSpeed: speed } = now;
  if (!now.playing || !me || !speed || speed === "other") return false;
  const key = historyKey(site.name, me, speed);
  const rating = stored.histories.has(key) ? null : firstNumber(own("in-play", now));
  return (
    rating !== null &&
    saveHistory(key, withSighting(undefined, rating, ladderOf(site.name, speed, "pool")))
  );
}

/**
 * Catch up with the user's rating on the profile or the home page. Each number is taken once, so
 * that a tab left open cannot bring an old rating back.
 * @param {Element} element
 * @param {Place} place
 * @param {Situation} now
 * @returns {boolean} Whether the history changed.
 */
function noteSighting(element, place, now) {
  if (place.time !== "now" || !now.me || ownerOf(element, place, now) !== now.me) return false;
  const ratings = [...numbersAt(element, place)].flatMap(({ found }) =>
    found.flatMap((each) => each.rating ?? []),
  );
  const speed = speedAt(element, place, now);
  if (ratings.length !== 1 || sighted.get(element) === ratings[0] || !speed || speed === "other")
    return false;
  sighted.set(element, ratings[0]);
  const key = historyKey(site.name, now.me, speed);
  return saveHistory(
    key,
    withSighting(stored.histories.get(key), ratings[0], ladderOf(site.name, speed, "pool")),
  );
}
