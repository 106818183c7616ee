// Keys for the buttons under a board. Each button names its own in `aria-keyshortcuts`.

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  const busy = target instanceof Element && target.matches("input, select, textarea, .scroll");
  if (busy || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  for (const button of document.querySelectorAll(".controls a")) {
    if (button instanceof HTMLElement && button.getAttribute("aria-keyshortcuts") === key) {
      event.preventDefault();
      if (button.hasAttribute("href")) button.click();
    }
  }
}

export function startKeys() {
  document.addEventListener("keydown", onKey);
}
