check_PROGRAMS += tests/cli/table_test

CLI_TESTS = tests/cli/list.sh tests/cli/mpi.sh tests/cli/studies.sh tests/cli/usage.sh
TESTS += $(CLI_TESTS)
EXTRA_DIST += tests/cli/lib.sh $(CLI_TESTS)

TESTS += tests/pinned/pinned_test.sh tests/release/release_test.sh
EXTRA_DIST += tests/pinned tests/release

.PHONY: pin
pin: walsim$(EXEEXT)
	srcdir='$(srcdir)' WALSIM=walsim$(EXEEXT) WALSIM_PIN=1 bash $(srcdir)/tests/pinned/pinned_test.sh

PAGE_TESTS = \
	tests/lesson/claims_test.sh \
	tests/lesson/lesson_test.sh \
	tests/page/docs_test.sh \
	tests/page/report_test.sh
TESTS += $(PAGE_TESTS)
EXTRA_DIST += $(PAGE_TESTS) tests/page/alone.js tests/page/browser.js tests/page/course.js \
	tests/page/firefox.js tests/page/playground.js tests/page/replay.js \
	tests/page/replay_properties.js tests/page/site.js

TESTS += tests/library/library_test.sh tests/rooms_test.sh
EXTRA_DIST += tests/library tests/rooms_test.sh

.PHONY: reference
reference: walsim$(EXEEXT)
	$(srcdir)/scripts/reference ./walsim$(EXEEXT) $(srcdir)/docs/reference

# The figures must come from a program that has the new parameters of the error compiled in.
.PHONY: figures
figures: walsim$(EXEEXT)
	./walsim$(EXEEXT) validate --estimate $(srcdir)/data/discrepancy.def >/dev/null
	$(MAKE) $(AM_MAKEFLAGS) walsim$(EXEEXT)
	$(srcdir)/scripts/figures ./walsim$(EXEEXT) validation
	$(srcdir)/scripts/figures ./walsim$(EXEEXT) atlas
