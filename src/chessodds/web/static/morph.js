// Makes the page match a newer copy in place, so that focus, scrolling and open folds survive.

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {(control: Element) => boolean} isUsers Whether a control keeps what the user put in it.
 */
export function morph(old, fresh, isUsers) {
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  // While an input is at fault the last answer stays, greyed, so that the page does not jump.
  if (fresh.hasAttribute("data-refused") && old.querySelector(":scope > :not(.empty, .task)")) {
    old.toggleAttribute("inert", true);
    return;
  }
  const before = stateOf(old);
  const wanted = before !== undefined && isUsers(old) ? before : stateOf(fresh);
  copyAttributes(old, fresh);
  morphChildren(old, fresh, isUsers);
  if (wanted !== undefined && stateOf(old) !== wanted) {
    Object.assign(old, typeof wanted === "boolean" ? { checked: wanted } : { value: wanted });
  }
}

/** @param {Element} control */
function stateOf(control) {
  if (control instanceof HTMLInputElement) {
    if (control.type === "file") return undefined;
    return ["checkbox", "radio"].includes(control.type) ? control.checked : control.value;
  }
  const holdsText = control instanceof HTMLSelectElement || control instanceof HTMLTextAreaElement;
  return holdsText ? control.value : undefined;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    // A fold that the user closed opens again only to show a message.
    if (name === "open" && !fresh.querySelector(".error")) continue;
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {(control: Element) => boolean} isUsers
 */
function morphChildren(old, fresh, isUsers) {
  const wanted = [...fresh.childNodes];
  const wantedIds = new Set(wanted.map(idOf));
  /** @type {Map<string, ChildNode>} */
  const byId = new Map();
  for (const node of [...old.childNodes]) {
    if (isSpace(node) || (idOf(node) && !wantedIds.has(idOf(node)))) node.remove();
    else if (idOf(node)) byId.set(idOf(node), node);
  }
  let next = old.firstChild;
  for (const node of wanted) {
    if (isSpace(node)) {
      old.insertBefore(node, next);
      continue;
    }
    const match = idOf(node) ? byId.get(idOf(node)) : next && !idOf(next) ? next : undefined;
    if (!match || !alike(match, node)) {
      old.insertBefore(node, next);
      if (match && match === next) next = match.nextSibling;
      match?.remove();
      continue;
    }
    // Moving an element would take the focus from it, so what stands before it goes instead.
    while (next && next !== match && !idOf(next)) {
      const spare = next;
      next = next.nextSibling;
      spare.remove();
    }
    if (match === next) next = match.nextSibling;
    else old.insertBefore(match, next);
    if (match instanceof Element && node instanceof Element) morph(match, node, isUsers);
    else if (match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
  }
  while (next) {
    const spare = next;
    next = next.nextSibling;
    spare.remove();
  }
}

/**
 * Spaces between elements are replaced, not compared, since they would shift the comparison.
 * @param {Node} node
 */
function isSpace(node) {
  return node instanceof Text && !node.data.trim();
}

/** @param {Node} node */
function idOf(node) {
  return (node instanceof Element && node.getAttribute("id")) || "";
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function alike(old, fresh) {
  /** @param {Node} node */
  const kind = (node) => node instanceof Element && node.hasAttribute("data-keep");
  return old.nodeName === fresh.nodeName && kind(old) === kind(fresh);
}
