// A real Chromium, and a plain web server for one directory on this machine's loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, dirname, extname, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };

export const QUICK = { duration: "20ms", replications: "2" };
export const IS_LONG = Boolean(process.env.WALSIM_LONG_TESTS);
export const SLOW = { skip: !IS_LONG && "only the long form runs it" };

export const shell = (command) =>
  execFileSync("bash", ["-c", command], {
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, PATH: `${dirname(process.env.WALSIM)}:${process.env.PATH}` },
  });

// What a command that a page shows gives for programs. Its last word may end a here-document.
export const rowsOf = (command) => JSON.parse(shell(command.replace(/^(walsim \w+)/m, "$1 --format json")));

export const source = (path) => new URL(`../../${path}`, import.meta.url);

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

// The settings of the run that solves a shipped lesson's goal.
export function solutionOf(number) {
  const name = readdirSync(source("data/lessons")).find((file) => file.startsWith(`${number}-`));
  const lesson = readFileSync(source(`data/lessons/${name}`), "utf8");
  const settings = new RegExp(`^run ${/^solution (\w+):/m.exec(lesson)[1]}: (.*)`, "m").exec(lesson)[1];

  return Object.fromEntries(settings.split(" ").map((pair) => pair.split("=")));
}

// A file whose name is `missing` is not found.
export async function serve(directory, missing) {
  const server = createServer((request, response) => {
    const name = basename(request.url) || "index.html";
    readFile(join(directory, name === missing ? "no such file" : name)).then(
      (bytes) =>
        response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream").end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/`;
}

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell",
    args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });

// `complaints` collects what the page logs or throws, and what it asks of anyone but its own server.
export async function open(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
  const home = url.startsWith("file:") ? url : new URL(url).origin;

  page.setDefaultTimeout(120000);
  page.complaints = [];
  page.on("console", (message) => page.complaints.push(message.text()));
  page.on("pageerror", (error) => page.complaints.push(error.message));
  page.on("request", (request) => request.url().startsWith(home) || page.complaints.push(request.url()));
  await page.goto(url);
  return page;
}

// It is quiet, fits its width, and has no serious fault by axe-core.
export async function assertSound(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"], preload: false }),
  );
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));

  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}: ${nodes[0].failureSummary}`),
    [],
  );
  assert.deepEqual(page.complaints, []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it is too wide");
}

export async function workReplay(page) {
  const replay = page.locator("wal-replay").first();
  const press = (name) => replay.getByRole("button", { name, exact: true }).click();
  const time = async () => Number(await replay.getByLabel("Time").inputValue());
  const picture = () => replay.locator(".locks").innerHTML();

  await replay.getByLabel("Time").fill("0");
  await press("Step");
  const [first, firstPicture] = [await time(), await picture()];
  assert.ok(first > 0);
  await page.keyboard.press("ArrowRight");
  assert.ok((await time()) > first);
  await press("Back");
  assert.deepEqual([await time(), await picture()], [first, firstPicture]);

  await press("Next stall");
  assert.match(await replay.locator(".sentence.stall").textContent(), /^[A-Z].* .*\.$/);
  const stall = await time();
  await press("Play");
  await page.waitForFunction(
    ([slider, from]) => slider.value > from,
    [await replay.getByLabel("Time").elementHandle(), stall],
  );
  await press("Pause");

  await replay.evaluate((element) => element.scrollIntoView(false));
  assert.ok((await replay.locator(".controls").boundingBox()).y >= -1, "the controls are off the screen");
}

export const askInPage = (page, question) =>
  page.evaluate(
    async (question) => (await import("./simulator.js")).ask(question, new AbortController().signal),
    question,
  );
