// The playground's question. It is a flat record, so that a link can hold it. Besides settings it may have:
//
//   machine_file, workload_file  the texts that the names pasted.machine and pasted.workload stand for
//   scenario                     the text of a fit or an observation, which the settings beat
//   example                      the names of those settings that came from an example
//   pin                          the settings of the answer to compare with, as a query

/** @typedef {Record<string, string>} Values */
/** @typedef {import("./simulator.js").Question} Question */

export const FILE_KINDS = ["machine", "workload"];
export const STUDY_OPTIONS = ["seed", "precision", "duration", "replications"];
const TEXTS = ["machine_file", "workload_file", "scenario"];

/** @param {string} kind */
export const pastedName = (kind) => `pasted.${kind}`;

/** @param {string} query */
export const valuesOf = (query) => Object.fromEntries(new URLSearchParams(query));

/** @param {Values} values */
export const queryOf = (values) => new URLSearchParams(Object.entries(values).sort()).toString();

/**
 * @param {Values} values
 * @param {string[]} names
 */
export const without = (values, ...names) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => !names.includes(name)));

/**
 * The settings and the study's options, in an order that suits a command.
 * @param {Values} values
 */
export function optionsIn(values) {
  const rank = (/** @type {string} */ name) =>
    Number(STUDY_OPTIONS.includes(name)) - Number(FILE_KINDS.includes(name));
  const options = Object.entries(without(values, ...TEXTS, "example", "pin"));

  return Object.fromEntries(options.sort().sort(([a], [b]) => rank(a) - rank(b)));
}

/** @param {Values} values */
export const exampleNames = (values) => values.example?.split(" ") ?? [];

/**
 * The link to a question all of whose settings are an example's.
 * @param {Values} options
 */
export const exampleLink = (options) =>
  `#${queryOf({ ...options, example: Object.keys(options).sort().join(" ") })}`;

/**
 * @param {Question["goal"]} goal
 * @param {Values} values
 * @param {Values} [options]
 * @returns {Question}
 */
export function questionOf(goal, values, options = optionsIn(values)) {
  const files = FILE_KINDS.filter((kind) => values[`${kind}_file`]).map((kind) => ({
    kind,
    name: pastedName(kind),
    text: values[`${kind}_file`],
  }));
  return { goal, options, files, text: values.scenario };
}

/**
 * It tries its own lock counts.
 * @param {Values} values
 */
export const recommendationOf = (values) =>
  questionOf("recommend", values, without(optionsIn(values), "locks"));

/**
 * The pinned question. It shares the present one's texts, and the way in which that is simulated.
 * @param {Values} values
 * @returns {Values}
 */
export function pinnedValues(values) {
  const shared = Object.entries(values).filter(([name]) => [...TEXTS, ...STUDY_OPTIONS].includes(name));
  return { ...without(valuesOf(values.pin), ...TEXTS, ...STUDY_OPTIONS), ...Object.fromEntries(shared) };
}

/**
 * The present question as a patch to the pinned one, or undefined if the two are the same.
 * @param {Values} values
 * @returns {Question | undefined}
 */
export function comparisonOf(values) {
  const [before, now] = [optionsIn(pinnedValues(values)), optionsIn(values)];
  const same = Object.keys(now).filter((name) => before[name] === now[name]);
  const [base, patch] = [without(before, ...same), without(now, ...same)];

  if (Object.keys({ ...base, ...patch }).length === 0) return undefined;
  return { ...questionOf("compare", values, without(now, ...Object.keys(patch))), base, patch };
}
