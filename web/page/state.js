// The server at one moment of a recording. The sentence and every picture are drawn from this alone.
import { NONE } from "walsim/recording.js";

/** @typedef {import("./recording.js").Recording} Recording */
/**
 * @typedef {object} ProcessState
 * @property {string} doing as the machine reports it; State.look is what to show
 * @property {number} cpu
 * @property {Map<number, number>} holds each lock, and when it was taken
 * @property {number} spinsFor a lock
 * @property {number} waitsFor a lock whose queue it has joined, until it runs on
 * @property {number} mode in which it joined
 * @property {number} waker who has taken it off that queue
 * @property {boolean} makesRoom it has found the WAL buffers full
 */
/**
 * @typedef {object} LockState
 * @property {number[]} holders
 * @property {boolean} isShared
 * @property {number} lastHolder
 * @property {number} lastHold how long that one held it, or NaN if it did so from the start
 * @property {number[]} queue the sleepers in their true order, or those who spin
 * @property {number[]} woken those who have been taken off the queue, and have yet to run on
 */

/** The values of lwlock_mode_t. */
export const MODES = { exclusive: 0, shared: 1, untilFree: 2 };

/**
 * @param {number[]} list
 * @param {number} item
 */
function remove(list, item) {
  const index = list.indexOf(item);
  if (index >= 0) list.splice(index, 1);
}

/**
 * What each event of formats/trace/replay_events.h changes.
 * @type {Record<string, (state: State, ...values: number[]) => void>}
 */
const CHANGES = {
  act(state, process, doing) {
    state.processes[process].doing = state.recording.doings[doing];
  },
  run(state, process, cpu) {
    state.processes[process].cpu = cpu;
    if (cpu === NONE) remove(state.locks[state.recording.line].queue, process);
  },
  makeRoom(state, process, isFull) {
    state.processes[process].makesRoom = isFull === 1;
  },
  take(state, process, lock) {
    state.processes[process].holds.set(lock, state.time);
    state.locks[lock].holders.push(process);
    state.locks[lock].isShared = false;
  },
  share(state, process, lock) {
    CHANGES.take(state, process, lock);
    state.locks[lock].isShared = true;
  },
  release(state, process, lock) {
    const { holds } = state.processes[process];
    state.locks[lock].lastHolder = process;
    state.locks[lock].lastHold = state.time - (holds.get(lock) || NaN);
    remove(state.locks[lock].holders, process);
    holds.delete(lock);
  },
  spin(state, process, lock) {
    const own = state.processes[process];
    if (own.spinsFor !== NONE) remove(state.locks[own.spinsFor].queue, process);
    if (lock !== NONE) state.locks[lock].queue.push(process);
    own.spinsFor = lock;
  },
  join(state, process, lock, mode, ahead) {
    Object.assign(state.processes[process], { waitsFor: lock, mode });
    state.locks[lock].queue.splice(ahead, 0, process);
  },
  dequeue(state, waker, process) {
    const { queue, woken } = state.locks[state.processes[process].waitsFor];
    state.processes[process].waker = waker;
    remove(queue, process);
    woken.push(process);
  },
  wake() {}, // The sleeper's own events show it.
  leave(state, process) {
    const { queue, woken } = state.locks[state.processes[process].waitsFor];
    Object.assign(state.processes[process], { waitsFor: NONE, waker: NONE });
    remove(queue, process);
    remove(woken, process);
  },
  ask(state, process) {
    const { queue } = state.locks[state.recording.line];
    if (!queue.includes(process) && state.processes[process].cpu !== NONE) queue.push(process);
  },
  receive(state, process, cpu) {
    const line = state.locks[state.recording.line];
    remove(line.queue, process);
    line.lastHolder = process;
    state.line = { cpu, cameFrom: state.line.cpu };
  },
  reserve(state, bytes) {
    state.positions.insert += bytes;
  },
  write(state, bytes) {
    state.positions.write += bytes;
  },
  flush(state, bytes) {
    state.positions.flush += bytes;
  },
};

export class State {
  time = 0;
  /** How many of the recording's instants have happened. */
  applied = 0;
  /** Where the followed cache line is. */
  line = { cpu: NONE, cameFrom: NONE };

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.positions = { ...recording.positions };
    /** @type {ProcessState[]} */
    this.processes = recording.processes.map(() => ({
      doing: "idle",
      cpu: NONE,
      holds: new Map(),
      spinsFor: NONE,
      waitsFor: NONE,
      mode: MODES.exclusive,
      waker: NONE,
      makesRoom: false,
    }));
    /** @type {LockState[]} */
    this.locks = recording.locks.map(() => ({
      holders: [],
      isShared: false,
      lastHolder: NONE,
      lastHold: NaN,
      queue: [],
      woken: [],
    }));
    this.at(0);
  }

  /**
   * The state at another time. That is this one moved on or, for an earlier time, a new one.
   * @param {number} time
   * @returns {State}
   */
  at(time) {
    const { instants } = this.recording;

    if (time < this.time) return new State(this.recording).at(time);
    while (this.applied < instants.length && instants[this.applied].from <= time) {
      const { from, events } = instants[this.applied++];
      this.time = from;
      for (const { kind, values } of events) CHANGES[kind](this, ...values);
    }
    this.time = time;
    return this;
  }

  /**
   * One of the looks in looks.js. Whether a process spins, inserts or writes follows from the locks.
   * @param {number} process
   */
  look(process) {
    const { doing, cpu, holds, spinsFor, waitsFor } = this.processes[process];

    if (doing === "no-cpu" || doing === "waking") return doing;
    if (spinsFor !== NONE) return cpu === NONE ? "spin-delay" : "spin";
    if (doing === "insert" && this.insertionLockOf(process) === NONE) return "work";
    if (doing === "write" && !holds.has(this.recording.writeLock)) return "work"; // It only asks for a write.
    if (doing === "write" && cpu === NONE) return "flush";
    if (doing === "flush" && cpu !== NONE) return "flush-work";
    return cpu === NONE && waitsFor !== NONE && !doing.endsWith("-wait") ? "other-wait" : doing;
  }

  /** @param {number} process */
  insertionLockOf(process) {
    return (
      [...this.processes[process].holds.keys()].find((lock) => lock < this.recording.insertionLocks) ?? NONE
    );
  }

  /**
   * The lock for which a process spins, or else the one whose queue it has joined.
   * @param {number} process
   */
  awaitedBy(process) {
    const { spinsFor, waitsFor } = this.processes[process];
    return spinsFor !== NONE ? spinsFor : waitsFor;
  }

  /** The process on each CPU. */
  onCpus() {
    /** @type {number[]} */
    const running = Array(this.recording.cpus).fill(NONE);
    this.processes.forEach(({ cpu }, process) => {
      if (cpu !== NONE) running[cpu] = process;
    });
    return running;
  }
}

/**
 * Goes through a recording after its start. For each instant it gives the state after it, its
 * events, and the processes whose look it changed, with their looks and CPUs before.
 * @param {Recording} recording
 */
export function* walk(recording) {
  const state = new State(recording);

  for (const { from, events } of recording.instants.slice(1)) {
    const actors = events.filter(({ kind }) => !["reserve", "write", "flush"].includes(kind));
    const before = [...new Set(actors.map(({ values }) => values[0]))].map((process) => ({
      process,
      look: state.look(process),
      cpu: state.processes[process].cpu,
    }));
    state.at(from);
    yield { state, events, changed: before.filter(({ process, look }) => state.look(process) !== look) };
  }
}
