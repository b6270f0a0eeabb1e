// The simulator in a browser against the program, on the same work, with all CPUs.
// Usage: node browser.js WALSIM SITE
import { execFileSync } from "node:child_process";
import { askInPage, launch, open, serve } from "../tests/page/browser.js";

const [walsim, directory] = process.argv.slice(2);
const SCENARIOS = [
  { machine: "1x8x1", workload: "insert-rows", clients: "32", fsync: "off", duration: "400ms" },
  { machine: "1x8x2", workload: "tpcb", duration: "1s" },
  { machine: "2x32x2", workload: "tpcb", synchronous_commit: "off", duration: "100ms" },
  { machine: "2x8x1", workload: "message", message_bytes: "1MB", fsync: "off", duration: "2s" },
];

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const browser = await launch();
const page = await browser.newPage();
const site = await serve(directory);
const firstCurve = await seconds(async () => {
  await page.goto(site);
  await page.locator("#curve .mark").nth(7).waitFor();
});
await page.close();
console.log(`The playground's first curve: ${firstCurve.toFixed(1)} s`);

const idle = await open(browser, `${site}glossary.html`);
for (const scenario of SCENARIOS) {
  const options = { ...scenario, replications: "4" };
  const words = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  let [native, web] = [Infinity, Infinity];

  // A busy host only ever adds time.
  for (let round = 0; round < 3; round++) {
    native = Math.min(
      native,
      await seconds(() => execFileSync(walsim, ["run", ...words], { stdio: "pipe" })),
    );
    web = Math.min(web, await seconds(() => askInPage(idle, { goal: "predict", options })));
  }

  console.log(
    `  ${scenario.workload} on ${scenario.machine}: ${native.toFixed(2)} s, and ${web.toFixed(2)} s in the browser, ratio ${(web / native).toFixed(1)}`,
  );
}
await browser.close();
