// The main paths of the site that lies in ./site, in Firefox. Playwright drives only its own build of that.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { QUICK, SLOW, rowsOf, serve, shell, solutionOf } from "./browser.js";

const FIREFOX = process.env.FIREFOX ?? "/usr/bin/firefox-esr";

test("Firefox", existsSync(FIREFOX) ? SLOW : { skip: "there is no Firefox" }, async (context) => {
  const site = await serve("site");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: FIREFOX,
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  const page = await browser.newPage();
  const complaints = [];
  const click = (selector) => page.locator(selector).click();
  const text = async (selector) =>
    (await page.waitForSelector(selector, { visible: true })).evaluate((element) => element.textContent);

  context.after(() => browser.close());
  page.setDefaultTimeout(120000);
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.setViewport({ width: 1200, height: 1400 });

  await context.test("the playground reads a paste, answers, compares and replays", async () => {
    await page.goto(`${site}#workload=message&${new URLSearchParams(QUICK)}`);
    await text("#asked:not(:empty)");
    await page.type("#paste", "CPU(s): 3\nThread(s) per core: 1\nCore(s) per socket: 3\nSocket(s): 1\n");
    await click("#read");
    await text("#asked::-p-text(clients=3)");
    await click("#pin");
    await text("#compared::-p-text(is pinned)");
    assert.equal(await text("#advice"), rowsOf(await text("#command"))[0].advice);

    await page.type("[name=clients]", "9\n");
    const gain = await text("#compared .gain");
    await click("#compared summary");
    assert.ok(
      shell(await text("#compared pre"))
        .replaceAll("\n", " ")
        .startsWith(gain),
    );
    assert.match(await text("wal-replay .sentence"), /\.$/);
  });

  await context.test("a lesson is predicted, solved and remembered", async () => {
    await page.goto(`${site}lesson-7.html`);
    await click(".term");
    assert.match(await text(".definition"), /^Commit\. /);
    await page.keyboard.press("Escape");
    await click("input[type=radio][value='2']");
    await click("summary.button");
    await text(".verdict::-p-text(You were right.)");
    for (const [name, value] of Object.entries(solutionOf(7)))
      await page.select(`.goal select[name=${name}]`, value);
    await click(".goal .primary");
    await text(".goal .status.reached");

    const before = await text(".goal .sentence");
    await click(".goal button::-p-text(Next stall)");
    assert.notEqual(await text(".goal .sentence"), before);
    await page.reload();
    await text(".goal .status.reached");
    assert.equal(await page.$$eval(".goal .row", (rows) => rows.length), 2);
  });
  assert.deepEqual(complaints, []);
});
