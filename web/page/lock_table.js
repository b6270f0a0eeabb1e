// The locks at one moment: who holds each, who has been woken for it, and who is in its queue.
import { html } from "walsim/dom.js";
import { LOOKS } from "walsim/looks.js";
import { NONE } from "walsim/recording.js";
import { glossOf } from "walsim/sentences.js";
import { choose, token } from "walsim/view.js";

/** @typedef {import("./view.js").Scene} Scene */

const MOST_SHOWN = { holders: 2, woken: 1, queue: 4 };
const CHANGING_ROWS = 2;

/**
 * The first of some processes and all that are named, with a count for each gap.
 * @param {Scene} scene
 * @param {number[]} list
 * @param {number} most
 */
function tokens(scene, list, most) {
  const named = scene.processes.map((process) => list.indexOf(process)).filter((place) => place >= 0);
  const places = list.length === 0 ? [] : choose([0, ...named], [...list.keys()], most);
  const gap = (/** @type {number} */ count) =>
    count > 0 ? [html("small", { class: "more" }, `+${count}`)] : [];

  return places.flatMap((place, i) => [
    token(scene, list[place]),
    ...gap((places[i + 1] ?? list.length) - place - 1),
  ]);
}

/**
 * @param {Scene} scene
 * @param {number} lock
 */
function holderNote({ state }, lock) {
  const { holders, isShared } = state.locks[lock];
  const { kind } = state.recording.locks[lock];

  if (kind === "line") return state.line.cpu === NONE ? "at some CPU" : `at CPU ${state.line.cpu}`;
  if (holders.length > 0) return isShared ? "shared" : LOOKS[state.look(holders[0])];
  if (kind === "standby" || kind === "condition") return "has no holder";
  return ["transaction", "group", "link"].includes(kind) ? "not under way" : "free";
}

/**
 * @param {Scene} scene
 * @param {number} lock
 */
function lockRow(scene, lock) {
  const about = scene.state.recording.locks[lock];
  const own = scene.state.locks[lock];
  const cell = (/** @type {keyof typeof MOST_SHOWN} */ part, /** @type {Node[]} */ ...more) =>
    html("td", { class: part }, html("div", {}, ...tokens(scene, own[part], MOST_SHOWN[part]), ...more));

  return html(
    "tr",
    { class: scene.locks.includes(lock) ? "named" : "", "data-lock": lock },
    html("th", { scope: "row", title: `${about.name}, ${glossOf(about)}` }, about.name),
    cell("holders", html("small", {}, holderNote(scene, lock))),
    cell("woken"),
    cell("queue"),
  );
}

/**
 * @param {import("./recording.js").Recording} recording
 * @param {number[]} usualLocks
 * @returns {import("./view.js").View}
 */
export function lockView({ insertionLocks, processes }, usualLocks) {
  const body = html("tbody");
  const headings = { name: "Lock", holders: "Held by", woken: "Woken", queue: "Waiting, first to last" };
  const head = html(
    "tr",
    {},
    ...Object.entries(headings).map(([part, text]) => html("th", { scope: "col", class: part }, text)),
  );
  const has = (/** @type {string} */ tag) => processes.some((process) => process.tag === tag);
  const notes = [
    "A box is a backend with its number, and W is the WAL writer.",
    has("C") ? "C is the checkpointer." : "",
    has("S0") ? "S is a walsender." : "",
    "A dashed box is not on a CPU. Click a box to follow it.",
    "A woken process has left the queue, but is not yet back at work.",
    "One that only waits for a lock to become free joins the queue at its front.",
    "One that gets a lock at its second try is in the queue until it has taken itself off.",
    "Those who spin, or wait for a cache line, can be served in any order.",
    "The table has the busiest locks, and any that the sentence names.",
    usualLocks.filter((lock) => lock < insertionLocks).length < insertionLocks
      ? `There are ${insertionLocks} insertion locks in all.`
      : "",
  ];

  return {
    element: html(
      "div",
      { class: "locks" },
      html("table", {}, html("thead", {}, head), body),
      html("p", { class: "note" }, notes.filter(Boolean).join(" ")),
    ),
    show(scene) {
      const { locks } = scene.state;
      const crowd = (/** @type {number} */ lock) => locks[lock].queue.length;
      const queued = [...locks.keys()].filter((lock) => crowd(lock) > 0).sort((a, b) => crowd(b) - crowd(a));
      // The last rows go to the longest queues of the moment, and the others stay where they are.
      const rows = choose(
        scene.locks,
        [...usualLocks.slice(0, -CHANGING_ROWS), ...queued, ...usualLocks],
        usualLocks.length,
      );

      body.replaceChildren(...rows.map((lock) => lockRow(scene, lock)));
    },
  };
}
