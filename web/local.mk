# The simulator for the browser. It is all of libcore that needs no file and no library.
WEB_OWN = web/coroutine.c web/findings.c web/handle.c web/inquiry.c web/stacks.c
WEB_FILES = $(WEB_OWN) render/trace/recording_json.c $(PORTABLE_FILES)
WEB_EXPORTS = _malloc,_free,_walsim_close,_walsim_question,_walsim_question_free,_walsim_set,_walsim_answer_free,_walsim_rows,_walsim_column,_walsim_text
EXTRA_DIST += $(WEB_OWN) eslint.config.mjs package.json package-lock.json tsconfig.json
CLEANFILES += walsim.wasm

if HAVE_EMSCRIPTEN
pkgdata_DATA = walsim.wasm
endif

# libcore stands for the sources and their headers. The pass lets web/coroutine.c switch.
walsim.wasm: libcore.la $(WEB_FILES) web/host.h
	$(AM_V_GEN)$(EMCC) -std=c11 -Wall -Wextra -Wconversion -ffp-contract=off -O3 -flto \
		$(FEATURE_CPPFLAGS) -I. -I$(srcdir) -I$(srcdir)/web/include \
		$$(for file in $(WEB_FILES); do echo "$(srcdir)/$$file"; done) \
		--no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB -sSUPPORT_LONGJMP=0 \
		-sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 \
		-sEXPORTED_FUNCTIONS=$(WEB_EXPORTS) -o plain.wasm && \
	$(WASM_OPT) --asyncify --pass-arg=asyncify-ignore-imports -O2 plain.wasm -o $@.new && \
	rm plain.wasm && mv $@.new $@
