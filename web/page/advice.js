// A recommendation in words and figures.
import { html, spellGain, spellNumber } from "walsim/dom.js";

/** @typedef {import("./simulator.js").Answer} Answer */
/** @typedef {Record<string, string>} Row */

/** @param {Answer} answer */
export const advisedRow = ({ rows }) => rows.find(({ recommended }) => recommended === "true") ?? rows[0];

/** @param {string} count */
export const spellLocks = (count) => `${count} lock${count === "1" ? "" : "s"}`;

/** @param {string} share */
const spellShare = (share) => `${Math.round(100 * Number(share))}%`;

/**
 * @param {Answer} answer
 * @returns {import("./drawing.js").Point[]}
 */
export const pointsOf = ({ rows }) =>
  rows.map((row) => ({
    locks: Number(row.locks),
    tps: Number(row.tps),
    low: row.gain_low ? Number(row.tps_stock) * (1 + Number(row.gain_low)) : undefined,
    high: row.gain_high ? Number(row.tps_stock) * (1 + Number(row.gain_high)) : undefined,
    isAdvised: row.recommended === "true",
  }));

/** @param {Row[]} rows */
function figuresOf(rows) {
  const headings = ["Locks", "TPS", "Gain", "Range", "Worth a rebuild", "Limit"];
  const cellsOf = (/** @type {Row} */ row) => [
    spellNumber(Number(row.tps)),
    row.locks === "8" ? "" : spellGain(Number(row.gain)),
    row.locks === "8" || !row.gain_low
      ? ""
      : `${spellGain(Number(row.gain_low))} to ${spellGain(Number(row.gain_high))}`,
    row.locks === "8" ? "" : spellShare(row.chance),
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

/** @param {Answer} answer */
export function reasonsOf(answer) {
  const told = answer.tables.candidates.filter((row) => row.present === "true" || row.recommended === "true");
  return [
    html("h3", {}, "Why"),
    ...told.map((row) => html("p", {}, row.reason)),
    html("h3", {}, "How far to trust it"),
    html("p", {}, answer.tables.verdict[0].trust),
    ...answer.warnings.map((warning) =>
      html("p", { class: "warning" }, html("strong", {}, "Warning: "), warning),
    ),
    figuresOf(answer.rows),
  ];
}

/**
 * @param {{values: Row, answer: Answer}} pinned
 * @param {{values: Row, answer: Answer}} present
 */
export function comparisonOf(pinned, present) {
  const names = Object.keys({ ...pinned.values, ...present.values }).filter(
    (name) => pinned.values[name] !== present.values[name],
  );
  const differences = names.map((name) =>
    name === "scenario" ? "another scenario" : `${name} = ${pinned.values[name] ?? "default"}`,
  );
  const [before, now] = [advisedRow(pinned.answer), advisedRow(present.answer)];

  if (names.length === 0) return "Pinned. Now change something, and compare.";
  return (
    `The pinned answer has ${differences.join(", ")}: ${spellNumber(Number(before.tps))} TPS with ${spellLocks(before.locks)}. ` +
    `This one has ${spellNumber(Number(now.tps))} with ${spellLocks(now.locks)}, which is ${spellGain(Number(now.tps) / Number(before.tps) - 1)} in the simulation. ` +
    "The command walsim compare gives such a difference its range."
  );
}
