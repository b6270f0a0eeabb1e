// The playground. The address holds the question; the form and the answer follow it.
import { advisedRow, comparisonOf, reasonsOf, pointsOf, spellLocks } from "walsim/advice.js";

import { Controls } from "walsim/controls.js";
import { find, html } from "walsim/dom.js";
import { commandLine, drawCurve } from "walsim/drawing.js";
import { defineReplay } from "walsim/replay.js";
import { ask, load, presets } from "walsim/simulator.js";

/** @typedef {Record<string, string>} Values */
/** @typedef {{values: Values, answer: import("./simulator.js").Answer}} Finding */

/** @param {string} id */
const part = (id) => find(document, `#${id}`, HTMLElement);
/** @param {string} query */
const valuesOf = (query) => Object.fromEntries(new URLSearchParams(query));
/** @param {Values} values */
const queryOf = (values) => new URLSearchParams(Object.entries(values).sort()).toString();

/**
 * @param {"recommend" | "trace"} goal
 * @param {Values} values
 */
function questionOf(goal, { scenario, ...options }) {
  return { goal, options: { ...options, [goal === "trace" ? "replay" : "all"]: "on" }, scenario };
}

class Playground {
  /** @type {Map<string, Finding>} */
  findings = new Map();
  /** @type {Finding | undefined} */
  present;
  /** @type {Finding | undefined} */
  pinned;
  /** @type {import("./drawing.js").Point[]} */
  points = [];
  work = new AbortController();
  filming = new AbortController();
  progress = find(document, "progress", HTMLProgressElement);
  replayed = find(document, "#replayed", HTMLSelectElement);

