# The simulator for the browser. It is all of libcore that needs no file system, and of other
# libraries no more than web/include/ supplies.
WEB_OWN = api/wasm.c formats/browser.c sim/engine/wasm_coroutine.c sim/engine/wasm_stacks.c \
	web/drawing.c web/handle.c web/inquiry.c
WEB_FILES = $(WEB_OWN) $(PORTABLE_FILES) \
	render/page/axis.c render/page/bars.c render/page/command_line.c render/page/line_chart.c \
	render/page/markup.c
WEB_INCLUDED = base/wasm.h web/include/csv.h web/include/glib/arrays.h web/include/glib/memory.h \
	web/include/glib/strings.h
WEB_EXPORTS = malloc free walsim_define walsim_set walsim_base walsim_patch walsim_read_text \
	walsim_understand walsim_ask walsim_table walsim_table_name \
	walsim_rows walsim_column walsim_text walsim_outcome_size walsim_run_job

# What the page and Asyncify supply. A call of any other function that is missing fails to link.
WEB_IMPORTS = file warning progress send finish start_unwind stop_unwind start_rewind stop_rewind

EXTRA_DIST += $(WEB_OWN) web/page eslint.config.mjs package.json package-lock.json tsconfig.json
CLEANFILES += walsim.wasm

if HAVE_EMSCRIPTEN
pkgdata_DATA = walsim.wasm
endif

# libcore stands for the sources and their headers. Asyncify lets sim/engine/wasm_coroutine.c switch, at a cost
# that grows with the size of the functions. So none is inlined before it, as a link at -O2 would do.
# machine_activity never switches, though it calls through a pointer.
WEB_FEATURES = -mnontrapping-fptoint -msign-ext
walsim.wasm: libcore.la $(WEB_FILES) $(WEB_INCLUDED)
	$(AM_V_GEN)$(EMCC) -r -O2 -std=c11 -Wall -Wextra -Wconversion -ffp-contract=off $(WEB_FEATURES) \
		$(FEATURE_CPPFLAGS) -I. -I$(srcdir) -I$(srcdir)/web/include \
		$$(for file in $(WEB_FILES); do echo "$(srcdir)/$$file"; done) -o plain.o && \
	echo "mergeInto(LibraryManager.library, {$$(printf '%s: function() {},' $(WEB_IMPORTS))})" \
		>imports.js && \
	$(EMCC) -O1 plain.o --js-library imports.js --no-entry -sSTANDALONE_WASM \
		-sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB \
		-sEXPORTED_FUNCTIONS=$$(printf '_%s,' $(WEB_EXPORTS) | sed 's/,$$//') \
		--profiling-funcs -o plain.wasm && \
	$(WASM_OPT) --enable-nontrapping-float-to-int --enable-sign-ext --asyncify \
		--pass-arg=asyncify-ignore-imports --pass-arg=asyncify-removelist@machine_activity \
		-O3 plain.wasm -o $@.new && \
	rm plain.o plain.wasm imports.js && mv $@.new $@
