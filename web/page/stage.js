// The server at one moment: its locks and their queues, its CPUs, and the ring.
import { fill, html, svg } from "walsim/dom.js";
import { DOING, SPINLOCK, holderAt, indexAt, isOffCpu, itemAt, spellBytes } from "walsim/recording.js";

/** @typedef {import("./recording.js").Recording} Recorded */
/** @typedef {{time: number, actor: number, spans: import("./recording.js").Span[]}} Moment */
/** @typedef {{element: HTMLElement, show: (moment: Moment) => void}} View */

const LONGEST_QUEUE = innerWidth > 700 ? 6 : 3;
const MAP_WIDTH = 240;

/** @param {string} look */
export const lookClass = (look) => `${look}${isOffCpu(look) ? " asleep" : ""}`;

/**
 * @param {Recorded} recording
 * @param {Moment} moment
 * @param {number} process
 */
function token({ processes }, { spans, actor }, process) {
  const { look } = spans[process];
  const label = `${processes[process].name}, ${DOING[look]}`;
  const style = `token ${lookClass(look)}${process === actor ? " actor" : ""}`;
  return html("b", { class: style, role: "img", "aria-label": label, title: label }, processes[process].tag);
}

/**
 * Who sleeps on a lock, first come first; or for the spinlock, who has asked for its line.
 * @param {Recorded} recording
 * @param {Moment} moment
 * @param {number} lock
 */
function queueOf({ locks, arrivals, cpus }, { time, spans }, lock) {
  if (locks[lock].name !== SPINLOCK)
    return [...spans.keys()]
      .filter((i) => spans[i].lock === lock)
      .sort((a, b) => spans[a].from - spans[b].from);
  const next = indexAt(arrivals, time) + 1;
  return arrivals
    .slice(next, next + cpus)
    .filter(({ from, waited }) => from - waited <= time)
    .map(({ process }) => process);
}

/**
 * @param {Recorded} recording
 * @param {Moment} moment
 * @param {number} lock
 */
function lockRow(recording, moment, lock) {
  const holder = holderAt(recording, lock, moment.time);
  const queue = queueOf(recording, moment, lock).filter((process) => process !== holder);
  const waiting = queue.slice(0, LONGEST_QUEUE).map((process) => token(recording, moment, process));
  const vacancy =
    recording.locks[lock].name === SPINLOCK ? "free; its line is on the way" : "free, until a sleeper wakes";
  const held =
    holder < 0
      ? [html("small", {}, queue.length > 0 ? vacancy : "free")]
      : [token(recording, moment, holder), html("small", {}, DOING[moment.spans[holder].look])];
  if (queue.length > waiting.length) waiting.push(html("small", {}, `+${queue.length - waiting.length}`));

  return html(
    "tr",
    { class: holder === moment.actor && holder >= 0 ? "busy" : queue.includes(moment.actor) ? "busy" : "" },
    html("th", { scope: "row" }, recording.locks[lock].name),
    html("td", {}, html("div", {}, ...held)),
    html("td", {}, html("div", { class: queue.length > 0 ? "queue" : "" }, ...waiting)),
  );
}

/**
 * @param {Recorded} recording
 * @returns {View}
 */
export function lockView(recording) {
  const { shownLocks, insertionLocks } = recording;
  const shown = shownLocks.filter((lock) => lock < insertionLocks).length;
  const body = html("tbody");
  const head = html(
    "tr",
    {},
    ...["Lock", "Held by", "Waiting"].map((text) => html("th", { scope: "col" }, text)),
  );
  const rest =
    shown < insertionLocks ? `These are the busiest ${shown} of ${insertionLocks} insertion locks. ` : "";
  const note = html(
    "p",
    { class: "note" },
    `${rest}A circle is a process: a numbered backend, or W, the WAL writer. A dashed one is off its CPU.`,
  );

  return {
    element: html("div", { class: "locks" }, html("table", {}, html("thead", {}, head), body), note),
    show: (moment) => body.replaceChildren(...shownLocks.map((lock) => lockRow(recording, moment, lock))),
  };
}

/**
 * The middle of each CPU's square. Sockets lie below one another.
 * @param {Recorded} recording
 */
