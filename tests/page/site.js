// The site that lies in ./site: its simulator, the playground and the course.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { after, test } from "node:test";
import { PHONE, assertSound, askInPage, launch, open, serve, workReplay } from "./browser.js";

const QUICK = { duration: "20ms", replications: "2" };
const IS_LONG = Boolean(process.env.WALSIM_LONG_TESTS);
const SLOW = { skip: !IS_LONG && "only the long form runs it" };
const browser = await launch();
const site = await serve("site");

after(() => browser.close());

const shell = (command) =>
  execFileSync("bash", ["-c", command], {
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, PATH: `${dirname(process.env.WALSIM)}:${process.env.PATH}` },
  });
const dashed = (options) =>
  Object.entries(options)
    .map(([name, value]) => `'--${name}=${value}'`)
    .join(" ");
const readJson = (name) => JSON.parse(readFileSync(`site/${name}.json`));
const answered = (page) => page.locator("progress").waitFor({ state: "hidden" });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function assertSameAsCommand(page, goal, options, scenario = "") {
  const { rows, problems } = await askInPage(page, {
    goal,
    options: goal === "recommend" ? { ...options, all: "on" } : options,
    scenario,
  });
  writeFileSync("scenario", scenario || "format_version = 1");
  const expected = JSON.parse(
    shell(
      `walsim ${goal === "predict" ? "run" : "recommend --all"} ${dashed(options)} --scenario scenario --format json`,
    ),
  );

  assert.deepEqual(problems, {});
  assert.equal(rows.length, expected.length);
  expected.forEach((row, i) => {
    for (const [column, value] of Object.entries(row))
      assert.equal(
        typeof value === "number" ? Number(rows[i][column]) : rows[i][column],
        typeof value === "number" ? value : String(value ?? ""),
        `${column} of ${dashed(options)}`,
      );
  });
}

test("the browser's figures are the command's, in every variant", async () => {
  const page = await open(browser, `${site}glossary.html`);
  const base = {
    machine: "2x2x2",
    workload: "insert-rows",
    clients: "12",
    wal_buffers: "256kB",
    seed: "7",
    ...QUICK,
  };
  const variants = readJson("settings").filter(({ group, choices }) => group === "build" && choices);
  const scenarios = [
    ...variants.flatMap(({ name, choices }) =>
      choices.split(" ").map((choice) => ({ [name]: choice, checkpoint_timeout: "5ms" })),
    ),
    ...readJson("presets")
      .filter(({ kind }) => kind === "workload")
      .map(({ name }) => ({ workload: name })),
    { attempts: "2", locks: "3", pg_version: "15", scheduler: "cfs", workload: "tpcb" },
    { machine: "epyc-7763", workload: "tpcc", clients: "150", duration: "5ms" },
    {
      synchronous_standbys: "1",
      synchronous_commit: "remote_apply",
      wal_recycle: "off",
      wal_compression: "lz4",
    },
    { rate: "3000", disk_iops: "2000", cpu_limit: "1.5", commit_delay: "100", query_mode: "simple" },
  ];

  assert.ok(variants.length >= 5);
  for (const scenario of scenarios) await assertSameAsCommand(page, "predict", { ...base, ...scenario });
  writeFileSync("runs.csv", "machine,workload,clients,tps\n2,message,1,5000\n2,message,4,11000\n");
  shell(`walsim calibrate runs.csv --output fit ${dashed(QUICK)}`);
  await assertSameAsCommand(page, "recommend", QUICK, readFileSync("fit", "utf8"));
  assert.deepEqual(page.complaints, []);
});

test("the playground's first question is answered as by its command", SLOW, async () => {
  const page = await open(browser, site);

  await page.getByText("simulated so far", { exact: true }).waitFor();
  await page.locator("#curve .mark").first().waitFor();
  await page.locator("#pin").waitFor();
  const [row] = JSON.parse(shell(`${await page.locator("#command").textContent()} --format json`));
  assert.equal(await page.locator("#advice").textContent(), row.advice);
  await workReplay(page);
  await assertSound(page);
});

test("the playground pins, mends, stops and remembers", async () => {
  const page = await open(browser, `${site}#machine=2&workload=message&${new URLSearchParams(QUICK)}`, {
    ...PHONE,
    colorScheme: "dark",
  });
  const enter = async (name, value) => {
    await page.locator(`[name=${name}]`).fill(value);
    await page.locator(`[name=${name}]`).blur();
  };

  await page.getByRole("button", { name: "Pin to compare" }).tap();
  await enter("clients", "9");
  await page.getByText("The pinned answer has clients = default").waitFor();
  const comparison = await page.locator("#comparison").textContent();
  const again = await open(browser, page.url());
  await again.getByText(comparison).waitFor();
  await assertSound(page);
  await press(page, "Unpin");

  await enter("wal_buffers", "<b>lots");
  await page.locator("#problem-wal_buffers", { hasText: '"<b>lots"' }).waitFor();
  await assertSound(page);
  await page.goBack();
  await page.locator("#pin").waitFor();

  await page.getByText("Paste a scenario").click();
  await enter("scenario", "fsync = off\nflsuh_time = 1ms");
  await page.locator("#problem-scenario", { hasText: /:2:.*flush_time/ }).waitFor();
  await enter("scenario", "# it's the END\nflush_time = 1ms");
  await page.locator("#pin").waitFor();
  assert.ok(shell(await page.locator("#command").textContent()).includes("flush_time=1ms"));

  await enter("duration", "1000s");
  await press(page, "Stop");
  await answered(page);
  assert.equal(await page.locator("#advice").textContent(), "Stopped.");
  assert.deepEqual(page.complaints, []);
});

const lessons = readdirSync("site").filter((file) => file.startsWith("lesson-"));

for (const name of IS_LONG ? lessons : lessons.slice(0, 2)) {
  test(name, async () => {
    const isOdd = Number(/\d+/.exec(name)) % 2 === 1;
    const page = await open(browser, site + name, isOdd ? PHONE : { colorScheme: "dark" });
    const right = Number(await page.locator(".verdict").getAttribute("data-right"));

    await page.locator(".term").first().click();
    await page.locator(".definition").waitFor();
    await page
      .getByRole("radio")
      .nth(isOdd ? right : Number(right === 0))
      .check();
    await page.getByText("See what the simulation does").click();
    await page.getByText(isOdd ? "You were right." : "Not what you predicted.").waitFor();
    if (await page.locator("wal-replay").count()) await workReplay(page);

    assert.equal(await page.locator(".reached").count(), 0);
    for (const knob of await page.locator(".goal select").all())
      await knob.selectOption(await knob.getAttribute("data-solution"));
    await press(page, "Simulate");
    await page.locator(".attempts li").nth(1).waitFor();
    assert.equal(await page.locator(".reached").count(), 1);
    await assertSound(page);
    await page.close();
  });
}

test("the plan for a class has commands that give its answers", SLOW, async () => {
  for (const name of ["course", "glossary", "class"])
    await assertSound(await open(browser, `${site}${name}.html`, PHONE));
  const page = await open(browser, `${site}class.html`);
  const [{ tps }] = JSON.parse(shell(`${await page.locator("pre").first().textContent()} --format json`));

  assert.ok(
    (await page.locator(".solved").first().textContent()).includes(Math.round(tps).toLocaleString("en")),
  );
});
