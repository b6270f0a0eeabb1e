// The replay: properties of all recordings, and then what a page shows of some.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertSound, launch, open } from "./browser.js";

const SEEDS = process.env.WALSIM_LONG_TESTS === "1" ? [1, 2, 3, 4, 5, 6] : [1];
const PROPERTIES = readFileSync(new URL("replay_properties.js", import.meta.url), "base64");
const BURST = "workload=message-burst message_bytes=16 huge_pages=on fsync=off";
const FULL =
  "machine=1x8x1 workload=message message_bytes=256kB clients=16 locks=16 wal_buffers=1MB fsync=off";
const FAULTING =
  "machine=1x8x1 workload=bulk-rows clients=64 wal_buffers=1GB huge_pages=off run_time=10s synchronous_commit=off";
const ASYNC = "synchronous_commit=off huge_pages=on";

// The settings, the window, and the kinds of stall that the recording must have.
const SCENARIOS = {
  "one lock": [
    "machine=1x8x1 workload=bulk-rows clients=8 locks=1 huge_pages=on fsync=off",
    "length=100us from=I",
    "insert-wait queue",
  ],
  "a long queue": [FAULTING, "length=300us from=I", "insert-wait queue"],
  "a busy wait list": [
    "machine=1x8x1 workload=bulk-rows clients=48 locks=1 huge_pages=on fsync=off",
    "length=150us from=@",
    "list queue",
  ],
  spinning: [`machine=4x8x1 clients=32 locks=64 ${BURST}`, "length=20us from=@", "spinlock line"],
  "the scan": [
    "machine=1x8x1 workload=message message_bytes=32kB clients=24 locks=2 fsync=off",
    "length=300us from=S",
    "scan-wait insert-wait queue",
  ],
  "too few CPUs": [
    "machine=1x2x1 workload=bulk-rows clients=24 locks=2 pg_version=15 fsync=off",
    "from=-",
    "no-cpu",
  ],
  "page faults": [FAULTING, "length=100us from=p", "fault kernel"],
  "full WAL buffers": [FULL, "length=1ms from=W", "full write-wait"],
  "pages prepared without a lock": [`${FULL} wal_buffer_mapping=lock-free`, "length=1ms from=L", "condition"],
  "group commit": [
    "machine=1x8x2 workload=message clients=8 flush_time=2ms",
    "length=8ms from=W",
    "write-wait flush queue",
  ],
  "hot rows": [`machine=1x8x1 clients=24 scale=1 ${ASYNC}`, "length=500us from=R", "transaction tuple"],
  "group updates": [
    `machine=2x32x1 workload=insert-rows rows=1 clients=64 locks=64 round_trip_time=1us ${ASYNC}`,
    "length=30us from=P",
    "group list",
  ],
  "buffer headers": [
    `machine=4x32x1 clients=128 workload=./one-leaf.workload data_checksums=on`,
    "length=300us from=@",
    "header",
  ],
  "version 19": [
    `machine=2x8x1 clients=32 scale=2 pg_version=19 commit_delay=100us flush_time=100us`,
    "",
    "",
  ],
  "links between records": [
    "machine=2x4x1 clients=16 locks=64 reservation=next-link workload=message-burst message_bytes=16 fsync=off",
    "length=50us",
    "link",
  ],
  "a standby": [
    "machine=1x4x1 workload=message clients=16 standbys=1 synchronous_standbys=1 flush_time=200us",
    "length=3ms from=L",
    "standby",
  ],
};

const LESSON = "title: A replay\nsummary: It is a test.\nduration: 1ms";
const QUESTION = `ask: Does it run?
choice: Yes.
check: it.tps > -1
choice: No.
check: it.tps < -1
claim: It runs.
check: it.tps > -1`;

const browser = await launch();
const files = new Map();

after(() => browser.close());
writeFileSync(
  "one-leaf.workload",
  "table few rows=10 row-bytes=36\nindex few_pkey on=few\nrepeat 100\nselect few\nend\ncommit\n",
);

// A lesson with little but a replay.
function pageOf(name, seed = 1) {
  const [settings, window] = SCENARIOS[name];
  const file = `${name.replaceAll(" ", "-")}-${seed}`;

  if (!files.has(file)) {
    writeFileSync(
      `${file}.lesson`,
      `${LESSON}\nrun it: ${settings}\n${QUESTION}\n${`timeline: it ${window}`.trim()}\n`,
    );
    execFileSync(
      process.env.WALSIM,
      ["lesson", `./${file}.lesson`, `--seed=${seed}`, "--replications=2", `--output=${file}.html`],
      { stdio: "pipe" },
    );
    files.set(file, pathToFileURL(`${file}.html`));
  }
  return files.get(file);
}

// Runs `use` on the scenario's page.
async function withReplay(name, use, options) {
  const page = await open(browser, pageOf(name).href, options);

  await page.evaluate(() => document.querySelectorAll("details").forEach((part) => (part.open = true)));
  await use(page);
  assert.deepEqual(page.complaints, []);
  await page.close();
}

