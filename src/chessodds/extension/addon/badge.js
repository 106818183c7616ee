/* exported drawBadge, peekAt */
// The badge. Its elements have names of their own, so that a site's styles leave them alone.

const BADGE = "chessodds-badge";
const SVG = "http://www.w3.org/2000/svg";
const PEEK_MS = 5000;

/** @type {WeakMap<Element, string>} */
const numbersBehind = new WeakMap();

/**
 * @param {string} name
 * @param {string} text
 */
function part(name, text) {
  const element = document.createElement(`chessodds-${name}`);
  element.textContent = text;
  return element;
}

/** @param {string} outline */
function drawIcon(outline) {
  const icon = document.createElementNS(SVG, "svg");
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.setAttribute("aria-hidden", "true");
  icon.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  return icon;
}

/** @param {Badge} badge */
function describe({ step, speed, guessed, provisional, estimate, steady }) {
  return [
    tierName(step),
    guessed ? `speed unknown, ${speed} assumed` : speed,
    provisional && "provisional",
    estimate && "estimate",
    steady && "your steady tier",
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * The badge, and its note if it has one.
 * @param {Badge} badge
 */
function drawBadge(badge) {
  const rank = rankOf(badge.step);
  const element = part("badge", "");
  element.append(
    drawIcon(rank.icon),
    part("name", tierName(badge.step) + (badge.provisional ? "?" : "")),
  );
  if (badge.guessed) element.append(part("guess", ` as ${badge.speed}`));
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", describe(badge));
  element.title = describe(badge);
  element.toggleAttribute("data-provisional", Boolean(badge.provisional));
  element.style.setProperty("--chessodds-color", rank.color);
  element.style.setProperty("--chessodds-ink", TABLES.ink);
  if (badge.number) numbersBehind.set(element, badge.number);
  if (!badge.note) return [element];

  const note = part("note", badge.note);
  note.setAttribute("role", "status");
  return [element, note];
}

/**
 * Show the number behind a clicked badge for a moment.
 * @param {Event} event
 */
function peekAt(event) {
  const badge = event.target instanceof Element ? event.target.closest(BADGE) : null;
  const number = badge && numbersBehind.get(badge);
  if (!badge || !number) return;
  // The badge may sit in a link, or in a lobby row that starts a game.
  event.preventDefault();
  event.stopPropagation();
  if (event.type !== "click" || badge.querySelector("chessodds-number")) return;
  const shown = badge.appendChild(part("number", ` ${number}`));
  setTimeout(() => shown.remove(), PEEK_MS);
}
