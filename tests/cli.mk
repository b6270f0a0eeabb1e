check_PROGRAMS += tests/cli/table_test
tests_cli_table_test_SOURCES = tests/cli/table_test.c $(TABLE_SOURCES)

CLI_TESTS = tests/cli/list.sh tests/cli/mpi.sh tests/cli/studies.sh tests/cli/usage.sh
TESTS += $(CLI_TESTS)
EXTRA_DIST += tests/cli/lib.sh $(CLI_TESTS)

TESTS += tests/pinned/pinned_test.sh tests/release/release_test.sh
EXTRA_DIST += tests/pinned tests/release

.PHONY: pin
pin: walsim$(EXEEXT)
	srcdir='$(srcdir)' WALSIM=walsim$(EXEEXT) WALSIM_PIN=1 bash $(srcdir)/tests/pinned/pinned_test.sh
