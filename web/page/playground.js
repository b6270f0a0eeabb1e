// The playground. The address holds the question that was asked. The history's state holds what has been
// typed since, so that a reload loses nothing, and a link shows nothing of it.
import { Controls } from "walsim/controls.js";
import { find, part } from "walsim/dom.js";
import { Drawing } from "walsim/drawing.js";
import { PasteBox, missingFile, understand, withPaste } from "walsim/paste.js";
import { exampleLink, optionsIn, queryOf, questionOf, valuesOf, without } from "walsim/question.js";
import { defineReplay } from "walsim/replay.js";
import { Results } from "walsim/results.js";
import { ask, failureOf, hasProblems, load, presets } from "walsim/simulator.js";

/** @typedef {import("./question.js").Values} Values */

/** An empty address opens the first example, so an empty question needs a word. */
const EMPTY = "seed=1";

/** @param {Values} values */
const dryRun = (values) => ask(questionOf("recommend", values, { ...optionsIn(values), dry_run: "on" }));

class Playground {
  /** @type {Values} */
  asked = {};
  /** Counts the questions, so that an earlier one's late reply is ignored. */
  turn = 0;

  /**
   * @param {Controls} controls
   * @param {Drawing} drawing
   */
  constructor(controls, drawing) {
    this.controls = controls;
    this.results = new Results(drawing, (message) => controls.reword(message));
    this.paste = new PasteBox(controls, (isDropped) => {
      this.tellDropped(isDropped);
      void this.submit(controls.read());
    });
    controls.form.addEventListener("input", (event) => this.edit(event.target));
    controls.form.addEventListener("change", () => void this.showDefaults());
    controls.form.addEventListener("submit", (event) => {
      event.preventDefault();
      void (this.paste.box.value.trim() ? this.paste.take() : this.submit(controls.read(), true));
    });
    part("pin").addEventListener("click", () => this.pin(queryOf(optionsIn(this.asked)) || EMPTY));
    part("unpin").addEventListener("click", () => this.pin(""));
    addEventListener("popstate", () => void this.open());
  }

  async open() {
    const turn = ++this.turn;
    const draft = history.state;
    const { scenario, ...rest } = valuesOf(
      (location.hash || find(document, ".examples a", HTMLAnchorElement).hash).slice(1),
    );

    // A link may hold a whole file. Whoever passes it on should pass on only what is used.
    const understood = scenario ? await understand(rest, scenario) : undefined;
    if (turn !== this.turn) return;

    const isRefused = understood && hasProblems(understood);
    const values = understood && !isRefused ? { ...withPaste({}, understood), ...rest } : rest;
    if (scenario) history.replaceState(draft, "", `#${queryOf(values) || EMPTY}`);
    this.controls.write(draft?.values ?? values);
    this.paste.box.value = isRefused ? scenario : (draft?.paste ?? "");
    this.paste.report.replaceChildren();
    this.paste.blame("");
    this.tellDropped(false);
    if (!isRefused) return this.answer(values);
    this.keepDraft();
    this.results.clear("No answer", "The link's text cannot be read. See the message beside it.");
    this.paste.refuse(understood);
  }

  keepDraft() {
    history.replaceState({ values: this.controls.read(), paste: this.paste.box.value }, "");
  }

  /** @param {EventTarget | null} target */
  edit(target) {
    const name = target instanceof Element ? target.getAttribute("name") : null;

    if (name && this.controls.adopt(name)) this.tellDropped(true);
    this.keepDraft();
    this.markStale();
  }

  /** @param {boolean} isDropped */
  tellDropped(isDropped) {
    part("dropped").textContent = isDropped ? "The example's settings have been removed." : "";
  }

  markStale() {
    const isStale = queryOf(optionsIn(this.controls.read())) !== queryOf(optionsIn(this.asked));

    part("stale").textContent = isStale ? "The answer is not yet for these settings." : "";
    find(document, ".playground", HTMLElement).classList.toggle("stale", isStale);
  }

  async showDefaults() {
    const values = this.controls.read();
    const { tables } = await dryRun(values);

    if (tables.settings && queryOf(values) === queryOf(this.controls.read()))
      this.controls.showDefaults(tables.settings);
  }

  /** @param {string} pin "" for none */
  pin(pin) {
    const typed = this.controls.read();

    void this.submit(pin ? { ...this.asked, pin } : without(this.asked, "pin"));
    this.controls.write({ ...typed, pin });
    this.keepDraft();
  }

  /**
   * @param {Values} values
   * @param {boolean} leads the user's attention, to the answer or to a field that is wrong
   */
  async submit(values, leads = false) {
    const hash = `#${queryOf(values) || EMPTY}`;

    history.replaceState(null, "");
    if (hash !== location.hash) history.pushState(null, "", hash);
    await this.answer(values, leads);
  }

  /**
   * @param {Values} values
   * @param {boolean} leads
   */
  async answer(values, leads = false) {
    const turn = ++this.turn;
    const missing = missingFile(values);

    this.asked = values;
    this.markStale();
    this.paste.show(values);
    this.results.clear(missing ? "One more thing is needed" : "Simulating\u2026", missing);
    if (missing) return void (leads && this.paste.blame(missing));

    const checked = await dryRun(values);
    if (turn !== this.turn) return;

    const { first, homeless } = this.controls.blame(checked.problems);
    if (hasProblems(checked))
      this.results.clear(
        "No answer",
        homeless.join(" ") || "A value needs mending. See the message beside it.",
      );
    if (leads && first) first.control.focus();
    else if (leads) part("headline").scrollIntoView({ block: "nearest" });
    if (hasProblems(checked)) return;
    this.controls.showDefaults(checked.tables.settings);
    await this.results.answer(values, checked.tables.summary[0].scenario_in_full);
  }
}

try {
  const [settings, listed, drawing] = await Promise.all([
    load("settings.json").then((response) => response.json()),
    presets,
    Drawing.open(),
  ]);

  defineReplay();
  for (const link of document.querySelectorAll(".examples a[data-settings]"))
    link.setAttribute("href", exampleLink(valuesOf(link.getAttribute("data-settings") ?? "")));
  await new Playground(
    new Controls(find(document, "form", HTMLFormElement), settings, listed),
    drawing,
  ).open();
} catch (error) {
  part("headline").textContent = "No answer";
  part("advice").textContent = failureOf(/** @type {Error} */ (error));
}
