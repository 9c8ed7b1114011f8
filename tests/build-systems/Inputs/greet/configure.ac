AC_INIT([greet], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
LT_INIT
AC_CHECK_FUNCS([strdup nonsense])
AC_SEARCH_LIBS([cbrt], [m])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
