// The playground and the atlas of the site that lies in ./site, used as a visitor would.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  PHONE,
  QUICK,
  SLOW,
  askInPage,
  assertSound,
  launch,
  open,
  press,
  rowsOf,
  serve,
  shell,
  source,
  workReplay,
} from "./browser.js";

const SMALL = `#machine=2&workload=message&${new URLSearchParams(QUICK)}`;
const LSCPU = `$ PGPASSWORD=hunter2 ssh db lscpu
Architecture:        x86_64
CPU(s):              6
Thread(s) per core:  1
Core(s) per socket:  3
Socket(s):           2
Model name:          AMD EPYC 7763 64-Core Processor
`;
const browser = await launch();
const site = await serve("site");

after(() => browser.close());

const field = (page, name) => page.locator(`[name=${name}]`);
const text = (page, id) => page.locator(`#${id}`).textContent();
const linkOf = (page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

async function answered(page) {
  await page.locator("#grounds h3").first().waitFor();
  await page.locator("progress").waitFor({ state: "hidden" });
}

async function enter(page, name, value) {
  await field(page, name).evaluate((control) => control.closest("details")?.setAttribute("open", ""));
  await field(page, name).fill(value);
}

async function paste(page, words) {
  await page.context().grantPermissions(["clipboard-write"]);
  await page.locator("#paste").focus();
  await page.evaluate(() => document.querySelector("#problem-paste").replaceChildren());
  await page.evaluate((text) => navigator.clipboard.writeText(text), words);
  await page.keyboard.press("Control+V");
  await page.waitForFunction(
    () => !document.querySelector("#paste").value || document.querySelector("#problem-paste").textContent,
  );
}

async function assertAsCommand(page) {
  await answered(page);
  const [row] = rowsOf(await text(page, "command"));
  assert.deepEqual([await text(page, "headline"), await text(page, "advice")], [row.headline, row.advice]);
}

async function assertComparesAsCommand(page, ...words) {
  await page.locator("#compared .gain").waitFor();
  const command = await page.locator("#compared pre").textContent();
  const printed = shell(command).replaceAll("\n", " ");

  assert.ok(printed.startsWith(await page.locator("#compared .gain").textContent()), printed);
  for (const word of words) assert.ok(command.includes(word), command);
  return rowsOf(command)[0];
}

test("the first example is answered, and a patch to it compared, as by their commands", SLOW, async () => {
  const page = await open(browser, site);

  await page.getByText("simulated so far", { exact: true }).waitFor();
  await assertAsCommand(page);
  assert.equal(await text(page, "headline"), "Try huge_pages = on first");
  await workReplay(page);
  await press(page, "Pin to compare");
  await enter(page, "attempts", "2");
  await press(page, "Simulate");
  assert.ok((await assertComparesAsCommand(page, "--patch attempts=2", "--fsync off")).gain > 0.1);
  await answered(page);
  await assertSound(page);
  await page.close();
});

test("a comparison names both sides, has the command's figures, and is in the link", async () => {
  const page = await open(browser, `${site}${SMALL}&seed=7&fsync=off`, { ...PHONE, colorScheme: "dark" });

  await page.getByRole("button", { name: "Pin to compare" }).tap();
  await enter(page, "clients", "9");
  await field(page, "fsync").selectOption("");
  await press(page, "Simulate");
  const row = await assertComparesAsCommand(page, "--seed 7", "--base fsync=off", "--patch clients=9");
  const shown = await text(page, "compared");
  for (const tps of [row.tps_base, row.tps_patch])
    assert.ok(shown.includes(Math.round(tps).toLocaleString("en")));
  await answered(page);
  await assertSound(page);

  const again = await open(browser, page.url());
  await again.locator("#compared .gain").waitFor();
  assert.equal(await text(again, "compared"), shown);
  await press(page, "Unpin");
  await page.locator("#comparison").waitFor({ state: "hidden" });
  await Promise.all([page.close(), again.close()]);
});

test("a paste wins over an example, is shown, and leaves its secrets out of the link", async () => {
  const page = await open(browser, site);

  await page.locator("#asked", { hasText: "fsync=off" }).waitFor();
  await paste(page, "fsync = on\nwal_buffers = 64MB\nprimary_conninfo = 'password=hunter2'  # hunter2\n");
  await page.locator("#asked", { hasText: "wal_buffers=64MB" }).waitFor();
  assert.deepEqual(linkOf(page), {
    fsync: "on",
    wal_buffers: "64MB",
    shared_buffers: "128MB",
    max_wal_size: "1GB",
    min_wal_size: "80MB",
  });
  assert.match(await text(page, "understood"), /wal_buffers = 64MB.*fsync = on.*PostgreSQL's default/);
  assert.match(await text(page, "dropped"), /have been removed/);

  await paste(page, readFileSync(source("tests/import/faults/show-all.txt"), "utf8"));
  assert.equal(await field(page, "wal_buffers").inputValue(), "4MB");
  await paste(page, "work_mem = 4MB\ncommit_delay = 10\n");
  assert.deepEqual([linkOf(page).commit_delay, linkOf(page).wal_buffers], ["10us", "4MB"]);
  await paste(page, LSCPU);
  await page.locator("#asked", { hasText: "clients=6" }).waitFor();
  assert.match(await text(page, "files"), /machine = epyc-7763\s+sockets = 2\s+cores_per_socket = 3/);
  assert.equal(linkOf(page).wal_buffers, "4MB");
  assert.ok(
    !`${page.url()} ${await page.content()} ${await page.evaluate(() => JSON.stringify(history.state))}`.includes(
      "hunter2",
    ),
  );

  await paste(page, "fsync = off\nflsuh_time = 1ms");
  assert.match(await text(page, "problem-paste"), /^Line 2:.*flush_time/);
  await paste(page, "huge_pages = try\ninclude_dir 'conf.d'\n");
  await press(page, "Read it without line 2");
  await page.locator("#understood", { hasText: "huge_pages = try" }).waitFor();
  await paste(page, "postgresql:\n  parameters:\n    wal_buffers: 1MB\n");
  await page.locator("#problem-paste", { hasText: "only the program walsim reads YAML" }).waitFor();
  await assertSound(page);
  await page.close();
});

test("a link that holds a whole configuration keeps only what is used", async () => {
  const scenario = "wal_buffers = 1MB\nprimary_conninfo = 'password=hunter2'\n";
  const page = await open(browser, `${site}${SMALL}&${new URLSearchParams({ scenario })}`);

  await assertAsCommand(page);
  assert.equal(linkOf(page).wal_buffers, "1MB");
  assert.ok(!page.url().includes("hunter2"));
  await page.goto(`${site}${SMALL}&${new URLSearchParams({ scenario: `${scenario}include 'more'` })}`);
  await page.locator("#problem-paste", { hasText: "cannot read 'more'" }).waitFor();
  assert.ok(!page.url().includes("hunter2"));
  await page.close();
});

test("a fit, with its own machine and workload, gives the answer that its files do", async () => {
  const workload =
    "# secret\ntable t rows=100\nround-trip\nstatement statement_cycles\nupdate t bytes=72\ncommit\n";
  const quick = "--duration 20ms --replications 2";

  writeFileSync("secret.workload", workload);
  writeFileSync("secret lscpu.txt", LSCPU);
  writeFileSync("own.csv", "clients,tps\n1,4000\n4,9000\n");
  shell(
    `walsim calibrate own.csv --machine 'secret lscpu.txt' --workload secret.workload --output own.fit ${quick}`,
  );
  const [expected] = rowsOf(`walsim recommend --scenario own.fit ${quick}`);
  const page = await open(browser, `${site}${SMALL}`);

  await answered(page);
  await paste(page, readFileSync("own.fit", "utf8"));
  await page.locator("#advice", { hasText: "names a machine" }).waitFor();
  await paste(page, LSCPU);
  await page.locator("#advice", { hasText: "names a workload" }).waitFor();
  await paste(page, workload);
  await assertAsCommand(page);
  assert.equal(await text(page, "advice"), expected.advice);
  assert.equal(rowsOf(await text(page, "command"))[0].tps, expected.tps);
  assert.ok(!page.url().includes("secret"));
  await page.close();
});

test("a question of one's own starts clean, and any shape can be typed", async () => {
  const page = await open(browser, site);

  await page.locator("#asked", { hasText: "fsync=off" }).waitFor();
  assert.equal(await page.locator(".tag:not([hidden])").count(), 7);
  await field(page, "clients").fill("5");
  await field(page, "machine").fill("1x3x1");
  await field(page, "workload").selectOption("message");
  await press(page, "Simulate");
  await page.locator("#asked", { hasText: "1x3x1" }).waitFor();
  assert.deepEqual(linkOf(page), { clients: "5", machine: "1x3x1", workload: "message" });
  assert.equal(await page.locator(".tag:not([hidden])").count(), 0);
  await page.close();
});

test("while an example is pinned, another machine is the only change", async () => {
  const page = await open(browser, `${site}${SMALL}&fsync=off&example=fsync+machine`, {
    viewport: { width: 320, height: 640 },
  });

  await press(page, "Pin to compare");
  await field(page, "machine").fill("3");
  await press(page, "Simulate");
  await assertComparesAsCommand(page, "--fsync off", "--base machine=2 --patch machine=3");
  await answered(page);
  await assertSound(page);
  await page.close();
});

test("the form holds still, and keeps what is being typed", async () => {
  const page = await open(browser, `${site}${SMALL}&run_time=10s`);
  const places = () =>
    page
      .locator(".field")
      .evaluateAll((all) => all.map(({ className, offsetTop }) => [className, offsetTop]));
  const length = () => page.evaluate(() => history.length);

  await answered(page);
  await enter(page, "attempts", "");
  const [before, entries, url] = [await places(), await length(), page.url()];
  for (const [name, value] of [
    ["run_time", ""],
    ["attempts", "2"],
  ]) {
    await field(page, name).fill(value);
    await page.keyboard.press("Tab");
  }
  await field(page, "fsync").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  await page.waitForFunction(() => document.querySelector("[name=run_time]").placeholder === "60s");
  assert.deepEqual([await places(), await length(), page.url()], [before, entries, url]);
  assert.ok(await page.locator("progress").isHidden());
  assert.match(await text(page, "stale"), /not yet/);

  await field(page, "wal_buffers").pressSequentially("12");
  await page.locator("#paste").pressSequentially("half");
  await page.reload();
  await answered(page);
  assert.deepEqual(
    [await field(page, "wal_buffers").inputValue(), await page.locator("#paste").inputValue()],
    ["12", "half"],
  );
  assert.deepEqual(await field(page, "wal_compression").locator("option").allTextContents(), [
    "(off)",
    "on",
    "off",
    "pglz",
    "lz4",
    "zstd",
  ]);
  await page.close();
});

test("a bad value gets the focus, and its message names no option", async () => {
  const page = await open(browser, `${site}${SMALL}`, PHONE);

  await answered(page);
  for (const [name, value, message] of [
    ["commit_delay", "<b>lots", /"<b>lots"/],
    ["clients", "4,8", /without commas, not "4,8"$/],
  ]) {
    await enter(page, name, value);
    await page.evaluate(() =>
      document.querySelectorAll("#more details").forEach((part) => (part.open = false)),
    );
    await press(page, "Simulate");
    await page.locator(`[name=${name}]:focus`).waitFor();
    assert.match(await text(page, `problem-${name}`), message);
    assert.ok(
      await field(page, name).evaluate((control) => {
        const { x, y } = control.getBoundingClientRect();
        return document.elementFromPoint(x + 9, y + 9) === control;
      }),
    );
    await assertSound(page);
    await page.goBack();
    await answered(page);
  }
  await enter(page, "duration", "10us");
  await press(page, "Simulate");
  await page.locator("#grounds .warning", { hasText: "use a longer duration" }).waitFor();

  await enter(page, "duration", "1000s");
  await press(page, "Simulate");
  await press(page, "Stop");
  await page.locator("#advice", { hasText: "Stopped." }).waitFor();
  await page.close();
});

test("a command's lines break only between its words", async () => {
  const page = await open(browser, `${site}${SMALL}&wal_writer_flush_after=1MB&synchronous_commit=on`);

  await answered(page);
  for (let width = 320; width < 480; width += 20) {
    await page.setViewportSize({ width, height: 700 });
    const broken = await page
      .locator("#command span")
      .evaluateAll((words) =>
        words
          .filter((word) => word.offsetHeight > 1.5 * words[0].offsetHeight)
          .map((word) => word.textContent),
      );
    assert.deepEqual(broken, []);
  }
  await page.close();
});

// Firefox now and then hangs when one worker starts another.
test("the page itself starts the workers of a question, and ends them all", async () => {
  const page = await open(browser, `${site}atlas.html`);

  await page.evaluate(() => {
    window.workers = [];
    window.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        window.workers.push((this.entry = { name: url.pathname, isEnded: false }));
      }
      terminate() {
        this.entry.isEnded = true;
        super.terminate();
      }
    };
  });
  const { rows } = await askInPage(page, { goal: "predict", options: { machine: "2", ...QUICK } });
  const workers = await page.evaluate(() => window.workers);

  assert.ok(rows[0].tps > 0);
  assert.deepEqual([...new Set(workers.map(({ name }) => name))], ["/inquirer.js", "/runner.js"]);
  assert.ok(workers.every(({ isEnded }) => isEnded));
  await page.close();
});

