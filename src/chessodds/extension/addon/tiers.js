/* exported ladderOf, stepOf, steadySteps, rankOf, tierName */
// The tier lookup and the steady tier. Tests hold both equal to Python's.

/**
 * @param {SiteName} site
 * @param {Speed} speed
 * @param {Scale} scale
 * @returns {Ladder}
 */
function ladderOf(site, speed, scale) {
  if (speed === "ultrabullet") return { ...ladderOf(site, "bullet", scale), estimate: true };
  return TABLES.ladders[`${site}/${speed}/${scale}`];
}

/**
 * @param {number} rating
 * @param {Ladder} ladder
 */
function stepOf(rating, ladder) {
  return ladder.cutoffs.findLastIndex((lowest) => lowest <= rating) + 1;
}

/**
 * The steady step after each game, from the plain step after each game. See tiers/steady.py.
 * @param {number[]} plain
 */
function steadySteps(plain) {
  const { settlingGames, slippingGames } = TABLES;
  const steady = plain.slice(0, 1);
  for (let game = 1; game < plain.length; game++) {
    const settled = plain.slice(Math.max(game + 1 - settlingGames, 0), game + 1);
    const slipped = plain.slice(Math.max(game + 1 - slippingGames, 0), game + 1);
    let step = Math.min(Math.max(steady[game - 1], Math.min(...settled)), Math.max(...slipped));
    if (Math.max(...settled) <= steady[Math.max(game - settlingGames, 0)] - 2) {
      step = Math.min(step, Math.max(...settled));
    }
    steady.push(Math.min(Math.max(step, plain[game] - 1), plain[game] + 1));
  }
  return steady;
}

/** @param {number} step */
function rankOf(step) {
  return TABLES.ranks[Math.floor(step / TABLES.divisions.length)];
}

/** @param {number} step */
function tierName(step) {
  return `${rankOf(step).name} ${TABLES.divisions[step % TABLES.divisions.length]}`;
}
