# libpq keeps its header in a folder of its own, which pg_config knows.
AC_DEFUN([WALSIM_LIBPQ], [
AC_PATH_PROG([PG_CONFIG], [pg_config])
AS_IF([test -n "$PG_CONFIG"], [LIBPQ_CPPFLAGS="-isystem `"$PG_CONFIG" --includedir`"])
AC_SUBST([LIBPQ_CPPFLAGS])
walsim_saved_cppflags=$CPPFLAGS
CPPFLAGS="$CPPFLAGS $LIBPQ_CPPFLAGS"
WALSIM_CHECK_LIBRARY([libpq], [libpq-fe.h], [PQconnectdbParams], [-lpq],
    [AC_SUBST([LIBPQ_LIBS], [-lpq])], [WALSIM_MISSING([libpq], [libpq-dev])])
CPPFLAGS=$walsim_saved_cppflags
])
