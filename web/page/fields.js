// One field of the playground's form for each setting.
import { html } from "walsim/dom.js";

/** @typedef {{name: string, group: string, type: string, default: string, choices?: string | null, description: string, prior?: number | null}} Setting */
/** @typedef {import("./simulator.js").Preset} Preset */

const SHAPES = ["1x2x1", "1x4x1", "1x8x1", "1x8x2", "1x16x2", "2x16x2", "2x32x2"];

/** @type {Record<string, string>} */
const OWN_HELP = {
  machine:
    "Type sockets x cores x threads, such as 2x24x2, a number of vCPUs, or an AWS instance such as r8g.4xlarge.",
  clients: "Connections that are busy",
  run_time: "How long the real benchmark runs",
  scale: "The size of the data, as in pgbench",
  locks: "The lock count in a comparison with a pinned answer. The advice always tries 1 to 128.",
};

/** @param {string} shape */
function describeShape(shape) {
  const [sockets, cores, threads] = shape.split("x").map(Number);
  return `${sockets > 1 ? `${sockets} sockets of ` : ""}${cores} cores${threads > 1 ? `, ${sockets * cores * threads} threads` : ""}`;
}

/**
 * A list that types a machine into its field. A list of suggestions would show only those like the present one.
 * @param {HTMLElement & {value: string}} control
 * @param {Preset[]} machines
 */
function machineList(control, machines) {
  const option = (/** @type {string} */ value, shape = value) =>
    html("option", { value }, `${value}: ${describeShape(shape)}`);
  const list = html(
    "select",
    { "aria-label": "Choose a machine" },
    html("option", { value: "" }, "Choose\u2026"),
    html("optgroup", { label: "With generic costs" }, ...SHAPES.map((shape) => option(shape))),
    html("optgroup", { label: "Real processors" }, ...machines.map(({ name, shape }) => option(name, shape))),
  );

  list.addEventListener("change", () => {
    control.value = list.value || control.value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  });
  list.addEventListener("blur", () => (list.value = ""));
  return list;
}

export class Field {
  /**
   * @param {Setting} setting
   * @param {Preset[]} presets
   * @param {boolean} isBrief whether it shows only the beginning of its description
   */
  constructor(setting, presets, isBrief) {
    const { name, type, choices, description } = setting;
    const shared = { id: `field-${name}`, name, "aria-describedby": `problem-${name} help-${name}` };

    this.setting = setting;
    this.presets = presets.filter(({ kind }) => kind === name);
    const words =
      name === "workload"
        ? this.presets.map((preset) => preset.name)
        : (choices ?? (type === "boolean" ? "on off" : undefined))?.split(" ");

    this.control = words
      ? html("select", shared, ...["", ...words].map((value) => html("option", { value }, value)))
      : html("input", { ...shared, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    this.tag = html("span", { class: "tag", hidden: "" }, "example");
    this.problem = html("p", { class: "problem", id: `problem-${name}`, "aria-live": "polite" });
    this.help = html(
      "small",
      { id: `help-${name}`, title: description },
      OWN_HELP[name] ?? (isBrief ? description.split(/[;:]/)[0] : description),
    );
    this.element = html(
      "div",
      { class: `field ${name}` },
      html("div", { class: "caption" }, html("label", { for: shared.id }, name), this.tag),
      name === "machine"
        ? html("div", { class: "pair" }, this.control, machineList(this.control, this.presets))
        : this.control,
      this.problem,
      this.help,
    );
    this.showDefault(setting.default);
  }

  get value() {
    return this.control.value.trim();
  }

  set value(value) {
    const { control } = this;

    if (control instanceof HTMLSelectElement && ![...control.options].some((each) => each.value === value))
      control.append(html("option", { value }, value));
    control.value = value;
  }

  /** @param {string} value that holds while the field is empty */
  showDefault(value) {
    if (this.control instanceof HTMLSelectElement) this.control.options[0].text = `(${value})`;
    else this.control.placeholder = value;
    if (this.setting.name === "workload")
      this.help.textContent =
        this.presets.find(({ name }) => name === (this.value || value))?.description ?? "Your own workload";
  }

  /** @param {string} message "" for none */
  blame(message) {
    this.problem.textContent = message;
    if (message) this.control.setAttribute("aria-invalid", "true");
    else this.control.removeAttribute("aria-invalid");
  }

  reveal() {
    this.element.hidden = false;
    for (
      let part = this.element.closest("details");
      part;
      part = part.parentElement?.closest("details") ?? null
    )
      part.open = true;
  }
}
