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
 * Never rejects: a failure, or a stop, is an answer with a problem.
 * @param {Question} question
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Answer>}
 */
export function ask(question, signal, onProgress) {
  const worker = new Worker(new URL("inquirer.js", import.meta.url), { type: "module" });
  const workers = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);

  return new Promise((resolve) => {
    const end = (/** @type {Answer} */ answer) => {
      worker.terminate();
      resolve(answer);
    };
    const giveUp = (/** @type {string} */ problem) =>
      end({ rows: [], tables: {}, warnings: [], problems: { "": problem } });
    const fail = (/** @type {{message?: string}} */ error) => giveUp(failureOf(error));

    if (signal?.aborted) return giveUp("Stopped.");
    signal?.addEventListener("abort", () => giveUp("Stopped."));
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (data.answer) end(data.answer);
      else if (data.failure) fail(data.failure);
      else onProgress?.(data.progress);
    };
    Promise.all([simulator, presets]).then(
      ([module, texts]) => worker.postMessage({ question, module, presets: texts, workers }),
      fail,
    );
  });
}
