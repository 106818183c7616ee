// Sorts a table by the column whose heading is clicked.

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
/** @type {Map<string, {column: number, label: string, descending: boolean}>} */
const orders = new Map();

/**
 * A table keeps its order even if it leaves the page and returns, as standings do.
 * @param {HTMLTableElement} table
 */
const keyOf = (table) => `${table.closest("[id]")?.id} ${table.getAttribute("aria-label")}`;

/**
 * @param {HTMLTableCellElement | undefined} cell
 * @returns {number | string} Empty where the figure does not exist.
 */
function valueOf(cell) {
  const value = cell?.dataset.value;
  if (value === undefined) return cell?.textContent?.trim() ?? "";
  return value && Number(value);
}

/** @param {HTMLTableElement} table */
function sort(table) {
  const order = orders.get(keyOf(table));
  const headings = [...(table.rows[0]?.cells ?? [])];
  const body = table.tBodies[0];
  if (!order || !body || headings[order.column]?.textContent !== order.label) return;
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[order.column]?.setAttribute("aria-sort", order.descending ? "descending" : "ascending");
  const rows = [...body.rows].map((row) => ({ row, value: valueOf(row.cells[order.column]) }));
  rows.sort(({ value: a }, { value: b }) => {
    if (a === "" || b === "") return Number(a === "") - Number(b === ""); // last either way
    const numbers = typeof a === "number" && typeof b === "number";
    return (numbers ? a - b : collator.compare(`${a}`, `${b}`)) * (order.descending ? -1 : 1);
  });
  body.replaceChildren(...rows.map(({ row }) => row));
}

export function startTables() {
  document.addEventListener("click", ({ target }) => {
    const heading = target instanceof Element ? target.closest("[data-sortable] thead th") : null;
    const table = heading?.closest("table");
    if (!(heading instanceof HTMLTableCellElement) || !table) return;
    const now = heading.getAttribute("aria-sort");
    const largestFirst = heading.classList.contains("n") && heading.cellIndex > 0;
    const descending = now ? now === "ascending" : largestFirst;
    const label = heading.textContent ?? "";
    orders.set(keyOf(table), { column: heading.cellIndex, label, descending });
    sort(table);
  });
  document.addEventListener("chessodds:updated", () => {
    for (const table of document.querySelectorAll("table")) {
      if (table.hasAttribute("data-sortable")) sort(table);
    }
  });
}
