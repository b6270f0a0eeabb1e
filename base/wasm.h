/* How C and web/page/wasm.js reach each other. Other compilers only check this folder. */
#ifndef WALSIM_BASE_WASM_H
#define WALSIM_BASE_WASM_H

#ifdef __wasm__
#define IMPORTED(module, name) __attribute__((import_module(module), import_name(name)))
#define EXPORTED(name) __attribute__((export_name(name)))
#else
#define IMPORTED(module, name)
#define EXPORTED(name)
#endif

#endif
