#!/bin/sh
# Prints the C source of fxb_embedded_files (see file.h).
# usage: embed.sh SOURCE_DIR FILE...
set -eu
cd "$1"
shift
echo '#include "os/file.h"'
n=0
for file; do
    echo "static const uint8_t file${n}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    n=$((n + 1))
done
echo 'const fxb_embedded fxb_embedded_files[] = {'
n=0
for file; do
    echo "{\"$file\", {file$n, sizeof file$n - 1}},"
    n=$((n + 1))
done
echo '{NULL, {NULL, 0}}};'
