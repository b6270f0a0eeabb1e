// What a process can be seen to do. Each look has its own colour and texture in replay.css.

/** @type {Record<string, string>} */
const ON_CPU = {
  work: "working",
  insert: "inserting a record",
  zero: "preparing new WAL pages",
  scan: "checking that copies are done",
  write: "writing the WAL out",
  "flush-work": "flushing the WAL",
  spin: "spinning",
  fault: "in a page fault",
  waking: "waking up",
};

/** @type {Record<string, string>} */
const OFF_CPU = {
  "insert-wait": "asleep for an insertion lock",
  "scan-wait": "asleep until a copy is done",
  "mapping-wait": "asleep for WALBufMapping",
  "write-wait": "asleep for WALWrite",
  "proc-array-wait": "asleep for ProcArray",
  "row-wait": "asleep for a row",
  "other-wait": "asleep for something else",
  "spin-delay": "asleep after a long spin",
  "commit-delay": "asleep for commit_delay",
  flush: "waiting for the disk",
  "no-cpu": "waiting for a CPU",
  idle: "idle",
};

/** The words that complete "It is ...". */
export const LOOKS = { ...ON_CPU, ...OFF_CPU };

/** @param {string} look */
export const isOnCpu = (look) => look in ON_CPU;

/** @param {string} look */
export const lookClass = (look) => `look-${look} ${isOnCpu(look) ? "on-cpu" : "off-cpu"}`;
