// A whole recording at a glance: a row for each process, and time from left to right.
import { html, svg } from "walsim/dom.js";
import { DOING, isOffCpu, spellTime } from "walsim/recording.js";
import { lookClass } from "walsim/stage.js";

const TIMELINE_WIDTH = 10000;
const MOST_LABELLED_ROWS = 12;

/**
 * A process on a CPU is a thick bar and any other a thin one, which can be read without colour.
 * @param {import("./recording.js").Process[]} rows
 * @param {number} length
 */
function outlineLooks(rows, length) {
  const outlines = new Map(Object.keys(DOING).map((look) => [look, ""]));
  const x = (/** @type {number} */ time) => ((TIMELINE_WIDTH * time) / length).toFixed(1);

  rows.forEach(({ spans }, row) =>
    spans.forEach(({ from, look }, i) => {
      const [top, height] = isOffCpu(look) ? [3.7, 2.6] : [1, 8];
      outlines.set(
        look,
        `${outlines.get(look)}M${x(from)} ${10 * row + top}H${x(spans[i + 1]?.from ?? length)}v${height}H${x(from)}z`,
      );
    }),
  );
  return [...outlines].filter(([look, outline]) => outline && look !== "idle");
}

/**
 * @param {import("./recording.js").Recording} recording
 * @param {(time: number) => void} seek
 * @returns {import("./stage.js").View}
 */
export function timelineView({ processes, length }, seek) {
  const rows = processes.filter(
    ({ isClient, spans }) => !isClient && spans.some(({ look }) => look !== "idle"),
  );
  const outlines = outlineLooks(rows, length);
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${TIMELINE_WIDTH} ${10 * rows.length}`,
      height: Math.min(14 * rows.length, 170),
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    },
    ...outlines.map(([look, d]) => svg("path", { class: look, d })),
  );
  const playhead = html("div", { class: "playhead" });
  const strip = html("div", { class: "strip" }, picture, playhead);
  const labels = html(
    "div",
    { class: "tags", "aria-hidden": "true" },
    ...(rows.length > MOST_LABELLED_ROWS ? [] : rows.map(({ tag }) => html("span", {}, tag))),
  );
  const legend = outlines.map(([look]) =>
    html("li", {}, html("i", { class: `key ${lookClass(look)}` }), DOING[look]),
  );

  strip.addEventListener("click", ({ clientX }) => {
    const { left, width } = strip.getBoundingClientRect();
    seek(Math.round((length * (clientX - left)) / width));
  });
  return {
    element: html(
      "div",
      { class: "overview" },
      html(
        "p",
        { class: "title" },
        `All ${spellTime(length)}: a row for each process, time from left to right`,
      ),
      html("div", { class: "timeline" }, labels, strip),
      html("ul", { class: "legend" }, ...legend),
    ),
    show({ time }) {
      playhead.style.left = `${(100 * time) / length}%`;
    },
  };
}
