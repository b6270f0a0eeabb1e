// An instance of walsim.wasm, whose functions are those of include/walsim.h and web/.

/** @typedef {(...values: number[]) => number} CFunction */

/** @typedef {Record<string, (...values: number[]) => number | void>} Host */

/** What web/ calls. A user of the module supplies those that its work can reach. */
const HOST_FUNCTIONS = ["file", "warning", "progress", "send", "finish"];

/** The C library links in its ways to files, a clock and the environment. WASI numbers this error 52. */
const NOT_SUPPORTED = 52;

export class Wasm {
  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.c = /** @type {Record<string, CFunction>} */ (exports);
    this.c._initialize();
  }

  /**
   * Any other import than these is a LinkError.
   * @param {WebAssembly.Module} module
   * @param {Host} given
   */
  static async start(module, given = {}) {
    const missing = (/** @type {string} */ name) => () => {
      throw new Error(`the page has no function ${name}`);
    };
    const host = Object.fromEntries(HOST_FUNCTIONS.map((name) => [name, given[name] ?? missing(name)]));
    const wasi = new Proxy(
      {},
      {
        get: (_, name) => () => (name === "environ_sizes_get" || name === "environ_get" ? 0 : NOT_SUPPORTED),
      },
    );

    return new Wasm(
      await WebAssembly.instantiate(module, {
        host,
        wasi_snapshot_preview1: wasi,
        env: { emscripten_notify_memory_growth: () => {} },
      }),
    );
  }

  /**
   * A view that lasts until the next call into C.
   * @param {number} address
   * @param {number} [size]
   */
  view(address, size) {
    return new Uint8Array(this.memory.buffer, address, size);
  }

  /** @param {number} size */
  allocate(size) {
    const address = this.c.malloc(size);
    if (address === 0) throw new Error("it is out of memory");
    return address;
  }

  /**
   * Copies bytes or a string into memory from malloc.
   * @param {Uint8Array | string} value
   */
  store(value) {
    const bytes = typeof value === "string" ? new TextEncoder().encode(`${value}\0`) : value;
    const address = this.allocate(bytes.length);
    this.view(address).set(bytes);
    return address;
  }

  /**
   * Reads a string that C has allocated, and frees it.
   * @param {number} address
   */
  takeString(address) {
    if (address === 0) throw new Error("it is out of memory");
    const text = this.string(address);
    this.c.free(address);
    return text;
  }

  /** @param {number} address */
  string(address) {
    return new TextDecoder().decode(this.view(address, this.view(address).indexOf(0)));
  }
}
