// Answers, laid out for the playground and the atlas. Their sentences are the library's.
import { commandBlock, html, spellGain, spellNumber } from "walsim/dom.js";

/** @typedef {import("./simulator.js").Answer} Answer */
/** @typedef {import("./simulator.js").Row} Row */

export const STOCK_LOCKS = 8;

/** @param {Row[]} rows */
export const advisedRow = (rows) => rows.find(({ recommended }) => recommended === "true") ?? rows[0];

/** @param {string} count */
export const spellLocks = (count) => `${count} lock${count === "1" ? "" : "s"}`;

/** @param {Row} row */
const spellRange = (row) => `${spellGain(Number(row.gain_low))} to ${spellGain(Number(row.gain_high))}`;

/**
 * @param {Row[]} rows of a recommendation, with every count
 * @returns {import("./drawing.js").Point[]}
 */
export const pointsOf = (rows) =>
  rows.map((row) => ({
    locks: Number(row.locks),
    tps: Number(row.tps),
    low: row.gain_low ? Number(row.tps_stock) * (1 + Number(row.gain_low)) : undefined,
    high: row.gain_high ? Number(row.tps_stock) * (1 + Number(row.gain_high)) : undefined,
    isAdvised: row.recommended === "true",
  }));

/** @param {Row[]} rows */
export function figuresOf(rows) {
  const headings = ["Locks", "TPS", "Gain over 8", "90% range", "Limit"];
  const cellsOf = (/** @type {Row} */ row) => [
    spellNumber(Number(row.tps)),
    Number(row.locks) === STOCK_LOCKS ? "" : spellGain(Number(row.gain)),
    Number(row.locks) === STOCK_LOCKS || !row.gain_low ? "" : spellRange(row),
    row.bottleneck,
  ];
  const table = html(
    "table",
    {},
    html(
      "thead",
      {},
      html("tr", {}, ...headings.map((text) => html("th", { scope: "col", class: "figure" }, text))),
    ),
    html(
      "tbody",
      {},
      ...rows.map((row) =>
        html(
          "tr",
          {},
          html("th", { scope: "row", class: "figure" }, row.locks),
          ...cellsOf(row).map((text) => html("td", { class: "figure" }, text)),
        ),
      ),
    ),
  );
  return html(
    "details",
    {},
    html("summary", {}, "The figures"),
    html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "The figures" }, table),
  );
}

/** @param {string[]} warnings */
const warningsOf = (warnings) =>
  warnings.map((warning) => html("p", { class: "warning" }, html("strong", {}, "Warning: "), warning));

/** @param {Answer} answer */
export function groundsOf({ rows, tables, warnings }) {
  const [verdict] = tables.verdict;

  return [
    html("h3", {}, "Why"),
    html("p", {}, verdict.reason),
    html("h3", {}, "How far to trust it"),
    html("p", {}, verdict.trust_in_brief),
    html("details", {}, html("summary", {}, "What the gain depends on"), html("p", {}, verdict.trust)),
    ...warningsOf(warnings),
    figuresOf(rows),
  ];
}

/**
 * @param {Answer} answer
 * @param {string} command
 */
export function comparisonIn({ rows: [row], tables, warnings }, command) {
  const side = (/** @type {string} */ name, /** @type {string} */ other) =>
    row[name] || `without ${row[other]}`;

  return [
    html("p", { class: "gain" }, tables.verdict[0].advice),
    html(
      "p",
      {},
      `The base is the pinned question (${side("base", "patch")}), with ${spellNumber(Number(row.tps_base))} TPS. ` +
        `The patch is the present one (${side("patch", "base")}), with ${spellNumber(Number(row.tps_patch))} TPS.` +
        (row.locks ? ` Both have ${spellLocks(row.locks)}.` : ""),
    ),
    ...warningsOf(warnings),
    html(
      "details",
      {},
      html("summary", {}, "How far to trust it, and its command"),
      html("p", {}, tables.summary[0].trust),
      commandBlock(command),
    ),
  ];
}
