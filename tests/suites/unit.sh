#!/bin/sh
# The unit tests.
. "${0%/*}/common.sh"
[ -x unit-tests ] || skip 'configure did not find Check'
exec ./unit-tests
