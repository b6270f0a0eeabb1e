// <wal-replay> plays the recording that its script element holds.
import { button, find, html } from "walsim/dom.js";
import { lockView } from "walsim/lock_table.js";
import { NONE, indexAt, readRecording } from "walsim/recording.js";
import { bufferView, cpuView } from "walsim/stage.js";
import { State } from "walsim/state.js";
import { openingTime, tellStory } from "walsim/story.js";
import { survey } from "walsim/survey.js";
import { timelineView } from "walsim/timeline.js";
import { sceneOf } from "walsim/view.js";

/** @typedef {import("./story.js").Step} Step */

/** At a step at a time, each stays for as long as its sentence takes to read. */
const READING_MS_PER_CHARACTER = 45;

/** How long the whole recording plays, in milliseconds. 0 is a step at a time. */
const PACES = { "Step by step": 0, Slowly: 60000, Quickly: 10000 };

/**
 * @param {Step[]} steps
 * @param {number} time
 * @returns {Step | undefined}
 */
const after = (steps, time) => steps[indexAt(steps, time) + 1];

/**
 * @param {Step[]} steps
 * @param {number} time
 */
const before = (steps, time) => steps.findLast(({ from }) => from < time);

class Player {
  followed = NONE;
  /** The request for the next frame, or 0 while it is paused. */
  frame = 0;

  /** @param {import("./recording.js").Recording} recording */
  constructor(recording) {
    const { spans, rankedLocks, usualLocks } = survey(recording);

    this.recording = recording;
    this.usualLocks = usualLocks;
    this.steps = tellStory(recording, usualLocks, NONE);
    this.stalls = this.steps.filter(({ isStall }) => isStall);
    this.state = new State(recording).at(openingTime(new State(recording), this.stalls, rankedLocks));

    const opening = sceneOf(this.state, this.step(), NONE);
    const queued = opening.locks.flatMap((lock) => this.state.locks[lock].queue);
    this.views = [
      lockView(recording, usualLocks),
      cpuView(recording),
      bufferView(recording),
      timelineView(recording, spans, [...opening.processes, ...queued], (time) => this.jump(time)),
    ];
    this.sentence = html("p", { class: "sentence", "aria-live": "polite" });
    this.clock = html("span", { class: "clock" });
    this.slider = html("input", {
      type: "range",
      min: 0,
      max: recording.length,
      step: "any",
      "aria-label": "Time",
    });
    this.pace = html(
      "select",
      { "aria-label": "Pace" },
      ...Object.entries(PACES).map(([name, value]) => html("option", { value }, name)),
    );
    this.choice = html(
      "select",
      { "aria-label": "Follow" },
      html("option", { value: NONE }, "everyone"),
      ...recording.processes.flatMap(({ name, isClient }, value) =>
        isClient ? [] : [html("option", { value }, name)],
      ),
    );
    this.toggle = button("Play", () => (this.frame ? this.pause() : this.play()), "primary play");
    this.stallButtons = [
      button("Previous stall", () => this.go(before(this.stalls, this.state.time) ?? this.stalls.at(-1))),
      button("Next stall", () => this.go(after(this.stalls, this.state.time) ?? this.stalls[0])),
    ];

    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    this.choice.addEventListener("change", () => this.follow(Number(this.choice.value)));
    this.show(this.state.time);
  }

