#!/bin/sh
# sources.am lists the files that are in the tree.
. "${0%/*}/common.sh"
sh "${0%/*}/../../build-aux/list-sources.sh" | diff -u "${0%/*}/../../sources.am" - ||
    { echo 'sources.am is stale: run "make generated".'; exit 1; }
