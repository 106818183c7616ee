// The popup. Each choice is saved as it is made, and open tabs follow the storage.

const SITE_LABELS = { chesscom: "chess.com", lichess: "Lichess" };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const controls = /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */ (
  document.querySelectorAll("input, select")
);

/** @param {[string, RatingHistory]} entry */
function drawTier([key, past]) {
  const [, name, account, speed] = /** @type {[string, SiteName, string, Speed]} */ (
    key.split("/")
  );
  const ladder = ladderOf(name, speed, stored.settings.scale);
  const step = steadyOf(past, ladder).at(-1) ?? 0;
  const item = document.createElement("li");
  item.append(
    `${account}, ${SITE_LABELS[name]} ${speed}`,
    ...drawBadge({ step, speed, estimate: ladder.estimate }),
  );
  return item;
}

function drawPopup() {
  const newer = storedByNewerVersion();
  byId("refusal").hidden = newer === null;
  byId("settings").hidden = newer !== null;
  byId("mine").hidden = newer !== null || stored.histories.size === 0;
  if (newer !== null) {
    byId("refusal").textContent =
      `A newer version of this extension saved its data in format ${newer}, and this one reads ` +
      `format ${STORAGE_FORMAT}. Install the newer version again. Until then tiers are off.`;
    return;
  }
  for (const control of controls) {
    const value = stored.settings[/** @type {keyof Settings} */ (control.name)];
    if (control instanceof HTMLInputElement) control.checked = Boolean(value);
    else control.value = String(value);
  }
  byId("options").toggleAttribute("disabled", !stored.settings.enabled);
  byId("tiers").replaceChildren(...[...stored.histories].sort().map(drawTier));
}

for (const control of controls) {
  control.addEventListener("change", () => {
    saveSettings({
      [control.name]: control instanceof HTMLInputElement ? control.checked : control.value,
    });
  });
}
byId("peek").addEventListener("click", () => chrome.storage.local.set({ peek: Date.now() }));
byId("forget").addEventListener("click", () =>
  chrome.storage.local.remove([...stored.histories.keys()]),
);
followStorage(drawPopup);
