// The playground's answer: the advice, a comparison with what is pinned, and a replay.
import { STOCK_LOCKS, advisedRow, comparisonIn, groundsOf, pointsOf, spellLocks } from "walsim/advice.js";
import { commandBlock, find, html, part, replayOf } from "walsim/dom.js";
import {
  comparisonOf,
  optionsIn,
  pinnedValues,
  questionOf,
  recommendationOf,
  without,
} from "walsim/question.js";
import { ask, hasProblems } from "walsim/simulator.js";

/** @typedef {import("./question.js").Values} Values */
/** @typedef {import("./simulator.js").Answer} Answer */
/** @typedef {import("./simulator.js").Question} Question */
/** @typedef {import("./simulator.js").Progress} Progress */

/**
 * @param {Question} question
 * @returns {Question}
 */
const withAllCounts = (question) => ({ ...question, options: { ...question.options, all: "on" } });

export class Results {
  /** @type {Map<string, Answer>} */
  known = new Map();
  /** @type {Values} */
  values = {};
  /** @type {import("./drawing.js").Point[]} */
  points = [];
  /** @type {import("./drawing.js").Point[]} */
  pinnedPoints = [];
  work = new AbortController();
  filming = new AbortController();
  progress = find(document, "progress", HTMLProgressElement);
  replayed = find(document, "#replayed", HTMLSelectElement);

  /**
   * @param {import("./drawing.js").Drawing} drawing
   * @param {(message: string) => string} reword
   */
  constructor(drawing, reword) {
    this.drawing = drawing;
    this.reword = reword;
    part("stop").addEventListener("click", () => this.work.abort());
    this.replayed.addEventListener("change", () => void this.film());
  }

  /**
   * Ends what is under way, and leaves only these words.
   * @param {string} headline
   * @param {string} words
   */
  clear(headline, words = "") {
    this.work.abort();
    this.work = new AbortController();
    this.filming.abort();
    this.points = this.pinnedPoints = [];
    part("headline").textContent = headline;
    part("advice").textContent = words;
    for (const id of ["asked", "grounds", "command", "film"]) part(id).replaceChildren();
    for (const id of ["watch", "pin", "comparison", "again", "stop"]) part(id).hidden = true;
    this.progress.hidden = true;
    this.draw();
  }

  draw() {
    this.drawing.curve(part("curve"), this.points, this.pinnedPoints);
  }

  /**
   * @param {Question} question
   * @param {(progress: Progress) => void} [onProgress]
   */
  async lookUp(question, onProgress) {
    const key = JSON.stringify(question);
    const answer =
      this.known.get(key) ??
      (await ask(question, this.work.signal, (progress) => {
        if (progress.share !== undefined) this.progress.value = progress.share;
        onProgress?.(progress);
      }));

    if (!hasProblems(answer)) this.known.set(key, answer);
    return { ...answer, warnings: answer.warnings.map(this.reword) };
  }

  /** @param {Answer} answer */
  problemsOf = ({ problems }) => Object.values(problems).map(this.reword).join(" ");

  /** Returns what fills the curve in, as replications arrive. */
  follow() {
    /** @type {Map<number, number[]>} */
    const runs = new Map();

    return (/** @type {Progress} */ { point, share, isOnCurve }) => {
      if (share !== undefined)
        part("advice").textContent = isOnCurve
          ? "Trying each count. A large machine can take some minutes."
          : "Trying other plausible costs, to find how sure this is.";
      if (!point) return;
      runs.set(point.locks, [...(runs.get(point.locks) ?? []), point.tps]);
      this.points = [...runs]
        .map(([locks, all]) => ({ locks, tps: all.reduce((sum, tps) => sum + tps) / all.length }))
        .sort((a, b) => a.locks - b.locks);
      this.draw();
    };
  }

  /** @param {Answer} answer */
  showAdvice(answer) {
    if (hasProblems(answer)) {
      part("headline").textContent = "No answer";
      part("advice").textContent = this.problemsOf(answer);
      return;
    }
    this.points = pointsOf(answer.rows);
    this.replayed.replaceChildren(
      ...answer.rows.map(({ locks }) => html("option", { value: locks }, spellLocks(locks))),
    );
    this.replayed.value = String(STOCK_LOCKS);
    part("headline").textContent = answer.tables.verdict[0].headline;
    part("advice").textContent = advisedRow(answer.rows).advice;
    part("grounds").replaceChildren(...groundsOf(answer));
    part("watch").hidden = part("pin").hidden = false;
    this.draw();
    void this.film();
  }

  /**
   * @param {Question} comparison
   * @param {Answer} answer
   */
  showComparison(comparison, answer) {
    part("compared").replaceChildren(
      ...(hasProblems(answer)
        ? [html("p", {}, this.problemsOf(answer))]
        : comparisonIn(answer, this.drawing.command(comparison))),
    );
  }

  /**
   * @param {Values} values
   * @param {string} described the scenario, as the library sums it up
   */
  begin(values, described) {
    this.clear("Simulating\u2026");
    this.values = values;
    this.progress.removeAttribute("value");
    this.progress.hidden = part("stop").hidden = part("again").hidden = false;
    part("asked").textContent = `Simulated with ${described}.`;
    part("command").replaceChildren(commandBlock(this.drawing.command(recommendationOf(values))));
    part("comparison").hidden = !values.pin;
    part("pin").textContent = values.pin ? "Pin this instead" : "Pin to compare";
  }

  /**
   * A comparison comes first, since it is the reason for a pin, and takes less time.
   * @param {Values} values
   * @param {string} described
   */
  async answer(values, described) {
    const comparison = values.pin ? comparisonOf(values) : undefined;

    this.begin(values, described);
    part("compared").replaceChildren(
      html(
        "p",
        {},
        comparison ? "Comparing\u2026" : "This answer is pinned. Change a setting, and press Simulate.",
      ),
    );

    const { work } = this;
    const compared = comparison && (await this.lookUp(comparison));
    if (work !== this.work) return;
    if (comparison && compared) this.showComparison(comparison, compared);

    const advice = await this.lookUp(withAllCounts(recommendationOf(values)), this.follow());
    if (work !== this.work) return;
    this.showAdvice(advice);
    if (!comparison) part("pin").hidden ||= Boolean(values.pin);

    const pinned = comparison && (await this.lookUp(withAllCounts(recommendationOf(pinnedValues(values)))));
    if (work !== this.work) return;
    this.pinnedPoints = pointsOf(pinned?.rows ?? []);
    this.progress.hidden = part("stop").hidden = true;
    this.draw();
  }

  async film() {
    this.filming.abort();
    const { signal } = (this.filming = new AbortController());
    // In a trace, the duration is that of the window.
    const options = {
      ...without(optionsIn(this.values), "duration", "replications", "precision"),
      locks: this.replayed.value,
      replay: "on",
    };

    part("film").replaceChildren(html("p", { class: "aside" }, "Recording\u2026"));
    const answer = await ask(questionOf("trace", this.values, options), signal);
    if (!signal.aborted)
      part("film").replaceChildren(
        hasProblems(answer) ? this.problemsOf(answer) : replayOf(answer.rows[0].replay),
      );
  }
}
