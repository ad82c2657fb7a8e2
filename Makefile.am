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
$(libbaseline_a_OBJECTS): private override CFLAGS += $(KERNEL_CFLAGS)

if X86_64
noinst_LIBRARIES += libavx2.a libavx512.a
libavx2_a_SOURCES = $(kernel_sources)
libavx2_a_CPPFLAGS = $(AM_CPPFLAGS) -DFXB_KERNEL_ISA=avx2
libavx512_a_SOURCES = $(kernel_sources)
libavx512_a_CPPFLAGS = $(AM_CPPFLAGS) -DFXB_KERNEL_ISA=avx512
$(libavx2_a_OBJECTS): private override CFLAGS += $(KERNEL_CFLAGS) -mavx2
$(libavx512_a_OBJECTS): private override CFLAGS += $(KERNEL_CFLAGS) -mavx512f -mavx512bw -mavx512dq -mavx512vl \
	-mprefer-vector-width=512
endif

embedded.c: $(embedded_files) build-aux/embed.sh
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed.sh $(srcdir) $(embedded_files) >$@.tmp && mv $@.tmp $@

# Kernels and the library call each other. assimp and OpenEXR are loaded when a job first needs them.
LDADD = $(noinst_LIBRARIES) libfxbake.a $(REQUIRED_LIBS) $(ISAL_LIBS) $(STB_LIBS) $(STATIC_OPENMP)

bin_PROGRAMS = fxbake
fxbake_SOURCES = $(cli_sources)

dist_man_MANS = man/fxbake.1 man/fxbake-preset.5
pkgdata_DATA = presets/fxbake.schema.json presets/Makefile.example
completiondir = $(datadir)/bash-completion/completions
nodist_completion_DATA = completion/fxbake

completion/fxbake: presets/fxbake.bash
	$(AM_V_GEN)$(MKDIR_P) completion && cp $< $@

EXTRA_DIST = README.md bootstrap build-aux/embed.sh .clang-format .clang-tidy .flake8 $(embedded_files) $(other_files)
CLEANFILES = embedded.c completion/fxbake $(EXTRA_PROGRAMS) $(fuzzers)

# Tests.
check_PROGRAMS =

if HAVE_OSMESA
check_PROGRAMS += run-shader
run_shader_SOURCES = tests/gl/run_shader.c
run_shader_LDADD = $(LDADD) $(OSMESA_LIBS)
endif

if HAVE_CHECK
check_PROGRAMS += unit-tests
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
	$(python) $(srcdir)/tests/tools/generate.py ./fxbake --check
	FXBAKE=$(abs_builddir)/fxbake CC='$(CC)' $(python) -m pytest -q -rs -p no:cacheprovider $(srcdir)/tests/cli
else
	@echo 'The command-line tests need Python and its packages; ./bootstrap check installs them.' >&2; false
endif

# Timings beside the peers. BENCH passes arguments, such as BENCH='sdf --isa avx2'.
EXTRA_PROGRAMS = bench-kernels
bench_kernels_SOURCES = tests/bench/kernels.c

bench: fxbake bench-kernels $(check_PROGRAMS)
	$(python) $(srcdir)/tests/bench/bench.py $(abs_builddir) $(BENCH)

# Each parser under libFuzzer, in a build that ./bootstrap fuzz configures for it.
FUZZ_SECONDS ?= 600
fuzz_names = $(patsubst $(srcdir)/tests/fuzz/fuzz_%.c,%,$(wildcard $(srcdir)/tests/fuzz/fuzz_*.c))
fuzzers = $(fuzz_names:%=fuzzer-%)

$(fuzzers): fuzzer-%: tests/fuzz/fuzz_%.c $(noinst_LIBRARIES)
	$(AM_V_CCLD)$(COMPILE) -fsanitize=fuzzer -o $@ $< $(LDADD) $(LIBS)

$(fuzz_names:%=fuzz-%): fuzz-%: fuzzer-%
	$(MKDIR_P) corpus/$*
	./$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 -print_final_stats=1 corpus/$* \
		$(srcdir)/tests/fuzz/seeds/$*

fuzz: $(fuzz_names:%=fuzz-%)

# Formatting and static analysis, of the tests too.
code = $(sort $(library_sources) $(kernel_sources) $(cli_sources) $(header_files) $(unit_sources) $(other_files) \
	$(embedded_files))
tidy_targets = $(addprefix tidy/,$(filter %.c,$(code)))

$(tidy_targets): tidy/%:
	clang-tidy --quiet $(srcdir)/$* -- -I. $(AM_CPPFLAGS) -std=c11 -fopenmp -DFXB_KERNEL_ISA=baseline

lint: $(tidy_targets)
	cd $(srcdir) && clang-format --dry-run -Werror $(filter %.c %.h %.inc,$(code))
	$(python) $(srcdir)/tests/tools/layers.py
	cd $(srcdir) && shellcheck -S warning bootstrap build-aux/embed.sh $(filter %.sh,$(code))
	cd $(srcdir) && $(python) -m flake8 $(filter %.py,$(code))
	cd $(srcdir) && $(python) -m mypy --strict --ignore-missing-imports --cache-dir /dev/null \
		$(filter-out tests/cli/%,$(filter tests/%.py,$(code)))

# Committed files that the program itself produces: the schema, completion and manual's reference; the gallery.
generated: fxbake
	$(python) $(srcdir)/tests/tools/generate.py ./fxbake

gallery: fxbake
	$(python) $(srcdir)/tests/tools/gallery.py $(abs_builddir)/fxbake $(srcdir)/docs/gallery

.PHONY: bench fuzz $(fuzz_names:%=fuzz-%) lint $(tidy_targets) generated gallery
