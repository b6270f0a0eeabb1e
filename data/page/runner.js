// A worker that runs jobs: one replication each. Its first message is the simulator.
import { Wasm } from "./wasm.js";

addEventListener(
  "message",
  (/** @type {MessageEvent<WebAssembly.Module>} */ { data: module }) => {
    const wasm = new Wasm(module);
    const size = wasm.c.web_outcome_size();
    const outcome = wasm.allocate(size);

    addEventListener("message", (/** @type {MessageEvent<Uint8Array>} */ { data }) => {
      const job = wasm.store(data);
      const tps = wasm.c.web_run(job, outcome);

      wasm.c.free(job);
      postMessage({ tps, outcome: wasm.view(outcome, size).slice() });
    });
  },
  { once: true },
);
