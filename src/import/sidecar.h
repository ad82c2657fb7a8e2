/* An import file being edited in place, so that every byte which fxbake does not own survives. */
#ifndef FXBAKE_IMPORT_SIDECAR_H
#define FXBAKE_IMPORT_SIDECAR_H

#include "base/text.h"
#include "import/import.h"

#define FXB_UNREAL_SCRIPT "fxbake_import.py"

typedef struct {
    const char *text;    /* without a byte order mark; every line is ended */
    const char *newline; /* the file's own kind */
    fxb_text faults;     /* the settings that had to change. Its arena owns the text; it fails for both. */
    const char *refusal; /* why the file cannot be edited safely, or NULL */
    fxb_text overrides;  /* as in fxb_import_report */
    bool eight_bits, other_importer;
} fxb_sidecar;

/* A part of the text. `at` is NULL for something that is not there. */
typedef struct {
    const char *at, *end;
} fxb_passage;

/* The start of the line after the one that holds `at`. */
const char *fxb_sidecar_next_line(const char *at);

/* From `at` to the end of its line, less the spaces and quotes around it. */
fxb_passage fxb_sidecar_value(const char *at);

bool fxb_passage_is(fxb_passage passage, const char *text);

/* Replaces a passage, which makes all passages stale. In the new text, \n becomes the file's own line end. */
void fxb_sidecar_splice(fxb_sidecar *file, fxb_passage passage, const char *format, ...) FXB_PRINTF(3, 4);

/* Notes that `key` had to change from `old` to `value`. */
void fxb_sidecar_fault(fxb_sidecar *file, const char *key, fxb_passage old, const char *value);

/* Replaces the whole text with a built-in file. */
void fxb_sidecar_start(fxb_sidecar *file, const char *builtin);

void fxb_unity_merge(fxb_sidecar *file, const fxb_import *import, const fxb_import_settings *settings);
void fxb_godot_merge(fxb_sidecar *file, const fxb_import_settings *settings);

fxb_guid fxb_unity_guid(const fxb_sidecar *file, const fxb_import *import);

#endif
