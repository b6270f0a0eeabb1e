// The course of the site that lies in ./site, taken as a student would.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import {
  IS_LONG,
  PHONE,
  SLOW,
  assertSound,
  launch,
  open,
  press,
  rowsOf,
  serve,
  shell,
  solutionOf,
  workReplay,
} from "./browser.js";

// Words that a student who has had one course in operating systems would not know. The list is model-labelled.
const JARGON =
  /\b(?:transactions?|commits?|backends?|reserv\w+|messages?|stall(?:s|ed)?|flush(?:es)?|records?|WAL\w*|TPS|latency|ProcArray|snapshots?|sockets?|rebuild|patch(?:es)?|pgbench|limit(?=:)|\d+x\d+x\d+|[a-z]+_[a-z_]+)\b/gi;
const NUMBERS = readdirSync("site").flatMap((file) => /^lesson-(\d+)/.exec(file)?.[1] ?? []);
const browser = await launch();
const site = await serve("site");

after(() => browser.close());

const reveal = (page) => page.getByText("See what the simulation does").click();

async function openLesson(number, options) {
  const page = await open(browser, `${site}lesson-${number}.html`, options);
  await reveal(page);
  return page;
}

async function tryOut(trial, settings) {
  for (const knob of await trial.locator(".knobs select").all()) {
    const value = settings[await knob.getAttribute("name")];
    if (value) await knob.selectOption(value);
  }
  await press(trial, "Simulate");
  await trial.getByRole("button", { name: "Simulate", exact: true }).waitFor();
  await trial.locator(".film wal-replay").waitFor({ state: "attached" });
}

const recordingIn = async (scope) => await scope.locator("wal-replay script").first().textContent();

for (const number of IS_LONG ? NUMBERS : ["7"])
  test(`lesson ${number} is predicted, watched and solved`, async () => {
    const isOdd = number % 2 === 1;
    const page = await open(browser, `${site}lesson-${number}.html`, isOdd ? PHONE : { colorScheme: "dark" });
    const right = Number(await page.locator(".verdict").getAttribute("data-right"));
    const goal = page.locator(".goal");

    await page
      .getByRole("radio")
      .nth(isOdd ? right : Number(right === 0))
      .check();
    await reveal(page);
    await page.getByText(isOdd ? "You were right." : "Not what you predicted.").waitFor();
    assert.equal(await page.locator("article .warning").count(), 0);
    assert.equal(await goal.locator(".row").count(), 1);
    await tryOut(goal, solutionOf(number));
    await goal.getByText("Goal reached.").waitFor();
    assert.equal(await goal.locator(".row").count(), 2);
    await workReplay(page);
    await assertSound(page);
    await page.close();
  });

test("each try joins the chart with its command's figure, and is the one that is replayed", async () => {
  const page = await openLesson(7);
  const goal = page.locator(".goal");

  await tryOut(goal, { clients: "8" });
  await goal.getByText("That misses the target.").waitFor();
  assert.equal(await recordingIn(goal), await recordingIn(page));
  await tryOut(goal, { clients: "64" });
  assert.match(await recordingIn(goal), /backend 63/);

  const [{ tps }] = rowsOf(await goal.locator("pre").textContent());
  const rows = await goal.locator(".row").allTextContents();
  assert.deepEqual(
    rows.map((row) => /clients=\d+/.exec(row)[0]),
    ["clients=32", "clients=8", "clients=64"],
  );
  assert.ok(rows[2].includes(Math.round(tps).toLocaleString("en")));
  await page.close();
});

test("a goal that asks for the least is not reached with more", async () => {
  const page = await openLesson(6);
  const goal = page.locator(".goal");

  await tryOut(goal, { wal_buffers: "128MB" });
  await goal.getByText("a lower value does too").waitFor();
  assert.equal(await page.locator(".reached").count(), 0);
  await page.close();
});

test("progress survives going on and coming back, until the lesson is started again", async () => {
  const page = await open(browser, `${site}lesson-7.html`);

  await page.getByRole("radio").first().check();
  await reveal(page);
  await tryOut(page.locator(".goal"), solutionOf(7));
  await page.getByText("All lessons").click();
  await page.getByText("goal reached").waitFor();
  await page.getByRole("link", { name: "Group commit" }).click();
  await page.getByText("Goal reached.").waitFor();
  await page.getByText("Not what you predicted.").waitFor();
  assert.equal(await page.locator(".goal .row").count(), 2);

  await Promise.all([page.waitForEvent("load"), press(page, "Start this lesson again")]);
  assert.ok(await page.locator(".verdict").isHidden());
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.locator(".verdict").isHidden(), "an unopened lesson prints its answer");
  await page.close();
});

