# One makefile for the whole tree. Each folder lists its files in a fragment, included below.
ACLOCAL_AMFLAGS = -I m4

# -ffp-contract=off: a fused multiply-add rounds differently, and results must not depend on it.
LANGUAGE_CFLAGS = -std=c11 -Wall -Wextra -Wconversion -ffp-contract=off $(OPENMP_CFLAGS)
FEATURE_CPPFLAGS = -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700

AM_CPPFLAGS = -I$(srcdir) $(FEATURE_CPPFLAGS) $(CMOCKA_CPPFLAGS) $(LIBPQ_CPPFLAGS) \
	$(MPI_CPPFLAGS) $(GLIB_CPPFLAGS) \
	-DINSTALLED_DATA_DIR='"$(pkgdatadir)"' -DTEST_DATA_DIR='"$(abs_srcdir)/data"'
AM_CFLAGS = $(LANGUAGE_CFLAGS) $(LTO_CFLAGS) -fvisibility=hidden

# How a test links. A program whose speed matters sets its own _LDFLAGS to $(LTO_LDFLAGS).
AM_LDFLAGS = $(NO_LTO_LDFLAGS)
LDADD = $(OWN_LIBS) $(CMOCKA_LIBS)

# libcore is all that libwalsim holds. libtools is the rest of the program: its command line, its
# printing and its lessons.
noinst_LTLIBRARIES = libcore.la libtools.la
libcore_la_SOURCES = $(CORE_FILES)
libcore_la_LIBADD = libhot.la
libtools_la_SOURCES =

# Of libcore and libhot, what also runs in a browser.
CORE_FILES =
PORTABLE_FILES = $(CORE_FILES) $(HOT_FILES)
OWN_LIBS = libtools.la libcore.la $(LIBPQ_LIBS) $(MPI_LIBS)

check_PROGRAMS =
EXTRA_PROGRAMS =
EXTRA_DIST = NEWS .clang-format .clang-tidy .shellcheckrc data docs examples scripts
CLEANFILES =
DISTCLEANFILES = no-cmocka/cmocka.h walsim-data walsim-page

ROOMS = base model scenario sim formats api calibrate render lessons cli web

# The slowest tests start first, so that none is left to run alone at the end. Those that mostly
# wait for a real server take turns with those that compute. The fragments list all the others.
SLOWEST_TESTS = \
	tests/measure/observe_test.sh \
	tests/advice/one_answer_test.sh \
	tests/faults/allocation_test.sh \
	tests/measure/throw_away_test.sh \
	tests/page/browser_test.sh
EXTRA_DIST += $(SLOWEST_TESTS)
TESTS = $(SLOWEST_TESTS) $(check_PROGRAMS)

TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash

# A thread of OpenMP that spins while it waits would take its CPU from another test.
AM_TESTS_ENVIRONMENT = export WALSIM='$(abs_builddir)/walsim$(EXEEXT)' CC='$(CC)' \
	HAVE_MPI=$(HAVE_MPI) OMP_WAIT_POLICY=passive \
	TEST_CFLAGS='$(DEFS) -I$(abs_builddir) -I$(abs_srcdir) $(FEATURE_CPPFLAGS) $(GLIB_CPPFLAGS) \
		-DTEST_DATA_DIR="$(abs_srcdir)/data" $(CPPFLAGS) $(LANGUAGE_CFLAGS) $(CFLAGS)' \
	TEST_LIBS='$(NO_LTO_LDFLAGS) $(LDFLAGS) $(abs_builddir)/.libs/libtools.a \
		$(abs_builddir)/.libs/libcore.a $(LIBPQ_LIBS) $(MPI_LIBS) $(CMOCKA_LIBS) $(LIBS)';

include base/local.mk
include base/fingerprint.mk
include model/local.mk
include scenario/local.mk
include sim/local.mk
include sim/native/local.mk
include formats/local.mk
include api/local.mk
include calibrate/local.mk
include render/local.mk
include lessons/local.mk
include cli/local.mk
include web/local.mk
include bench/local.mk
include tests/faults.mk
include tests/cli.mk
include tests/input.mk
include tests/model.mk
include tests/sim.mk
include tests/formats.mk
include tests/fit.mk
include tests/host.mk
include tests/fuzz.mk

# Headers and tables are listed nowhere, as the compiler finds what depends on them.
dist-hook:
	(cd $(srcdir) && find $(ROOMS) bench tests -name '*.h' -o -name '*.def' | tar -cf - -T -) | \
		tar -xf - -C $(distdir)

if CAN_RUN_PROGRAM
completiondir = $(datadir)/bash-completion/completions
nodist_man1_MANS = walsim.1
nodist_completion_DATA = completion/walsim
endif
CLEANFILES += walsim.1 completion/walsim

walsim.1: walsim$(EXEEXT)
	$(AM_V_GEN)./walsim$(EXEEXT) manual man > $@.new && mv $@.new $@

completion/walsim: walsim$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && ./walsim$(EXEEXT) manual bash > $@.new && mv $@.new $@

# data/, docs/ and web/page/ are installed whole, so a new file there needs no line here.
INSTALL_TREE = $(SHELL) $(srcdir)/scripts/install-tree

install-data-local:
	$(INSTALL_TREE) install "$(srcdir)/data" "$(DESTDIR)$(pkgdatadir)"
	$(INSTALL_TREE) install "$(srcdir)/web/page" "$(DESTDIR)$(pkgdatadir)/page"
	$(INSTALL_TREE) install "$(srcdir)/docs" "$(DESTDIR)$(docdir)"

uninstall-local:
	$(INSTALL_TREE) uninstall "$(srcdir)/web/page" "$(DESTDIR)$(pkgdatadir)/page"
	$(INSTALL_TREE) uninstall "$(srcdir)/data" "$(DESTDIR)$(pkgdatadir)"
	$(INSTALL_TREE) uninstall "$(srcdir)/docs" "$(DESTDIR)$(docdir)"

# For scripts/lint.
lint-flags:
	@echo $(DEFS) $(FEATURE_CPPFLAGS) $(LIBPQ_CPPFLAGS) $(MPI_CPPFLAGS) $(GLIB_CPPFLAGS) \
		$(CPPFLAGS) $(LANGUAGE_CFLAGS)

# For scripts/test.
test-programs: $(check_PROGRAMS)

.PHONY: lint-flags test-programs