const checkProperties = (page, fault) =>
  page.evaluate(
    async ([code, fault]) =>
      (await import(`data:text/javascript;base64,${code}`)).check(
        document.querySelector("wal-replay script").text,
        fault,
      ),
    [PROPERTIES, fault],
  );

// Puts another page's replay in the place of this page's, which takes far less time than opening it.
const swapReplay = (page, url) =>
  page.evaluate(
    (html) =>
      document
        .querySelector("wal-replay")
        .replaceWith(new DOMParser().parseFromString(html, "text/html").querySelector("wal-replay")),
    readFileSync(url, "utf8"),
  );

test("the properties hold", (context) =>
  withReplay("one lock", async (page) => {
    for (const [name, [, , kinds]] of Object.entries(SCENARIOS))
      await context.test(`with ${name}`, async () => {
        const seen = new Set();

        for (const seed of SEEDS) {
          await swapReplay(page, pageOf(name, seed));
          assert.match(await page.locator("wal-replay .sentence").textContent(), /\.$/);

          const result = await checkProperties(page);
          const bytes = (await page.locator("wal-replay script").textContent()).length;
          assert.deepEqual(result.breaches, {}, `seed ${seed}: ${JSON.stringify(result.breaches)}`);
          assert.ok(result.steps > 50, `there are only ${result.steps} steps`);
          assert.ok(bytes < 250000, `the recording has ${bytes} bytes`);
          result.seen.forEach((kind) => seen.add(kind));
        }
        assert.deepEqual(
          kinds.split(" ").filter((kind) => kind && !seen.has(kind)),
          [],
        );
      });
  }));

test("the properties can fail", () =>
  withReplay("the scan", async (page) => {
    for (const [fault, property] of [
      ["releases are lost", "one holder"],
      ["nobody leaves a CPU", "asleep or running"],
      ["everyone joins at the front", "the first drawn is woken next"],
      ["everyone joins at the back", "the first drawn is woken next"],
    ])
      assert.ok(property in (await checkProperties(page, fault)).breaches, fault);
  }));

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const sentence = (page) => page.locator(".sentence").textContent();
const clock = (page) => page.locator(".clock").textContent();
const tags = (locator) => locator.locator(".token").allTextContents();
const rowOf = (page, name) =>
  page.locator(".locks tbody tr").filter({ has: page.getByRole("rowheader", { name, exact: true }) });

