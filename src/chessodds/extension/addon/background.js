// Says "off" on the toolbar button while the sites show their own numbers.

async function labelButton() {
  const { settings } = await chrome.storage.local.get("settings");
  const off = /** @type {Partial<Settings> | undefined} */ (settings)?.enabled === false;
  await chrome.action.setBadgeText({ text: off ? "off" : "" });
}

chrome.runtime.onInstalled.addListener(labelButton);
chrome.runtime.onStartup.addListener(labelButton);
chrome.storage.local.onChanged.addListener(({ settings }) => settings && labelButton());
