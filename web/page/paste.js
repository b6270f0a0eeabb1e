// Pasting into the playground. The library reads the text, and only what it understood joins the question.
import { button, find, html } from "walsim/dom.js";
import { FILE_KINDS, pastedName, questionOf, valuesOf, without } from "walsim/question.js";
import { ask, hasProblems } from "walsim/simulator.js";

/** @typedef {import("./question.js").Values} Values */
/** @typedef {import("./simulator.js").Answer} Answer */

const LONGEST_PASTE = 1 << 20;

/** @type {Values} */
const TITLES = {
  machine_file: "Your machine",
  workload_file: "Your workload",
  scenario: "Your fit or observation",
};

/**
 * @param {Values} values
 * @param {string} text
 */
export const understand = (values, text) => ask({ ...questionOf("understand", values), text });

/**
 * A default that a configuration implies gives way to an earlier value, and to a fit.
 * @param {Values} values
 * @param {Answer} understood
 */
const rowsTaken = (values, { rows }) =>
  rows.filter((row) => row.default !== "true" || !(row.name in values || values.scenario));

/**
 * The question once it has taken in a paste, which wins over what was there.
 * @param {Values} values
 * @param {Answer} understood
 */
export function withPaste(values, understood) {
  const [found] = understood.tables.summary;
  const rows = rowsTaken(values, understood);
  const result = without(values, ...rows.map(({ name }) => name));

  if (found.has_sections === "true") result.scenario = found.scenario;
  else for (const { name, value } of rows) result[name] = value;
  for (const kind of FILE_KINDS.filter((each) => found[each]))
    Object.assign(result, { [kind]: pastedName(kind), [`${kind}_file`]: found[kind] });
  return result;
}

/**
 * A pinned question shares the present one's texts, so it cannot outlast one that it uses.
 * @param {Values} before
 * @param {Values} after
 */
function keepPinIfValid(before, after) {
  const pinned = valuesOf(before.pin ?? "");
  const isLost = (/** @type {string} */ kind) =>
    before[`${kind}_file`] !== after[`${kind}_file`] &&
    (pinned[kind] ?? pastedName(kind)) === pastedName(kind) &&
    before[`${kind}_file`];

  return before.scenario !== after.scenario || FILE_KINDS.some(isLost) ? without(after, "pin") : after;
}

/**
 * @param {import("./simulator.js").Row} found
 * @param {import("./simulator.js").Row[]} rows
 */
function describe(found, rows) {
  const settings = rows.map(
    (row) => `${row.name} = ${row.value}${row.default === "true" ? " (PostgreSQL's default)" : ""}`,
  );
  const parts = [
    found.machine && "a machine",
    found.workload && "a workload",
    found.has_sections === "true" && "a fit or an observation",
    rows.length > 0 && `${rows.length} setting${rows.length > 1 ? "s" : ""}`,
  ].filter(Boolean);

  return [
    html(
      "p",
      {},
      parts.length > 0
        ? `walsim read ${new Intl.ListFormat("en").format(parts.map(String))}. It kept nothing else of the text.`
        : "The text sets nothing that walsim simulates.",
    ),
    html("ul", { class: "read" }, ...settings.map((text) => html("li", {}, text))),
  ];
}

export class PasteBox {
  /** The last text that could not be read. */
  refused = "";

  /**
   * @param {import("./controls.js").Controls} controls
   * @param {(isDropped: boolean) => void} onChange is told whether an example's settings had to go
   */
  constructor(controls, onChange) {
    this.controls = controls;
    this.onChange = onChange;
    this.box = find(controls.form, "#paste", HTMLTextAreaElement);
    this.problem = find(controls.form, "#problem-paste", HTMLElement);
    this.report = find(controls.form, "#understood", HTMLElement);
    this.files = find(controls.form, "#files", HTMLElement);
    // A new paste replaces a text that was refused, unless the user is mending that.
    this.box.addEventListener("paste", () => {
      if (this.box.value === this.refused && this.box.selectionStart === this.box.selectionEnd)
        this.box.select();
    });
    this.box.addEventListener("input", (event) => {
      if (event instanceof InputEvent && /^insertFrom(Paste|Drop)/.test(event.inputType)) void this.take();
    });
    find(controls.form, "#read", HTMLElement).addEventListener("click", () => void this.take());
  }

