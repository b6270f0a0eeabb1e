// A recording, as formats/trace/recording_json.c writes it. Times are nanoseconds.

/** @typedef {{from: number, look: string, lock: number, cpu: number}} Span */
/** @typedef {{from: number, to: number, process: number}} Hold */
/** @typedef {{name: string, tag: string, isClient: boolean, spans: Span[]}} Process */
/** @typedef {{name: string, holds: Hold[], held: number, waited: number}} Lock */
/** @typedef {{from: number, waited: number, process: number, cpu: number}} Arrival */
/** @typedef {{from: number, insert: number, write: number, flush: number}} Positions */
/**
 * @typedef {object} Recording
 * @property {number} length
 * @property {number} ring
 * @property {number} cpus
 * @property {number} sockets
 * @property {number} insertionLocks
 * @property {Process[]} processes
 * @property {Lock[]} locks
 * @property {number[]} shownLocks those that tell most, as indexes
 * @property {{from: number, waker: number, woken: number}[]} wakes
 * @property {Arrival[]} arrivals of the insert position's cache line
 * @property {Positions[]} positions
 */

export const SPINLOCK = "insertpos_lck";
const SHOWN_INSERTION_LOCKS = 8;
const SHOWN_OTHER_LOCKS = 3;
const MOST_SHARED_HOLDS = 64;

/** @type {Record<string, string>} */
export const DOING = {
  work: "working",
  insert: "inserting a record",
  zero: "zeroing WAL pages",
  scan: "checking that copies are done",
  write: "writing WAL out",
  spin: "spinning",
  fault: "in a page fault",
  sync: "waiting for the disk",
  "no-cpu": "waiting for a CPU",
  "wait-insert": "asleep for an insertion lock",
  "wait-scan": "asleep until a copy is done",
  "wait-mapping": "asleep for WALBufMapping",
  "wait-write": "asleep for WALWrite",
  "wait-other": "asleep for something else",
  idle: "idle",
};

/** @param {string} look */
export const isOffCpu = (look) => look.startsWith("wait") || look === "sync" || look === "no-cpu";

/**
 * Turns a flat list of numbers into objects with these fields.
 * @template {string} K
 * @param {number[]} numbers
 * @param {K[]} fields
 */
const records = (numbers, ...fields) =>
  Array.from(
    { length: numbers.length / fields.length },
    (_, i) =>
      /** @type {Record<K, number>} */ (
        Object.fromEntries(fields.map((field, j) => [field, numbers[i * fields.length + j]]))
      ),
  );

/**
 * The index of the last item that starts at or before a time, or -1.
 * @param {{from: number}[]} items
 * @param {number} time
 */
export function indexAt(items, time) {
  let [low, high] = [-1, items.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (items[middle].from <= time) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * For lists that start at time 0.
 * @template {{from: number}} T
 * @param {T[]} items
 * @param {number} time
 */
export const itemAt = (items, time) => items[Math.max(0, indexAt(items, time))];

/**
 * Who holds a lock, or -1. Of several who share it, the last to come.
 * @param {Recording} recording
 * @param {number} lock
 * @param {number} time
 */
export function holderAt({ locks, length }, lock, time) {
  const { holds } = locks[lock];
  const end = indexAt(holds, time) + 1;
  return (
    holds.slice(Math.max(0, end - MOST_SHARED_HOLDS), end).findLast(({ to }) => time < to || to === length)
      ?.process ?? -1
  );
}

/**
 * @param {Lock[]} locks
 * @param {number} insertionLocks
 */
function chooseLocks(locks, insertionLocks) {
  const ranked = [...locks.keys()].sort(
    (a, b) => locks[b].waited - locks[a].waited || locks[b].held - locks[a].held,
  );
  const matters = (/** @type {Lock} */ lock) =>
    lock.waited > 0 || (lock.name === "WALWrite" && lock.held > 0);
  return [
    ...ranked
      .filter((i) => i < insertionLocks)
      .slice(0, SHOWN_INSERTION_LOCKS)
      .sort((a, b) => a - b),
    locks.findIndex(({ name }) => name === SPINLOCK),
    ...ranked.filter((i) => i >= insertionLocks && matters(locks[i])).slice(0, SHOWN_OTHER_LOCKS),
  ];
}

/** @param {string} name such as "backend 3" or "WAL writer" */
const tagOf = (name) =>
  name.startsWith("backend") ? name.split(" ")[1] : name.startsWith("client") ? "c" : name[0].toUpperCase();

/**
 * @param {string} json
 * @returns {Recording}
 */
export function readRecording(json) {
  const data = JSON.parse(json);
  /** @type {Process[]} */
  const processes = data.processes.map((/** @type {{name: string, spans: number[]}} */ { name, spans }) => ({
    name,
    tag: tagOf(name),
    isClient: name.startsWith("client"),
    spans: records(spans, "from", "look", "lock", "cpu").map((span) => ({
      ...span,
      look: data.looks[span.look],
    })),
  }));
  /** @type {Lock[]} */
  const locks = data.locks.map((/** @type {{name: string, holds: number[]}} */ { name, holds: numbers }) => {
    const holds = records(numbers, "from", "to", "process");
    return { name, holds, held: holds.reduce((sum, { from, to }) => sum + to - from, 0), waited: 0 };
  });

  for (const { spans } of processes)
    spans.forEach((span, i) => {
      if (span.lock >= 0) locks[span.lock].waited += (spans[i + 1]?.from ?? data.length) - span.from;
    });
  return {
    ...data,
    processes,
    locks,
    shownLocks: chooseLocks(locks, data.insertionLocks),
    wakes: records(data.wakes, "from", "waker", "woken"),
    arrivals: records(data.arrivals, "from", "waited", "process", "cpu"),
    positions: records(data.positions, "from", "insert", "write", "flush"),
  };
}

/** @param {number} bytes */
export function spellBytes(bytes) {
  const unit = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  const value = bytes / 1024 ** unit;
  return `${Number(value.toFixed(value < 10 ? 1 : 0))}\u00a0${["bytes", "kB", "MB", "GB"][unit]}`;
}

/** @param {number} time */
export function spellTime(time) {
  const unit = Math.min(2, Math.floor(Math.log10(Math.max(time, 1)) / 3));
  return `${Number((time / 1000 ** unit).toPrecision(3))}\u00a0${["ns", "\u00b5s", "ms"][unit]}`;
}
