// The playground's form, made from the table of settings. A field never moves, and editing one starts nothing.
import { find, html } from "walsim/dom.js";
import { Field } from "walsim/fields.js";
import { FILE_KINDS, STUDY_OPTIONS, exampleNames, without } from "walsim/question.js";

/** @typedef {import("./fields.js").Setting} Setting */
/** @typedef {import("./question.js").Values} Values */

const OPTION = /(?<![\w"])--[a-z][a-z-]*/g;

/** Each is shown only if the workload uses it. */
const SIZES = ["scale", "rows", "row_bytes", "message_bytes", "relations"];

/** These come first. */
const MAIN = [
  "machine",
  "workload",
  ...SIZES,
  "clients",
  "run_time",
  "synchronous_commit",
  "fsync",
  "flush_time",
  "wal_buffers",
  "huge_pages",
];

/** @type {Values} */
const GROUPS = {
  benchmark: "The benchmark",
  build: "How PostgreSQL was built",
  server: "postgresql.conf",
  machine: "The machine",
  workload: "Costs",
  study: "The simulation",
};

/** @type {Setting[]} */
const STUDY = [
  ["1", "Where the random numbers start"],
  ["2%", "How narrow the simulation's noise must get"],
  ["as needed", "Simulated time of each replication"],
  ["as needed", "How often each count is simulated"],
].map(([value, description], i) => ({
  name: STUDY_OPTIONS[i],
  group: "study",
  type: "text",
  default: value,
  description,
}));

export class Controls {
  /**
   * What the question has besides its fields.
   * @type {Values}
   */
  rest = {};

  /**
   * @param {HTMLFormElement} form
   * @param {Setting[]} settings
   * @param {import("./simulator.js").Preset[]} presets
   */
  constructor(form, settings, presets) {
    const fields = [...settings, ...STUDY].map((each) => new Field(each, presets, MAIN.includes(each.name)));
    const others = fields.filter(({ setting }) => !MAIN.includes(setting.name));

    this.form = form;
    this.fields = new Map(fields.map((field) => [field.setting.name, field]));
    this.groups = Object.entries(GROUPS).map(([group, title]) => ({
      title,
      filled: html("small"),
      fields: others.filter(({ setting }) => (setting.prior ? "workload" : setting.group) === group),
    }));
    find(form, "#main", HTMLElement).append(...MAIN.map((name) => this.fields.get(name)?.element ?? ""));
    find(form, "#more", HTMLElement).append(
      ...this.groups.map(({ title, filled, fields }) =>
        html(
          "details",
          {},
          html("summary", {}, `${title} `, filled),
          html("div", { class: "fields" }, ...fields.map(({ element }) => element)),
        ),
      ),
    );
  }

  /** @returns {Values} */
  read() {
    const values = [...this.fields].map(([name, field]) => [name, field.value]);
    return Object.fromEntries([...values, ...Object.entries(this.rest)].filter(([, value]) => value));
  }

  /** @param {Values} values */
  write(values) {
    const { machine_file, workload_file, scenario, example, pin } = values;

    this.rest = { machine_file, workload_file, scenario, example, pin };
    for (const [name, field] of this.fields) field.value = values[name] ?? "";
    this.mark();
  }

  /** Marks what came from an example, and names what is filled in within each folded group. */
  mark() {
    for (const [name, { tag }] of this.fields) tag.hidden = !exampleNames(this.rest).includes(name);
    for (const { filled, fields } of this.groups)
      filled.textContent = fields.flatMap(({ setting, value }) => (value ? [setting.name] : [])).join(", ");
  }

  /**
   * Empties the fields that an example has filled, and returns whether there were any.
   * @param {string[]} kept
   */
  dropExample(...kept) {
    const values = this.read();
    const dropped = exampleNames(values).filter((name) => name in values && !kept.includes(name));

    for (const [name, field] of this.fields) if (dropped.includes(name)) field.value = "";
    this.rest = without(this.rest, "example");
    this.mark();
    return dropped.length > 0;
  }

  /**
   * A field that is edited is the user's own. With another machine or workload, so is the whole question,
   * unless it is to be compared with the example. Returns whether an example's settings were dropped.
   * @param {string} name
   */
  adopt(name) {
    if (FILE_KINDS.includes(name) && !this.rest.pin) return this.dropExample(...FILE_KINDS);
    this.rest.example = exampleNames(this.rest)
      .filter((each) => each !== name)
      .join(" ");
    this.mark();
    return false;
  }

  /**
   * Shows in the empty fields what the simulation would take.
   * @param {import("./simulator.js").Row[]} assumed the table "settings" of a dry run
   */
  showDefaults(assumed) {
    const workload = assumed.find(({ name }) => name === "workload")?.value;
    const isNew = workload !== this.workload;

    this.workload = workload;
    for (const [name, field] of this.fields) {
      const row = assumed.find((each) => each.name === name);
      const isKnown = row && row.origin !== "option" && /^[^-]/.test(row.value);

      field.showDefault(isKnown ? row.value : field.setting.default);
      if (SIZES.includes(name) && (isNew || field.value)) field.element.hidden = !row;
    }
  }

  /**
   * The library's message in the page's terms. It names a field where it named an option, and lacks
   * any advice to use an option that is no field.
   * @param {string} message
   */
  reword(message) {
    const nameOf = (/** @type {string} */ option) => option.slice(2).replaceAll("-", "_");
    const suits = (/** @type {string} */ clause) =>
      /\bwalsim \w/.test(clause) ||
      (clause.match(OPTION) ?? []).every((option) => this.fields.has(nameOf(option)));

    return message
      .replace(/^--[\w-]+: /, "")
      .split("; ")
      .filter((clause, i) => i === 0 || suits(clause))
      .join("; ")
      .replace(OPTION, (option) => (this.fields.has(nameOf(option)) ? nameOf(option) : option));
  }

  /**
   * Shows each problem beside its field. Returns the first such field, and the problems that have none.
   * @param {Values} problems
   */
  blame(problems) {
    /** @type {string[]} */
    const homeless = [];
    /** @type {Field | undefined} */
    let first;

    for (const field of this.fields.values()) field.blame("");
    for (const [key, message] of Object.entries(problems)) {
      const field = this.fields.get(key || /^-*([\w-]+)[: ]/.exec(message)?.[1].replaceAll("-", "_") || "");

      if (!field) homeless.push(this.reword(message));
      field?.blame(this.reword(message));
      field?.reveal();
      first ??= field;
    }
    return { first, homeless };
  }
}
