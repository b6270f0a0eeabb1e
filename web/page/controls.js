// The playground's form, made from the table of settings.
import { find, html } from "walsim/dom.js";

/** @typedef {{name: string, group: string, type: string, default: string, choices: string | null, description: string, prior: number | null}} Setting */
/** @typedef {import("./simulator.js").Preset} Preset */

/** These come first, with the workload's own sizes. */
const MAIN = [
  "machine",
  "workload",
  "clients",
  "synchronous_commit",
  "fsync",
  "flush_time",
  "wal_buffers",
  "huge_pages",
];
const SHAPES = ["1x2x1", "1x4x1", "1x8x1", "1x8x2", "1x16x2", "2x16x2", "2x32x2"];
const COMMIT_LEVELS = "on off local remote_write remote_apply";

/** @type {Record<string, string>} */
const GROUPS = {
  benchmark: "The benchmark",
  build: "How PostgreSQL was built",
  server: "postgresql.conf",
  workload: "The workload",
  machine: "The machine",
  costs: "Costs",
  study: "The simulation",
};

const STUDY = [
  { name: "seed", default: "1", description: "Where the random numbers start" },
  { name: "precision", default: "2%", description: "How narrow the simulation's noise must get" },
  { name: "duration", default: "as needed", description: "Simulated time of each replication" },
  { name: "replications", default: "as needed", description: "How often each count is simulated" },
].map((setting) => ({
  ...setting,
  group: "study",
  type: "text",
  choices: null,
  prior: null,
}));

/** @param {string} shape */
function describeShape(shape) {
  const [sockets, cores, threads] = shape.split("x").map(Number);
  return `${sockets > 1 ? `${sockets} sockets of ` : ""}${cores} cores${threads > 1 ? `, ${sockets * cores * threads} threads` : ""}`;
}

/**
 * Pairs of a value and its label, or null for a setting that is typed.
 * @param {Setting} setting
 * @param {Preset[]} presets
 */
function choicesOf({ name, type, choices }, presets) {
  const own = presets.filter(({ kind }) => kind === name).map((preset) => [preset.name, preset.name]);
  const words = name === "synchronous_commit" ? COMMIT_LEVELS : type === "boolean" ? "on off" : choices;

  if (name === "machine")
    return [...SHAPES.map((shape) => [shape, `${shape}: ${describeShape(shape)}`]), ...own];
  return type === "name" ? own : (words?.split(" ").map((word) => [word, word]) ?? null);
}

/**
 * @param {Setting} setting
 * @param {Preset[]} presets
 */
function makeField(setting, presets) {
  const { name } = setting;
  const choices = choicesOf(setting, presets);
  const shared = { id: `field-${name}`, name, "aria-describedby": `problem-${name} help-${name}` };
  const control = choices
    ? html(
        "select",
        shared,
        html("option", { value: "" }),
        ...choices.map(([value, label]) => html("option", { value }, label)),
      )
    : html("input", { ...shared, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const help = html(
    "small",
    { id: `help-${name}`, title: setting.description },
    MAIN.includes(name) ? setting.description.split(/[;:]/)[0] : setting.description,
  );
  const problem = html("p", { class: "problem", id: `problem-${name}`, "aria-live": "polite" });

  return {
    setting,
    control,
    help,
    element: html(
      "div",
      { class: help.innerText.length > 60 ? "field wide" : "field" },
      html("label", { for: shared.id }, name),
      control,
      problem,
      help,
    ),
  };
}

export class Controls {
  /**
   * @param {HTMLFormElement} form
   * @param {Setting[]} settings
   * @param {Preset[]} presets
   */
  constructor(form, settings, presets) {
    const offered = [...settings, ...STUDY].filter(({ name }) => name !== "locks");

    this.form = form;
    this.presets = presets;
    this.scenario = find(form, "textarea", HTMLTextAreaElement);
    this.fields = new Map(offered.map((setting) => [setting.name, makeField(setting, presets)]));
    this.groups = new Map(Object.keys(GROUPS).map((group) => [group, html("div", { class: "fields" })]));
    find(form, "#more", HTMLElement).append(
      ...[...this.groups].map(([group, list]) =>
        html("details", {}, html("summary", {}, GROUPS[group]), list),
      ),
    );
  }

  /** What is filled in, by name, with the scenario's text. */
  read() {
    const values = [...this.fields].map(([name, { control }]) => [name, control.value.trim()]);
    return /** @type {Record<string, string>} */ (
      Object.fromEntries([...values, ["scenario", this.scenario.value]].filter(([, value]) => value.trim()))
    );
  }

  /** @param {Record<string, string>} values */
  write(values) {
    for (const [name, { control }] of this.fields) {
      const value = values[name] ?? "";
      if (
        control instanceof HTMLSelectElement &&
        ![...control.options].some((option) => option.value === value)
      )
        control.append(html("option", { value }, value));
      control.value = value;
    }
    this.scenario.value = values.scenario ?? "";
    if (values.scenario) this.scenario.closest("details")?.setAttribute("open", "");
    this.arrange(values);
  }

  /**
   * Puts first what matters to this question, and shows the presets' values as the defaults.
   * @param {Record<string, string>} values
   */
  arrange(values) {
    const chosen = (/** @type {string} */ kind) =>
      this.presets.find(({ name }) => name === (values[kind] ?? this.fields.get(kind)?.setting.default));
    /** @type {Record<string, unknown>} */
    const given = { ...chosen("machine"), ...chosen("workload"), machine: undefined };
    const main = find(this.form, "#main", HTMLElement);
    const isSize = (/** @type {Setting} */ { name, group, prior }) =>
      group === "workload" && !prior && name in given;

    for (const name of new Set([...MAIN, ...this.fields.keys()])) {
      const field = this.fields.get(name);
      if (!field) continue;
      const { setting, control, element, help } = field;
      const home =
        MAIN.includes(name) || isSize(setting) || name in values
          ? main
          : this.groups.get(setting.prior ? "costs" : setting.group);
      const fallback = values.scenario ? "as pasted, or the default" : String(given[name] ?? setting.default);

      // Moving a field would take the focus from it.
      if (element.parentElement !== home && !element.contains(document.activeElement)) home?.append(element);
      if (control instanceof HTMLSelectElement)
        control.options[0].text = values.scenario ? fallback : `${fallback} (default)`;
      else control.placeholder = fallback;
      if (setting.type === "name")
        help.textContent = chosen(name)?.description ?? "Sockets x cores x threads, with generic costs";
    }
  }

  /**
   * Shows each problem beside its field, and returns those that have none.
   * @param {Record<string, string>} problems
   */
  blame(problems) {
    /** @type {string[]} */
    const homeless = [];

    this.form.querySelectorAll(".problem").forEach((problem) => problem.replaceChildren());
    this.form
      .querySelectorAll("[aria-invalid]")
      .forEach((control) => control.removeAttribute("aria-invalid"));
    for (const [field, message] of Object.entries(problems)) {
      const name = field || /^-*([\w-]+)[: ]/.exec(message)?.[1].replaceAll("-", "_") || "";
      const control = name === "scenario" ? this.scenario : this.fields.get(name)?.control;

      if (!control) homeless.push(message);
      control?.setAttribute("aria-invalid", "true");
      control?.parentElement?.querySelector(".problem")?.append(message.replace(/^--[\w-]+: /, ""));
      for (let part = control?.closest("details"); part; part = part.parentElement?.closest("details"))
        part.open = true;
    }
    return homeless;
  }
}
