// What only the whole of a recording can tell: each process's looks, and which locks matter most.
import { State, walk } from "walsim/state.js";

/** @typedef {{from: number, look: string}} Span */
/** @typedef {{spans: Span[][], rankedLocks: number[], usualLocks: number[]}} Survey */

const MOST_INSERTION_LOCKS = 8;
/** If they do not all fit, or another lock matters more, fewer leave room for the rest. */
const SOME_INSERTION_LOCKS = 3;
const OTHER_LOCKS = 4;

/** Locks of other kinds come and go, and would leave a row empty for most of the time. */
const LASTING = ["lwlock", "spinlock", "list", "line", "standby", "condition"];

/**
 * The locks are ranked by how much they are waited for. The usual ones are those for the table.
 * @param {import("./recording.js").Recording} recording
 * @returns {Survey}
 */
export function survey(recording) {
  const { processes, locks, insertionLocks, length } = recording;
  const first = new State(recording);
  const spans = processes.map((_, process) => [{ from: 0, look: first.look(process) }]);
  const use = locks.map(() => ({ waited: 0, held: 0 }));
  const count = (/** @type {State} */ state) => {
    const time = (recording.instants[state.applied]?.from ?? length) - state.time;
    state.locks.forEach(({ queue, holders }, lock) => {
      use[lock].waited += time * queue.length;
      use[lock].held += time * holders.length;
    });
  };

  count(first);
  for (const { state, changed } of walk(recording)) {
    for (const { process } of changed) spans[process].push({ from: state.time, look: state.look(process) });
    count(state);
  }

  const rankedLocks = [...locks.keys()].sort(
    (a, b) => use[b].waited - use[a].waited || use[b].held - use[a].held,
  );
  const showsAll = insertionLocks <= MOST_INSERTION_LOCKS && rankedLocks[0] < insertionLocks;
  const insertion = rankedLocks.filter((lock) => lock < insertionLocks);
  const others = rankedLocks.filter((lock) => lock >= insertionLocks && LASTING.includes(locks[lock].kind));
  const usualLocks = [
    ...(showsAll ? insertion : insertion.slice(0, SOME_INSERTION_LOCKS)),
    ...others.slice(0, OTHER_LOCKS),
  ];

  return { spans, rankedLocks, usualLocks };
}
