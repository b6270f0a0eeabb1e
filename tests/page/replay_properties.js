// What must hold at every moment of every recording. It runs in a page, on the replay's own modules.
import { lockView } from "walsim/lock_table.js";
import { isOnCpu } from "walsim/looks.js";
import { NONE, readRecording } from "walsim/recording.js";
import { MODES, State } from "walsim/state.js";
import { tellStory } from "walsim/story.js";
import { survey } from "walsim/survey.js";
import { sceneOf } from "walsim/view.js";

const NO_HOLDER = ["standby", "condition"];

// Faults that the checks must find. Each changes the events of one kind.
const FAULTS = {
  "releases are lost": ["release", () => []],
  "nobody leaves a CPU": ["run", (event) => (event.values[1] === NONE ? [] : [event])],
  "everyone joins at the front": ["join", ({ kind, values }) => [{ kind, values: values.with(3, 0) }]],
  "everyone joins at the back": ["join", ({ kind, values }) => [{ kind, values: values.with(3, Infinity) }]],
};

class Checker {
  // The first breach of each property, and what the recording has put to the test.
  breaches = {};
  seen = new Set();
  // Taken from the events themselves, so that the state cannot hide a second holder.
  exclusive = new Map();

  constructor(recording) {
    this.recording = recording;
    this.usualLocks = survey(recording).usualLocks;
    this.view = lockView(recording, this.usualLocks);
    this.state = new State(recording);
  }

  expect(holds, property, details) {
    if (!holds) this.breaches[property] ??= `at ${this.state.time} ns: ${details()}`;
  }

  drawn(lock, part) {
    const tokens = this.view.element.querySelectorAll(`[data-lock="${lock}"] ${part} .token`);
    return [...tokens].map((token) => Number(token.dataset.process));
  }

  checkHolders(events) {
    for (const { kind, values } of events)
      if (kind === "take" || kind === "share") this.exclusive.set(values.join(), kind === "take");
    this.state.locks.forEach(({ holders }, lock) =>
      this.expect(
        holders.length < 2 || !holders.some((holder) => this.exclusive.get(`${holder},${lock}`)),
        "one holder",
        () => `${holders} hold ${this.recording.locks[lock].name}`,
      ),
    );
  }

  checkProcesses() {
    const { state } = this;
    const running = state.onCpus();
    let inserters = 0;

    state.processes.forEach(({ cpu, waitsFor, spinsFor }, process) => {
      const look = state.look(process);
      const about = () => `process ${process}, ${look}, ${JSON.stringify(state.processes[process])}`;

      inserters += look === "insert";
      this.expect(isOnCpu(look) === (cpu !== NONE), "asleep or running", about);
      this.expect(cpu === NONE || running[cpu] === process, "one on a CPU", about);
      this.expect(!look.startsWith("spin") || spinsFor !== NONE, "a spinner has a lock", about);
      if (!look.endsWith("-wait")) return;

      const { queue = [], woken = [] } = state.locks[waitsFor] ?? {};
      this.expect(queue.includes(process) !== woken.includes(process), "a sleeper is in one place", about);
    });
    this.expect(inserters <= this.recording.insertionLocks, "one inserter for a lock", () => inserters);
  }

