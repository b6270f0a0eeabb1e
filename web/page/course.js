// What a report or a lesson does without the simulator: replays, predictions and terms.

import { button, find, html } from "walsim/dom.js";
import { defineReplay } from "walsim/replay.js";

/** @param {Element} lesson */
function judgePrediction(lesson) {
  const question = find(lesson, ".question", HTMLFieldSetElement);
  const verdict = find(lesson, ".verdict", HTMLElement);

  find(lesson, "details.lesson", HTMLDetailsElement).addEventListener(
    "toggle",
    () => {
      const choices = [...question.querySelectorAll("input")];
      const right = choices[Number(verdict.dataset.right)];
      const chosen = choices.find(({ checked }) => checked);

      question.disabled = true;
      right?.parentElement?.classList.add("right");
      if (chosen)
        verdict.prepend(
          html("strong", {}, chosen === right ? "You were right. " : "Not what you predicted. "),
        );
      verdict.tabIndex = -1;
      verdict.focus({ preventScroll: true });
    },
    { once: true },
  );
}

/**
 * A button that shows a definition after the sentence's paragraph.
 * @param {string} word
 * @param {Element} term
 * @param {Element} paragraph
 */
function termButton(word, term, paragraph) {
  const definition = html(
    "p",
    { class: "definition", role: "status" },
    html("strong", {}, `${term.textContent}: `),
    term.nextElementSibling?.textContent ?? "",
  );
  const toggle = () => {
    if (definition.isConnected) definition.remove();
    else paragraph.after(definition);
    opener.setAttribute("aria-expanded", String(definition.isConnected));
  };
  const opener = button(word, toggle, "term");

  opener.setAttribute("aria-expanded", "false");
  return opener;
}

/**
 * Marks each of the glossary's terms where the lesson first uses it.
 * @param {Element} lesson
 */
function explainTerms(lesson) {
  const paragraphs = [...lesson.querySelectorAll(":scope > p:not([class]), details.lesson > p:not([class])")];

  for (const term of document.querySelectorAll("dt")) {
    const pattern = new RegExp(`\\b(?:${term.dataset.pattern ?? term.textContent})(?:e?s)?\\b`, "i");
    const texts = paragraphs.flatMap((paragraph) =>
      [...paragraph.childNodes].filter((node) => node instanceof Text),
    );
    const text = texts.find(({ data }) => pattern.test(data));
    const match = text && pattern.exec(text.data);

    if (match && text.parentElement)
      text.replaceWith(
        text.data.slice(0, match.index),
        termButton(match[0], term, text.parentElement),
        text.data.slice(match.index + match[0].length),
      );
  }
}

/**
 * A knob comes after the hidden field of its name, and so wins.
 * @param {HTMLFormElement} form
 */
export const optionsOf = (form) =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/**
 * Each field has the words that give it on the command line.
 * @param {HTMLFormElement} form
 */
function commandOf(form) {
  const fields = [...form.querySelectorAll("input")].map(({ name, dataset }) => [name, dataset.words]);
  const knobs = [...form.querySelectorAll("select")].map(({ name, selectedOptions }) => [
    name,
    selectedOptions[0].dataset.words,
  ]);

  return `walsim run${Object.values(Object.fromEntries([...fields, ...knobs])).join("")}`;
}

/** @param {HTMLFormElement} form */
function showCommand(form) {
  const command = html("pre");
  const update = () => command.replaceChildren(commandOf(form));

  form.after(
    html(
      "details",
      { class: "command", open: "" },
      html("summary", {}, "The command that tries this"),
      command,
    ),
  );
  form.addEventListener("change", update);
  update();
}

defineReplay();
for (const lesson of document.querySelectorAll("article")) {
  judgePrediction(lesson);
  explainTerms(lesson);
  lesson.querySelectorAll("form").forEach(showCommand);
}
