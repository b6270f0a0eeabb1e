// The chart and the command line. The simulator's own code makes both, so they are the report's.
import { simulator } from "walsim/simulator.js";
import { Wasm } from "walsim/wasm.js";

/** @typedef {{locks: number, tps: number, low?: number, high?: number, isAdvised?: boolean}} Point */

const wasm = await Wasm.start(await simulator);

/**
 * Throughput against the lock count.
 * @param {HTMLElement} parent
 * @param {Point[]} points by rising count
 * @param {Point[]} pinned
 */
export function drawCurve(parent, points, pinned) {
  const curve = wasm.c.web_curve();

  if (!curve) throw new Error("out of memory");
  [points, pinned].forEach((line, isPinned) => {
    for (const { locks, tps, low = NaN, high = NaN, isAdvised = false } of line)
      wasm.c.web_curve_add(curve, isPinned, locks, tps, low, high, Number(isAdvised));
  });
  // The markup is walsim's own, and has been given nothing but numbers.
  parent.innerHTML = points.length + pinned.length > 0 ? wasm.takeString(wasm.c.web_curve_draw(curve)) : "";
  wasm.c.free(curve);
}

/** @param {[string, string]} option */
function wordsOf(option) {
  const strings = option.map((text) => wasm.store(text));
  const words = wasm.takeString(wasm.c.web_option_words(...strings));

  strings.forEach((address) => wasm.c.free(address));
  return words;
}

/**
 * The command that asks what the page asks.
 * @param {string} command
 * @param {Record<string, string>} options
 * @param {string} scenario a file's text
 */
export function commandLine(command, options, scenario = "") {
  const line = `walsim ${command}${Object.entries(options).map(wordsOf).join("")}`;
  let end = "END";

  while (scenario.includes(end)) end += "_";
  return scenario ? `${line} --scenario - <<'${end}'\n${scenario.trimEnd()}\n${end}` : line;
}