function layOutCpus({ cpus, sockets }) {
  const perSocket = cpus / sockets;
  const columns = Math.max(4, 2 ** Math.ceil(Math.log2(cpus) / 2 + 0.25));
  const size = Math.min(40, MAP_WIDTH / columns);
  const socketHeight = size * Math.ceil(perSocket / columns) + 10;
  const places = Array.from({ length: cpus }, (_, cpu) => ({
    x: size * (0.5 + ((cpu % perSocket) % columns)),
    y: size * (0.5 + Math.floor((cpu % perSocket) / columns)) + socketHeight * Math.floor(cpu / perSocket),
  }));
  return { places, size, width: size * columns, height: socketHeight * sockets - 10 };
}

/**
 * @param {Recorded} recording
 * @returns {View}
 */
export function cpuView(recording) {
  const { processes, arrivals, cpus, sockets } = recording;
  const { places, size, width, height } = layOutCpus(recording);
  const squares = places.map(({ x, y }) =>
    svg("rect", {
      x: x - 0.45 * size,
      y: y - 0.45 * size,
      width: 0.9 * size,
      height: 0.9 * size,
      rx: size / 8,
    }),
  );
  const tags = size < 24 ? [] : places.map(({ x, y }) => svg("text", { x, y: y + 4 }));
  const trail = svg("line", { class: "trail" });
  const line = svg("path", { class: "cache-line", d: "M0-6l6 6-6 6-6-6z" });
  const map = svg(
    "svg",
    { class: "cpus", viewBox: `-2 -2 ${width + 4} ${height + 4}`, width, role: "img" },
    ...squares,
    ...tags,
    trail,
    line,
  );
  const corner = (/** @type {number} */ cpu) => ({
    x: places[cpu].x + 0.3 * size,
    y: places[cpu].y - 0.3 * size,
  });
  const title = `${cpus} CPU${cpus > 1 ? "s" : ""}${sockets > 1 ? ` in ${sockets} sockets` : ""}`;
  const note =
    "Each square shows who runs there (c is a client). \u25c6 is the cache line with the WAL's insert position, and its trail where it came from.";

  return {
    element: html("div", {}, html("p", { class: "title" }, title), map, html("p", { class: "note" }, note)),
    show({ time, spans, actor }) {
      const running = new Map(spans.map(({ cpu }, process) => [cpu, process]));
      squares.forEach((square, cpu) => {
        const process = running.get(cpu);
        square.setAttribute(
          "class",
          process === undefined ? "idle" : `${spans[process].look}${process === actor ? " actor" : ""}`,
        );
        tags[cpu]?.replaceChildren(process === undefined ? "" : processes[process].tag);
      });
      const last = indexAt(arrivals, time);
      for (const part of [line, trail]) part.setAttribute("visibility", last < 0 ? "hidden" : "visible");
      running.delete(-1);
      map.setAttribute(
        "aria-label",
        `${running.size} of ${cpus} CPUs are busy.${last < 0 ? "" : ` The cache line is at CPU ${arrivals[last].cpu}.`}`,
      );
      if (last < 0) return;
      const [from, to] = [corner(arrivals[Math.max(0, last - 1)].cpu), corner(arrivals[last].cpu)];
      fill(trail, { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
      line.style.transform = `translate(${to.x}px, ${to.y}px)`;
    },
  };
}

/**
 * @param {Recorded} recording
 * @returns {View}
 */
export function ringView({ positions, ring }) {
  const arcs = ["insert", "write"].map((style) => svg("circle", { class: style, r: 30, pathLength: 1 }));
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
    html("li", { class: "insert" }, amounts[0], " reserved, not yet written"),
    html("li", { class: "write" }, amounts[1], " written, not yet flushed"),
    html("li", {}, "\u25bc The next record goes here"),
  );
  const angle = (/** @type {number} */ position) => (360 * (position % ring)) / ring;

  return {
    element: html(
      "div",
      {},
      html("p", { class: "title" }, `The ring of WAL buffers, ${spellBytes(ring)}`),
      html("div", { class: "ring" }, picture, key),
    ),
    show({ time }) {
      const { insert, write, flush } = itemAt(positions, time);
      [
        [write, insert],
        [flush, write],
      ].forEach(([from, to], i) => {
        const share = to > from ? Math.min(1, Math.max(0.004, (to - from) / ring)) : 0;
        fill(arcs[i], { transform: `rotate(${angle(from) - 90})`, "stroke-dasharray": `${share} 1` });
        amounts[i].textContent =
          spellBytes(to - from) + (i === 0 && to - from > ring ? " (more than fits)" : "");
      });
      hand.setAttribute("transform", `rotate(${angle(insert)})`);
    },
  };
}