  /** @param {Controls} controls */
  constructor(controls) {
    this.controls = controls;
    controls.form.addEventListener("change", () => this.submit());
    controls.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
      part("headline").scrollIntoView({ block: "nearest" });
    });
    part("stop").addEventListener("click", () => this.work.abort());
    part("pin").addEventListener("click", () => this.togglePin());
    this.replayed.addEventListener("change", () => void this.film());
    addEventListener("hashchange", () => this.open());
  }

  open() {
    const { pin, ...values } = valuesOf(
      (location.hash || find(document, ".examples a", HTMLAnchorElement).hash).slice(1),
    );
    this.controls.write(values);
    void this.answer(values, pin);
  }

  /** Makes the address say what the form does. */
  submit(pin = valuesOf(location.hash.slice(1)).pin) {
    const values = this.controls.read();
    const hash = `#${queryOf(pin === undefined ? values : { ...values, pin }) || "seed=1"}`;

    if (hash === location.hash && !this.progress.hidden) return;
    if (hash !== location.hash) history.pushState(null, "", hash);
    this.controls.arrange(values);
    void this.answer(values, pin);
  }

  togglePin() {
    if (!this.pinned) return this.submit(queryOf(this.present?.values ?? {}));
    history.replaceState(null, "", `#${queryOf(this.controls.read()) || "seed=1"}`);
    this.open();
  }

  draw() {
    drawCurve(part("curve"), this.points, this.pinned ? pointsOf(this.pinned.answer) : []);
  }

  /**
   * @param {Values} values
   * @param {AbortSignal} signal
   * @param {(progress: import("./simulator.js").Progress) => void} [onProgress]
   */
  async lookUp(values, signal, onProgress) {
    const finding = this.findings.get(queryOf(values)) ?? {
      values,
      answer: await ask(questionOf("recommend", values), signal, onProgress),
    };
    if (finding.answer.rows.length > 0) this.findings.set(queryOf(values), finding);
    return finding;
  }

  /** Returns what fills the curve in, as replications arrive. */
  follow() {
    /** @type {Map<number, number[]>} */
    const runs = new Map();

    return (/** @type {import("./simulator.js").Progress} */ { point, share, isOnCurve }) => {
      if (share !== undefined) {
        this.progress.value = share;
        part("advice").textContent = isOnCurve
          ? "Trying each count."
          : "Trying other plausible costs, to find how sure this is.";
      }
      if (!point) return;
      runs.set(point.locks, [...(runs.get(point.locks) ?? []), point.tps]);
      this.points = [...runs]
        .map(([locks, all]) => ({ locks, tps: all.reduce((sum, tps) => sum + tps) / all.length }))
        .sort((a, b) => a.locks - b.locks);
      this.draw();
    };
  }

  /** @param {boolean} isBusy */
  setBusy(isBusy) {
    this.progress.hidden = part("stop").hidden = !isBusy;
    this.progress.removeAttribute("value");
  }

  /** @param {Values} values */
  begin({ scenario, ...options }) {
    this.present = undefined;
    this.points = [];
    this.filming.abort();
    this.controls.blame({});
    this.setBusy(true);
    part("headline").textContent = "Simulating\u2026";
    part("command").textContent = commandLine("recommend", options, scenario);
    for (const id of ["advice", "grounds", "comparison", "film"]) part(id).replaceChildren();
    part("watch").hidden = part("pin").hidden = true;
    this.draw();
  }

  /** @param {Finding} finding */
  show(finding) {
    const { answer } = finding;
    const advised = advisedRow(answer);

    if (!advised) {
      const others = this.controls.blame(answer.problems);
      part("headline").textContent = "No answer yet";
      part("advice").textContent = others.join(" ") || "A value needs mending: see the message beside it.";
      return;
    }
    this.present = finding;
    this.points = pointsOf(answer);
    this.replayed.replaceChildren(
      ...answer.rows.map(({ locks }) => html("option", { value: locks }, spellLocks(locks))),
    );
    this.replayed.value = "8";
    part("headline").textContent = answer.tables.verdict[0].headline;
    part("advice").textContent = advised.advice;
    part("grounds").replaceChildren(...reasonsOf(answer));
    part("watch").hidden = part("pin").hidden = false;
    this.draw();
    void this.film();
  }

  /**
   * @param {Values} values
   * @param {string | undefined} pin the question to compare with
   */
  async answer(values, pin) {
    this.work.abort();
    const work = (this.work = new AbortController());
    const isKnown = this.present && queryOf(this.present.values) === queryOf(values);

    this.pinned = pin === undefined ? undefined : this.findings.get(pin);
    if (!isKnown) {
      this.begin(values);
      const finding = await this.lookUp(values, work.signal, this.follow());
      if (work !== this.work) return;
      this.show(finding);
    }
    if (pin !== undefined && this.present) {
      const pinned = await this.lookUp(valuesOf(pin), work.signal);
      if (work !== this.work) return;
      this.pinned = pinned.answer.rows.length > 0 ? pinned : undefined;
    }
    part("comparison").textContent =
      this.pinned && this.present ? comparisonOf(this.pinned, this.present) : "";
    part("pin").textContent = this.pinned ? "Unpin" : "Pin to compare";
    this.setBusy(false);
    this.draw();
  }

  async film() {
    this.filming.abort();
    const { signal } = (this.filming = new AbortController());

    part("film").replaceChildren(html("p", { class: "aside" }, "Recording\u2026"));
    // In a trace, the duration is that of the window.
    const values = Object.fromEntries(
      Object.entries(this.present?.values ?? {}).filter(([name]) => name !== "duration"),
    );
    const { rows, problems } = await ask(
      questionOf("trace", { ...values, locks: this.replayed.value }),
      signal,
    );
    const recording = rows[0]?.replay ?? "";
    if (signal.aborted) return;
    const replay = document.createElement("wal-replay");
    replay.append(html("script", { type: "application/json" }, recording));
    part("film").replaceChildren(recording ? replay : Object.values(problems).join(" "));
  }
}

defineReplay();
const settings = await (await load("settings.json")).json();
new Playground(new Controls(find(document, "form", HTMLFormElement), settings, await presets)).open();
