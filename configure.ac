AC_PREREQ([2.69])
AC_INIT([sgc], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_RANLIB
AC_PROG_LN_S
AM_PROG_AR
PKG_PROG_PKG_CONFIG

# Not AC_PROG_YACC: it runs `bison -y`, which refuses bison's own extensions.
AC_CHECK_PROGS([BISON], [bison])
AC_CHECK_PROGS([FLEX], [flex])
AS_IF([test -z "$BISON" || test -z "$FLEX"], [AC_MSG_ERROR([flex and bison are needed])])

AC_ARG_ENABLE([werror],
    [AS_HELP_STRING([--enable-werror], [make the compiler's warnings errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

# Instruction sets.
AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])
AM_CONDITIONAL([AARCH64], [test "$host_cpu" = aarch64])

# Images.
PKG_CHECK_MODULES([IMAGE], [libjpeg libpng OpenEXR >= 3.1 stb zlib])

# Meshes and tables.
AC_CHECK_HEADER([csv.h], [], [AC_MSG_ERROR([libcsv is needed])])

# Other graph formats, and manifests.
PKG_CHECK_MODULES([JANSSON], [jansson])
PKG_CHECK_MODULES([XML], [libxml-2.0])

# sgc verify.
# Only the headers: the driver is loaded at run time.
AC_CHECK_HEADERS([EGL/egl.h GL/glcorearb.h], [],
    [AC_MSG_ERROR([the EGL and OpenGL headers are needed])])
AC_SEARCH_LIBS([dlopen], [dl])

# sgc diagram and sgc preview.

# Tests.
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
