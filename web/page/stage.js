// The machine at one moment: who is on each CPU, and how full the WAL buffers are.
import { fill, html, svg } from "walsim/dom.js";
import { NONE, spellBytes } from "walsim/recording.js";
import { processAttributes } from "walsim/view.js";

/** @typedef {import("./recording.js").Recording} Recorded */
/** @typedef {import("./view.js").View} View */

/** With more columns than this, a square is too small for a number. */
const MOST_LABELLED_COLUMNS = 8;

/**
 * @param {import("./view.js").Scene} scene
 * @param {number} cpu
 * @param {number} process
 * @param {boolean} isLabelled
 */
function square(scene, cpu, process, isLabelled) {
  const { line, recording } = scene.state;
  const attributes =
    process === NONE ? { class: "cpu", title: "idle" } : processAttributes(scene, process, "cpu swatch");
  const mark = cpu === line.cpu ? "\u25c6" : cpu === line.cameFrom ? "\u25c7" : "";

  return html(
    "div",
    { ...attributes, title: `CPU ${cpu}: ${attributes.title}` },
    ...(isLabelled && process !== NONE ? [html("b", {}, recording.processes[process].tag)] : []),
    ...(mark ? [html("i", {}, mark)] : []),
  );
}

/**
 * Sockets lie below one another.
 * @param {Recorded} recording
 * @returns {View}
 */
export function cpuView({ cpus, sockets, locks, line, processes }) {
  const perSocket = cpus / sockets;
  const columns = Math.max(MOST_LABELLED_COLUMNS, 2 ** Math.ceil(Math.log2(cpus) / 2));
  const grids = Array.from({ length: sockets }, () => html("div", { class: "socket" }));
  const map = html("div", { class: "cpus", role: "img" }, ...grids);
  const title = `${cpus} CPU${cpus > 1 ? "s" : ""}${sockets > 1 ? ` in ${sockets} sockets` : ""}`;
  const clients = processes.some(({ isClient }) => isClient) ? ", and c is a client" : "";
  const note = `Each square is a CPU, with the process that runs on it. An empty one is idle${clients}. \u25c6 marks where ${locks[line].name} is, and \u25c7 where it was before. That piece of memory must travel to each CPU that uses the lock.`;

  map.style.setProperty("--columns", String(columns));
  return {
    element: html("div", {}, html("p", { class: "title" }, title), map, html("p", { class: "note" }, note)),
    show(scene) {
      const running = scene.state.onCpus();
      const squares = running.map((process, cpu) =>
        square(scene, cpu, process, columns <= MOST_LABELLED_COLUMNS),
      );

      grids.forEach((grid, i) => grid.replaceChildren(...squares.slice(i * perSocket, (i + 1) * perSocket)));
      map.setAttribute(
        "aria-label",
        `Busy CPUs: ${running.filter((each) => each !== NONE).length} of ${cpus}.`,
      );
    },
  };
}

/**
 * @param {Recorded} recording
 * @returns {View}
 */
export function bufferView({ bufferBytes }) {
  const arcs = ["unwritten", "unflushed"].map((style) =>
    svg("circle", { class: style, r: 30, pathLength: 1 }),
  );
  const hand = svg("path", { class: "hand", d: "M0-38l4-7h-8z" });
  const amounts = [html("b"), html("b")];
  const picture = svg(
    "svg",
    { viewBox: "-46 -46 92 92", "aria-hidden": "true" },
    svg("circle", { class: "track", r: 30 }),
    ...arcs,
    hand,
  );
  const key = html(
    "ul",
    { class: "note" },
    html("li", { class: "unwritten" }, amounts[0], " reserved, not yet written"),
    html("li", { class: "unflushed" }, amounts[1], " written, not yet flushed"),
    html("li", {}, "\u25bc The next record goes here."),
  );
  const angle = (/** @type {number} */ position) => (360 * (position % bufferBytes)) / bufferBytes;

  return {
    element: html(
      "div",
      {},
      html("p", { class: "title" }, `${spellBytes(bufferBytes)} of WAL buffers, used round and round`),
      html("div", { class: "ring" }, picture, key),
    ),
    show({ state }) {
      const { insert, write, flush } = state.positions;
      [
        [write, insert],
        [flush, write],
      ].forEach(([from, to], i) => {
        const share = to > from ? Math.min(1, Math.max(0.004, (to - from) / bufferBytes)) : 0;
        fill(arcs[i], { transform: `rotate(${angle(from) - 90})`, "stroke-dasharray": `${share} 1` });
        amounts[i].textContent =
          spellBytes(to - from) + (i === 0 && to - from > bufferBytes ? " (the buffers overflow)" : "");
      });
      hand.setAttribute("transform", `rotate(${angle(insert)})`);
    },
  };
}
