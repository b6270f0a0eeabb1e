// What a student has done in a lesson, which the browser keeps between visits.

/** @typedef {{knobs: Record<string, string>, row: Record<string, string>}} Try */
/**
 * @typedef {object} Progress
 * @property {number} [prediction] the index of the choice
 * @property {boolean} [isOpen]
 * @property {boolean} [isReached]
 * @property {Record<string, {start: string, tries: Try[]}>} [trials] by name
 */

/** @param {Element} part of a lesson */
const keyOf = (part) => part.closest("[data-key]")?.getAttribute("data-key") ?? "";

/**
 * A browser may refuse to store anything. The page then works, and only forgets.
 * @template T
 * @param {() => T} use
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {Element} part
 * @returns {Progress}
 */
export const recall = (part) => ifAllowed(() => JSON.parse(localStorage.getItem(keyOf(part)) ?? "")) ?? {};

/**
 * @param {Element} part
 * @param {Progress} change
 */
export const remember = (part, change) =>
  ifAllowed(() => localStorage.setItem(keyOf(part), JSON.stringify({ ...recall(part), ...change })));

/** @param {Element} part */
export const forget = (part) => ifAllowed(() => localStorage.removeItem(keyOf(part)));