  // Before the events happen. Those who share a lock are woken together, past any who would not.
  checkWakeUps(events) {
    const { state } = this;
    const dequeues = events.filter(({ kind }) => kind === "dequeue");

    for (const [waker, sleeper] of events.filter(({ kind }) => kind === "wake").map(({ values }) => values)) {
      const lock = state.locks[state.processes[sleeper].waitsFor];
      if (!lock || dequeues.length > 0) continue;
      const first = lock.woken.find(
        (each) => state.processes[each].waker === waker && state.look(each).endsWith("-wait"),
      );
      this.expect(first === sleeper, "woken in order", () => `${sleeper} before ${first}`);
    }
    if (dequeues.length === 0) return;

    const [waker, sleeper] = dequeues[0].values;
    const { waitsFor, mode } = state.processes[sleeper];
    const { queue, woken } = state.locks[waitsFor];
    const sharers = queue.filter((each) => state.processes[each].mode === MODES.shared);
    const follows = woken.some((each) => state.processes[each].waker === waker) || this.lastWaker === waker;

    this.view.show({ state, processes: [sleeper], locks: [waitsFor], actor: NONE });
    const [first] = this.drawn(waitsFor, ".queue");
    this.expect(
      first === sleeper || (mode === MODES.shared && follows && sharers[0] === sleeper),
      "the first drawn is woken next",
      () => `${sleeper} of ${queue}, at ${this.recording.locks[waitsFor].name}`,
    );
    this.lastWaker = mode === MODES.shared ? waker : NONE;
    if (queue.length > 2) this.seen.add("queue");
  }

  checkStep(step) {
    const { state, recording } = this;
    const scene = sceneOf(state, step, NONE);
    const { text } = scene;
    const says = (thing) => new RegExp(`${thing.name}(?!\\d)`, "i").test(text);

    this.expect(
      /^[A-Z].*\.$/.test(text) && !/undefined|NaN|-1|Infinity/.test(text),
      "whole sentences",
      () => text,
    );
    if (!step.isStall) return;

    const look = state.look(step.process);
    const isWait = look.endsWith("-wait") || look.startsWith("spin");
    const lock = step.kind === "ask" ? recording.line : isWait ? state.awaitedBy(step.process) : NONE;
    this.expect(says(recording.processes[step.process]), "a stall names who waits", () => text);
    this.seen.add(look);
    if (state.processes[step.process].makesRoom) this.seen.add("full");
    if (look === "no-cpu" && step.object !== NONE) {
      const successor = recording.processes[state.onCpus()[step.object]];
      this.expect(!successor || says(successor), "a stall names for whom", () => text);
    }
    if (lock === NONE) return;

    const { kind } = recording.locks[lock];
    const { holders, lastHolder } = state.locks[lock];
    const { waker, spinsFor } = state.processes[step.process];
    const whom =
      waker !== NONE && spinsFor === NONE && kind !== "line"
        ? waker
        : holders.find((each) => each !== step.process);
    const isUnknown = NO_HOLDER.includes(kind) || (whom === undefined && lastHolder === NONE);

    this.seen.add(kind);
    if (look === "spin" && step.object !== NONE && ["spinlock", "list"].includes(kind))
      this.expect(holders.length === 1, "a spin begins at a lock that is held", () => text);
    this.expect(says(recording.locks[lock]), "a stall names for what", () => text);
    this.expect(
      whom !== undefined
        ? says(recording.processes[whom])
        : isUnknown || scene.processes.length > 1 || lastHolder === step.process,
      "a stall names for whom",
      () => text,
    );
    this.view.show(scene);
    for (const process of [step.process, whom ?? step.process].slice(0, waker === whom ? 1 : 2))
      this.expect(
        this.drawn(lock, "td").includes(process),
        "the named are in view",
        () => `${process}: ${text}`,
      );
  }

  run() {
    const steps = new Map(tellStory(this.recording, this.usualLocks, NONE).map((step) => [step.from, step]));

    for (const { from, events } of this.recording.instants) {
      if (from > 0) this.checkWakeUps(events);
      this.state.at(from);
      this.checkHolders(events);
      this.checkProcesses();
      if (steps.has(from)) this.checkStep(steps.get(from));
    }
    return { breaches: this.breaches, seen: [...this.seen], steps: steps.size };
  }
}

export function check(json, fault) {
  const recording = readRecording(json);

  if (fault) {
    const [kind, change] = FAULTS[fault];
    for (const instant of recording.instants)
      instant.events = instant.events.flatMap((event) => (event.kind === kind ? change(event) : [event]));
  }
  return new Checker(recording).run();
}