  /** @param {string} message "" for none */
  blame(message) {
    this.problem.textContent = message;
    if (message) this.box.setAttribute("aria-invalid", "true");
    else this.box.removeAttribute("aria-invalid");
    if (message) this.box.focus();
  }

  /** @param {string} message */
  reword = (message) =>
    this.controls.reword(message.replace(/^the paste:(\d+):/, "Line $1:").replace(/^the paste: /, ""));

  /**
   * The line at fault may be hard to find in a long text, so the page offers to take it out.
   * @param {Answer} answer
   */
  refuse({ problems }) {
    const message = Object.values(problems).map(this.reword).join(" ");
    const line = Number(/^Line (\d+):/.exec(message)?.[1]);
    const leaveOut = () => {
      this.box.value = this.box.value
        .split("\n")
        .with(line - 1, "")
        .join("\n");
      void this.take();
    };

    this.refused = this.box.value;
    this.blame(message);
    if (line)
      this.problem.append(
        " ",
        button(`Read it without line ${line}`, () =>
          this.box.value === this.refused ? leaveOut() : void this.take(),
        ),
      );
  }

  /** Reads what is in the box. If that succeeds, the box is emptied. */
  async take() {
    const text = this.box.value;

    if (!text.trim()) return this.blame("");
    if (text.length > LONGEST_PASTE) return this.blame("The page reads at most 1MB of text.");

    const understood = await understand(this.controls.read(), text);
    if (hasProblems(understood)) return this.refuse(understood);

    const isDropped = this.controls.dropExample();
    const before = without(this.controls.read(), isDropped ? "pin" : "");

    this.controls.write(keepPinIfValid(before, withPaste(before, understood)));
    if (this.box.value === text) this.box.value = "";
    this.blame("");
    this.onChange(isDropped);
    this.report.replaceChildren(
      ...describe(understood.tables.summary[0], rowsTaken(before, understood)),
      ...understood.warnings.map((warning) => html("p", { class: "warning" }, this.reword(warning))),
    );
  }

  /** @param {string} key */
  remove(key) {
    const before = this.controls.read();
    const kind = key.replace("_file", "");

    this.controls.write(
      keepPinIfValid(before, without(before, key, before[kind] === pastedName(kind) ? kind : "")),
    );
    this.report.replaceChildren();
    this.onChange(false);
  }

  /**
   * Lists the question's texts, as walsim keeps them.
   * @param {Values} values
   */
  show(values) {
    const entry = (/** @type {string} */ key) =>
      html(
        "details",
        {},
        html("summary", {}, TITLES[key]),
        html("pre", { tabindex: 0 }, values[key]),
        button("Remove it", () => this.remove(key)),
      );
    const entries = Object.keys(TITLES)
      .filter((key) => values[key])
      .map(entry);

    this.files.replaceChildren(...entries);
    if (values.machine_file) this.files.querySelector("details")?.setAttribute("open", "");
  }
}

/**
 * Says which file to paste, if the question names one that has not been pasted. Otherwise "".
 * @param {Values} values
 */
export function missingFile(values) {
  const kind = FILE_KINDS.find((each) => {
    const name = values[each] ?? new RegExp(`^${each} = (.*)$`, "m").exec(values.scenario ?? "")?.[1];
    return name === pastedName(each) && !values[`${each}_file`];
  });
  const other = kind === "machine" ? ", or that server's lscpu," : "";

  return kind
    ? `What you pasted names a ${kind} that the page does not have. Paste its file too${other} or choose another ${kind}.`
    : "";
}
