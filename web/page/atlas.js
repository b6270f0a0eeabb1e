// The atlas: the rows of one long recommendation, which data/atlas.json has kept.
import { STOCK_LOCKS, advisedRow, figuresOf, pointsOf } from "walsim/advice.js";
import { find, html, part, spellGain } from "walsim/dom.js";
import { Drawing } from "walsim/drawing.js";
import { exampleLink, queryOf, valuesOf } from "walsim/question.js";
import { failureOf, load, presets } from "walsim/simulator.js";

/** @typedef {import("./simulator.js").Row} Row */

class Atlas {
  /** @type {Drawing | undefined} */
  drawing;

  /**
   * @param {{options: Row, rows: Row[]}} stored
   * @param {import("./simulator.js").Preset[]} listed
   */
  constructor({ options, rows }, listed) {
    this.options = options;
    this.rows = rows;
    this.listed = listed;
    this.machines = [...new Set(rows.map(({ machine }) => machine))];
    this.workloads = [...new Set(rows.map(({ workload }) => workload))];
    this.machine = find(document, "[name=machine]", HTMLSelectElement);
    this.workload = find(document, "[name=workload]", HTMLSelectElement);

    this.machine.append(
      ...this.machines.map((value) =>
        html("option", { value }, `${this.nameOf(value)}, ${this.threadsOf(value)}`),
      ),
    );
    this.workload.append(...this.workloads.map((value) => html("option", { value }, value)));
    part("grid").append(...this.grid());
    part("settings").textContent = Object.entries(options)
      .map(([name, value]) => `${name} = ${value}`)
      .join(", ");
    find(document, "form", HTMLFormElement).addEventListener("change", () =>
      this.choose({ machine: this.machine.value, workload: this.workload.value }),
    );
    addEventListener("hashchange", () => this.show());
  }

  /** @param {string} name */
  presetOf = (name) => this.listed.find((preset) => preset.name === name);

  /** @param {string} machine a preset, or a number of hardware threads */
  nameOf = (machine) => (this.presetOf(machine) ? machine : "generic");

  /** @param {string} machine */
  threadsOf = (machine) => `${this.presetOf(machine)?.cpus ?? machine} threads`;

  /** @param {Row} cell */
  rowsOf = ({ machine, workload }) =>
    this.rows.filter((row) => row.machine === machine && row.workload === workload);

  /** @param {Row} cell */
  choose(cell) {
    history.replaceState(null, "", `#${queryOf(cell)}`);
    this.show();
  }

  /** @param {Row} cell */
  link(cell) {
    const { locks, gain_expected, try_first } = advisedRow(this.rowsOf(cell));
    const side = ["fewer", "stock", "more"][Math.sign(Number(locks) - STOCK_LOCKS) + 1];
    const link = html(
      "a",
      { href: `#${queryOf(cell)}`, class: side },
      html("b", {}, `${locks}${try_first ? "*" : ""}`),
      html("small", {}, side === "stock" ? "" : spellGain(Number(gain_expected))),
    );

    link.addEventListener("click", (event) => {
      event.preventDefault();
      this.choose(cell);
      part("headline").scrollIntoView({ block: "nearest" });
    });
    return link;
  }

  grid() {
    const heading = (/** @type {string} */ name) => html("th", { scope: "col" }, html("span", {}, name));
    const line = (/** @type {string} */ machine) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, this.nameOf(machine), html("small", {}, this.threadsOf(machine))),
        ...this.workloads.map((workload) => html("td", {}, this.link({ machine, workload }))),
      );

    return [
      html("thead", {}, html("tr", {}, html("td"), ...this.workloads.map(heading))),
      html("tbody", {}, ...this.machines.map(line)),
    ];
  }

  show() {
    const asked = this.rowsOf(valuesOf(location.hash.slice(1)));
    const changed = this.rows.find((row) => row.recommended === "true" && Number(row.locks) > STOCK_LOCKS);
    const rows = asked.length > 0 ? asked : this.rowsOf(changed ?? this.rows[0]);
    const { machine, workload, locks, headline, advice, gain_expected } = advisedRow(rows);

    this.machine.value = machine;
    this.workload.value = workload;
    part("headline").textContent = headline;
    part("about").textContent =
      `${this.presetOf(machine)?.description ?? `A generic machine with ${machine} hardware threads`}. ` +
      `The workload: ${this.presetOf(workload)?.description}.`;
    part("advice").textContent = advice;
    part("expected").textContent =
      Number(locks) === STOCK_LOCKS
        ? ""
        : `The table has the expected gain, which is ${spellGain(Number(gain_expected))}.`;
    part("figures").replaceChildren(figuresOf(rows));
    part("open").setAttribute("href", `index.html${exampleLink({ ...this.options, machine, workload })}`);
    for (const link of part("grid").querySelectorAll("a"))
      link.setAttribute("aria-current", String(link.hash === `#${queryOf({ machine, workload })}`));
    this.drawing?.curve(part("curve"), pointsOf(rows));
  }
}

try {
  const atlas = new Atlas(await (await load("atlas.json")).json(), await presets);

  atlas.show();
  atlas.drawing = await Drawing.open();
  atlas.show();
} catch (error) {
  part("advice").textContent = failureOf(/** @type {Error} */ (error));
}
