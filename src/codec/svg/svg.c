/* Recognising SVG, which has no signature: it is XML whose root element is called svg, or is gzipped. */
#include "codec/codec.h"

/* A place in text that is UTF-8 or the like, or UTF-16. Only ASCII characters are looked for. */
typedef struct {
    fxb_bytes bytes;
    size_t at;
    unsigned unit; /* bytes a character */
    bool big_endian;
} cursor;

static cursor after_byte_order_mark(fxb_bytes bytes) {
    const bool big_endian = fxb_bytes_are(bytes, 0, "\xfe\xff", 2);
    if (big_endian || fxb_bytes_are(bytes, 0, "\xff\xfe", 2)) {
        return (cursor){bytes, 2, 2, big_endian};
    }
    return (cursor){bytes, fxb_bytes_are(bytes, 0, "\xef\xbb\xbf", 3) ? 3 : 0, 1, false};
}

static bool at_end(const cursor *text) {
    return !fxb_bytes_hold(text->bytes, text->at, text->unit);
}

static uint64_t character(const cursor *text, size_t ahead) {
    return fxb_bytes_number(text->bytes, text->at + ahead * text->unit, text->unit, text->big_endian);
}

static bool at_one_of(const cursor *text, const char *set) {
    const uint64_t found = character(text, 0);
    return found > 0 && found < 128 && strchr(set, (int)found);
}

static bool take(cursor *text, const char *word) {
    size_t length = 0;
    while (word[length] && character(text, length) == (uint8_t)word[length]) {
        length++;
    }
    text->at += word[length] ? 0 : length * text->unit;
    return !word[length];
}

static void skip_past(cursor *text, const char *word) {
    while (!at_end(text) && !take(text, word)) {
        text->at += text->unit;
    }
}

/* As far as its end, or the declarations that a document type holds in brackets. */
static void skip_declaration(cursor *text) {
    while (!at_end(text) && !take(text, ">") && !take(text, "[")) {
        if (take(text, "\"")) {
            skip_past(text, "\"");
        } else if (take(text, "'")) {
            skip_past(text, "'");
        } else {
            text->at += text->unit;
        }
    }
}

/* Returns whether there was any markup to skip. */
static bool skip_prolog(cursor *text) {
    for (bool found = false;; found = true) {
        while (at_one_of(text, found ? " \t\r\n]>" : " \t\r\n")) {
            text->at += text->unit;
        }
        if (take(text, "<?")) {
            skip_past(text, "?>");
        } else if (take(text, "<!--")) {
            skip_past(text, "-->");
        } else if (take(text, "<!")) {
            skip_declaration(text);
        } else if (found && take(text, "%")) {
            skip_past(text, ";");
        } else {
            return found;
        }
    }
}

/* With or without a namespace's prefix. */
static bool names_svg(cursor *text) {
    cursor prefixed = *text;
    while (character(&prefixed, 0) > ' ' && !at_one_of(&prefixed, ":/>")) {
        prefixed.at += prefixed.unit;
    }
    cursor *name = take(&prefixed, ":") ? &prefixed : text;
    return take(name, "svg") && (at_end(name) || at_one_of(name, " \t\r\n/>"));
}

bool fxb_svg_matches(fxb_bytes bytes) {
    cursor text = after_byte_order_mark(bytes);
    /* A prolog may outlast the bytes at hand; the parser then has the last word. */
    return fxb_bytes_are_gzip(bytes) || (skip_prolog(&text) && at_end(&text)) ||
           (take(&text, "<") && names_svg(&text));
}
