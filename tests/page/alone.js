// The pages that are one file each.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, assertSound, launch, open, workReplay } from "./browser.js";

const NAME = '<script>=1+1 "&amp;.workload';
const browser = await launch();

after(() => browser.close());
copyFileSync(new URL("../../data/workloads/insert-rows.workload", import.meta.url), NAME);

const walsim = (...words) =>
  execFileSync(process.env.WALSIM, [...words, "--duration=20ms", "--replications=2"], { stdio: "pipe" });
const openFile = (name, options) => open(browser, pathToFileURL(name).href, options);
const unfold = (page) =>
  page.evaluate(() => document.querySelectorAll("details").forEach((part) => (part.open = true)));

test("the report", async () => {
  writeFileSync("runs.csv", "locks,tps\n4,9000\n8,12000\n256,11000\n");
  walsim("report", "--machine=4", "--workload", NAME, "--measured=runs.csv", "--output=report.html");
  for (const options of [{}, { ...PHONE, colorScheme: "dark" }]) {
    const page = await openFile("report.html", options);
    assert.ok((await page.locator("h1").textContent()).includes(NAME));
    assert.deepEqual(await page.locator("header h2").allTextContents(), ["Why", "How far to trust it"]);
    assert.equal(await page.locator("figure [role=img] .measured .mark").count(), 3);
    await workReplay(page);
    await unfold(page);
    await assertSound(page);
  }
});

test("the report has its reason and its trust on the first screen, and its ranges on a phone", async () => {
  walsim(
    "report",
    "--machine=1x8x1",
    "--workload=insert-rows",
    "--clients=32",
    "--fsync=off",
    "--wal-buffers=1GB",
    "--run-time=10s",
    "--output=advice.html",
  );
  for (const viewport of [{ width: 1200, height: 700 }, PHONE.viewport, { width: 320, height: 800 }]) {
    const page = await openFile("advice.html", { viewport });
    const [why, trust] = await page.locator(".grounds p").all();
    const { y, height } = await trust.boundingBox();

    assert.match(await page.locator(".headline").textContent(), /^Try huge_pages = on first$/);
    assert.match(
      await why.textContent(),
      /^Changing huge_pages gains .* With \d+ locks, backends queue less/,
    );
    assert.match(await trust.textContent(), /presets.* between \+\d+% and \+\d+% nine times in ten/);
    assert.ok(y + height <= viewport.height, `the trust ends at ${y + height}`);
    await page.locator("#what-ifs .value small").first().waitFor();
    await assertSound(page);
  }
});

test("the course", async () => {
  walsim("lesson", "one-lock", "group-commit", "--output=course.html");
  const page = await openFile("course.html", PHONE);
  assert.ok(await page.locator(".bars").first().isHidden());
  await unfold(page);
  await workReplay(page);
  await page.locator(".goal select").first().selectOption("3");
  assert.match(
    await page.locator(".own-command pre").first().textContent(),
    /^walsim run .*--clients 3 .*--seed 1/,
  );
  await assertSound(page);
});

test("a sweep's chart", async () => {
  walsim("sweep", "--machine=2", `--vary=workload=${NAME},message`, "--vary=locks=1..4", "--chart=chart.svg");
  const page = await openFile("chart.svg");
  assert.ok(
    await page.evaluate(
      (name) => !document.querySelector("parsererror") && document.documentElement.textContent.includes(name),
      NAME,
    ),
  );
  assert.deepEqual(page.complaints, []);
});

test("the checks can fail", async () => {
  writeFileSync("noisy.html", '<img src="missing.png"><script>nothing()</script>');
  const page = await openFile("noisy.html");
  assert.match(page.complaints.join(), /nothing is not defined/);
  await assert.rejects(assertSound(page), /image-alt/);
});
