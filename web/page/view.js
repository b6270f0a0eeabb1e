// What the pictures of a replay have in common.
import { html } from "walsim/dom.js";
import { LOOKS, lookClass } from "walsim/looks.js";
import { NONE } from "walsim/recording.js";
import { tell } from "walsim/sentences.js";

/**
 * @typedef {object} Scene
 * @property {import("./state.js").State} state
 * @property {string} text the sentence
 * @property {number} actor the process that it is about
 * @property {number[]} processes those that must be in view: the followed one, and all that it names
 * @property {number[]} locks likewise
 */
/** @typedef {{element: HTMLElement, show: (scene: Scene) => void}} View */

/**
 * @param {import("./state.js").State} state
 * @param {import("./story.js").Step} step
 * @param {number} followed
 * @returns {Scene}
 */
export function sceneOf(state, step, followed) {
  const { text, processes, locks } = tell(state, step);
  const and = (/** @type {number[]} */ list, /** @type {number} */ item) =>
    item === NONE || list.includes(item) ? list : [...list, item];

  return {
    state,
    text,
    actor: step.process,
    processes: and(processes, followed),
    locks: and(locks, followed === NONE ? NONE : state.awaitedBy(followed)),
  };
}

/**
 * All that are wanted, and then as many of the first others as make up a count. They are in rising order.
 * @param {number[]} wanted
 * @param {number[]} others
 * @param {number} count
 */
export const choose = (wanted, others, count) =>
  [...new Set([...wanted, ...others])].slice(0, Math.max(count, new Set(wanted).size)).sort((a, b) => a - b);

/**
 * The attributes of an element that stands for a process. A click on it follows that process.
 * @param {Scene} scene
 * @param {number} process
 * @param {string} style
 */
export function processAttributes({ state, actor, processes }, process, style) {
  const look = state.look(process);
  const mark = process === actor ? " actor" : processes.includes(process) ? " named" : "";

  return {
    class: `${style} ${lookClass(look)}${mark}`,
    title: `${state.recording.processes[process].name}, ${LOOKS[look]}`,
    "data-process": process,
  };
}

/**
 * @param {Scene} scene
 * @param {number} process
 */
export function token(scene, process) {
  const attributes = processAttributes(scene, process, "token");
  return html(
    "b",
    { ...attributes, role: "img", "aria-label": attributes.title },
    scene.state.recording.processes[process].tag,
  );
}