test("every term can be looked up where it stands", async () => {
  for (const number of NUMBERS) {
    const page = await openLesson(number, PHONE);
    const unexplained = await page.evaluate((source) => {
      const blocks = document.querySelectorAll(
        "article :is(p, legend, label, figcaption, .label, .legend li, .knobs code)",
      );
      return [...blocks].flatMap((block) => {
        const marked = [...block.querySelectorAll(".term")].map((term) => term.textContent.toLowerCase());
        const words = block.closest("dl") ? [] : (block.textContent.match(new RegExp(source, "gi")) ?? []);
        // A later use in the same paragraph may have another ending.
        return words.filter(
          (word) =>
            !marked.some(
              (term) =>
                term.includes(word.toLowerCase().slice(0, 5)) ||
                term === "throughput" ||
                (/^\d+x/.test(word) && term.includes("shape")),
            ),
        );
      });
    }, JARGON.source);

    assert.deepEqual(unexplained, [], `lesson ${number}`);
    await page.locator(".question .term").first().click();
    const box = await page.locator(".definition").boundingBox();
    assert.ok(
      box.x >= 0 && box.x + box.width <= PHONE.viewport.width && box.y + box.height <= PHONE.viewport.height,
    );
    await page.close();
  }
});

test("the laws have the shapes that the lessons describe", async () => {
  const chartOf = async (number) => {
    const page = await open(browser, `${site}lesson-${number}.html`);
    return page.locator("svg[role=img]").evaluate((chart) => ({
      labels: [...chart.querySelectorAll("text")].map((label) => label.textContent),
      curves: [...chart.querySelectorAll("[class*=curve]")].map((curve) =>
        [...curve.children].map((line) => line.getAttribute("y1") - line.getAttribute("y2")),
      ),
    }));
  };
  const [amdahl, little, usl] = [await chartOf(1), await chartOf(7), await chartOf(9)];

  assert.ok(Math.max(...little.curves[0]) - Math.min(...little.curves[0]) < 0.3, "Little's line is bent");
  assert.ok(amdahl.curves[0][0] > 2 * amdahl.curves[0].at(-1));
  assert.deepEqual(amdahl.curves[1], [0]);
  assert.ok(usl.labels.includes("192"));
});

test("each replay opens on its lesson's point", async () => {
  const points = {
    1: /sleep.*WALInsert/,
    3: /insertpos_lck/,
    4: /until.*cop/,
    5: /page fault.*WALInsert|WALInsert.*page fault/,
    6: /WAL buffers/,
    7: /WALWrite/,
    9: /ProcArray/,
  };

  for (const [number, point] of Object.entries(points)) {
    const page = await openLesson(number);
    assert.match(await page.locator(".sentence").first().textContent(), point);
    await page.close();
  }
});

test("an exercise runs in the page, and gives its answer's figure", async () => {
  const page = await open(browser, `${site}class.html`, PHONE);
  const exercise = page.locator(".exercise", { hasText: "7.1" });

  await tryOut(exercise, { clients: "2" });
  const figure = await exercise
    .locator(".row .value")
    .last()
    .evaluate((value) => value.firstChild.data.trim());
  assert.ok((await exercise.locator(".solved").textContent()).includes(`${figure} TPS`));
  assert.equal(await page.locator(".exercise:not(:has(.trial))").count(), 0);
  await assertSound(page);
  await page.emulateMedia({ media: "print" });
  assert.ok(await exercise.locator(".trial figure").isHidden(), "a sheet prints the teacher's tries");
});

test("a copy for students has no answers", SLOW, async () => {
  for (const name of ["course", "glossary", "exercises"])
    await assertSound(await open(browser, `${site}${name}.html`, PHONE));

  const page = await open(browser, `${site}class.html`);
  const answers = /class="solved"|Turn clients away/;
  shell(`${await page.locator("main > pre").textContent()} --seed 2 --duration 1ms --replications 1`);
  assert.match(readFileSync("site/lesson-1.html", "utf8"), answers);
  assert.doesNotMatch(readFileSync("site/exercises.html", "utf8"), answers);
  for (const name of readdirSync("students"))
    assert.doesNotMatch(readFileSync(`students/${name}`, "utf8"), answers);
});
