# What the suites of "make check" share. tests/tests.am sets their environment.
# shellcheck shell=sh
set -eu

# skip REASON: 77 is Automake's status for it. Continuous integration must run everything.
skip() {
    echo "$1; ./bootstrap check installs what the tests need."
    [ "${CI-}" != true ] || exit 1
    exit 77
}

need_python() {
    [ "$PYTHON" != no ] || skip 'configure found no Python with pytest, numpy, scipy, Pillow, PyYAML and jsonschema'
}
