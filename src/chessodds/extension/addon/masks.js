/* exported mask, numbersAt */
// Decides what each place shows, and makes it so.

const HIDDEN = "data-chessodds-hidden";
const LABELS = ["title", "aria-label"];

/** @type {WeakMap<Element, Text[]>} */
const cutNodes = new WeakMap();
/** @type {WeakMap<Element, (() => void)[]>} */
const labelUndos = new WeakMap();

/**
 * Each run of a place's own text, with the numbers in it.
 * @param {Element} element
 * @param {Place} place
 */
function* numbersAt(element, { finds }) {
  if (!finds) return;
  const unread = `${site.names}, ${site.boards}, time`;
  for (const run of runsIn(element, (child) => placed.has(child) || child.matches(unread))) {
    const found = findNumbers(runText(run), finds);
    const parent = run[0].parentElement ?? element;
    if (found.length === 0) continue;
    const lone = finds.includes("lone") && /^\s*[\d,.]+\s*$/.test(runText(run));
    if (!lone || parent === element || !isCount(parent)) yield { run, parent, found };
  }
}

/** @param {boolean} mine */
function isCovered(mine) {
  return stored.settings.whose === "both" || mine === (stored.settings.whose === "mine");
}

/**
 * @param {Found & {rating: number}} found
 * @param {Speed | null} told
 * @param {Place} place
 * @param {string | null} account The user's name, if the rating is theirs.
 * @returns {Badge}
 */
function badgeFor({ rating, provisional }, told, place, account) {
  const { scale, peek, speed: usual } = stored.settings;
  const speed = told ?? (usual === "classical" && site.name === "chesscom" ? "rapid" : usual);
  const ladder = ladderOf(site.name, speed, scale);
  const plain = {
    step: stepOf(rating, ladder),
    speed,
    guessed: told === null,
    provisional,
    estimate: ladder.estimate,
    number: peek ? String(rating) : "",
  };
  const key = account && place.time !== "past" ? historyKey(site.name, account, speed) : null;
  const past = key && stored.histories.get(key);
  if (!past) return plain;

  const steps = steadyOf(past, ladder);
  const step = steps[steps.length - 1];
  const finished = justFinished.key === key && place.speed?.includes("game");
  // A rating far from the steady tier is an old game's, or news that is yet to be counted.
  if (Math.abs(step - plain.step) > 1 && !finished && place.role !== "counting") return plain;
  const moved =
    finished && justFinished.fresh && place.announces ? step - (steps.at(-2) ?? step) : 0;
  return {
    ...plain,
    step,
    steady: true,
    note: moved > 0 ? "Promoted" : moved < 0 ? "Demoted" : "",
  };
}

/**
 * @param {{run: Text[], parent: Element, found: Found[]}} numbers
 * @param {Place} place
 * @param {Situation} now
 * @returns {Cut[]}
 */
function cutsFor({ run, parent, found }, place, now) {
  const speed = speedAt(parent, place, now);
  if (speed === "other") return [];
  const owner = ownerOf(run[0], place, now);
  return found.flatMap((each) => {
    const { start, end, rating } = each;
    // In the tab's title the name is the word before; in chat, every change is the user's.
    const named =
      place === TAB_TITLE ? /([\w-]+)\s*$/.exec(runText(run).slice(0, start))?.[1] : owner;
    const mine =
      (now.me !== null && named?.toLowerCase() === now.me) ||
      place.owner === "me" ||
      (rating === null && Boolean(place.role?.endsWith("message")));
    if (!isCovered(mine)) return [];
    return {
      start,
      end,
      badge:
        rating === null ? null : badgeFor({ ...each, rating }, speed, place, mine ? now.me : null),
    };
  });
}

/**
 * @param {Element} element
 * @param {Place} place
 * @param {Situation | null} now
 */
function isHidden(element, place, now) {
  if (!place.hides || (place.hides === "change" && changeIn(element) === null)) return false;
  if (!now) return true;
  const mine = place.owner === "me" || (now.me !== null && ownerOf(element, place, now) === now.me);
  return isCovered(mine) && speedAt(element, place, now) !== "other";
}

/**
 * A tooltip or a screen reader's label may repeat the number.
 * @param {Element} element
 * @param {Set<number | null>} ratings Those that were taken out of its text.
 */
function maskLabels(element, ratings) {
  for (const undo of labelUndos.get(element)?.reverse() ?? []) undo();
  labelUndos.delete(element);
  if (ratings.size === 0) return;
  const labelled = [
    ...element.querySelectorAll(`:is([title], [aria-label]):not(${BADGE})`),
    ...ancestorsOf(element),
  ];
  for (const each of labelled) {
    for (const label of LABELS) {
      const was = each.getAttribute(label) ?? "";
      const found = findNumbers(was, RATINGS);
      if (!found.some(({ rating }) => rating !== null && ratings.has(rating))) continue;
      const masked = found.reduceRight(
        (text, { start, end }) => text.slice(0, start) + text.slice(end),
        was,
      );
      each.setAttribute(label, masked);
      const undo = () => each.getAttribute(label) === masked && each.setAttribute(label, was);
      labelUndos.set(element, [...(labelUndos.get(element) ?? []), undo]);
    }
  }
}

/**
 * Bring an element into line. With no `place` it goes back to what the page made it. With no
 * `now`, too little is known for a badge, and every number is simply left out.
 * @param {Element} element
 * @param {Place | undefined} place
 * @param {Situation | null} now
 */
function mask(element, place, now) {
  element.toggleAttribute(HIDDEN, place !== undefined && isHidden(element, place, now));
  /** @type {Set<Text>} */
  const nodes = new Set();
  /** @type {Set<number | null>} */
  const ratings = new Set();
  for (const numbers of place ? numbersAt(element, place) : []) {
    const { run, found } = numbers;
    const cuts =
      place && now ? cutsFor(numbers, place, now) : found.map((each) => ({ ...each, badge: null }));
    cutRun(run, cuts);
    for (const node of run) nodes.add(node);
    for (const { start, rating } of found)
      if (cuts.some((cut) => cut.start === start)) ratings.add(rating);
  }
  for (const node of cutNodes.get(element) ?? [])
    if (!nodes.has(node) && !cutElsewhere(node, element)) restoreText(node);
  cutNodes.set(element, [...nodes]);
  maskLabels(element, ratings);
}

/**
 * Whether another place has taken the node over.
 * @param {Text} node
 * @param {Element} element
 */
function cutElsewhere(node, element) {
  for (let each = node.parentElement; each; each = each.parentElement) {
    if (each !== element && placed.has(each)) return cutNodes.get(each)?.includes(node) ?? false;
  }
  return false;
}