  elements() {
    const [locks, cpus, buffers, timeline] = this.views.map(({ element }) => element);
    const back = () => this.go(before(this.steps, this.state.time));
    const forward = () => this.go(after(this.steps, this.state.time));
    const controls = html(
      "div",
      { class: "controls" },
      html(
        "div",
        { class: "buttons" },
        this.toggle,
        button("Back", back),
        button("Step", forward),
        ...this.stallButtons,
      ),
      this.sentence,
    );
    const seek = html(
      "div",
      { class: "seek" },
      this.slider,
      this.clock,
      html("label", {}, "Follow", this.choice),
      this.pace,
    );
    const stage = html(
      "div",
      { class: "stage" },
      locks,
      html("div", { class: "machine" }, cpus, buffers),
      timeline,
    );

    for (const part of [controls, this.slider])
      part.addEventListener("keydown", (event) => {
        if (
          !(event instanceof KeyboardEvent) ||
          event.altKey ||
          !["ArrowLeft", "ArrowRight"].includes(event.key)
        )
          return;
        event.preventDefault();
        (event.key === "ArrowLeft" ? back : forward)();
      });
    stage.addEventListener("click", ({ target }) => {
      const clicked = target instanceof Element ? target.closest("[data-process]") : null;
      const process = Number(clicked?.getAttribute("data-process") ?? NONE);
      if (process !== NONE && !this.recording.processes[process].isClient)
        this.follow(process === this.followed ? NONE : process);
    });
    return [controls, seek, stage];
  }

  /** Between two steps it tells what a process is doing by then, so that the words fit the pictures. */
  step() {
    const { time } = this.state;
    const index = indexAt(this.steps, time);
    const last = this.steps[index];
    if (last.from === time) return last;

    const latest = this.steps.findLast(({ process }, i) => i <= index && process !== NONE)?.process ?? 0;
    return {
      from: time,
      kind: "status",
      process: this.followed === NONE ? latest : this.followed,
      object: NONE,
      isStall: false,
    };
  }

  /** @param {number} time */
  show(time) {
    this.state = this.state.at(Math.min(Math.max(time, 0), this.recording.length));
    const step = this.step();
    const scene = sceneOf(this.state, step, this.followed);

    for (const view of this.views) view.show(scene);
    if (this.sentence.textContent !== scene.text) this.sentence.textContent = scene.text;
    this.sentence.classList.toggle("stall", step.isStall);
    for (const each of this.stallButtons) each.disabled = this.stalls.length === 0;
    this.clock.textContent = `${(this.state.time / 1000).toFixed(3)} \u00b5s`;
    this.slider.value = String(this.state.time);
    this.slider.setAttribute("aria-valuetext", this.clock.textContent);
  }

  /** @param {number} process or NONE for everyone */
  follow(process) {
    this.followed = process;
    this.choice.value = String(process);
    this.steps = tellStory(this.recording, this.usualLocks, process);
    this.stalls = this.steps.filter(({ isStall }) => isStall);
    this.jump(this.state.time);
  }

  /** @param {Step | undefined} step */
  go(step) {
    this.jump(step?.from ?? this.state.time);
  }

  /** @param {number} time */
  jump(time) {
    this.pause();
    this.show(time);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.toggle.textContent = "Play";
    this.sentence.setAttribute("aria-live", "polite");
  }

  play() {
    const { length } = this.recording;
    let shownAt = -Infinity;
    const advance = (/** @type {number} */ stamp) => {
      const whole = Number(this.pace.value);
      const { time } = this.state;
      const passed = stamp - shownAt;

      this.sentence.setAttribute("aria-live", whole ? "off" : "polite");
      if (whole || passed >= READING_MS_PER_CHARACTER * (this.sentence.textContent ?? "").length) {
        this.show(
          whole ? time + (Math.min(passed, 100) * length) / whole : (after(this.steps, time)?.from ?? length),
        );
        shownAt = stamp;
      }
      if (this.state.time < length) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };

    if (this.state.time >= length) this.show(0);
    this.toggle.textContent = "Pause";
    this.frame = requestAnimationFrame(advance);
  }
}

class Replay extends HTMLElement {
  /** @type {Player | undefined} */
  player;

  connectedCallback() {
    if (this.player) return;
    this.player = new Player(readRecording(find(this, "script", HTMLScriptElement).text));
    this.setAttribute("role", "group");
    this.setAttribute("aria-label", "Replay");
    this.append(...this.player.elements());
  }

  disconnectedCallback() {
    this.player?.pause();
  }
}

export const defineReplay = () => customElements.define("wal-replay", Replay);
