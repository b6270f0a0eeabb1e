// A recording as a list of steps, each with a sentence.
import { DOING, SPINLOCK, holderAt, itemAt, spellBytes, spellTime } from "walsim/recording.js";

/** @typedef {import("./recording.js").Recording} Recording */
/** @typedef {{from: number, sentence: string, process: number, isStall: boolean}} Step */
/** @typedef {(from: number, process: number, sentence: string, isStall?: boolean) => void} Tell */

/** A wait for the cache line is a stall if it is this many times the shortest: others came first. */
const QUEUED_FOR_LINE = 6;

/** @type {Record<string, string>} */
const BEGINS = {
  zero: "needs a new page of the ring, and zeroes it",
  scan: "wants to write the WAL out, and first checks every insertion lock for unfinished copies",
  write: "turns to writing WAL out",
  spin: "finds a spinlock taken, and spins",
  fault: "touches memory that is new to it, and takes a page fault",
  sync: "waits for the disk",
  "no-cpu": "loses its CPU to another process",
};

/**
 * @param {Recording} recording
 * @param {import("./recording.js").Span} span
 */
function sleepSentence(recording, { lock, look, from }) {
  const { name } = recording.locks[lock];
  const holder = recording.processes[holderAt(recording, lock, from)];
  if (!holder) return `found ${name} taken, and goes to sleep just as it becomes free.`;
  const doing = DOING[itemAt(holder.spans, from).look];
  return look === "wait-scan"
    ? `sleeps until ${holder.name}, which holds ${name} and is ${doing}, has copied its record.`
    : `wants ${name} and goes to sleep: ${holder.name} holds it, and is ${doing}.`;
}

/**
 * @param {Recording} recording
 * @param {Tell} tell
 */
function tellProcesses(recording, tell) {
  recording.processes.forEach(({ spans, isClient }, process) =>
    spans.forEach((span, i) => {
      const { from, look } = span;
      const before = spans[i - 1];
      if (isClient || !before || before.look === look) return;
      if (span.lock >= 0 && before.lock < 0 && look.startsWith("wait"))
        return tell(from, process, sleepSentence(recording, span), true);
      if (before.look === "no-cpu" && span.cpu >= 0)
        return tell(from, process, `gets to run, on CPU ${span.cpu}.`);
      if (!BEGINS[look] || (look === "no-cpu" && before.cpu < 0)) return;

      const held = recording.shownLocks.find((lock) => holderAt(recording, lock, from) === process);
      const stops = ["fault", "sync", "no-cpu"].includes(look);
      if (held !== undefined && stops)
        tell(from, process, `${BEGINS[look]}, while it holds ${recording.locks[held].name}.`, true);
      else tell(from, process, `${BEGINS[look]}.`, look === "spin");
    }),
  );
}

/**
 * @param {Recording} recording
 * @param {Tell} tell
 */
function tellLocks({ locks, shownLocks, wakes, processes }, tell) {
  for (const { from, waker, woken } of wakes)
    if (waker >= 0 && !processes[waker].isClient && !processes[woken].isClient)
      tell(from, waker, `wakes ${processes[woken].name}.`);
  for (const { name, holds } of shownLocks.map((i) => locks[i]))
    for (const { from, to, process } of holds) {
      tell(
        from,
        process,
        name === SPINLOCK
          ? `takes the spinlock ${name}, to use the WAL's insert position.`
          : `takes ${name}.`,
      );
      tell(to, process, `releases ${name}${from > 0 ? `, after ${spellTime(to - from)}` : ""}.`);
    }
}

/**
 * @param {Recording} recording
 * @param {Tell} tell
 */
function tellMoves({ arrivals, positions }, tell) {
  const shortest = arrivals.reduce((least, { waited }) => Math.min(least, waited), Infinity);
  arrivals.forEach(({ from, waited, process, cpu }, i) => {
    const origin = i > 0 && arrivals[i - 1].cpu !== cpu ? ` from CPU ${arrivals[i - 1].cpu}` : "";
    tell(
      from,
      process,
      `gets the insert position's cache line${origin} to CPU ${cpu}, after waiting ${spellTime(waited)}.`,
      waited > QUEUED_FOR_LINE * shortest,
    );
  });
  positions.slice(1).forEach(({ from, write, flush, insert }, i) => {
    const before = positions[i];
    if (flush > before.flush)
      tell(from, -1, `A flush ends: ${spellBytes(flush - before.flush)} more of the WAL are safe.`);
    else if (write > before.write)
      tell(from, -1, `A write ends, and frees ${spellBytes(write - before.write)} of the ring.`);
    else tell(from, -1, `A record of ${spellBytes(insert - before.insert)} gets its place in the WAL.`);
  });
}

/**
 * In order of time. Of things that happen at once a stall is told, or else the first.
 * @param {Recording} recording
 */
export function tellStory(recording) {
  /** @type {Map<number, Step>} */
  const steps = new Map();
  /** @type {Tell} */
  const tell = (from, process, words, isStall = false) => {
    const sentence = process >= 0 ? `${recording.processes[process].name} ${words}` : words;
    if (from > 0 && from < recording.length && (!steps.has(from) || (isStall && !steps.get(from)?.isStall)))
      steps.set(from, { from, process, isStall, sentence: sentence[0].toUpperCase() + sentence.slice(1) });
  };

  tellLocks(recording, tell);
  tellProcesses(recording, tell);
  tellMoves(recording, tell);
  steps.set(0, {
    from: 0,
    process: -1,
    isStall: false,
    sentence: "The recording begins, in a server that is already busy.",
  });
  steps.set(recording.length, {
    from: recording.length,
    process: -1,
    isStall: false,
    sentence: "The recording ends.",
  });
  return [...steps.values()].sort((a, b) => a.from - b.from);
}
