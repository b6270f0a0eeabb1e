// What a report or a lesson does without the simulator: replays, predictions, terms and commands.

import { button, commandBlock, find, html } from "walsim/dom.js";
import { forget, recall, remember } from "walsim/progress.js";
import { defineReplay } from "walsim/replay.js";
import { explainReplays, explainTerms } from "walsim/terms.js";

/** @param {Element} lesson */
function startAgain(lesson) {
  forget(lesson);
  for (const form of lesson.querySelectorAll("form")) form.reset();
  for (const choice of lesson.querySelectorAll("input")) choice.checked = false;
  location.reload();
}

/** @param {Element} lesson */
function judgePrediction(lesson) {
  const choices = [...find(lesson, ".question", HTMLFieldSetElement).querySelectorAll("input")];
  const verdict = find(lesson, ".verdict", HTMLElement);
  const rest = find(lesson, "details.lesson", HTMLDetailsElement);
  const { prediction, isOpen = false } = recall(lesson);
  const judge = () => {
    const right = choices[Number(verdict.dataset.right)];
    const chosen = choices.find(({ checked }) => checked);

    for (const choice of choices) choice.disabled = true;
    right?.parentElement?.classList.add("right");
    if (chosen)
      verdict.prepend(html("strong", {}, chosen === right ? "You were right. " : "Not what you predicted. "));
    verdict.tabIndex = -1;
    if (!isOpen) verdict.focus({ preventScroll: true });
    remember(lesson, { isOpen: true });
  };

  choices.forEach((choice, i) => {
    choice.checked = i === prediction;
    choice.disabled = false;
    choice.addEventListener("change", () => remember(lesson, { prediction: i }));
  });
  rest.addEventListener("toggle", judge, { once: true });
  rest.open ||= isOpen;
  rest.append(
    html(
      "p",
      { class: "again" },
      button("Start this lesson again", () => startAgain(lesson)),
    ),
  );
}

/**
 * Each field has the words that give it on the command line.
 * @param {HTMLFormElement} form
 */
function commandOf(form) {
  const fields = [...form.querySelectorAll("input[type=hidden]")].map((field) => [
    field.getAttribute("name"),
    field.getAttribute("data-words"),
  ]);
  const knobs = [...form.querySelectorAll("select")].map(({ name, selectedOptions }) => [
    name,
    selectedOptions[0].dataset.words,
  ]);

  return `walsim run${Object.values(Object.fromEntries([...fields, ...knobs])).join("")}`;
}

/** @param {HTMLFormElement} form */
function showCommand(form) {
  const command = html("div");
  const update = () => command.replaceChildren(commandBlock(commandOf(form)));

  form.after(
    html(
      "details",
      { class: "own-command", open: "" },
      html("summary", {}, "The command that tries this"),
      command,
    ),
  );
  form.addEventListener("change", update);
  update();
}

function markContents() {
  for (const entry of document.querySelectorAll(".contents li")) {
    const { isOpen, isReached } = recall(entry);

    entry.querySelector(".done")?.remove();
    if (isOpen || isReached)
      entry
        .querySelector("a")
        ?.after(html("span", { class: "done" }, isReached ? "\u2713 goal reached" : "begun"));
  }
}

for (const command of document.querySelectorAll("pre.command"))
  command.replaceWith(commandBlock(command.textContent));
document.querySelectorAll("article").forEach(judgePrediction);
document.querySelectorAll("form").forEach(showCommand);
for (const part of document.querySelectorAll("article, section[data-key], .contents")) explainTerms(part);
explainReplays();
defineReplay();
// Going back may show the page as it was left, without running this again.
addEventListener("pageshow", markContents);
markContents();
