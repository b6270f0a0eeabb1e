// Charts and command lines. The simulator's own code makes them, so they are the report's.
import { simulator } from "walsim/simulator.js";
import { Wasm } from "walsim/wasm.js";

/** @typedef {{locks: number, tps: number, low?: number, high?: number, isAdvised?: boolean}} Point */

/** @typedef {{label: string, remark?: string, value: number, low?: number, high?: number, standsOut: boolean}} Bar */

export class Drawing {
  /** @param {Wasm} wasm */
  constructor(wasm) {
    this.wasm = wasm;
  }

  static async open() {
    return new Drawing(await Wasm.start(await simulator));
  }

  /**
   * Calls a function of web/drawing.c that takes strings and numbers.
   * @param {string} name
   * @param {(string | number)[]} values
   */
  call(name, ...values) {
    const passed = values.map((value) => (typeof value === "string" ? this.wasm.store(value) : value));
    const result = this.wasm.c[name](...passed);

    passed.forEach((address, i) => typeof values[i] === "string" && this.wasm.c.free(address));
    return result;
  }

  /**
   * The same for a function that returns a text.
   * @param {string} name
   * @param {(string | number)[]} values
   */
  text(name, ...values) {
    return this.wasm.takeString(this.call(name, ...values));
  }

  /**
   * @param {HTMLElement} parent
   * @param {Bar[]} bars
   * @param {boolean} areShares
   * @param {number} target NaN for none
   */
  bars(parent, bars, areShares, target) {
    const chart = this.call("web_bars");

    if (!chart) throw new Error("it is out of memory");
    for (const { label, remark = "", value, low = NaN, high = NaN, standsOut } of bars)
      this.call("web_bars_add", chart, label, remark, Number(areShares), value, low, high, Number(standsOut));
    // The markup is walsim's own, which escapes the labels.
    parent.innerHTML = this.text("web_bars_draw", chart, target);
    this.wasm.c.free(chart);
  }

  /**
   * Throughput against the lock count.
   * @param {HTMLElement} parent
   * @param {Point[]} points by rising count
   * @param {Point[]} pinned
   */
  curve(parent, points, pinned = []) {
    const { c } = this.wasm;
    const curve = c.web_curve();

    if (!curve) throw new Error("it is out of memory");
    [points, pinned].forEach((line, isPinned) => {
      for (const { locks, tps, low = NaN, high = NaN, isAdvised = false } of line)
        c.web_curve_add(curve, isPinned, locks, tps, low, high, Number(isAdvised));
    });
    // The markup is walsim's own, and has been given nothing but numbers.
    parent.innerHTML = points.length + pinned.length > 0 ? this.text("web_curve_draw", curve) : "";
    c.free(curve);
  }

  /**
   * The command that asks the same. Pasted files are written to a new directory, where they replace nothing.
   * @param {import("./simulator.js").Question} question
   */
  command({ goal, options = {}, base = {}, patch = {}, files = [], text }) {
    const sides = Object.entries({ base, patch }).flatMap(([side, settings]) =>
      Object.entries(settings).map(([name, value]) => [side, `${name}=${value}`]),
    );
    const words = [...Object.entries(options), ...sides].map((pair) =>
      this.text("web_option_words", ...pair),
    );
    const input = text ? ` --scenario -${this.text("web_here_document", text)}` : "";
    const line = `walsim ${goal}${words.join("")}${input}`;
    const writing = files.map((file) => `cat >${file.name}${this.text("web_here_document", file.text)}`);

    return files.length > 0 ? ['(cd "$(mktemp -d)" && {', ...writing, line, "})"].join("\n") : line;
  }
}
