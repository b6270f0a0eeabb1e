// Puts a step into words, from the state alone, and lists whom and what those words name.
import { LOOKS, isOnCpu } from "walsim/looks.js";
import { NONE, spellBytes, spellTime } from "walsim/recording.js";
import { MODES } from "walsim/state.js";

/** @typedef {import("./story.js").Step} Step */
/** @typedef {{text: string, processes: number[], locks: number[]}} Telling */

/**
 * What a lock is, by the first word of its name, or else by its kind.
 * @type {Record<string, string>}
 */
const GLOSSES = {
  WALInsert: "an insertion lock",
  WALWrite: "the lock for writing the WAL out",
  WALBufMapping: "the lock for preparing new WAL pages",
  ProcArray: "the lock on the list of running transactions",
  XidGen: "the lock for getting a transaction ID",
  XactSLRU: "the lock on the commit log",
  BufferContent: "the lock on a data page",
  BufferMapping: "a lock on the index of cached pages",
  LockManager: "a lock on the table of other locks",
  insertpos_lck: "the spinlock on the WAL's insert position",
  info_lck: "the spinlock on how far the WAL is to be written",
  SyncRep: "the lock on the list of commits that wait for a standby",
  lwlock: "a lock",
  spinlock: "a spinlock",
  list: "the spinlock that guards the queue of sleepers",
  header: "the spinlock on a cached page's state",
  link: "which tells where the previous record starts",
  transaction: "which holds the rows that it has changed",
  tuple: "which gives turns at a row",
  extension: "the lock for making a table longer",
  group: "whose leader updates for all its members",
  standby: "which confirms a commit",
  condition: "the wait for earlier WAL pages to be prepared",
  kernel: "the kernel's lock on a page of memory",
  line: "the memory that holds that lock",
};

/**
 * What its holder does to each kind of lock, if it does not just hold it.
 * @type {Record<string, string>}
 */
const HOLDING = { transaction: "has that row", group: "leads the group", link: "reserved that record" };

/** @param {import("./recording.js").Lock} lock */
export const glossOf = ({ name, kind }) =>
  (["lwlock", "spinlock"].includes(kind) && GLOSSES[name.split(" ")[0]]) || GLOSSES[kind];

// In "backend 23 and 31 others", the count would read as a second backend's number.
/** @param {number} count */
const others = (count) => (count === 1 ? "one other" : `another ${count}`);

class Teller {
  /** @type {Set<number>} */
  processes = new Set();
  /** @type {Set<number>} */
  locks = new Set();

  /** @param {import("./state.js").State} state */
  constructor(state) {
    this.state = state;
    this.recording = state.recording;
  }

  /** @param {number} process */
  who(process) {
    const { name } = this.recording.processes[process];
    this.processes.add(process);
    return /\d/.test(name) ? name : `the ${name}`;
  }

  /** @param {number} lock */
  what(lock) {
    const { name, kind } = this.recording.locks[lock];
    this.locks.add(lock);
    return kind === "list" || kind === "standby" ? `the ${name}` : name;
  }

  /**
   * Such as "asleep for WALWrite, which backend 3 holds".
   * @param {number} process
   */
  doing(process) {
    const { state } = this;
    const look = state.look(process);
    const lock = state.awaitedBy(process);

    if (look === "idle" && this.recording.processes[process].name.startsWith("backend"))
      return "waiting for its client";
    if (look === "write" && state.processes[process].makesRoom) return "writing old pages out";
    if (lock === NONE || !(look.endsWith("-wait") || look.startsWith("spin"))) return LOOKS[look];

    const words = `${look === "spin" ? "spinning" : "asleep"} for ${this.what(lock)}`;
    const [holder, ...sharers] = state.locks[lock].holders.filter((each) => each !== process);
    if (holder === undefined) return words;

    const name = this.who(holder);
    if (this.recording.locks[lock].kind in HOLDING) return words; // The lock is named after it.
    return `${words}, which ${name} ${sharers.length > 0 ? `and ${others(sharers.length)} share` : "holds"}`;
  }

  /**
   * For whom a waiter waits.
   * @param {number} process
   * @param {number} lock
   */
  blocker(process, lock) {
    const { holders, woken, lastHolder } = this.state.locks[lock];
    const { kind } = this.recording.locks[lock];
    const [holder, ...sharers] = holders.filter((each) => each !== process);
    const next = woken.find((each) => this.state.processes[each].mode !== MODES.untilFree);

    if (sharers.length > 0) return `${this.who(holder)} and ${others(sharers.length)} share that lock`;
    if (holder !== undefined)
      return `${this.who(holder)} ${HOLDING[kind] ?? "holds that lock"} and is ${this.doing(holder)}`;
    if (kind === "standby")
      return this.helper("walsender", "a walsender", "waits for that reply, and can then wake it");
    if (kind === "condition") return this.helper("zero", "another process", "is at work on them");
    if (kind === "lwlock" && next !== undefined)
      return `nobody holds that lock, but the queue cannot move until ${this.who(next)}, which was woken to take it, has run`;
    if (lastHolder === NONE) return "its last holder released it before the recording began";
    return `${this.who(lastHolder)} ${kind in HOLDING ? "is done by now" : "held that lock, and has released it by now"}`;
  }

