// A recording, as formats/trace/recording_json.c writes it. Times are nanoseconds.

/** @typedef {{kind: string, values: number[]}} Event */
/** @typedef {{from: number, events: Event[]}} Instant */
/** @typedef {{name: string, tag: string, isClient: boolean}} Process */
/** @typedef {{name: string, kind: string}} Lock */
/** @typedef {{insert: number, write: number, flush: number}} Positions */
/**
 * @typedef {object} Recording
 * @property {number} length
 * @property {number} bufferBytes the size of the WAL buffers
 * @property {number} cpus
 * @property {number} sockets
 * @property {string[]} doings the words for the values of the event "act"
 * @property {Process[]} processes
 * @property {Lock[]} locks all that a process waits for, with the insertion locks first
 * @property {number} insertionLocks how many those are
 * @property {number} writeLock the index of WALWrite
 * @property {number} lineLock the lock whose cache line is followed
 * @property {number} line the index of that cache line among the locks
 * @property {Positions} positions at the start
 * @property {Instant[]} instants the first is at time 0
 * @property {{from: number, process: number}} [trigger] the moment for which it was recorded
 */

/** In place of a process, a lock or a CPU. */
export const NONE = -1;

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

/** @param {string} name such as "backend 3" or "WAL writer" */
function tagOf(name) {
  const [word, number] = name.split(" ");
  if (word === "backend") return number;
  return { client: "c", walsender: `S${number}` }[word] ?? name[0].toUpperCase();
}

/** @param {{events: number[], kinds: [string, number][], ticksPerNs: number}} data */
function readInstants({ events, kinds, ticksPerNs }) {
  /** @type {Instant[]} */
  const instants = [{ from: 0, events: [] }];

  for (let at = 0, ticks = 0; at < events.length;) {
    const gap = events[at++];
    const [kind, count] = kinds[events[at++]];
    if (gap > 0) instants.push({ from: (ticks += gap) / ticksPerNs, events: [] });
    instants[instants.length - 1].events.push({ kind, values: events.slice(at, (at += count)) });
  }
  return instants;
}

/**
 * @param {string} json
 * @returns {Recording}
 */
export function readRecording(json) {
  const data = JSON.parse(json);
  /** @type {Lock[]} */
  const locks = data.locks.map((/** @type {string[]} */ [name, kind]) => ({ name, kind }));

  return {
    ...data,
    length: data.length / data.ticksPerNs,
    processes: data.processes.map((/** @type {string} */ name) => ({
      name,
      tag: tagOf(name),
      isClient: name.startsWith("client"),
    })),
    locks: [...locks, { name: `${locks[data.lineLock].name}'s cache line`, kind: "line" }],
    writeLock: locks.findIndex(({ name }) => name === "WALWrite"),
    line: locks.length,
    instants: readInstants(data),
    trigger: data.trigger && { from: data.trigger.time / data.ticksPerNs, process: data.trigger.process },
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
