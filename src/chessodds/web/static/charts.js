// Draws the figures that the server built. Plotly is large, so it loads after the page shows.

/**
 * @typedef {object} PlotlyLibrary
 * @property {(canvas: Element, data: unknown, layout: unknown, config: unknown) => Promise<unknown>} react
 * @property {(canvas: Element, layout: unknown) => Promise<unknown>} relayout
 * @property {(canvas: Element) => void} purge
 * @typedef {{points: {x: unknown, pointIndex: number, curveNumber: number}[]}} Click
 * @typedef {HTMLElement & {on: (name: string, listener: (click: Click) => void) => void}} Canvas
 */

const CONFIG = { displayModeBar: false, displaylogo: false, showSendToCloud: false, showTips: false };
const DATE_WIDTH = 72; // Plotly allows a label less room than "Mar 2026" needs
const TOKEN = /^var\(--[\w-]+\)(?:\/([\d.]+))?$/;

/** @type {Promise<PlotlyLibrary> | undefined} */
let loading;
/** @type {Map<Canvas, string>} What each canvas shows, so that it is drawn only on a change. */
const drawn = new Map();
const resizes = new ResizeObserver(() => requestAnimationFrame(drawAll));

/** @returns {Promise<PlotlyLibrary>} */
export function loadPlotly() {
  loading ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = document.documentElement.dataset.plotly ?? "";
    script.onload = () => resolve(Reflect.get(window, "Plotly"));
    script.onerror = () => (loading = undefined); // the next update tries again
    document.head.append(script);
  });
  return loading;
}

/**
 * Plotly cannot read CSS variables, so each is swapped for the colour that it has now.
 * @param {string} json
 * @param {HTMLElement} figure
 */
function themed(json, figure) {
  const probe = figure.appendChild(document.createElement("span"));
  const parsed = JSON.parse(json, (key, value) => {
    const match = typeof value === "string" && !/text|name/.test(key) && TOKEN.exec(value);
    if (!match) return value;
    probe.style.color = value.split("/")[0];
    const [red, green, blue] = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
    return `rgba(${red}, ${green}, ${blue}, ${match[1] ?? 1})`;
  });
  probe.remove();
  return parsed;
}

/**
 * @param {HTMLElement} figure
 * @param {PlotlyLibrary} plotly
 */
async function draw(figure, plotly) {
  const canvas = /** @type {Canvas} */ (figure.querySelector(".canvas"));
  const isNew = !drawn.has(canvas);
  if (isNew) resizes.observe(canvas);
  const { color, fontFamily } = getComputedStyle(figure);
  const { clientWidth: width, clientHeight: height } = canvas;
  const json = figure.dataset.figure ?? "";
  const state = [color, width, json].join();
  if (!width || drawn.get(canvas) === state) return; // no width in a closed fold
  drawn.set(canvas, state);
  canvas.setAttribute("aria-label", figure.dataset.description ?? "");
  const { data, layout } = themed(json, figure);
  layout.font.family = layout.hoverlabel.font.family = fontFamily;
  if (layout.xaxis.type === "date") layout.xaxis.nticks ??= Math.floor(width / DATE_WIDTH);
  await plotly.react(canvas, data, { ...layout, width, height }, CONFIG);
  if (isNew) {
    canvas.on("plotly_click", ({ points: [detail] }) => {
      figure.dispatchEvent(new CustomEvent("chessodds:point", { bubbles: true, detail }));
    });
  }
  figure.dispatchEvent(new Event("chessodds:drawn", { bubbles: true }));
}

/** @param {PlotlyLibrary} plotly */
function drawWith(plotly) {
  for (const canvas of drawn.keys()) {
    if (canvas.isConnected) continue;
    plotly.purge(canvas);
    resizes.unobserve(canvas);
    drawn.delete(canvas);
  }
  for (const figure of document.querySelectorAll("figure")) {
    if (figure.dataset.figure) draw(figure, plotly);
  }
}

function drawAll() {
  if (document.querySelector("[data-figure]")) loadPlotly().then(drawWith);
}

export function startCharts() {
  document.addEventListener("chessodds:updated", drawAll);
  document.addEventListener("chessodds:theme", drawAll);
  matchMedia("print").addEventListener("change", drawAll);
  addEventListener("load", () => requestAnimationFrame(() => setTimeout(drawAll)));
}
