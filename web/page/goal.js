// In a site, a lesson's goal is tried in the page.
import { optionsOf } from "walsim/course.js";
import { find, html, spellNumber } from "walsim/dom.js";
import { ask } from "walsim/simulator.js";

/**
 * @param {string} column
 * @param {number} value
 */
function spellFigure(column, value) {
  if (column === "tps") return `${spellNumber(value)} TPS`;
  return column.startsWith("wait_") || column === "cpu_busy"
    ? `${Math.round(100 * value)}%`
    : spellNumber(value);
}

/**
 * A bar against the target.
 * @param {HTMLFormElement} form
 * @param {string} label
 * @param {number} value
 */
function attempt(form, label, value, remark = "") {
  const { column = "", above, below, start } = form.dataset;
  const target = Number(above ?? below);
  const isReached = above ? value > target : value < target;
  const scale = 1.4 * Math.max(target, Number(start));
  const [bar, mark] = [html("i"), html("b")];
  const verdict = isReached
    ? "Goal reached."
    : `The goal is ${above ? "over" : "under"} ${spellFigure(column, target)}.`;

  bar.style.width = `${Math.min(100, (100 * value) / scale)}%`;
  mark.style.left = `${(100 * target) / scale}%`;
  return html(
    "li",
    { class: isReached ? "reached" : "" },
    html("span", {}, `${label}: `, html("strong", {}, spellFigure(column, value))),
    html("div", { class: "gauge" }, bar, mark),
    html("small", {}, `${verdict} ${remark}`),
  );
}

/** @param {HTMLFormElement} form */
function setUpGoal(form) {
  const run = html("button", { class: "primary" }, "Simulate");
  const status = html(
    "p",
    { class: "aside", role: "status" },
    "Each bar is a try, and the line across it the goal.",
  );
  const attempts = html(
    "ol",
    { class: "attempts", "aria-live": "polite" },
    attempt(form, "At the start", Number(form.dataset.start)),
  );
  /** @type {AbortController | null} */
  let work = null;

  /** @param {AbortSignal} signal */
  async function simulate(signal) {
    const label = [...form.querySelectorAll("select")]
      .map(({ name, value }) => `${name}=${value}`)
      .join(", ");
    const { rows, tables, problems } = await ask({ goal: "predict", options: optionsOf(form) }, signal);

    status.textContent = Object.values(problems).join(" ");
    if (rows.length > 0)
      attempts.prepend(
        attempt(
          form,
          label,
          Number(rows[0][form.dataset.column ?? ""]),
          `The limit is ${tables.verdict[0].cause}.`,
        ),
      );
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (work) return work.abort();
    work = new AbortController();
    run.textContent = "Stop";
    status.textContent = "Simulating\u2026";
    void simulate(work.signal).finally(() => {
      work = null;
      run.textContent = "Simulate";
    });
  });
  find(form, ".knobs", HTMLElement).append(run);
  form.append(status, attempts);
  form.nextElementSibling?.removeAttribute("open");
}

document.querySelectorAll("form").forEach(setUpGoal);
