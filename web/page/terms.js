// Lets a reader look a term up where it stands. The definitions are those of the page's glossary.
import { html } from "walsim/dom.js";

/** @typedef {{pattern: RegExp, term: Element, isName: boolean}} Entry */

/** Text in these is a command, a control, a picture or a definition. */
const LEFT_ALONE =
  "pre, script, svg, select, button, summary, a, h1, h2, dl, .term, .token, .eyebrow, noscript";

/** Within one of these, only a term's first use is marked. */
const BLOCKS = "p, legend, label, li, figcaption, td, th, .label, .knobs > div";

const GAP = 6;

/** @type {Entry[]} */
const entries = [...document.querySelectorAll("dl.terms dt, dl.names dt")].map((term) => {
  const pattern = term.getAttribute("data-pattern");
  const source = pattern ? `(?:${pattern})(?:e?s)?` : term.textContent;
  return {
    pattern: new RegExp(`(?<![\\w-])${source}(?![\\w])`, pattern ? "gi" : "g"),
    term,
    isName: !pattern,
  };
});

/**
 * The terms in a text. Of two that overlap, the one that starts first wins, and then the longer.
 * A setting's name, such as "clients", may also be a plain word, so it counts only as code.
 * @param {Text} node
 */
function termsIn({ data, parentElement }) {
  const isCode = (/** @type {RegExpExecArray} */ { 0: word, index }) =>
    word.includes("_") || data[index + word.length] === "=" || parentElement?.matches("code");
  const found = entries
    .flatMap(({ pattern, term, isName }) =>
      [...data.matchAll(pattern)]
        .filter((match) => !isName || isCode(match))
        .map(({ 0: word, index }) => ({ from: index, to: index + word.length, term, isName })),
    )
    .sort((a, b) => a.from - b.from || b.to - a.to || Number(b.isName) - Number(a.isName));
  let end = 0;

  return found.filter(({ from, to }) => from >= end && (end = to) > 0);
}

const popover = html("p", { class: "definition", popover: "auto", role: "status" });

/**
 * @param {HTMLElement} word
 * @param {Element} term
 */
function define(word, term) {
  const { left, top, bottom } = word.getBoundingClientRect();

  popover.replaceChildren(
    html("strong", {}, `${term.textContent}. `),
    term.nextElementSibling?.textContent ?? "",
  );
  document.body.append(popover);
  popover.showPopover();

  const { offsetWidth: width, offsetHeight: height } = popover;
  const y = bottom + GAP + height < innerHeight || top < height ? bottom + GAP : top - GAP - height;
  popover.style.left = `${scrollX + Math.max(GAP, Math.min(left, document.documentElement.clientWidth - width - GAP))}px`;
  popover.style.top = `${scrollY + y}px`;
}

/**
 * Not a button, which could not be broken over two lines. A term that has been met before is marked
 * faintly, and the Tab key passes it by.
 * @param {Element} term
 * @param {boolean} isNew
 */
function marker(term, isNew) {
  const word = html("span", { class: isNew ? "term new" : "term", role: "button", tabindex: isNew ? 0 : -1 });
  const open = (/** @type {Event} */ event) => {
    if (event instanceof KeyboardEvent) event.preventDefault();
    define(word, term);
  };

  word.addEventListener("click", open);
  word.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && open(event));
  return word;
}

/**
 * @param {Element} part
 * @param {boolean} introduces whether the first use of a term in it counts as new
 */
export function explainTerms(part, introduces = true) {
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  /** @type {Text[]} */
  const nodes = [];
  /** @type {Map<Element, Element | null | undefined>} */
  const lastBlock = new Map();

  while (walker.nextNode())
    if (!walker.currentNode.parentElement?.closest(LEFT_ALONE))
      nodes.push(/** @type {Text} */ (walker.currentNode));
  for (const node of nodes) {
    const block = node.parentElement?.closest(BLOCKS);
    const wanted = termsIn(node).flatMap(({ from, to, term }) => {
      const isNew = introduces && !lastBlock.has(term);
      const isRepeated = lastBlock.has(term) && lastBlock.get(term) === block;

      lastBlock.set(term, block);
      return isRepeated ? [] : [{ from, to, word: marker(term, isNew) }];
    });

    for (const { from, to, word } of wanted.reverse()) {
      const range = new Range();
      range.setStart(node, from);
      range.setEnd(node, to);
      range.surroundContents(word);
    }
  }
}

/** A replay draws itself anew at each step, so its terms are marked each time that it has. */
export function explainReplays() {
  const observer = new MutationObserver((changes) => {
    for (const replay of new Set(
      changes.map(({ target }) => /** @type {Element} */ (target).closest("wal-replay")),
    ))
      for (const part of replay?.querySelectorAll(".sentence, th, .title, .note, .legend li") ?? [])
        if (!part.querySelector(".term")) explainTerms(part, false);
    observer.takeRecords();
  });

  if (entries.length > 0) observer.observe(document.body, { childList: true, subtree: true });
}
