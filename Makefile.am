# One makefile for the whole tree. Each folder lists its files in a fragment, included below.

# -ffp-contract=off: a fused multiply-add rounds differently, and results must not depend on it.
LANGUAGE_CFLAGS = -std=c11 -Wall -Wextra -Wconversion -ffp-contract=off $(OPENMP_CFLAGS)
FEATURE_CPPFLAGS = -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700

AM_CPPFLAGS = -I$(srcdir) $(FEATURE_CPPFLAGS) $(CMOCKA_CPPFLAGS) $(LIBPQ_CPPFLAGS) \
	$(MPI_CPPFLAGS) \
	-DINSTALLED_DATA_DIR='"$(pkgdatadir)"' -DTEST_DATA_DIR='"$(abs_srcdir)/data"'
AM_CFLAGS = $(LANGUAGE_CFLAGS) $(LTO_CFLAGS)

# How a test links. A program whose speed matters sets its own _LDFLAGS to $(LTO_LDFLAGS).
AM_LDFLAGS = $(NO_LTO_LDFLAGS)
LDADD = libwalsim.a $(CMOCKA_LIBS)

bin_PROGRAMS = walsim
noinst_LIBRARIES = libwalsim.a
libwalsim_a_SOURCES =
libwalsim_a_LIBADD =
libwalsim_a_DEPENDENCIES = $(libwalsim_a_LIBADD)
EXTRA_LIBRARIES =
walsim_SOURCES =
check_PROGRAMS =
EXTRA_PROGRAMS =
EXTRA_DIST = .clang-format .clang-tidy .shellcheckrc data docs scripts
CLEANFILES =
DISTCLEANFILES = no-cmocka/cmocka.h walsim-data

TESTS = $(check_PROGRAMS)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export WALSIM='$(abs_builddir)/walsim$(EXEEXT)' CC='$(CC)' \
	HAVE_MPI=$(HAVE_MPI) \
	TEST_CFLAGS='$(DEFS) -I$(abs_builddir) -I$(abs_srcdir) $(FEATURE_CPPFLAGS) \
		-DTEST_DATA_DIR="$(abs_srcdir)/data" $(CPPFLAGS) $(LANGUAGE_CFLAGS) $(CFLAGS)' \
	TEST_LIBS='$(NO_LTO_LDFLAGS) $(LDFLAGS) $(abs_builddir)/libwalsim.a $(CMOCKA_LIBS) $(LIBS)';

include model/local.mk
include sim/local.mk
include sim/explain/local.mk
include sim/scenario/local.mk
include sim/support/local.mk
include sim/topology/local.mk
include sim/native/local.mk
include calibrate/runs/local.mk
include calibrate/fit/local.mk
include calibrate/priors/local.mk
include calibrate/import/local.mk
include calibrate/probe/local.mk
include calibrate/measure/local.mk
include cli/local.mk
include cli/page/local.mk
include tests/input.mk
include tests/model.mk
include tests/sim.mk
include tests/cli.mk
include tests/faults.mk
include tests/fuzz.mk
include bench/local.mk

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

# data/ and docs/ are installed whole, so a new file there needs no line here.
INSTALL_TREE = $(SHELL) $(srcdir)/scripts/install-tree

install-data-local:
	$(INSTALL_TREE) install "$(srcdir)/data" "$(DESTDIR)$(pkgdatadir)"
	$(INSTALL_TREE) install "$(srcdir)/docs" "$(DESTDIR)$(docdir)"

uninstall-local:
	$(INSTALL_TREE) uninstall "$(srcdir)/data" "$(DESTDIR)$(pkgdatadir)"
	$(INSTALL_TREE) uninstall "$(srcdir)/docs" "$(DESTDIR)$(docdir)"

# For scripts/lint.
lint-flags:
	@echo $(DEFS) $(FEATURE_CPPFLAGS) $(LIBPQ_CPPFLAGS) $(MPI_CPPFLAGS) $(CPPFLAGS) \
		$(LANGUAGE_CFLAGS)

.PHONY: lint-flags