  /**
   * Names a process that can end a wait for something that has no holder.
   * @param {string} sign how its name starts, or its look
   * @param {string} anyone the words if there is none
   * @param {string} words
   */
  helper(sign, anyone, words) {
    const found = this.recording.processes.findIndex(
      ({ name }, process) => name.startsWith(sign) || this.state.look(process) === sign,
    );
    return `${found === NONE ? anyone : this.who(found)} ${words}`;
  }

  /**
   * @param {number} process
   * @param {string} sleeps such as "goes to sleep"
   */
  sleep(process, sleeps) {
    const { waitsFor, mode } = this.state.processes[process];
    const lock = this.recording.locks[waitsFor];
    const name = this.what(waitsFor);

    if (mode === MODES.untilFree && waitsFor < this.recording.insertionLocks)
      return `wants to write the WAL out, and ${sleeps} until the copy under ${name} is done`;
    if (mode === MODES.untilFree) return `needs the WAL flushed, and ${sleeps} until ${name} is free`;
    switch (lock.kind) {
      case "transaction":
        return `wants a row, and ${sleeps} until ${name} ends`;
      case "group":
        return `found ${name.includes("ProcArray") ? "ProcArray" : "the commit log"} locked, and ${sleeps} in ${name} until the leader has made the update for it`;
      case "standby":
        return `${sleeps} until ${name} confirms its commit`;
      case "condition":
        return `${sleeps} in ${name} until earlier WAL pages are prepared`;
      default:
        return `${sleeps} in the queue for ${name}, ${glossOf(lock)}`;
    }
  }

  /** @param {number} process */
  lineWait(process) {
    const { line } = this.recording;
    const { queue, lastHolder } = this.state.locks[line];
    const company = queue.length > 1 ? `, along with ${others(queue.length - 1)}` : "";

    return [
      `${this.who(process)} waits for ${this.what(line)} to reach its CPU${company}`,
      lastHolder === NONE
        ? "the line goes to one CPU after another"
        : `the line goes to one CPU after another, and ${this.who(lastHolder)} had it last`,
    ];
  }

  /**
   * What a process does or waits for, to follow its name, and then for whom it waits.
   * @param {number} process
   * @param {boolean} isNew it has just begun
   * @param {number} cpuBefore
   */
  predicament(process, isNew, cpuBefore) {
    const { state } = this;
    const { spinsFor, waitsFor, waker, cpu } = state.processes[process];
    const look = state.look(process);
    const sleeps = isNew ? "goes to sleep" : "is asleep";

    if (look.startsWith("spin") && spinsFor !== NONE) {
      const lock = `${this.what(spinsFor)}, ${glossOf(this.recording.locks[spinsFor])}`;
      const words = look === "spin" ? `spins for ${lock}` : `${sleeps} after spinning too long for ${lock}`;
      return [words, this.blocker(process, spinsFor)];
    }
    if (look.endsWith("-wait") && waker !== NONE)
      return [
        `${sleeps} for ${this.what(waitsFor)}`,
        `${this.who(waker)} has taken it off the queue, and is about to wake it`,
      ];
    if (look.endsWith("-wait") && waitsFor !== NONE)
      return [this.sleep(process, sleeps), this.blocker(process, waitsFor)];
    if (look === "no-cpu" && cpuBefore !== NONE) {
      const successor = state.onCpus()[cpuBefore];
      return [`loses CPU ${cpuBefore}${successor === NONE ? "" : ` to ${this.who(successor)}`}`];
    }
    if (waker !== NONE && (look === "waking" || look === "no-cpu"))
      return [
        `has been woken by ${this.who(waker)} from the queue for ${this.what(waitsFor)}, and is ${look === "waking" ? `starting up on CPU ${cpu}` : LOOKS[look]}`,
      ];
    if (look === "fault")
      return ["is in a page fault: the kernel must first map a WAL page that is new to it"];
    return [`is ${isNew ? "now " : ""}${this.doing(process)}${isOnCpu(look) ? ` on CPU ${cpu}` : ""}`];
  }

