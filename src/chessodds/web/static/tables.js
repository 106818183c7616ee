// Sorts a table by the column whose heading is clicked.

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
/** @type {WeakMap<HTMLTableElement, {column: number, label: string, descending: boolean}>} */
const orders = new WeakMap();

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
  const order = orders.get(table);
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
    orders.set(table, { column: heading.cellIndex, label: heading.textContent ?? "", descending });
    sort(table);
  });
  document.addEventListener("chessodds:updated", () => {
    document.querySelectorAll("table").forEach(sort);
  });
}
