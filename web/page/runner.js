// A worker that runs jobs: one replication each. Its first message is the simulator.
import { Wasm } from "./wasm.js";

addEventListener(
  "message",
  (/** @type {MessageEvent<WebAssembly.Module>} */ { data: module }) => {
    const started = Wasm.start(module);

    addEventListener("message", (/** @type {MessageEvent<Uint8Array>} */ { data }) => {
      started
        .then((wasm) => {
          const size = wasm.c.walsim_outcome_size();
          const [job, outcome] = [wasm.store(data), wasm.allocate(size)];
          const tps = wasm.c.walsim_run_job(job, outcome);

          postMessage({ tps, outcome: wasm.view(outcome, size).slice() });
          wasm.c.free(job);
          wasm.c.free(outcome);
        })
        .catch(reportError);
    });
  },
  { once: true },
);