// For each scenario: how its replay opens. The groups are the waiter, the lock and its holder.
const OPENINGS = {
  "one lock":
    /^Backend (?<waiter>\d+) goes to sleep in the queue for (?<lock>WALInsert), .* Backend (?<holder>\d+) holds/,
  spinning: /^Backend (?<waiter>\d+) spins for (?<lock>insertpos_lck), .* Backend (?<holder>\d+) holds/,
  "the scan":
    /^Backend (?<waiter>\d+) wants to write .* the copy under (?<lock>WALInsert \d) is done\. Backend (?<holder>\d+) holds/,
  "page faults":
    /^Backend (?<holder>\d+) is in a page fault.* holds (?<lock>WALInsert \d), and backend (?<waiter>\d+) /,
  "full WAL buffers":
    /^Backend (?<waiter>\d+) has found the WAL buffers full.* for (?<lock>WALWrite), .* Backend (?<holder>\d+) holds .* holds WALInsert/,
  "group commit":
    /^Backend (?<waiter>\d+) needs the WAL flushed.* until (?<lock>WALWrite) is free\. Backend (?<holder>\d+) holds/,
  "hot rows":
    /^Backend (?<waiter>\d+) wants a row, .* until (?<lock>backend \d+'s transaction) ends\. Backend (?<holder>\d+) has that row/,
  "group updates":
    /^Backend (?<waiter>\d+) found ProcArray locked, .* in (?<lock>backend \d+'s ProcArray group) .* Backend (?<holder>\d+) leads/,
};

for (const [name, pattern] of Object.entries(OPENINGS))
  test(`with ${name} it opens on its trigger, and the table agrees with the sentence`, () =>
    withReplay(name, async (page) => {
      const text = await sentence(page);
      assert.match(text, pattern);

      const { waiter, lock, holder } = pattern.exec(text).groups;
      assert.deepEqual(await tags(rowOf(page, lock).locator(".holders")), [holder]);
      assert.ok((await tags(rowOf(page, lock).locator(".queue"))).includes(waiter));
      assert.equal(await page.locator(".tags .actor").textContent(), /\d+/.exec(text)[0]);
    }));

test("the CPUs agree with the table, and one lock has one inserter", () =>
  withReplay("one lock", async (page) => {
    const faults = await page.locator("wal-replay").evaluate((replay) => {
      const all = (selector) => [...replay.querySelectorAll(selector)].map(({ dataset }) => dataset.process);
      const step = [...replay.querySelectorAll("button")].find(({ textContent }) => textContent === "Step");

      return Array.from({ length: 500 }, () => {
        const [running, holders] = [all(".cpu"), all('[data-lock="0"] .holders .token')];
        const agree =
          all(".cpu.look-insert").every((each) => holders.length === 1 && holders[0] === each) &&
          all(".token.on-cpu").every((each) => running.includes(each)) &&
          !all(".token.off-cpu").some((each) => running.includes(each));
        const text = replay.querySelector(".sentence").textContent;
        step.click();
        return agree ? [] : [text];
      }).flat();
    });
    assert.deepEqual(faults, []);
  }));

test("one can follow a backend through a long queue, and go back", () =>
  withReplay("a long queue", async (page) => {
    // How many are drawn or counted in front of a backend in its queue.
    const ahead = (backend) =>
      page.evaluate((tag) => {
        const own = document.querySelector(`.queue .token[data-process="${tag}"]`);
        const texts = [...(own?.parentNode.children ?? [])].map(({ textContent }) => textContent);
        return texts
          .slice(0, texts.indexOf(tag))
          .reduce((sum, text) => sum + (text[0] === "+" ? Number(text) : 1), 0);
      }, backend);
    let backend, lock;

    for (let tries = 0; !backend || (await ahead(backend)) < 10; tries++) {
      assert.ok(tries < 100, "no queue is long");
      await press(page, "Next stall");
      [, backend, lock] =
        /^Backend (\d+) goes to sleep in the queue for (WALInsert \d)/.exec(await sentence(page)) ?? [];
    }

    const queue = rowOf(page, lock).locator(".queue");
    const [opening, place] = [await sentence(page), await ahead(backend)];
    await queue.locator(`[data-process="${backend}"]`).click();
    assert.equal(await page.getByLabel("Follow").inputValue(), backend);
    for (let moved = 1; moved <= 3; moved++) {
      const [first] = await tags(queue);
      await press(page, "Step");
      assert.match(await sentence(page), new RegExp(`takes backend ${first} off the queue`));
      assert.equal(await ahead(backend), place - moved);
    }
    await press(page, "Previous stall");
    assert.deepEqual([await sentence(page), await ahead(backend)], [opening, place]);

    await page.getByLabel("Follow").selectOption("everyone");
    const start = await clock(page);
    await press(page, "Next stall");
    assert.notEqual(await clock(page), start);
    await press(page, "Previous stall");
    assert.equal(await clock(page), start);
  }));

test("the stalls of a followed backend are its own, and so is the sentence between steps", () =>
  withReplay("one lock", async (page) => {
    await page.getByLabel("Follow").selectOption("backend 3");
    for (let i = 0; i < 4; i++) {
      await press(page, "Next stall");
      assert.match(await sentence(page), /^Backend 3 /);
    }
    await page.getByLabel("Time").fill("54321");
    assert.match(await sentence(page), /^Backend 3 /);
  }));

test("any two looks differ in colour, and in more than hue", async () => {
  for (const colorScheme of ["light", "dark"])
    await withReplay(
      "one lock",
      async (page) => {
        const looks = await page.locator("wal-replay").evaluate(async (replay) => {
          const { LOOKS, isOnCpu, lookClass } = await import("walsim/looks.js");
          return Object.keys(LOOKS)
            .filter((look) => look !== "idle")
            .map((look) => {
              const swatch = replay.appendChild(document.createElement("i"));
              swatch.className = `swatch ${lookClass(look)}`;
              const { backgroundColor, backgroundImage } = getComputedStyle(swatch);
              return {
                look,
                rgb: backgroundColor.match(/\d+/g).map(Number),
                shape: `${isOnCpu(look)} ${backgroundImage}`,
              };
            });
        });
        const grey = ({ rgb: [red, green, blue] }) => 0.3 * red + 0.59 * green + 0.11 * blue;

        looks.forEach((a, i) =>
          looks.slice(0, i).forEach((b) => {
            const pair = `${a.look} and ${b.look}, ${colorScheme}`;
            assert.ok(Math.hypot(...a.rgb.map((part, j) => part - b.rgb[j])) > 45, `like colours: ${pair}`);
            assert.ok(a.shape !== b.shape || Math.abs(grey(a) - grey(b)) > 60, `only hue: ${pair}`);
          }),
        );
      },
      { colorScheme },
    );
});

test("nothing is cut off on a narrow phone", async () => {
  for (const [name, colorScheme] of [
    ["group updates", "light"],
    ["full WAL buffers", "dark"],
    ["a busy wait list", "light"],
  ])
    await withReplay(
      name,
      async (page) => {
        const cut = await page.locator("wal-replay").evaluate((replay) => {
          const next = [...replay.querySelectorAll("button")].find(
            ({ textContent }) => textContent === "Next stall",
          );
          const sticksOut = (part) =>
            part.getBoundingClientRect().right >
              (part.closest("td") ?? replay).getBoundingClientRect().right + 0.5 ||
            part.scrollWidth > part.clientWidth + 1;

          return Array.from({ length: 40 }, () => {
            next.click();
            const parts = replay.querySelectorAll("button, select, .clock, tbody th, .token, .locks small");
            return [...parts].filter(sticksOut).map(({ outerHTML }) => outerHTML);
          }).flat();
        });
        assert.deepEqual(cut, []);
        await assertSound(page);
      },
      { viewport: { width: 320, height: 640 }, colorScheme },
    );
});
