/* exported signedInUser, nameNear, ownerOf */
// Tells whose rating a number is. Names are compared, since the user may sit on either side.

const CHESS_TITLE = /^(?:W?[GIFCN]M|LM|BOT)$/;

/** @param {string | null} address */
function userInAddress(address) {
  return site.paths.user.exec(address ?? "")?.[1].toLowerCase() ?? null;
}

/** @param {Element} element */
function nameIn(element) {
  const linked = userInAddress(element.getAttribute("href") ?? element.getAttribute("data-href"));
  const words = () => textOf(element).match(/[\w-]+/g) ?? [];
  return (
    linked ??
    words()
      .find((word) => !CHESS_TITLE.test(word))
      ?.toLowerCase() ??
    null
  );
}

function signedInUser() {
  const [element] = withRole("me");
  if (!element) return null;
  return element.getAttribute("data-user")?.toLowerCase() ?? nameIn(element);
}

/**
 * The closest name: the last one before the node, or else the first after it.
 * @param {Node} node
 * @param {Element} element The node, or its parent.
 */
function nameNear(node, element) {
  for (const around of ancestorsOf(element)) {
    if (around.matches(site.names)) return nameIn(around);
    const names = [...around.querySelectorAll(site.names)];
    const before = names.findLast(
      (each) => each.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    if (names.length > 0) return nameIn(before ?? names[0]);
  }
  return null;
}

/**
 * @param {Node} node
 * @param {Place} place
 * @param {Situation} now
 */
function ownerOf(node, place, now) {
  const element = node instanceof Element ? node : node.parentElement;
  if (!element || place.owner === "me") return now.me;
  if (place.owner !== "page") return nameNear(node, element);
  const link = element.closest("a")?.getAttribute("href") ?? null;
  return (
    userInAddress(link) ?? userInAddress(now.path) ?? (now.path.startsWith("/home") ? now.me : null)
  );
}
