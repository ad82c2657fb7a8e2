#!/bin/sh
# The command-line tests, on every processor if pytest-xdist is there.
. "${0%/*}/common.sh"
need_python
# Some of the tests run make, which must not take itself for a part of this one.
unset MAKEFLAGS MFLAGS MAKELEVEL
if "$PYTHON" -c 'import xdist' 2>/dev/null; then
    set -- --numprocesses auto
fi
exec "$PYTHON" -m pytest -q -rfEs -p no:cacheprovider "$@" "${0%/*}/../cli"
