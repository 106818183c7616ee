/* exported stored, followStorage, saveSettings, saveHistory, historyKey, storedByNewerVersion */
// What the extension remembers: the settings, and one rating history for each account and speed.

const STORAGE_FORMAT = 1;
const HISTORY_PREFIX = "history/";

/** @type {Settings} */
const DEFAULT_SETTINGS = {
  format: STORAGE_FORMAT,
  enabled: true,
  scale: "pool",
  where: "everywhere",
  whose: "both",
  speed: "blitz",
  peek: true,
};

/** A copy of the storage that can be read without waiting. */
const stored = {
  loaded: false,
  settings: DEFAULT_SETTINGS,
  /** @type {Map<string, RatingHistory>} */
  histories: new Map(),
};

/**
 * This page's writes that the storage has yet to report back, by key. A late report of one must
 * not undo the next.
 * @type {Map<string, string[]>}
 */
const unreported = new Map();

/** @param {unknown} value */
const fingerprint = (value) => JSON.stringify(Object.entries(value ?? {}).sort());

/**
 * @param {string} key
 * @param {Settings | RatingHistory} value
 */
function write(key, value) {
  remember(key, value);
  unreported.set(key, [...(unreported.get(key) ?? []), fingerprint(value)]);
  // A tab that outlives an update of the extension has lost its way to the storage.
  if (chrome.runtime?.id) chrome.storage.local.set({ [key]: value });
}

/**
 * Fill `stored` and keep it true.
 * @param {(keys: string[]) => void} changed Called once it is filled, and after each change.
 */
async function followStorage(changed) {
  chrome.storage.local.onChanged.addListener((changes) => {
    for (const [key, { newValue }] of Object.entries(changes)) {
      if (unreported.get(key)?.shift() === fingerprint(newValue)) continue;
      unreported.delete(key);
      remember(key, newValue);
    }
    if (stored.loaded) changed(Object.keys(changes));
  });
  for (const [key, value] of Object.entries(await chrome.storage.local.get(null))) {
    remember(key, value);
  }
  stored.loaded = true;
  changed([]);
}

/**
 * @param {string} key
 * @param {any} value
 */
function remember(key, value) {
  if (key === "settings") stored.settings = { ...DEFAULT_SETTINGS, ...value };
  else if (!key.startsWith(HISTORY_PREFIX)) return;
  else if (value) stored.histories.set(key, value);
  else stored.histories.delete(key);
}

/** The format of a later version, whose data this one must neither read nor overwrite. */
function storedByNewerVersion() {
  const formats = [stored.settings, ...stored.histories.values()].map((each) => each.format);
  return formats.find((format) => format > STORAGE_FORMAT) ?? null;
}

/** @param {Partial<Settings>} changes */
function saveSettings(changes) {
  write("settings", { ...stored.settings, ...changes });
}

/**
 * @param {SiteName} site
 * @param {string} account
 * @param {Speed} speed
 */
function historyKey(site, account, speed) {
  return `${HISTORY_PREFIX}${site}/${account}/${speed}`;
}

/**
 * @param {string} key
 * @param {RatingHistory | undefined} updated
 * @returns {boolean} Whether that was a change.
 */
function saveHistory(key, updated) {
  if (!updated || updated === stored.histories.get(key)) return false;
  write(key, updated);
  return true;
}
