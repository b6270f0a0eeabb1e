# Checks for libraries that walsim itself can do without.

# Boost.Context's switch has C linkage, but is no promised interface, so link against it to see.
# The static library comes first: it saves an indirect jump in every switch.
AC_DEFUN([WALSIM_FCONTEXT], [
AC_ARG_WITH([boost-context],
    [AS_HELP_STRING([--without-boost-context], [switch coroutines with the slower ucontext])],
    [], [with_boost_context=check])
AC_MSG_CHECKING([for Boost.Context's jump_fcontext])
walsim_fcontext=no
AS_IF([test "$with_boost_context" != no], [
    walsim_saved_libs=$LIBS
    for walsim_library in -l:libboost_context.a -lboost_context; do
        LIBS="$walsim_library $walsim_saved_libs"
        AC_LINK_IFELSE(
            [AC_LANG_PROGRAM([[char jump_fcontext(void); char make_fcontext(void);]],
                             [[return jump_fcontext() + make_fcontext();]])],
            [walsim_fcontext=$walsim_library; break], [LIBS=$walsim_saved_libs])
    done
])
AC_MSG_RESULT([$walsim_fcontext])
AS_IF([test "$walsim_fcontext" != no],
    [AC_DEFINE([HAVE_FCONTEXT], [1], [Define if jump_fcontext and make_fcontext link from C.])],
    [test "$with_boost_context" = yes],
    [AC_MSG_ERROR([Boost.Context is missing (Debian package: libboost-context-dev)])],
    [AC_MSG_WARN([coroutines will use the slower ucontext fallback, not Boost.Context (Debian package: libboost-context-dev)])])
])

# Only `make check` needs cmocka. Without it, the tests include a stand-in that says what to do.
AC_DEFUN([WALSIM_CMOCKA], [
WALSIM_CHECK_LIBRARY([cmocka], [setjmp.h stdarg.h stddef.h stdint.h cmocka.h],
    [_cmocka_run_group_tests], [-lcmocka], [CMOCKA_LIBS=-lcmocka], [
    AC_MSG_WARN([make check needs cmocka (Debian package: libcmocka-dev)])
    AS_MKDIR_P([no-cmocka])
    echo '@%:@error "The tests need cmocka: install the Debian package libcmocka-dev and run configure again"' \
        > no-cmocka/cmocka.h
    CMOCKA_CPPFLAGS=-Ino-cmocka
])
AC_SUBST([CMOCKA_CPPFLAGS])
AC_SUBST([CMOCKA_LIBS])
])

# Only `make bench` needs SystemC, as the engine's yardstick.
AC_DEFUN([WALSIM_SYSTEMC], [
AC_ARG_VAR([SYSTEMC_CFLAGS], [C++ compiler flags for SystemC])
AC_ARG_VAR([SYSTEMC_LIBS], [linker flags for SystemC (default: -lsystemc)])
: "${SYSTEMC_LIBS:=-lsystemc}"
AC_LANG_PUSH([C++])
AC_MSG_CHECKING([for SystemC])
walsim_saved_cxxflags=$CXXFLAGS
walsim_saved_libs=$LIBS
CXXFLAGS="$CXXFLAGS $SYSTEMC_CFLAGS"
LIBS=$SYSTEMC_LIBS
AC_LINK_IFELSE([AC_LANG_SOURCE([[#include <systemc>
                                 int sc_main(int, char *[]) { sc_core::sc_start(); return 0; }]])],
    [walsim_systemc=yes], [walsim_systemc=no])
CXXFLAGS=$walsim_saved_cxxflags
LIBS=$walsim_saved_libs
AC_MSG_RESULT([$walsim_systemc])
AC_LANG_POP([C++])
AS_IF([test $walsim_systemc = no],
    [AC_MSG_NOTICE([make bench will leave out SystemC (Debian packages: g++, libsystemc-dev)])])
AM_CONDITIONAL([HAVE_SYSTEMC], [test $walsim_systemc = yes])
])

# Only `walsim site` needs the simulator in WebAssembly.
AC_DEFUN([WALSIM_EMSCRIPTEN], [
AC_ARG_WITH([emscripten],
    [AS_HELP_STRING([--without-emscripten], [leave out the simulator for the browser])],
    [], [with_emscripten=check])
AC_ARG_VAR([EMCC], [Emscripten's C compiler])
AC_ARG_VAR([WASM_OPT], [Binaryen's optimiser])
AC_CHECK_PROGS([EMCC], [emcc])
AC_CHECK_PROGS([WASM_OPT], [wasm-opt])
AS_IF([test -z "$EMCC" || test -z "$WASM_OPT"], [
    AS_CASE([$with_emscripten],
        [yes], [AC_MSG_ERROR([emcc or wasm-opt is missing (Debian package: emscripten)])],
        [check], [AC_MSG_NOTICE([walsim site will not work without Emscripten (Debian package: emscripten)])])
    with_emscripten=no
])
AM_CONDITIONAL([HAVE_EMSCRIPTEN], [test "$with_emscripten" != no])
])
