// In a site, a goal or an exercise is tried in the page. Each try joins the form's charts, and is replayed.
import "walsim/course.js";
import { find, html, replayOf } from "walsim/dom.js";
import { Drawing } from "walsim/drawing.js";
import { recall, remember } from "walsim/progress.js";
import { without } from "walsim/question.js";
import { ask, failureOf, hasProblems } from "walsim/simulator.js";
import { explainTerms } from "walsim/terms.js";

/** @typedef {import("./progress.js").Try} Try */
/** @typedef {Record<string, string>} Values */

const MOST_TRIES = 40;

const drawing = Drawing.open();

/** @param {Iterable<{name: string, value: string}>} fields */
const valuesIn = (fields) => Object.fromEntries([...fields].map(({ name, value }) => [name, value]));

/** @param {Values} knobs */
const labelOf = (knobs) =>
  Object.entries(knobs)
    .map(([name, value]) => `${name}=${value}`)
    .join(" ") || "the lesson's first run";

class Trial {
  /** @type {AbortController | undefined} */
  work;
  filming = new AbortController();
  run = html("button", { class: "primary" }, "Simulate");
  status = html("p", { class: "status", role: "status" });

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.name = form.dataset.name ?? "";
    this.start = valuesIn(form.querySelectorAll("input"));
    this.knobs = [...form.querySelectorAll("select")];
    this.startLabel = labelOf(
      Object.fromEntries(
        this.knobs.map((knob) => [knob.name, knob.querySelector("[selected]")?.textContent ?? ""]),
      ),
    );
    this.charts = [...form.querySelectorAll("figure")];
    this.goal = this.charts.find(({ dataset }) => dataset.above ?? dataset.below);
    this.film = html("details", { class: "film", hidden: "" });
    this.film.open = Boolean(this.goal);

    // Tries that were kept for a lesson with other settings would be out of place.
    const kept = recall(form).trials?.[this.name];
    /** @type {Try[]} */
    this.tries = kept?.start === JSON.stringify(this.start) ? kept.tries : [];

    form.nextElementSibling?.removeAttribute("open");
    form.after(this.film);
    find(form, ".knobs", HTMLElement).append(this.run);
    find(form, ".knobs", HTMLElement).after(this.status);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.work) this.work.abort();
      else void this.simulate();
    });
    this.resume();
  }

  /** Puts the form back as the last try left it. */
  resume() {
    const last = this.tries.at(-1);

    if (!last) return;
    for (const knob of this.knobs) knob.value = last.knobs[knob.name] ?? knob.value;
    this.form.dispatchEvent(new Event("change"));
    void this.show(last);
  }

  /**
   * @param {Try} tried
   * @returns {"reached" | "too much" | "missed" | undefined} undefined if there is no goal
   */
  judge({ knobs, row }) {
    if (!this.goal) return undefined;
    const { column = "", above, below } = this.goal.dataset;
    const isMet = above ? Number(row[column]) > Number(above) : Number(row[column]) < Number(below);
    const isTooMuch = this.knobs.some(({ name, options }) =>
      [...options].some((option) => option.value === knobs[name] && "tooMuch" in option.dataset),
    );

    if (!isMet) return "missed";
    return isTooMuch ? "too much" : "reached";
  }

  /**
   * @param {HTMLElement} chart
   * @returns {import("./drawing.js").Bar[]}
   */
  barsOf({ dataset: { column = "", start = "", low = "", high = "", cause = "" } }) {
    const bar = (/** @type {string} */ label, /** @type {Values} */ row, standsOut = false) => ({
      label,
      value: Number(row[column] || NaN),
      standsOut,
      ...(column === "tps" && {
        remark: `limit: ${row.cause}`,
        low: Number(row.tps_low),
        high: Number(row.tps_high),
      }),
    });
    const first = bar(`at the start: ${this.startLabel}`, {
      [column]: start,
      tps_low: low,
      tps_high: high,
      cause,
    });

    return [
      first,
      ...this.tries.map((each) => bar(labelOf(each.knobs), each.row, this.judge(each) === "reached")),
    ];
  }

  /** @param {Try} latest */
  async show(latest) {
    const verdict = this.judge(latest);
    const isReached = this.tries.some((each) => this.judge(each) === "reached");
    const words = {
      reached: "Goal reached.",
      "too much": "That meets the target, but a lower value does too.",
      missed: `That misses the target. The limit is ${latest.row.cause}.`,
    };

    try {
      const pen = await drawing;
      for (const chart of this.charts) {
        const { above, below, share } = chart.dataset;
        const bars = find(chart, ".tries", HTMLElement);

        pen.bars(bars, this.barsOf(chart), share !== undefined, Number(above ?? below));
        explainTerms(bars, false);
        chart.hidden = false;
      }
      this.say(verdict ? words[verdict] : "");
    } catch (error) {
      this.say(failureOf(/** @type {Error} */ (error)));
    }
    this.status.classList.toggle("reached", verdict === "reached");
    this.form.closest(".goal")?.classList.toggle("reached", isReached);
    if (isReached) remember(this.form, { isReached });
  }

  /** @param {string} words */
  say(words) {
    this.status.className = "status";
    this.status.textContent = words;
    explainTerms(this.status, false);
  }

  /** @param {Try} tried */
  keep(tried) {
    const others = this.tries.filter(({ knobs }) => labelOf(knobs) !== labelOf(tried.knobs));

    this.tries = [...others, tried].slice(-MOST_TRIES);
    remember(this.form, {
      trials: {
        ...recall(this.form).trials,
        [this.name]: { start: JSON.stringify(this.start), tries: this.tries },
      },
    });
  }

  async simulate() {
    const knobs = valuesIn(this.knobs);
    const columns = [...this.charts.map(({ dataset }) => dataset.column ?? ""), "tps_low", "tps_high"];

    this.work = new AbortController();
    this.run.textContent = "Stop";
    this.say("Simulating\u2026");
    const answer = await ask({ goal: "predict", options: { ...this.start, ...knobs } }, this.work.signal);
    this.work = undefined;
    this.run.textContent = "Simulate";
    if (hasProblems(answer)) return this.say(Object.values(answer.problems).join(" "));

    const figures = Object.fromEntries(columns.map((column) => [column, answer.rows[0][column]]));
    const tried = { knobs, row: { ...figures, cause: answer.tables.verdict[0].cause } };
    this.keep(tried);
    await Promise.all([this.show(tried), this.replay(knobs)]);
  }

  /** @param {Values} knobs */
  async replay(knobs) {
    const { length, trigger } = this.form.dataset;
    const summary = html("summary", {}, `A moment with ${labelOf(knobs)}`);
    // In a trace, the duration is that of the window.
    const options = {
      ...without({ ...this.start, ...knobs }, "duration", "replications", "precision"),
      ...(length && { duration: length }),
      ...(trigger && { trigger }),
      replay: "on",
    };

    this.filming.abort();
    const { signal } = (this.filming = new AbortController());
    this.film.hidden = false;
    this.film.replaceChildren(summary, html("p", { class: "aside" }, "Recording\u2026"));
    const answer = await ask({ goal: "trace", options }, signal);
    if (!signal.aborted)
      this.film.replaceChildren(
        summary,
        hasProblems(answer) ? Object.values(answer.problems).join(" ") : replayOf(answer.rows[0].replay),
      );
  }
}

// A page that fails to load the simulator says so when a try needs it.
drawing.catch(() => {});
for (const form of document.querySelectorAll("form")) new Trial(form);
