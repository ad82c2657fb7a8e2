AC_PREREQ([2.69])
AC_INIT([fxbake], [0.4.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([build-aux/m4])
AC_CONFIG_HEADERS([config.h])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability -Wno-gnu])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_SED
: ${AR_FLAGS=cr}
AM_PROG_AR
AC_SUBST([ARFLAGS], [cr])
LT_INIT([dlopen pic-only])
AC_OPENMP
dnl Apple's clang knows OpenMP, but leaves its library to Homebrew or MacPorts.
AS_CASE([$ac_cv_prog_c_openmp], [unsupported|''], [
  fxb_libomp=`brew --prefix libomp 2>/dev/null`
  CPPFLAGS="$CPPFLAGS -isystem ${fxb_libomp:-/opt/local}/include -isystem /opt/local/include/libomp"
  LDFLAGS="$LDFLAGS -L${fxb_libomp:-/opt/local}/lib -L/opt/local/lib/libomp"
  OPENMP_CFLAGS=-Wp,-fopenmp
  AC_CHECK_LIB([omp], [omp_get_max_threads], [], [AC_MSG_ERROR([fxbake needs a compiler with OpenMP, or libomp])])])
AC_SEARCH_LIBS([sqrtf], [m])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_once], [pthread])
AS_CASE([$host_os], [mingw*], [fxb_windows=yes])
AM_CONDITIONAL([WINDOWS], [test "$fxb_windows" = yes])
AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])

dnl FXB_TRY_FLAG(VARIABLE, FLAG): adds a flag that the compiler and linker take without a warning.
AC_DEFUN([FXB_TRY_FLAG], [
  fxb_flags=$CFLAGS
  CFLAGS="$CFLAGS -Werror $2"
  AC_MSG_CHECKING([whether $CC takes $2])
  AC_LINK_IFELSE([AC_LANG_SOURCE([int main(void) { return 0; }])],
                 [AC_MSG_RESULT([yes]); $1="$$1 $2"], [AC_MSG_RESULT([no])])
  CFLAGS=$fxb_flags
  AC_SUBST([$1])])

# Kernels are optimised whatever CFLAGS says, except under a sanitizer, where that only slows the build.
# Without -fno-tree-pre, gcc leaves several of their loops scalar.
AS_CASE([$CFLAGS], [*-fsanitize*], [], [FXB_TRY_FLAG([KERNEL_CFLAGS], [-O3])])
FXB_TRY_FLAG([KERNEL_CFLAGS], [-fno-tree-pre])
# Which loops clang vectorises depends on its version and the instruction set, and is no fault of the source.
FXB_TRY_FLAG([KERNEL_CFLAGS], [-Wpass-failed -Wno-pass-failed])
# On Windows gcc spills AVX registers to a stack that it has not aligned for them (bug 54412).
AS_IF([test "$fxb_windows" = yes], [FXB_TRY_FLAG([KERNEL_CFLAGS], [-Wa,-muse-unaligned-vector-move])])
AS_CASE([$fxb_windows$host_cpu$KERNEL_CFLAGS], [*unaligned*], [], [yesx86_64*],
        [AC_COMPILE_IFELSE([AC_LANG_SOURCE([int clang = __clang__;])], [],
                           [AC_MSG_ERROR([gcc for Windows needs binutils 2.38 or later])])])
FXB_TRY_FLAG([LINK_FLAGS], [-Wl,--as-needed])
# A module that calls more of fxbake than its helpers should fail to link, not to load.
AS_CASE([$CFLAGS], [*-fsanitize*], [], [FXB_TRY_FLAG([MODULE_FLAGS], [-Wl,--no-undefined])])
# OpenMP's threads outlive each call, so their code must outlive a dlclose.
FXB_TRY_FLAG([LIBRARY_FLAGS], [-Wl,-z,nodelete])

# src/cli/threads.c says why.
AC_MSG_CHECKING([for a static libgomp])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([@%:@ifdef __clang__
@%:@error clang brings its own OpenMP library
@%:@endif])], [STATIC_OPENMP=`$CC $CFLAGS -print-file-name=libgomp.a`])
AS_IF([test -f "$STATIC_OPENMP"], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no]); STATIC_OPENMP=])
AC_SUBST([STATIC_OPENMP])

AC_ARG_ENABLE([standalone], [AS_HELP_STRING([--enable-standalone], [on Windows, link every library into the program])])
PKG_PROG_PKG_CONFIG
AS_IF([test "$enable_standalone" = yes], [STANDALONE_FLAGS=-all-static PKG_CONFIG="$PKG_CONFIG --static"])
AC_SUBST([STANDALONE_FLAGS])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

