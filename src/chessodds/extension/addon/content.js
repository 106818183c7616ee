// Runs in each tab, from before the page has any content.

const tab = {
  /** What the badges were last drawn for. */
  drawnFor: "",
  peeking: false,
  /** @type {number | undefined} */
  peekTimer: undefined,
};

/** @param {Set<Element>} touched */
function update(touched) {
  const now = readSituation();
  const loading = document.readyState === "loading";
  // Half a page may hold a result without the user's name, or a game without its result.
  let counted = false;
  if (stored.loaded && !loading) {
    counted = followGame(now, refresh);
    for (const element of touched) {
      const place = placed.get(element);
      if (place && noteSighting(element, place, now)) counted = true;
    }
  }

  const { where, whose } = stored.settings;
  const decided = stored.loaded && !(loading && (where !== "everywhere" || whose !== "both"));
  const shown = !decided || (!tab.peeking && (where === "everywhere" || now.playing));
  const drawnFor = JSON.stringify([now, decided]);
  const all = counted || drawnFor !== tab.drawnFor;
  tab.drawnFor = drawnFor;
  for (const element of all ? new Set([...touched, ...placed.keys()]) : touched) {
    mask(element, shown ? placed.get(element) : undefined, decided ? now : null);
  }
}

const updateAll = watchPage(update);

function refresh() {
  updateAll(stored.settings.enabled && storedByNewerVersion() === null);
}

/** @param {boolean} peeking */
function peekAtAll(peeking) {
  tab.peeking = peeking;
  clearTimeout(tab.peekTimer);
  if (peeking) tab.peekTimer = setTimeout(() => peekAtAll(false), PEEK_MS);
  refresh();
}

refresh();
followStorage((keys) => (keys.includes("peek") ? peekAtAll(true) : refresh()));
document.addEventListener("readystatechange", refresh);
addEventListener("popstate", refresh);
for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, peekAt, true);