  /**
   * The lock of a process's that holds up the most others, if it has one worth telling.
   * @param {number} process
   */
  burden(process) {
    const waiters = (/** @type {number} */ lock) =>
      this.state.locks[lock].queue.filter((each) => each !== process);
    const [lock] = [...this.state.processes[process].holds.keys()]
      .filter((each) => waiters(each).length > 0 || this.recording.locks[each].kind !== "transaction")
      .sort((a, b) => waiters(b).length - waiters(a).length || a - b);
    if (lock === undefined) return [];

    const [first, ...rest] = waiters(lock);
    const { kind } = this.recording.locks[lock];
    const name = this.what(lock);
    const held = { transaction: "has a row", group: "leads a group" }[kind] ?? `holds ${name}`;
    const subject = `meanwhile ${this.who(process)} ${held}`;
    if (first === undefined) return [subject];
    return [
      `${subject}, and ${this.who(first)} ${rest.length > 0 ? `and ${others(rest.length)} wait` : "waits"} for it`,
    ];
  }

  /**
   * @param {number} process
   * @param {boolean} isNew
   * @param {number} cpuBefore
   */
  status(process, isNew = false, cpuBefore = NONE) {
    const name = this.who(process);
    const [words, ...blocker] = this.predicament(process, isNew, cpuBefore);
    const own = this.state.processes[process].makesRoom
      ? [`${name} has found the WAL buffers full, and must make room`, `it ${words}`]
      : [`${name} ${words}`];
    return [...own, ...blocker, ...this.burden(process)];
  }

  /** @param {Step} step */
  lockStep({ kind, process, object }) {
    const [name, lock] = [this.who(process), this.what(object)];
    const { queue, holders, lastHold } = this.state.locks[object];
    const lockKind = this.recording.locks[object].kind;
    const isTaken = kind !== "release";
    const waiting = queue.filter((each) => each !== process).length;

    if (kind === "join") {
      const ahead = queue.indexOf(process);
      const place = queue.length === 1 ? "" : ahead === 0 ? ", at its front" : `, behind ${others(ahead)}`;
      return `${name} joins the queue for ${lock}${place}`;
    }
    if (lockKind === "transaction") return `${name} ${isTaken ? "gets an ID for" : "ends"} its transaction`;
    if (lockKind === "group")
      return isTaken
        ? `${name} finds a lock taken, and starts ${lock} as its leader`
        : `${name} is done with its group`;
    if (lockKind === "link")
      return `${name} ${isTaken ? "reserves a record, and must pass on" : "has passed on"} its link`;
    if (!isTaken) return `${name} releases ${lock}${lastHold > 0 ? ` after ${spellTime(lastHold)}` : ""}`;
    if (kind === "share")
      return `${name} takes ${lock} in shared mode${holders.length > 1 ? `, along with ${others(holders.length - 1)}` : ""}`;
    return `${name} takes ${lock}${waiting > 0 ? `, while ${others(waiting)} still ${waiting > 1 ? "wait" : "waits"} for it` : ""}`;
  }

  /**
   * @param {Step} step
   * @returns {string[]}
   */
  step(step) {
    const { kind, process, object } = step;
    const { processes, line } = this.state;

    switch (kind) {
      case "start":
      case "end":
        return [
          kind === "end" ? "the recording ends" : "the recording begins, in a server that is already busy",
          ...(process === NONE ? [] : this.status(process)),
        ];
      case "status":
        return this.status(process);
      case "turn":
        return this.status(process, true, object);
      case "ask":
        return this.lineWait(process);
      case "receive":
        return [
          `${this.who(process)} gets ${this.what(this.recording.line)} on CPU ${object}${[NONE, object].includes(line.cameFrom) ? "" : `, from CPU ${line.cameFrom}`}`,
        ];
      case "dequeue": {
        const { waitsFor, holds } = processes[object];
        return [
          `${this.who(process)} takes ${this.who(object)} off the queue for ${this.what(waitsFor)}, to wake it`,
          ...(holds.has(waitsFor) ? [`${this.who(object)} now holds that lock`] : []),
        ];
      }
      case "wake": {
        const { waitsFor } = processes[object];
        return [
          `${this.who(process)} wakes ${this.who(object)}${waitsFor === NONE ? "" : `, which slept for ${this.what(waitsFor)}`}`,
        ];
      }
      case "reserve":
        return [`a record of ${spellBytes(object)} gets its place in the WAL`];
      case "write":
        return [`a write ends, and frees ${spellBytes(object)} of the WAL buffers`];
      case "flush":
        return [`a flush ends, and another ${spellBytes(object)} of the WAL are safe`];
      default:
        return [this.lockStep(step)];
    }
  }
}

/**
 * The first of its processes is the one that it is about, and likewise for its locks.
 * @param {import("./state.js").State} state at the time of the step
 * @param {Step} step of the story, or of the kind "status", which tells what a process is doing
 * @returns {Telling}
 */
export function tell(state, step) {
  const teller = new Teller(state);
  const sentences = teller.step(step).map((words) => `${words[0].toUpperCase()}${words.slice(1)}.`);

  return { text: sentences.join(" "), processes: [...teller.processes], locks: [...teller.locks] };
}
