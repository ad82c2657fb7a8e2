/* Reading lines of an import file, and splicing changes into its text. */
#include "import/sidecar.h"

#include <string.h>

const char *fxb_sidecar_next_line(const char *at) {
    at += strcspn(at, "\n");
    return *at ? at + 1 : at;
}

fxb_passage fxb_sidecar_value(const char *at) {
    at += strspn(at, " \t");
    const char *end = at + strcspn(at, "\r\n");
    while (end > at && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    const bool quoted = end - at >= 2 && (*at == '"' || *at == '\'') && end[-1] == *at;
    return (fxb_passage){at + quoted, end - quoted};
}

bool fxb_passage_is(fxb_passage passage, const char *text) {
    return passage.at && (size_t)(passage.end - passage.at) == strlen(text) &&
           memcmp(passage.at, text, strlen(text)) == 0;
}

void fxb_sidecar_splice(fxb_sidecar *file, fxb_passage passage, const char *format, ...) {
    fxb_text text = {.arena = file->faults.arena};
    va_list arguments;
    va_start(arguments, format);
    const char *added = fxb_arena_vprintf(text.arena, format, arguments);
    va_end(arguments);
    fxb_text_append(&text, file->text, (size_t)(passage.at - file->text));
    for (const char *line = added; line && *line; line = fxb_sidecar_next_line(line)) {
        const size_t length = strcspn(line, "\n");
        fxb_text_append(&text, line, length);
        fxb_text_append(&text, file->newline, line[length] ? strlen(file->newline) : 0);
    }
    fxb_text_append(&text, passage.end, strlen(passage.end));
    if (!added || text.failed) {
        file->faults.failed = true;
    } else {
        file->text = text.data;
    }
}

void fxb_sidecar_fault(fxb_sidecar *file, const char *key, fxb_passage old, const char *value) {

    if (old.at) {
        const int shown = fxb_mini((int)(old.end - old.at), 40);
        fxb_text_item(&file->faults, "; ", "%s is %.*s, not %s", key, shown, old.at, value);
    } else {
        fxb_text_item(&file->faults, "; ", "%s is missing", key);
    }
}

void fxb_sidecar_start(fxb_sidecar *file, const char *builtin) {
    fxb_bytes bytes;
    fxb_error error;
    if (fxb_file_read(builtin, SIZE_MAX, file->faults.arena, &bytes, &error) == FXB_OK) {
        fxb_sidecar_splice(file, (fxb_passage){file->text, strchr(file->text, '\0')}, "%s", bytes.data);
    } else {
        file->refusal = "this build lacks its template";
    }
}
