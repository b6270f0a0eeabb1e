// Asking the simulator. All its work is done in workers, so the page never waits for it.

/** @typedef {{kind: string, name: string, description: string, text: string} & Record<string, unknown>} Preset */
/** @typedef {{goal: "predict" | "recommend" | "explain" | "compare" | "trace", options: Record<string, string>, scenario?: string}} Question */
/** @typedef {{question: Question, module: WebAssembly.Module, presets: Preset[], workers: number}} Order */
/** @typedef {{point?: {locks: number, tps: number}, share?: number, isOnCurve?: boolean}} Progress */
/**
 * @typedef {object} Answer
 * @property {Record<string, string>[]} rows as in CSV
 * @property {Record<string, Record<string, string>[]>} tables its named ones, as docs/library.md lists them
 * @property {string[]} warnings
 * @property {Record<string, string>} problems why there is no answer: by field, or under ""
 */

const MOST_WORKERS = 16;

/** @param {string} name */
export async function load(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} cannot be loaded (${response.status})`);
  return response;
}

/** @type {Promise<Preset[]>} */
export const presets = load("presets.json").then((response) => response.json());

// Not compileStreaming, which needs a server that knows the file's type.
export const simulator = load("walsim.wasm").then(async (response) =>
  WebAssembly.compile(await response.arrayBuffer()),
);

/**
 * @param {string} problem
 * @returns {Answer}
 */
const noAnswer = (problem) => ({
  rows: [],
  tables: {},
  warnings: [],
  problems: { "": problem },
});

/**
 * Never rejects: a failure, or a stop, is an answer with a problem.
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Answer>}
 */
export function ask(question, signal, onProgress = () => {}) {
  const worker = new Worker(new URL("inquirer.js", import.meta.url), { type: "module" });
  const workers = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);

  return new Promise((resolve) => {
    const end = (/** @type {Answer} */ answer) => {
      worker.terminate();
      resolve(answer);
    };
    const fail = (/** @type {{message?: string}} */ error) =>
      end(noAnswer(`The simulator failed: ${error.message ?? "it cannot be loaded"}.`));

    signal.addEventListener("abort", () => end(noAnswer("Stopped.")));
    worker.onerror = fail;
    worker.onmessage = ({ data }) => (data.answer ? end(data.answer) : onProgress(data.progress));
    Promise.all([simulator, presets]).then(
      ([module, texts]) => worker.postMessage({ question, module, presets: texts, workers }),
      fail,
    );
  });
}
