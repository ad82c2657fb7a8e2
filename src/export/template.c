/* Fills in templates, and writes names and numbers so that every target language reads them alike. */
#include "export/template.h"

#include "base/decimal.h"
#include "base/maths.h"
#include "os/file.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int find(const fxb_template *template, const char *name, size_t length) {
    int i = 0;
    while (i < template->count &&
           (strncmp(template->variables[i].name, name, length) != 0 || template->variables[i].name[length])) {
        i++;
    }
    return i;
}

fxb_text *fxb_template_reset(fxb_template *template, const char *name) {
    const int i = find(template, name, strlen(name));
    assert(i < FXB_COUNT(template->variables) - 1); /* the last stays empty, and stands for any unset one */
    template->count += i == template->count;
    template->variables[i] = (fxb_variable){name, {.arena = template->arena}};
    return &template->variables[i].text;
}

void fxb_template_set(fxb_template *template, const char *name, const char *value) {
    fxb_text_printf(fxb_template_reset(template, name), "%s", value);
}

void fxb_template_flag(fxb_template *template, const char *name, bool value) {
    fxb_template_set(template, name, value ? "true" : "");
}

static fxb_text value_of(const fxb_template *template, const char *name, size_t length, fxb_text *text) {
    fxb_text value = template->variables[find(template, name, length)].text;
    if (name[0] == '@') {
        char file[64];
        snprintf(file, sizeof file, "%.*s", (int)length - 1, name + 1);
        value = (fxb_text){.arena = template->arena};
        fxb_template_fill(template, file, &value);
    }
    text->failed |= value.failed;
    return value;
}

/* Leaves out the last line's end, as the template's own line goes on. */
static void insert(fxb_text value, const char *line, fxb_text *text) {
    for (size_t at = 0; at < value.length;) {
        const size_t length = strcspn(value.data + at, "\n");
        if (at > 0) {
            fxb_text_printf(text, "\n%.*s", length ? (int)strspn(line, " \t") : 0, line);
        }
        fxb_text_append(text, value.data + at, length);
        at += length + 1;
    }
}

static void fill_line(const fxb_template *template, const char *line, const char *end, fxb_text *text) {
    const char *at = line;
    for (const char *open = strstr(at, "${"); open && open < end; open = strstr(at, "${")) {
        const char *name = open + 2;
        const size_t length = strcspn(name, "?!}");
        const fxb_text value = value_of(template, name, length, text);
        if (name[length] == '}') {
            fxb_text_append(text, at, (size_t)(open - at));
            insert(value, line, text);
            at = name + length + 1;
        } else if ((value.length > 0) == (name[length] == '?')) {
            at = line = name + length + 2;
        } else {
            return;
        }
    }
    fxb_text_append(text, at, (size_t)(end - at));
}

const char *fxb_template_source(const char *folder, const char *file, fxb_text *text) {
    char path[128];
    fxb_bytes bytes;
    fxb_error error;
    snprintf(path, sizeof path, FXB_BUILTIN "src/%s/%s", folder, file);
    const bool read = fxb_file_read(path, SIZE_MAX, text->arena, &bytes, &error) == FXB_OK;
    text->failed |= !read;
    return read ? (const char *)bytes.data : "";
}

void fxb_template_expand(const fxb_template *template, const char *source, fxb_text *text) {
    for (const char *line = source; *line;) {
        const char *end = line + strcspn(line, "\n");
        end += *end != '\0';
        fill_line(template, line, end, text);
        line = end;
    }
}

void fxb_template_fill(const fxb_template *template, const char *file, fxb_text *text) {
    fxb_template_expand(template, fxb_template_source("export/templates", file, text), text);
}

void fxb_template_quote(fxb_text *text, const char *string) {
    fxb_text_append(text, "\"", 1);
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        /* YAML takes no control character as it is, and ends a line at U+2028 and U+2029. */
        if (*at < ' ' || *at == 0x7f) {
            fxb_text_printf(text, "\\u%04x", *at);
        } else if (at[0] == 0xc2 && (at[1] & 0xe0) == 0x80) {
            fxb_text_printf(text, "\\u%04x", *++at);
        } else if (at[0] == 0xe2 && at[1] == 0x80 && (at[2] & 0xfe) == 0xa8) {
            fxb_text_printf(text, "\\u%04x", 0x2028U + (at[2] & 1));
            at += 2;
        } else {
            fxb_text_printf(text, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        }
    }
    fxb_text_append(text, "\"", 1);
}

void fxb_template_numbers(fxb_text *text, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        const fxb_decimal decimal = fxb_decimal_of(values[i]);
        const char *exponent = strchr(decimal.text, 'e');
        fxb_text_printf(text, "%s", i ? ", " : "");
        if (exponent) {
            fxb_text_printf(text, "%.*f", fxb_maxi(8 - (int)strtol(exponent + 1, NULL, 10), 1),
                            (double)values[i]);
        } else {
            fxb_text_printf(text, "%s%s", decimal.text, strchr(decimal.text, '.') ? "" : ".0");
        }
    }
}