PKG_CHECK_MODULES([REQUIRED], [libpng >= 1.6.30 zlib libcjson >= 1.7.13 libutf8proc])
PKG_CHECK_MODULES([CHECK], [check >= 0.11], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
PKG_CHECK_MODULES([EGL], [egl gl], [have_egl=yes], [have_egl=no])
AM_CONDITIONAL([HAVE_EGL], [test "$have_egl" = yes])

dnl FXB_OPTIONAL(name, PREFIX, library, purpose, [test]): a library that is used where it is found.
dnl The test sets have_name; by default it asks pkg-config for the library.
AC_DEFUN([FXB_OPTIONAL], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [build without $4])], [], [with_$1=auto])
  have_$1=no
  AS_IF([test "$with_$1" != no], [m4_default([$5], [PKG_CHECK_MODULES([$2], [$3], [have_$1=yes], [:])])])
  AS_IF([test "$with_$1$have_$1" = yesno], [AC_MSG_ERROR([$3 was not found])])
  AS_IF([test "$have_$1" = yes], [AC_DEFINE([HAVE_$2], [1], [Whether the build has $4.])])
  AM_CONDITIONAL([HAVE_$2], [test "$have_$1" = yes])
  fxb_parts="$fxb_parts X(\"$1\", \"$4\", `test $have_$1 = yes && echo true || echo false`)"
  fxb_summary="$fxb_summary
`printf '  %-4s%s' $have_$1 '$4 ($3)'`"])

FXB_OPTIONAL([isal], [ISAL], [libisal], [fast PNG compression])
FXB_OPTIONAL([stb], [STB], [stb], [TGA, BMP and PSD input])
FXB_OPTIONAL([assimp], [ASSIMP], [assimp >= 5.1], [meshes])
dnl meshoptimizer comes with no pkg-config file.
FXB_OPTIONAL([meshopt], [MESHOPT], [meshoptimizer], [compressed glTF],
             [AC_CHECK_LIB([meshoptimizer], [meshopt_decodeVertexBuffer], [have_meshopt=yes])])
FXB_OPTIONAL([openexr], [OPENEXR], [OpenEXR >= 3.1], [OpenEXR files])
FXB_OPTIONAL([jpeg], [JPEG], [libjpeg], [JPEG input])
FXB_OPTIONAL([webp], [WEBP], [libwebp libwebpdemux], [WebP input])
FXB_OPTIONAL([tiff], [TIFF], [libtiff-4], [TIFF input])
FXB_OPTIONAL([gif], [GIF], [libgif], [GIF input])
FXB_OPTIONAL([svg], [SVG], [librsvg-2.0 >= 2.52 libxml-2.0], [SVG input])
FXB_OPTIONAL([xml], [XML], [libxml-2.0], [Starling atlases])
FXB_OPTIONAL([yaml], [YAML], [yaml-0.1], [Unity sprite sheets])
FXB_OPTIONAL([http], [HTTP], [libmicrohttpd >= 0.9.71], [the tune command])

AC_DEFINE_UNQUOTED([FXB_OPTIONAL_PARTS(X)], [$fxb_parts], [The name, purpose and presence of each.])

# Other projects' headers are system headers, so that our warnings do not apply to them.
LIBRARY_CPPFLAGS=`echo " $REQUIRED_CFLAGS $ISAL_CFLAGS $STB_CFLAGS $ASSIMP_CFLAGS $OPENEXR_CFLAGS \
                  $JPEG_CFLAGS $WEBP_CFLAGS $TIFF_CFLAGS $GIF_CFLAGS $SVG_CFLAGS $XML_CFLAGS $YAML_CFLAGS \
                  $HTTP_CFLAGS" |
                  $SED 's/ -I/ -isystem /g'`
AC_SUBST([LIBRARY_CPPFLAGS])

AC_ARG_VAR([PYTHON], [the Python for the command-line tests and the benchmark])
AC_CACHE_CHECK([for a Python with pytest, numpy, scipy, Pillow, PyYAML and jsonschema], [ac_cv_path_PYTHON],
  [AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
     ["$ac_path_PYTHON" -c 'import pytest, numpy, scipy, PIL, yaml, jsonschema' 2>/dev/null &&
      ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:],
     [ac_cv_path_PYTHON=no])])
PYTHON=$ac_cv_path_PYTHON

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
AC_MSG_NOTICE([optional parts, and the libraries that they need:$fxb_summary])
