// Making and finding elements. Text is always set as text.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * An element that the page is known to have.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 */
export function find(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(document, `#${id}`, HTMLElement);

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action, style = "") {
  const element = html("button", { type: "button", class: style }, label);
  element.addEventListener("click", action);
  return element;
}

/** @param {number} value */
export const spellNumber = (value) =>
  value.toLocaleString(
    "en",
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );

/** @param {number} gain */
export function spellGain(gain) {
  const percent = Math.round(100 * gain);
  return `${["\u2212", "", "+"][Math.sign(percent) + 1]}${Math.abs(percent)}%`;
}

/**
 * A command for a shell, whose lines break only between words.
 * @param {string} command
 */
export const commandBlock = (command) =>
  html(
    "pre",
    { class: "command" },
    ...command.split(/(\s+)/).map((part, i) => (i % 2 === 0 ? html("span", {}, part) : part)),
  );

/** @param {string} recording as JSON */
export function replayOf(recording) {
  const replay = document.createElement("wal-replay");
  replay.append(html("script", { type: "application/json" }, recording));
  return replay;
}
