/* exported runsIn, runText, textOf, cutRun, restoreText, pageRewrote, restoreCopies */
// Takes numbers out of the page's text, and puts them back.
//
// A text node is cut short at its first number, and the rest goes into an element of ours just
// after it. The node itself stays, because the site's framework holds it and writes to it again.

const TAIL = "chessodds-text";
const NOT_TEXT = `${TAIL}, script, style, textarea, select, svg`;

/** @type {WeakMap<Text, {was: string, plan: string, tail: HTMLElement | null}>} */
const edits = new WeakMap();
/** @type {WeakSet<Element>} */
const tails = new WeakSet();

/**
 * What the page wrote.
 * @param {Text[]} run
 */
function runText(run) {
  return run.map((node) => edits.get(node)?.was ?? node.data).join("");
}

/**
 * Runs of neighbouring text nodes. A framework or the parser may split a number over several.
 * @param {Element} root
 * @param {(element: Element) => boolean} skips
 * @returns {Generator<Text[]>}
 */
function* runsIn(root, skips) {
  /** @type {Text[]} */
  let run = [];
  for (const child of [...root.childNodes]) {
    if (child instanceof Text) run.push(child);
    if (!(child instanceof Element) || child.localName === TAIL) continue;
    if (run.length > 0) yield run;
    run = [];
    if (!child.matches(NOT_TEXT) && !skips(child)) yield* runsIn(child, skips);
  }
  if (run.length > 0) yield run;
}

/**
 * The start of what the page wrote in an element.
 * @param {Element} element
 * @param {string} [without] Elements to leave out.
 */
function textOf(element, without) {
  let text = "";
  for (const run of runsIn(element, (child) => Boolean(without && child.matches(without)))) {
    text += ` ${runText(run).trim()}`;
    if (text.length > 500) break;
  }
  return text.trim();
}

/**
 * @param {Text[]} run
 * @param {Cut[]} cuts In order, counted from the start of the run.
 */
function cutRun(run, cuts) {
  let offset = 0;
  for (const node of run) {
    const was = runText([node]);
    const own = cuts
      .filter(({ start, end }) => start < offset + was.length && end > offset)
      .map(({ start, end, badge }) => ({
        start: Math.max(start - offset, 0),
        end: end - offset,
        badge: start >= offset ? badge : null,
      }));
    cutNode(node, was, own);
    offset += was.length;
  }
}

/**
 * @param {Text} node
 * @param {string} was
 * @param {Cut[]} cuts
 */
function cutNode(node, was, cuts) {
  const plan = JSON.stringify(cuts);
  const edit = edits.get(node);
  if (edit?.plan === plan && (!edit.tail || edit.tail === node.nextSibling)) return;
  restoreText(node);
  if (cuts.length === 0) return;

  const head = was.slice(0, cuts[0].start);
  const between = cuts.map(({ end }, index) => was.slice(end, cuts[index + 1]?.start));
  if (node.parentElement instanceof HTMLTitleElement) {
    node.data = [head, ...between].join("").replace(/\s+(?=\s|$)/g, "");
    edits.set(node, { was, plan, tail: null });
    return;
  }
  const tail = document.createElement(TAIL);
  tail.dataset.was = was.slice(head.length);
  tail.append(
    ...cuts.flatMap(({ badge }, index) => [...(badge ? drawBadge(badge) : []), between[index]]),
  );
  node.data = head;
  node.after(tail);
  tails.add(tail);
  edits.set(node, { was, plan, tail });
}

/** @param {Text} node */
function restoreText(node) {
  const edit = edits.get(node);
  if (!edit) return;
  pageRewrote(node);
  node.data = edit.was;
}

/**
 * The node holds the page's own text again, so there is nothing to put back.
 * @param {Text} node
 */
function pageRewrote(node) {
  edits.get(node)?.tail?.remove();
  edits.delete(node);
}

/**
 * Where the page has copied our elements, turn the copies back into its text.
 * @param {Element} root
 */
function restoreCopies(root) {
  for (const tail of [root, ...root.getElementsByTagName(TAIL)]) {
    if (tail.localName === TAIL && !tails.has(tail))
      tail.replaceWith(tail.getAttribute("data-was") ?? "");
  }
}
