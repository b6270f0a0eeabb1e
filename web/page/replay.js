// <wal-replay> plays the recording that its script element holds.
import { button, find, html } from "walsim/dom.js";
import { indexAt, itemAt, readRecording } from "walsim/recording.js";
import { cpuView, lockView, ringView } from "walsim/stage.js";
import { tellStory } from "walsim/story.js";
import { timelineView } from "walsim/timeline.js";

const READING_TIME_MS = 1600;

/** How long the whole recording plays, in milliseconds. 0 is a step at a time. */
const PACES = { "Step by step": 0, Slowly: 60000, Quickly: 10000 };

class Player {
  now = 0;
  /** The request for the next frame, or 0 while it is paused. */
  frame = 0;

  /** @param {import("./recording.js").Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.steps = tellStory(recording);
    this.stalls = this.steps.filter(({ isStall }) => isStall);
    this.views = [
      lockView(recording),
      cpuView(recording),
      ringView(recording),
      timelineView(recording, (time) => this.jump(time)),
    ];
    this.sentence = html("p", { class: "sentence", "aria-live": "polite" });
    this.clock = html("span", { class: "clock" });
    this.slider = html("input", { type: "range", min: 0, max: recording.length, "aria-label": "Time" });
    this.pace = html(
      "select",
      { "aria-label": "Pace" },
      ...Object.entries(PACES).map(([name, value]) => html("option", { value }, name)),
    );
    this.toggle = button("Play", () => (this.frame ? this.pause() : this.play()), "primary play");

    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    this.show(this.stalls[0]?.from ?? 0);
  }

  elements() {
    const [locks, cpus, ring, timeline] = this.views.map(({ element }) => element);
    const stall = button("Next stall", () =>
      this.jump((this.stalls[indexAt(this.stalls, this.now) + 1] ?? this.stalls[0]).from),
    );
    const buttons = [
      this.toggle,
      button("Back", () => this.jump(this.previous())),
      button("Step", () => this.jump(this.next())),
      stall,
    ];
    const controls = html(
      "div",
      { class: "controls" },
      html("div", { class: "buttons" }, ...buttons),
      html("div", { class: "seek" }, this.slider, this.clock, this.pace),
      this.sentence,
    );

    stall.disabled = this.stalls.length === 0;
    controls.addEventListener("keydown", (event) => {
      if (event.target === this.pace || event.altKey || !["ArrowLeft", "ArrowRight"].includes(event.key))
        return;
      event.preventDefault();
      this.jump(event.key === "ArrowLeft" ? this.previous() : this.next());
    });
    return [
      controls,
      html("div", { class: "stage" }, locks, html("div", { class: "machine" }, cpus, ring), timeline),
    ];
  }

  next() {
    return this.steps[indexAt(this.steps, this.now) + 1]?.from ?? this.recording.length;
  }

  previous() {
    return itemAt(this.steps, Math.ceil(this.now) - 1).from;
  }

  /** @param {number} time */
  show(time) {
    this.now = Math.min(Math.max(time, 0), this.recording.length);
    const step = itemAt(this.steps, this.now);
    const spans = this.recording.processes.map((process) => itemAt(process.spans, this.now));

    for (const view of this.views) view.show({ time: this.now, actor: step.process, spans });
    if (this.sentence.textContent !== step.sentence) this.sentence.textContent = step.sentence;
    this.sentence.classList.toggle("stall", step.isStall);
    this.clock.textContent = `${(this.now / 1000).toFixed(3)} \u00b5s`;
    this.slider.value = String(this.now);
    this.slider.setAttribute("aria-valuetext", this.clock.textContent);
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
    let before = -READING_TIME_MS;
    const advance = (/** @type {number} */ stamp) => {
      const whole = Number(this.pace.value);
      this.sentence.setAttribute("aria-live", whole ? "off" : "polite");
      if (whole || stamp - before >= READING_TIME_MS) {
        this.show(
          whole ? this.now + (Math.min(stamp - before, 100) * this.recording.length) / whole : this.next(),
        );
        before = stamp;
      }
      if (this.now < this.recording.length) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };

    if (this.now >= this.recording.length) this.show(0);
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
