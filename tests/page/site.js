// The library as the site that lies in ./site has it, against the program.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { IS_LONG, QUICK, askInPage, launch, open, serve, shell, source } from "./browser.js";

const browser = await launch();
const site = await serve("site");

after(() => browser.close());

const dashed = (options) =>
  Object.entries(options)
    .map(([name, value]) => `'--${name}=${value}'`)
    .join(" ");
const readJson = (name) => JSON.parse(readFileSync(`site/${name}.json`));

async function assertSameAsCommand(page, goal, options, scenario = "") {
  const { rows, problems } = await askInPage(page, {
    goal,
    options: goal === "recommend" ? { ...options, all: "on" } : options,
    text: scenario,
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

// A browser has its own versions of the functions that the readers take from GLib and libcsv.
test("the browser reads every sample of other tools' output as the program does", async () => {
  const page = await open(browser, `${site}glossary.html`);
  const folders = ["tests/import/faults", "tests/import/fixtures", "tests/topology/fixtures"];
  const paths = folders.flatMap((folder) =>
    readdirSync(source(folder), { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => fileURLToPath(source(`${folder}/${name}`))),
  );
  const texts = [
    ...paths.filter((_, i) => IS_LONG || i % 3 === 0).map((path) => readFileSync(path, "utf8")),
    `name,setting,unit\n"wal_buffers","512","8kB"\n"synchronous_standby_names","ANY 1 (""a b"", c)",\n`,
  ].map((text) => text.replaceAll("\r", ""));
  const dryRun =
    "walsim sweep --vary locks=8 --duration 1us --replications 1 --format json --scenario - <text";
  let understood = 0;

  for (const text of texts) {
    const { rows, tables, problems } = await askInPage(page, { goal: "understand", text });
    const [found] = tables.summary ?? [];
    const defaults = rows.flatMap((row) => (row.default === "true" ? [`${row.name} = ${row.value}\n`] : []));
    const read = (input) => {
      writeFileSync("text", input);
      return shell(`${dryRun} 2>/dev/null || echo refused`);
    };

    if (/only the program|cannot read/.test(problems[""] ?? "") || found?.workload) continue;
    assert.equal(
      found ? read(`${found.machine ?? ""}${found.scenario ?? ""}${defaults.join("")}`) : "refused\n",
      read(text),
      text,
    );
    understood += Boolean(found);
  }
  assert.ok(understood > texts.length / 2);
  assert.deepEqual(page.complaints, []);
});
