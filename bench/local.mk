EXTRA_PROGRAMS += bench/hold_engine
bench_hold_engine_SOURCES = bench/hold_engine.c bench/hold.h
bench_hold_engine_LDFLAGS = $(LTO_LDFLAGS)
bench_hold_engine_LDADD = libcore.la

EXTRA_PROGRAMS += bench/many_threads
bench_many_threads_LDFLAGS = $(LTO_LDFLAGS)
bench_many_threads_LDADD = $(OWN_LIBS)
BENCHMARKS = bench/hold_engine$(EXEEXT) bench/many_threads$(EXEEXT)

if HAVE_SYSTEMC
EXTRA_PROGRAMS += bench/hold_systemc
bench_hold_systemc_SOURCES = bench/hold_systemc.cpp bench/hold.h
bench_hold_systemc_CXXFLAGS = $(SYSTEMC_CFLAGS)
bench_hold_systemc_LDADD = $(SYSTEMC_LIBS)
BENCHMARKS += bench/hold_systemc$(EXEEXT)
endif

EXTRA_DIST += bench/browser.js bench/hidden-costs bench/plans bench/run
CLEANFILES += $(BENCHMARKS)

.PHONY: bench
bench: all $(BENCHMARKS)
	srcdir='$(abs_srcdir)' bash $(srcdir)/bench/run $(BENCH)
