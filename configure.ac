AC_PREREQ([2.70])
AC_INIT([walsim], [0.2.0])
AC_CONFIG_SRCDIR([scenario/settings.def])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
# Automake's default is cru, whose u today's ar warns about.
: "${AR_FLAGS=cr}"
AC_SUBST([ARFLAGS], [$AR_FLAGS])
AM_PROG_AR
LT_INIT([disable-static])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR
WALSIM_LTO

# What walsim cannot do without. All that is missing is named in one go.
AC_OPENMP
AS_IF([test "$ac_cv_prog_c_openmp" = unsupported],
      [WALSIM_MISSING([OpenMP], [gcc, or libomp-dev for Clang])])
AC_SEARCH_LIBS([log], [m], [], [WALSIM_MISSING([the C maths library], [libc6-dev])])
WALSIM_REQUIRE_LIBRARY([GSL], [libgsl-dev], [gsl/gsl_rng.h], [gsl_rng_alloc], [-lgsl -lgslcblas])
WALSIM_REQUIRE_LIBRARY([libcsv], [libcsv-dev], [csv.h], [csv_init], [-lcsv])
WALSIM_REQUIRE_LIBRARY([hwloc 2.4 or later], [libhwloc-dev], [hwloc.h], [hwloc_cpukinds_get_nr], [-lhwloc])
WALSIM_REQUIRE_LIBRARY([Jansson], [libjansson-dev], [jansson.h], [json_loads], [-ljansson])
WALSIM_REQUIRE_LIBRARY([libyaml], [libyaml-dev], [yaml.h], [yaml_parser_load], [-lyaml])
WALSIM_REQUIRE_LIBRARY([ICU], [libicu-dev], [unicode/ucnv.h], [ucnv_convert], [-licuuc])
PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.68], [LIBS="$GLIB_LIBS $LIBS"],
                  [WALSIM_MISSING([GLib], [libglib2.0-dev])])
AC_SUBST([GLIB_CPPFLAGS], [`echo " $GLIB_CFLAGS" | sed 's/ -I/ -isystem /g'`])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [WALSIM_MISSING([POSIX threads], [libc6-dev])])
WALSIM_LIBPQ
WALSIM_STOP_IF_MISSING

WALSIM_FCONTEXT
WALSIM_MPI
WALSIM_EMSCRIPTEN
WALSIM_CMOCKA
WALSIM_SYSTEMC

# The man page and the completion script come from running the program.
AM_CONDITIONAL([CAN_RUN_PROGRAM], [test "$cross_compiling" = no])

# A program that is not installed finds its data through this link beside it.
AC_CONFIG_COMMANDS([walsim-data], [rm -f walsim-data && ln -s "$srcdir/data" walsim-data])
AC_CONFIG_COMMANDS([walsim-page], [rm -f walsim-page && ln -s "$srcdir/web/page" walsim-page])
AC_CONFIG_FILES([Makefile walsim.pc])
AC_OUTPUT
