# The simulator for the browser. It is all of libcore that needs no file and no library.
WEB_OWN = sim/engine/wasm_coroutine.c web/findings.c web/handle.c web/inquiry.c sim/engine/wasm_stacks.c
WEB_FILES = $(WEB_OWN) render/trace/recording_json.c $(PORTABLE_FILES)
WEB_EXPORTS = _malloc,_free,_walsim_question,_walsim_set,_walsim_rows,_walsim_column,_walsim_text
EXTRA_DIST += $(WEB_OWN) eslint.config.mjs package.json package-lock.json tsconfig.json
CLEANFILES += walsim.wasm

if HAVE_EMSCRIPTEN
pkgdata_DATA = walsim.wasm
endif

# libcore stands for the sources and their headers. Asyncify lets sim/engine/wasm_coroutine.c switch, at a cost
# that grows with the size of the functions. So none is inlined before it, as a link at -O2 would do.
# machine_activity never switches, though it calls through a pointer.
WEB_FEATURES = -mnontrapping-fptoint -msign-ext
walsim.wasm: libcore.la $(WEB_FILES) base/wasm.h
	$(AM_V_GEN)$(EMCC) -r -O2 -std=c11 -Wall -Wextra -Wconversion -ffp-contract=off $(WEB_FEATURES) \
		$(FEATURE_CPPFLAGS) -I. -I$(srcdir) -I$(srcdir)/web/include \
		$$(for file in $(WEB_FILES); do echo "$(srcdir)/$$file"; done) -o plain.o && \
	$(EMCC) -O1 plain.o --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB \
		-sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 \
		-sEXPORTED_FUNCTIONS=$(WEB_EXPORTS) --profiling-funcs -o plain.wasm && \
	$(WASM_OPT) --enable-nontrapping-float-to-int --enable-sign-ext --asyncify \
		--pass-arg=asyncify-ignore-imports --pass-arg=asyncify-removelist@machine_activity \
		-O3 plain.wasm -o $@.new && \
	rm plain.o plain.wasm && mv $@.new $@
