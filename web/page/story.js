// The moments of a recording at which a replay stops. sentences.js has the words for them.
import { isOnCpu } from "walsim/looks.js";
import { NONE } from "walsim/recording.js";
import { walk } from "walsim/state.js";

/** @typedef {import("./state.js").State} State */
/**
 * @typedef {object} Step
 * @property {number} from
 * @property {string} kind an event's; "turn" if the process has a new look; "start" or "end"
 * @property {number} process
 * @property {number} object the event's other value: a lock, a sleeper or some bytes; or its CPU, before a turn
 * @property {boolean} isStall
 */

/** A wait for the cache line is a stall if the queue for it is this long. */
const CROWD = 4;

/** Of the things that happen at once, a stall is told, or else the earliest of these. */
const TOLD = [
  "dequeue",
  "wake",
  "take",
  "share",
  "release",
  "join",
  "turn",
  "receive",
  "flush",
  "write",
  "reserve",
];

/**
 * @param {State} state
 * @param {number} process
 * @param {string} before its look
 */
function isStalled(state, process, before) {
  const look = state.look(process);

  if (look === "spin") return before !== "waking";
  if (look === "no-cpu" && !isOnCpu(before)) return false;
  if (["fault", "flush", "no-cpu", "commit-delay"].includes(look))
    return state.processes[process].holds.size > 0;
  return !isOnCpu(look) && look !== "idle";
}

/**
 * @param {State} state
 * @param {import("./recording.js").Event} event
 * @param {(lock: number) => boolean} matters
 * @returns {Step[]}
 */
function stepsOf(state, { kind, values: [process, object = NONE] }, matters) {
  const step = { from: state.time, kind, process, object, isStall: false };

  if (["reserve", "write", "flush"].includes(kind)) return [{ ...step, process: NONE, object: process }];
  // A process can lose its CPU while one of its atomic operations is still under way.
  if (kind !== "wake" && state.processes[process].cpu === NONE) return [];
  switch (kind) {
    case "ask":
      return state.locks[state.recording.line].queue.length >= CROWD && state.look(process) !== "spin"
        ? [{ ...step, isStall: true }]
        : [];
    case "makeRoom":
      return object ? [{ ...step, kind: "turn", object: NONE, isStall: true }] : [];
    case "take":
    case "share":
    case "release":
      return matters(object) && state.processes[process].holds.has(object) === (kind !== "release")
        ? [step]
        : [];
    case "receive":
      return matters(state.recording.line) ? [step] : [];
    default:
      return TOLD.includes(kind) ? [step] : [];
  }
}

/**
 * A process's own story has what it does, what is done to it, and each move of its queue.
 * @param {State} state
 * @param {Step} step
 * @param {number} followed
 */
function concerns({ processes }, { kind, process, object }, followed) {
  if (followed === NONE || process === followed) return true;
  if (kind !== "dequeue" && kind !== "wake") return false;

  const { waitsFor, waker } = processes[followed];
  return (
    object === followed || (kind === "dequeue" && waker === NONE && processes[object].waitsFor === waitsFor)
  );
}

/**
 * The steps in order of time, with no two at once.
 * @param {import("./recording.js").Recording} recording
 * @param {number[]} usualLocks the taking of any other lock is told only while somebody waits for it
 * @param {number} followed a process, or NONE for all
 */
export function tellStory(recording, usualLocks, followed) {
  const { processes, trigger, length } = recording;
  const rank = (/** @type {Step} */ { isStall, kind }) => (isStall ? -1 : TOLD.indexOf(kind));
  const edge = { process: followed, object: NONE, isStall: false };
  /** @type {Step[]} */
  const steps = [{ ...edge, from: 0, kind: "start" }];

  for (const { state, events, changed } of walk(recording)) {
    const matters = (/** @type {number} */ lock) =>
      followed !== NONE || usualLocks.includes(lock) || state.locks[lock].queue.length > 0;
    const turn = (/** @type {number} */ process, /** @type {boolean} */ isStall) => ({
      from: state.time,
      kind: "turn",
      process,
      object: changed.find((each) => each.process === process)?.cpu ?? NONE,
      isStall,
    });
    const candidates = [
      ...(trigger?.from === state.time ? [turn(trigger.process, true)] : []),
      ...changed
        .filter(
          ({ process }) =>
            process === followed || (!processes[process].isClient && state.look(process) !== "work"),
        )
        .map(({ process, look }) => turn(process, isStalled(state, process, look))),
      ...events
        .filter(({ kind }) => kind !== "act" && kind !== "run")
        .flatMap((event) => stepsOf(state, event, matters)),
    ];
    const [best] = candidates
      .filter((step) => concerns(state, step, followed))
      .sort((a, b) => rank(a) - rank(b));
    if (best) steps.push(best);
  }
  return [...steps, { ...edge, from: length, kind: "end" }];
}

/**
 * When a replay opens: at its trigger, or else at the first stall behind the holder of the lock
 * with the most waiting.
 * @param {State} start
 * @param {Step[]} stalls
 * @param {number[]} rankedLocks
 */
export function openingTime(start, stalls, rankedLocks) {
  const { trigger, line } = start.recording;
  let best = { from: stalls[0]?.from ?? 0, rank: rankedLocks.length };

  if (trigger) return trigger.from;
  for (const { from, process, kind } of stalls) {
    const state = start.at(from);
    const lock = kind === "ask" ? line : state.awaitedBy(process);
    const rank = rankedLocks.indexOf(lock);
    if (rank < 0 || rank >= best.rank) continue;
    if (lock === line ? state.line.cpu !== NONE : state.locks[lock].holders.length > 0) best = { from, rank };
  }
  return best.from;
}
