/* What is done to the text of OBJ and MTL files before assimp reads it. */
#include "base/limits.h"
#include "base/unicode.h"
#include "mesh/read.h"

#include <string.h>
#include <strings.h>

/* assimp takes quadratic time over objects and groups, which only divide the faces. Later ones are merged. */
enum { MOST_OBJECTS = 1024 };

/* No system opens a longer path. */
enum { LONGEST_NAME = 4096 };

static bool ends_line(int byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_blank(int byte) {
    return byte <= ' ' && !ends_line(byte);
}

typedef struct {
    uint64_t triangles;
    uint64_t words; /* of this line, so far */
    bool in_word, in_face, continued;
    int last;
} face_counter;

/* NULs and bytes past ASCII are passed over, which does for UTF-16 and byte order marks. */
static void count_byte(face_counter *line, int byte) {
    if (byte == 0 || byte > 127 || (byte == '\n' && line->last == '\r')) {
        return;
    }
    line->last = byte;
    if (ends_line(byte) && !line->continued) {
        *line = (face_counter){.triangles = line->triangles, .last = byte};
    } else if (byte <= ' ' || byte == '\\') {
        line->in_word = false;
        line->continued = byte == '\\' || (line->continued && is_blank(byte));
    } else {
        line->words += !line->in_word;
        line->in_face = line->words == 1 ? byte == 'f' && !line->in_word : line->in_face && byte != '#';
        line->triangles += line->in_face && !line->in_word && line->words > 3;
        line->in_word = true;
        line->continued = false;
    }
}

/* Counts in one window of every `step`. */
static uint64_t count_windows(fxb_stream *stream, uint64_t step) {
    face_counter counter = {0};
    const uint8_t *bytes = NULL;
    size_t length = 1;
    for (uint64_t at = 0; length && counter.triangles <= FXB_MAX_TRIANGLES / step; at += step * length) {
        length = fxb_stream_at(stream, at, &bytes);
        for (size_t i = 0; i < length; i++) {
            count_byte(&counter, bytes[i]);
        }
    }
    return counter.triangles;
}

/* Counting adds a tenth to the time of reading, so it is left out if a sample is far below the limit. */
uint64_t fxb_obj_count(fxb_stream *stream) {
    enum { STEP = 16 };
    return count_windows(stream, STEP) > FXB_MAX_TRIANGLES / STEP / 2 ? count_windows(stream, 1) : 0;
}

/* A NUL follows `end`, and others may come before it. */
static size_t line_length(const uint8_t *line, const uint8_t *end) {
    const uint8_t *at = line + strcspn((const char *)line, "\r\n");
    while (at < end && !ends_line(*at)) {
        at++;
    }
    return (size_t)(at - line);
}

/* The end of a statement's line, short of any comment and blanks. A name may hold a #, but numbers may not.
 */
static uint8_t *without_comment(const uint8_t *statement, uint8_t *line, uint8_t *end) {
    uint8_t *comment =
        end > line && strchr("#vf", *statement) ? memchr(line, '#', (size_t)(end - line)) : NULL;
    end = comment ? comment : end;
    while (end > line && is_blank(end[-1])) {
        end--;
    }
    return end;
}

/* Moves the next statement to `to`, joining lines that end in a backslash. Gives the end of what it wrote. */
static uint8_t *take_statement(const uint8_t **from, const uint8_t *end, uint8_t *to) {
    const uint8_t *at = (const uint8_t *)fxb_unicode_skip_mark((const char *)*from);
    uint8_t *const start = to;
    for (bool continued = true; continued;) {
        while (at < end && is_blank(*at)) {
            at++;
        }
        uint8_t *const line = to;
        const size_t length = line_length(at, end);
        memmove(to, at, length);
        at += length;
        to = without_comment(start, line, line + length);
        continued = to > line && to[-1] == '\\';
        if (continued) {
            to[-1] = ' ';
            to -= to - 1 == start;
        }
        at += at < end ? 1 + (end - at > 1 && at[0] == '\r' && at[1] == '\n') : 0;
    }
    *from = at;
    return to;
}

static bool starts_with_word(const uint8_t *statement, const uint8_t *end, const char *word) {
    const size_t length = strlen(word);
    return (size_t)(end - statement) > length && is_blank(statement[length]) &&
           memcmp(statement, word, length) == 0;
}

static const uint8_t *next_word(const uint8_t *at, const uint8_t *end) {
    while (at < end && !is_blank(*at)) {
        at++;
    }
    while (at < end && is_blank(*at)) {
        at++;
    }
    return at;
}

/* A map's options come before its name. Each has one value; -o, -s, -t and -mm may have more numbers. */
static const uint8_t *skip_options(const uint8_t *at, const uint8_t *end) {
    while (at < end && *at == '-') {
        int more = starts_with_word(at, end, "-mm") ? 1 : end - at > 2 && is_blank(at[2]) ? 2 : 0;
        at = next_word(next_word(at, end), end);
        for (; more > 0 && at < end && is_blank(at[strspn((const char *)at, "+-.0123456789e")]); more--) {
            at = next_word(at, end);
        }
    }
    return at;
}

/* Where the name of a file begins in a statement, or its end. */
static const uint8_t *name_in(const uint8_t *statement, const uint8_t *end) {
    static const char *const maps[] = {"map_", "bump", "disp", "decal", "norm", "refl"};
    if (*statement == 'v' || *statement == 'f') {
        return end;
    }
    for (int i = 0; i < FXB_COUNT(maps); i++) {
        if (strncasecmp((const char *)statement, maps[i], strlen(maps[i])) == 0) {
            return skip_options(next_word(statement, end), end);
        }
    }
    return starts_with_word(statement, end, "mtllib") ? next_word(statement, end) : end;
}

static fxb_status add_name(const uint8_t *statement, const uint8_t *end, fxb_arena *arena, fxb_list *names,
                           fxb_error *error) {
    const uint8_t *name = name_in(statement, end);
    if (name == end || end - name >= LONGEST_NAME) {
        return FXB_OK;
    }
    const char *copy = fxb_arena_printf(arena, "%.*s", (int)(end - name), (const char *)name);
    return copy ? fxb_list_add(names, &copy, sizeof copy, arena, error) : FXB_NO_MEMORY(error);
}

fxb_status fxb_obj_normalize(fxb_bytes text, fxb_arena *arena, fxb_bytes *plain, fxb_list *names,
                             fxb_error *error) {
    FXB_TRY(fxb_unicode_to_utf8(&text, arena, error));
    /* The last line may need an end. */
    uint8_t *const room = FXB_NEW_UNSET(arena, uint8_t, text.size + 2);
    if (!room) {
        return FXB_NO_MEMORY(error);
    }

    *names = (fxb_list){0};
    uint8_t *to = room;
    size_t objects = 0;
    size_t materials = 0;
    for (const uint8_t *from = text.data; from < text.data + text.size;) {
        uint8_t *end = take_statement(&from, text.data + text.size, to);
        const bool divides = starts_with_word(to, end, "o") || starts_with_word(to, end, "g");
        objects += divides;
        materials += starts_with_word(to, end, "newmtl");
        if (end > to && !(divides && objects > MOST_OBJECTS)) {
            *end = '\n';
            FXB_TRY(add_name(to, end, arena, names, error));
            to = end + 1;
        }
    }
    *to = '\0';
    *plain = (fxb_bytes){room, (size_t)(to - room)};
    return fxb_mesh_check_materials(materials, error);
}