for (const name of ["inquirer.js", "runner.js"])
  test(`a question fails, and does not hang, if the browser refuses to start ${name}`, async () => {
    const page = await open(browser, `${site}atlas.html`);

    await page.evaluate((name) => {
      window.Worker = class extends Worker {
        constructor(url, options) {
          if (url.pathname === `/${name}`) throw new Error("no more workers");
          super(url, options);
        }
      };
    }, name);
    const { problems } = await askInPage(page, { goal: "predict", options: { machine: "2", ...QUICK } });

    assert.match(problems[""], /no more workers/);
    await page.close();
  });

for (const name of ["walsim.wasm", "presets.json", "settings.json", "inquirer.js", "runner.js"])
  test(`the playground says so if ${name} fails to load`, async () => {
    const page = await open(browser, `${await serve("site", name)}${SMALL}`);

    await page.locator("#advice", { hasText: "cannot be loaded" }).waitFor();
    await page.locator("progress").waitFor({ state: "hidden" });
    assert.equal(await text(page, "headline"), "No answer");
    await page.close();
  });

test("the atlas has the manual's counts, and a cell opens in the playground with the same answer", async () => {
  const page = await open(browser, `${site}atlas.html`, { viewport: { width: 320, height: 700 } });
  const manual = readFileSync(source("docs/atlas.md"), "utf8").split(
    /<!-- (?:end of atlas|atlas: written.*) -->/,
  )[1];
  const counts = [...manual.matchAll(/^\| \S+ \| \S+ \| (\d+) \|.*?(\S+ )?\|$/gm)];

  await page.locator("#curve .mark").first().waitFor();
  assert.equal(counts.length, 72);
  assert.deepEqual(
    await page.locator("#grid b").allTextContents(),
    counts.map(([row, locks]) => `${locks}${row.endsWith("| |") ? "" : "*"}`),
  );
  await assertSound(page);
  await page.locator("#grid a").first().click();
  assert.deepEqual(linkOf(page), { machine: "4", workload: "tpcb" });

  const advice = await text(page, "advice");
  await page.getByText("Change it in the playground").click();
  await answered(page);
  assert.equal(await text(page, "advice"), advice);
  await page.close();
});
