// A worker that answers one question. It hands its jobs to the page, which sends back their outcomes.
// Its memory ends with it.
import { Wasm } from "./wasm.js";

/** @typedef {import("./simulator.js").Order} Order */

/** What messages call a text that is to be understood. */
const PASTE = "the paste";

class Inquiry {
  /** @type {import("./simulator.js").Answer} */
  answer = { rows: [], tables: {}, warnings: [], problems: {} };
  address = 0;
  /** Whether the last job that was sent is a point of the curve. */
  isOnCurve = true;

  /**
   * @param {Order} order
   * @param {Wasm} wasm
   */
  constructor(order, wasm) {
    this.order = order;
    this.wasm = wasm;
    this.error = wasm.c.web_error();
  }

  /** @param {Order} order */
  static async answer(order) {
    const wasm = await Wasm.start(order.module, {
      file: (path) => {
        const file = order.presets.find(({ kind, name }) => kind === "file" && name === wasm.string(path));
        return file ? wasm.store(file.text) : 0;
      },
      warning: (_, text) => void inquiry.answer.warnings.push(wasm.string(text)),
      send: (job, size, locks) => inquiry.send(wasm.view(job, size).slice(), locks),
      progress: (_, stage, done, planned) =>
        stage
          ? postMessage({ progress: { share: done / planned, isOnCurve: inquiry.isOnCurve } })
          : undefined,
      finish: (answer) => inquiry.finish(answer),
    });
    /** @type {Inquiry} */
    const inquiry = new Inquiry(order, wasm);

    addEventListener("message", (/** @type {MessageEvent<Uint8Array>} */ { data }) => inquiry.resume(data));
    inquiry.start();
  }

  /** @param {string} field to which the last failure belongs; "" for none */
  blame(field) {
    this.answer.problems[field] = this.wasm.string(this.wasm.c.web_error_message(this.error));
  }

  /**
   * Calls a function of walsim.h that takes some strings, and returns whether it succeeded.
   * @param {string} name
   * @param {number} subject a handle or a question
   * @param {string[]} strings
   */
  call(name, subject, ...strings) {
    return this.wasm.c[name](subject, ...strings.map((text) => this.wasm.store(text)), this.error) !== 0;
  }

  start() {
    const { wasm, error } = this;
    const { goal, files = [], text = "" } = this.order.question;
    const handle = error && wasm.c.web_open(error);

    if (!handle) throw new Error("it is out of memory");
    for (const { kind, name, text } of [...this.order.presets, ...files])
      if (kind !== "file" && !this.call("walsim_define", handle, kind, name, text)) this.blame("");
    if (goal === "understand")
      return this.finish(wasm.c.walsim_understand(handle, wasm.store(PASTE), wasm.store(text), error));

    const question = wasm.c.web_question(handle, wasm.store(goal));
    this.fillIn(question);
    if (Object.keys(this.answer.problems).length > 0) return postMessage({ answer: this.answer });
    this.address = wasm.c.web_inquiry(handle, question, this.order.workers, error);
    if (this.address) wasm.c.web_resume(this.address, 0);
    else this.finish(0);
  }

  /** @param {number} question */
  fillIn(question) {
    const { options = {}, base = {}, patch = {}, text } = this.order.question;

    for (const [setter, values] of Object.entries({ set: options, base, patch }))
      for (const [name, value] of Object.entries(values))
        if (!this.call(`walsim_${setter}`, question, name, value)) this.blame(name);
    if (text && !this.call("walsim_read_text", question, "the pasted file", text)) this.blame("");
  }

  /**
   * @param {Uint8Array} job
   * @param {number} locks 0 unless it is a point of the curve
   */
  send(job, locks) {
    this.isOnCurve = locks > 0;
    postMessage({ job, locks });
  }

  /** @param {Uint8Array} outcome of a job */
  resume(outcome) {
    const address = this.wasm.store(outcome);

    this.wasm.c.web_resume(this.address, address);
    this.wasm.c.free(address);
  }

  /**
   * @param {number} table
   * @param {number} row
   * @param {number} column the address of its name
   */
  cell(table, row, column) {
    const size = this.wasm.c.walsim_text(table, row, column, 0, 0) + 1;
    const buffer = this.wasm.allocate(size);

    this.wasm.c.walsim_text(table, row, column, buffer, size);
    return this.wasm.takeString(buffer);
  }

  /** @param {number} table */
  rowsOf(table) {
    return Array.from({ length: this.wasm.c.walsim_rows(table) }, (_, index) => {
      /** @type {Record<string, string>} */
      const row = {};

      for (let i = 0, column; (column = this.wasm.c.walsim_column(table, i)); i++)
        row[this.wasm.string(column)] = this.cell(table, index, column);
      return row;
    });
  }

  /** @param {number} answer 0 after a failure */
  finish(answer) {
    if (!answer) this.blame("");
    this.answer.rows = this.rowsOf(answer);
    for (let i = 0, name; (name = this.wasm.c.walsim_table_name(answer, i)); i++)
      this.answer.tables[this.wasm.string(name)] = this.rowsOf(this.wasm.c.walsim_table(answer, name));
    postMessage({ answer: this.answer });
  }
}

addEventListener(
  "message",
  (/** @type {MessageEvent<Order>} */ { data }) => void Inquiry.answer(data).catch(reportError),
  { once: true },
);
