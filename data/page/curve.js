// Throughput against the lock count.
import { html, spellNumber, svg } from "./dom.js";

/** @typedef {{locks: number, tps: number, low?: number, high?: number, isAdvised?: boolean}} Point */

const COUNTS = [1, 2, 4, 8, 16, 32, 64, 128];
const HEIGHT = 290;
const MARGIN = { left: 46, right: 18, top: 34, bottom: 44 };

/** @param {number} greatest */
function ticksUpTo(greatest) {
  const power = 10 ** Math.floor(Math.log10(greatest / 5));
  const step = power * ([1, 2, 5].find((factor) => 5.5 * factor * power >= greatest) ?? 10);
  return Array.from({ length: Math.ceil(greatest / step) + 1 }, (_, i) => i * step);
}

/**
 * @param {number} width
 * @param {Point[]} points
 */
function makeFrame(width, points) {
  const ticks = ticksUpTo(Math.max(...points.map(({ tps, high }) => high ?? tps), 0) || 1000);
  const bottom = HEIGHT - MARGIN.bottom;
  const x = (/** @type {number} */ locks) =>
    MARGIN.left + 10 + (Math.log2(locks) / (COUNTS.length - 1)) * (width - MARGIN.left - MARGIN.right - 10);
  const y = (/** @type {number} */ tps) => bottom - (tps / ticks[ticks.length - 1]) * (bottom - MARGIN.top);
  const parts = [
    ...ticks.flatMap((tick) => [
      svg("line", { class: tick ? "grid" : "axis", x1: MARGIN.left, x2: width, y1: y(tick), y2: y(tick) }),
      svg(
        "text",
        { x: MARGIN.left - 6, y: y(tick) + 4, "text-anchor": "end" },
        points.length ? tick.toLocaleString("en", { notation: "compact" }) : "",
      ),
    ]),
    ...COUNTS.map((locks) =>
      svg("text", { x: x(locks), y: bottom + 18, "text-anchor": "middle" }, String(locks)),
    ),
    svg(
      "text",
      { x: (width + MARGIN.left) / 2, y: HEIGHT - 4, "text-anchor": "middle" },
      "WAL insertion locks (stock is 8)",
    ),
    svg("text", { x: 0, y: 12 }, "Transactions per second"),
  ];
  return { x, y, parts };
}

/**
 * @param {ReturnType<typeof makeFrame>} frame
 * @param {Point[]} points
 * @param {string} style
 */
function drawSeries({ x, y }, points, style) {
  const along = (/** @type {(point: Point) => number} */ value) =>
    points.map((point) => `${x(point.locks)},${y(value(point))}`);
  const band = [...along(({ high, tps }) => high ?? tps), ...along(({ low, tps }) => low ?? tps).reverse()];

  return svg(
    "g",
    { class: style },
    svg("polygon", { class: "band", points: band.join(" ") }),
    svg("polyline", { class: "trend", fill: "none", points: along(({ tps }) => tps).join(" ") }),
    ...points.map(({ locks, tps }) =>
      svg(
        "circle",
        { class: "mark", cx: x(locks), cy: y(tps), r: 3.5 },
        svg("title", {}, `${locks} locks: ${spellNumber(tps)} TPS`),
      ),
    ),
    ...points
      .filter(({ isAdvised }) => isAdvised)
      .map(({ locks, tps }) => svg("circle", { class: "advised", cx: x(locks), cy: y(tps), r: 8 })),
  );
}

/**
 * @param {string} label
 * @param {string} style
 * @param {SVGElement} sample
 */
const legendEntry = (label, style, sample) =>
  html(
    "li",
    {},
    svg(
      "svg",
      { class: `chart ${style}`, width: 26, height: 18, viewBox: "-13 -9 26 18", "aria-hidden": "true" },
      sample,
    ),
    label,
  );

/**
 * @param {HTMLElement} parent
 * @param {Point[]} points by rising count
 * @param {Point[]} pinned
 */
export function drawCurve(parent, points, pinned) {
  const width = parent.clientWidth;
  const frame = makeFrame(width, [...points, ...pinned]);
  const label = `Throughput against locks. ${points.map(({ locks, tps }) => `${locks}: ${spellNumber(tps)}`).join("; ")}`;
  const line = () => svg("line", { class: "trend", x1: -12, x2: 12 });
  const isFinal = points.some(({ isAdvised }) => isAdvised);
  const legend = [
    legendEntry(isFinal ? "simulated" : "simulated so far", "hue0", line()),
    ...(isFinal
      ? [
          legendEntry(
            "a real server against stock, 9 times in 10",
            "hue0",
            svg("rect", { class: "band", x: -12, y: -7, width: 24, height: 14 }),
          ),
        ]
      : []),
    ...(isFinal ? [legendEntry("advised", "hue0", svg("circle", { class: "advised", r: 7 }))] : []),
    ...(pinned.length > 0 ? [legendEntry("pinned", "hue1 dash1", line())] : []),
  ];

  parent.replaceChildren(
    svg(
      "svg",
      { class: "chart", width, height: HEIGHT, role: "img", "aria-label": label },
      ...frame.parts,
      drawSeries(frame, pinned, "hue1 dash1"),
      drawSeries(frame, points, "hue0"),
    ),
    html("ul", { class: "legend" }, ...legend),
  );
}
