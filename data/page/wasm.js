// An instance of walsim.wasm, whose functions are those of include/walsim.h and web/.

/** @typedef {(...values: number[]) => number} CFunction */

export class Wasm {
  /**
   * @param {WebAssembly.Module} module
   * @param {Record<string, (...values: number[]) => number | void>} host what web/ may call
   */
  constructor(module, host = {}) {
    /** @type {Record<string, Record<string, (...values: number[]) => number | void>>} */
    const imports = {};

    // The C library's ways to files and the environment are linked in, and never taken.
    for (const { module: group, name } of WebAssembly.Module.imports(module))
      (imports[group] ??= {})[name] = host[name] ?? (() => 0);
    const { exports } = new WebAssembly.Instance(module, imports);
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.c = /** @type {Record<string, CFunction>} */ (exports);
    this.c._initialize();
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
    if (address === 0) throw new Error("out of memory");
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

  /** @param {number} address */
  string(address) {
    return new TextDecoder().decode(this.view(address, this.view(address).indexOf(0)));
  }
}
