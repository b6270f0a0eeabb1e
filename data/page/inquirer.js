// A worker that answers one question, with runners of its own. Its memory ends with it.
import { Wasm } from "./wasm.js";

/** @typedef {import("./simulator.js").Order} Order */

const GOALS = { predict: 0, recommend: 1, record: 0 };
const KINDS = ["machine", "workload"];
const TEXT_SIZE = 2048;
const ERROR_MESSAGE_OFFSET = 4;

class Inquiry {
  /** @type {import("./simulator.js").Answer} */
  answer = { rows: [], warnings: [], problems: {}, grounds: "", recording: "" };
  /** @type {Worker[]} */
  idle = [];
  address = 0;
  /** Whether the last job that was sent is a point of the curve. */
  isOnCurve = true;

  /** @param {Order} order */
  constructor(order) {
    const presetsOf = (/** @type {number} */ kind) =>
      order.presets.filter((preset) => preset.kind === KINDS[kind]);
    const storeOrNull = (/** @type {string | undefined} */ text) =>
      text === undefined ? 0 : this.wasm.store(text);

    this.order = order;
    /** @type {Wasm} */
    this.wasm = new Wasm(order.module, {
      preset_name: (kind, index) => storeOrNull(presetsOf(kind)[index]?.name),
      preset_text: (kind, name) =>
        storeOrNull(presetsOf(kind).find((preset) => preset.name === this.wasm.string(name))?.text),
      warning: (_, text) => void this.answer.warnings.push(this.wasm.string(text)),
      send: (job, size, locks) => this.send(this.wasm.view(job, size).slice(), locks),
      progress: (_, stage, done, planned) =>
        stage ? postMessage({ progress: { share: done / planned, isOnCurve: this.isOnCurve } }) : undefined,
      finish: (answer) => this.finish(answer),
    });
    this.error = this.wasm.allocate(TEXT_SIZE);
    this.text = this.wasm.allocate(TEXT_SIZE);
  }

  /** @param {string} field to which the last failure belongs; "" for none */
  blame(field) {
    this.answer.problems[field] = this.wasm.string(this.error + ERROR_MESSAGE_OFFSET);
  }

  start() {
    const { wasm, error } = this;
    const { goal, options, scenario } = this.order.question;
    const handle = wasm.c.web_open(error);
    const question = handle && wasm.c.walsim_question(handle, GOALS[goal]);

    if (!question) throw new Error("out of memory");
    for (const [name, value] of Object.entries(goal === "recommend" ? { ...options, all: "on" } : options))
      if (!wasm.c.walsim_set(question, wasm.store(name), wasm.store(value), error)) this.blame(name);
    if (scenario && !wasm.c.web_read(question, wasm.store(scenario), error)) this.blame("scenario");
    if (Object.keys(this.answer.problems).length > 0) return postMessage({ answer: this.answer });
    if (goal === "record") return this.record(question);

    this.address = wasm.c.web_inquiry(question, this.order.workers, error);
    if (this.address) wasm.c.web_resume(this.address, 0);
    else this.finish(0);
  }

  /** @param {number} question */
  record(question) {
    const json = this.wasm.c.web_record(question, this.error);

    if (json) this.answer.recording = this.wasm.string(json);
    else this.blame("");
    postMessage({ answer: this.answer });
  }

  hire() {
    const runner = new Worker(new URL("runner.js", import.meta.url), { type: "module" });
    runner.postMessage(this.order.module);
    return runner;
  }

  /**
   * @param {Uint8Array} job
   * @param {number} locks
   */
  send(job, locks) {
    const runner = this.idle.pop() ?? this.hire();
    const isPoint = (this.isOnCurve = locks > 0);

    runner.onmessage = (/** @type {MessageEvent<{tps: number, outcome: Uint8Array}>} */ { data }) => {
      const outcome = this.wasm.store(data.outcome);

      if (isPoint) postMessage({ progress: { point: { locks, tps: data.tps } } });
      this.idle.push(runner);
      this.wasm.c.web_resume(this.address, outcome);
      this.wasm.c.free(outcome);
    };
    runner.postMessage(job);
  }

  /**
   * @param {number} answer
   * @param {number} index
   */
  row(answer, index) {
    const { wasm, text } = this;
    /** @type {Record<string, string>} */
    const row = {};

    for (let i = 0, column; (column = wasm.c.walsim_column(answer, i)); i++) {
      wasm.c.walsim_text(answer, index, column, text, TEXT_SIZE);
      row[wasm.string(column)] = wasm.string(text);
    }
    return { ...row, limit: wasm.string(wasm.c.web_cause(wasm.store(row.bottleneck))) };
  }

  /** @param {number} answer 0 after a failure */
  finish(answer) {
    if (answer)
      this.answer.rows = Array.from({ length: this.wasm.c.walsim_rows(answer) }, (_, i) =>
        this.row(answer, i),
      );
    else this.blame("");
    if (answer && this.order.question.goal === "recommend")
      this.answer.grounds = this.wasm.string(this.wasm.c.web_grounds(answer));
    postMessage({ answer: this.answer });
  }
}

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data }) => new Inquiry(data).start(), {
  once: true,
});
