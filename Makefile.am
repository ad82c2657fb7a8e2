include $(srcdir)/sources.am

AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/src -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700 $(LIBRARY_CPPFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wconversion -Wpedantic -Wshadow $(WERROR) $(OPENMP_CFLAGS)
AM_LDFLAGS = $(LINK_FLAGS)

# The pixels depend on these, so they must follow the user's CFLAGS. Automake puts AM_CFLAGS before them.
exact_flags = -ffp-contract=off -fno-math-errno -fno-trapping-math
override CFLAGS += $(exact_flags)

# The library, and its kernels once for each instruction set.
noinst_LIBRARIES = libfxbake.a libbaseline.a
libfxbake_a_SOURCES = $(library_sources) $(header_files)
nodist_libfxbake_a_SOURCES = embedded.c

libbaseline_a_SOURCES = $(kernel_sources)
libbaseline_a_CPPFLAGS = $(AM_CPPFLAGS) -DFXB_KERNEL_ISA=baseline
$(libbaseline_a_OBJECTS): override CFLAGS += $(KERNEL_CFLAGS)

if X86_64
noinst_LIBRARIES += libavx2.a libavx512.a
libavx2_a_SOURCES = $(kernel_sources)
libavx2_a_CPPFLAGS = $(AM_CPPFLAGS) -DFXB_KERNEL_ISA=avx2
libavx512_a_SOURCES = $(kernel_sources)
libavx512_a_CPPFLAGS = $(AM_CPPFLAGS) -DFXB_KERNEL_ISA=avx512
$(libavx2_a_OBJECTS): override CFLAGS += $(KERNEL_CFLAGS) -mavx2
$(libavx512_a_OBJECTS): override CFLAGS += $(KERNEL_CFLAGS) -mavx512f -mavx512bw -mavx512dq -mavx512vl \
	-mprefer-vector-width=512
endif

embedded.c: $(embedded_files) build-aux/embed.sh
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed.sh $(srcdir) $(embedded_files) >$@.tmp && mv $@.tmp $@

# Kernels and the library call each other. assimp and OpenEXR are loaded when a job first needs them.
LDADD = $(noinst_LIBRARIES) libfxbake.a $(REQUIRED_LIBS) $(ISAL_LIBS) $(STB_LIBS) $(STATIC_OPENMP)

bin_PROGRAMS = fxbake
fxbake_SOURCES = $(cli_sources)

EXTRA_DIST = bootstrap build-aux/embed.sh .clang-format .clang-tidy $(embedded_files) $(other_files)
CLEANFILES = embedded.c $(EXTRA_PROGRAMS)

# Tests.
if HAVE_CHECK
check_PROGRAMS = unit-tests
unit_tests_SOURCES = $(unit_sources)
unit_tests_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
unit_tests_LDADD = $(LDADD) $(CHECK_LIBS)
endif

python = PYTHONDONTWRITEBYTECODE=1 $(PYTHON)

check-local: fxbake $(check_PROGRAMS)
if HAVE_CHECK
	./unit-tests
else
	@echo 'The unit tests need Check; ./bootstrap check installs it.' >&2; false
endif
if HAVE_PYTHON
	FXBAKE=$(abs_builddir)/fxbake CC='$(CC)' $(python) -m pytest -q -rs -p no:cacheprovider $(srcdir)/tests/cli
else
	@echo 'The command-line tests need Python and its packages; ./bootstrap check installs them.' >&2; false
endif

# Timings beside the peers. BENCH passes arguments, such as BENCH='sdf --isa avx2'.
EXTRA_PROGRAMS = bench-kernels
bench_kernels_SOURCES = tests/bench/kernels.c

bench: fxbake bench-kernels
	$(python) $(srcdir)/tests/bench/bench.py $(abs_builddir) $(BENCH)

.PHONY: bench
