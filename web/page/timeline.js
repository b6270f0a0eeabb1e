// A whole recording at a glance: a row for each process, and time from left to right.
import { html } from "walsim/dom.js";
import { LOOKS, lookClass } from "walsim/looks.js";
import { spellTime } from "walsim/recording.js";
import { choose } from "walsim/view.js";

/** @typedef {import("./survey.js").Span} Span */

const MOST_ROWS = 12;

/**
 * A layer for each look, which is cut to the times of that look.
 * @param {Span[]} spans
 * @param {number} length
 */
function layersOf(spans, length) {
  const x = (/** @type {number} */ time) => `${((100 * time) / length).toFixed(3)}%`;
  /** @type {Map<string, string[]>} */
  const corners = new Map();

  spans.forEach(({ from, look }, i) => {
    const [left, right] = [x(from), x(spans[i + 1]?.from ?? length)];
    if (!corners.has(look)) corners.set(look, []);
    corners.get(look)?.push(`${left} 0`, `${left} 100%`, `${right} 100%`, `${right} 0`);
  });
  corners.delete("idle");
  return [...corners].map(([look, points]) => {
    const layer = html("i", { class: `swatch ${lookClass(look)}`, title: LOOKS[look] });
    layer.style.clipPath = `polygon(${points.join()})`;
    return layer;
  });
}

/** @param {Span[][]} rows */
function legendOf(rows) {
  const seen = new Set(rows.flat().map(({ look }) => look));
  const items = Object.keys(LOOKS)
    .filter((look) => seen.has(look) && look !== "idle")
    .map((look) =>
      html("li", {}, html("i", { class: `swatch ${lookClass(look)}` }), html("span", {}, LOOKS[look])),
    );

  return html("ul", { class: "legend" }, ...items);
}

/**
 * @param {import("./recording.js").Recording} recording
 * @param {Span[][]} spans of each process
 * @param {number[]} favourites the processes that get the first rows, if not all can have one
 * @param {(time: number) => void} seek
 * @returns {import("./view.js").View}
 */
export function timelineView({ processes, length }, spans, favourites, seek) {
  const active = [...processes.keys()].filter(
    (process) => !processes[process].isClient && spans[process].some(({ look }) => look !== "idle"),
  );
  /** @type {HTMLElement[]} */
  const lanes = [];
  /** @type {string | undefined} */
  let drawn;
  const playhead = html("div", { class: "playhead" });
  const tags = html("div", { class: "tags" });
  const strip = html("div", { class: "strip" });
  const some =
    active.length > MOST_ROWS
      ? ` It shows ${MOST_ROWS} of ${active.length} processes, including any that the sentence names.`
      : "";
  const note = `Time runs from left to right, and the upright line is now. A thick bar is on a CPU, a thin one is not, and a gap is idle.${some}`;

  strip.addEventListener("click", ({ clientX }) => {
    const { left, width } = strip.getBoundingClientRect();
    seek(Math.round((length * (clientX - left)) / width));
  });
  return {
    element: html(
      "div",
      { class: "overview" },
      html("p", { class: "title" }, `What each process does in the whole ${spellTime(length)}`),
      html("div", { class: "timeline", "aria-hidden": "true" }, tags, strip),
      legendOf(active.map((process) => spans[process])),
      html("p", { class: "note" }, note),
    ),
    show({ state, processes: named, actor }) {
      const wanted = named.filter((process) => !processes[process].isClient);
      const rows = choose(
        wanted,
        [...favourites.filter((each) => active.includes(each)), ...active],
        MOST_ROWS,
      );
      const laneOf = (/** @type {number} */ process) =>
        (lanes[process] ??= html("div", { class: "lane" }, ...layersOf(spans[process], length)));

      if (drawn !== rows.join()) strip.replaceChildren(...rows.map(laneOf), playhead);
      drawn = rows.join();
      tags.replaceChildren(
        ...rows.map((process) =>
          html(
            "span",
            { class: process === actor ? "actor" : "", "data-process": process },
            processes[process].tag,
          ),
        ),
      );
      playhead.style.left = `${(100 * state.time) / length}%`;
    },
  };
}
