#!/bin/sh
# The schema, the completion and the manual's reference agree with the parameter tables.
. "${0%/*}/common.sh"
need_python
exec "$PYTHON" "${0%/*}/../tools/generate.py" "$FXBAKE" --check
