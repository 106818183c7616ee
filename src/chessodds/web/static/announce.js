// Tells of a new answer those who cannot see it: screen readers, and phones where it is off screen.

const LONGEST_PEEK = 110;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const watcher = new IntersectionObserver((entries) => {
  const seen = entries.some((entry) => entry.isIntersecting || entry.boundingClientRect.top < 0);
  element("peek").hidden = seen;
  if (seen) watcher.disconnect();
});

/** @param {Element} part */
function wordsOf(part) {
  /** @param {Element} item */
  const text = (item) => (item.textContent ?? "").replace(/\s+/g, " ").trim();
  const terms = [...part.querySelectorAll("dt")];
  if (!terms.length) return text(part);
  const figures = terms.map((term) => {
    const value = term.nextElementSibling ?? term;
    return `${text(term)} ${text(value.querySelector("b") ?? value)}`;
  });
  return figures.join(", ");
}

/** @param {HTMLElement} main */
export function announce(main) {
  const parts = [...main.querySelectorAll("[data-announce]")]
    .filter((part) => !part.closest("[inert]"))
    .slice(0, 2);
  const words = parts.map(wordsOf);
  const speech = words.join(". ");
  if (element("announcer").textContent !== speech) element("announcer").textContent = speech;

  watcher.disconnect();
  element("peek").hidden = true;
  element("peek").textContent = words[0] ?? "";
  if (parts[0] && words[0].length <= LONGEST_PEEK) watcher.observe(parts[0]);
}
