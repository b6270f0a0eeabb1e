// Asking the library. All its work is done in workers, so the page never waits for it.

/** @typedef {{kind: string, name: string, text: string, description?: string, shape?: string, cpus?: number}} Preset */
/** @typedef {Record<string, string>} Row */
/**
 * What a command line would say.
 * @typedef {object} Question
 * @property {"predict" | "recommend" | "explain" | "compare" | "trace" | "understand"} goal
 * @property {Row} [options]
 * @property {Row} [base] the settings of one side of a comparison
 * @property {Row} [patch]
 * @property {Preset[]} [files] machines and workloads besides the presets
 * @property {string} [text] of a scenario file, or the one to understand
 */
/** @typedef {{question: Question, module: WebAssembly.Module, presets: Preset[], workers: number}} Order */
/** @typedef {{point?: {locks: number, tps: number}, share?: number, isOnCurve?: boolean}} Progress */
/**
 * @typedef {object} Answer
 * @property {Row[]} rows as in CSV
 * @property {Record<string, Row[]>} tables its named ones, as docs/library.md lists them
 * @property {string[]} warnings
 * @property {Row} problems why there is no answer: by field, or under ""
 */

const MOST_WORKERS = 16;

/** @param {string} name */
export async function load(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error(`the file ${name} cannot be loaded`);
  return response;
}

/** @type {Promise<Preset[]>} */
export const presets = load("presets.json").then((response) => response.json());

// Not compileStreaming, which needs a server that knows the file's type.
export const simulator = load("walsim.wasm").then(async (response) =>
  WebAssembly.compile(await response.arrayBuffer()),
);

// Whoever needs one of the two reports its failure.
void Promise.allSettled([presets, simulator]);

/** @param {{message?: string}} error */
export const failureOf = (error) =>
  `The simulator failed, because ${error.message ?? "one of its files cannot be loaded"}. Reload the page to try again.`;

/** @param {Answer} answer */
export const hasProblems = ({ problems }) => Object.keys(problems).length > 0;

/**
 * The workers of one question: an inquirer, and the runners of its jobs. The page starts them all,
 * because Firefox now and then hangs for good when one worker starts another.
 */
class Crew {
  /** @type {Worker[]} */
  all = [];
  /** @type {Worker[]} */
  idle = [];

  /** @param {(error: {message?: string}) => void} fail */
  constructor(fail) {
    this.fail = fail;
  }

  /** @param {string} script */
  hire(script) {
    const worker = new Worker(new URL(script, import.meta.url), { type: "module" });

    worker.onerror = this.fail;
    this.all.push(worker);
    return worker;
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} job
   * @returns {Promise<{tps: number, outcome: Uint8Array}>}
   */
  run(module, job) {
    return new Promise((resolve) => {
      const known = this.idle.pop();
      const runner = known ?? this.hire("runner.js");

      if (!known) runner.postMessage(module);
      runner.onmessage = ({ data }) => {
        this.idle.push(runner);
        resolve(data);
      };
      runner.postMessage(job);
    });
  }

  dismiss() {
    for (const worker of this.all) {
      worker.onmessage = null;
      worker.terminate();
    }
  }
}

/**
 * Never rejects: a failure, or a stop, is an answer with a problem.
 * @param {Question} question
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Answer>}
 */
export function ask(question, signal, onProgress) {
  const workers = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);

  return new Promise((resolve) => {
    const end = (/** @type {Answer} */ answer) => {
      crew.dismiss();
      resolve(answer);
    };
    const giveUp = (/** @type {string} */ problem) =>
      end({ rows: [], tables: {}, warnings: [], problems: { "": problem } });
    const fail = (/** @type {{message?: string}} */ error) => giveUp(failureOf(error));
    const crew = new Crew(fail);

    async function start() {
      const inquirer = crew.hire("inquirer.js");
      const [module, texts] = await Promise.all([simulator, presets]);

      inquirer.onmessage = ({ data: { answer, job, locks, progress } }) => {
        if (answer) end(answer);
        else if (progress) onProgress?.(progress);
        else
          crew
            .run(module, job)
            .then(({ tps, outcome }) => {
              inquirer.postMessage(outcome);
              if (locks > 0) onProgress?.({ point: { locks, tps } });
            })
            .catch(fail);
      };
      inquirer.postMessage({ question, module, presets: texts, workers });
    }

    if (signal?.aborted) return giveUp("Stopped.");
    signal?.addEventListener("abort", () => giveUp("Stopped."));
    start().catch(fail);
  });
}
