/* From a file's bytes to the reader of its format, and the checks on a frame that all formats share. */
#include "atlas/readers.h"
#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1024 };

const char *fxb_reader_name(const fxb_description_reader *reader, const char *name) {
    char *copy = name && name[0] ? fxb_arena_printf(reader->arena, "%.*s", LONGEST_NAME, name)
                                 : fxb_arena_printf(reader->arena, "%d", reader->description->regions.count);
    if (copy) {
        fxb_unicode_mend(copy);
    }
    return copy;
}

double fxb_reader_number(const char *text) {
    char *end = NULL;
    const double number = text ? strtod(text, &end) : NAN;
    return text && end != text && !end[strspn(end, " ")] ? number : NAN;
}

fxb_status fxb_reader_pixels(double number, const char *key, int *pixels, fxb_error *error) {
    if (isnan(number)) {
        return FXB_REFUSE(error, "%s is missing, or is not a number", key);
    }
    if (fabs(number) > FXB_MAX_SIDE) {
        return FXB_REFUSE(error, "%s is %g, which is past the limit of %d pixels", key, number, FXB_MAX_SIDE);
    }
    *pixels = (int)lround(number);
    return FXB_OK;
}

fxb_status fxb_reader_add(const fxb_description_reader *reader, fxb_region region) {
    fxb_list *regions = &reader->description->regions;
    if (regions->count == FXB_MAX_REGIONS) {
        return FXB_REFUSE(reader->error, "it is past the limit of %d regions", FXB_MAX_REGIONS);
    }
    if (region.stored.width < 1 || region.stored.height < 1) {
        return FXB_REFUSE(reader->error, "its size is %dx%d", region.stored.width, region.stored.height);
    }
    return fxb_list_add(regions, &region, sizeof region, reader->arena, reader->error);
}

static fxb_status parse(fxb_description_reader *reader) {
    const bool too_long = reader->text.size > FXB_MAX_DESCRIPTION_BYTES;
    FXB_TRY(fxb_unicode_to_utf8(&reader->text, reader->scratch, reader->error));
    const char *text = fxb_unicode_skip_mark((const char *)reader->text.data);
    const size_t mark = (size_t)(text - (const char *)reader->text.data);
    fxb_status (*read)(const fxb_description_reader *) = fxb_is_starling(text)      ? fxb_read_starling
                                                         : fxb_is_unity_sheet(text) ? fxb_read_unity_slices
                                                         : fxb_is_packer_json(text) ? fxb_read_packer_json
                                                                                    : NULL;
    if (read && too_long) {
        return FXB_REFUSE(reader->error, "it is past the limit of %d MiB", FXB_MAX_DESCRIPTION_BYTES >> 20);
    }
    /* XML allows nothing before its declaration, but Starling does. */
    const size_t skipped = mark + (read == fxb_read_starling ? strcspn(text, "<") : 0);
    reader->text = (fxb_bytes){reader->text.data + skipped, reader->text.size - skipped};
    return read ? read(reader) : FXB_OK;
}

fxb_status fxb_description_parse(fxb_bytes text, fxb_arena *arena, fxb_description *description,
                                 fxb_error *error) {
    fxb_arena scratch = {0};
    *description = (fxb_description){0};
    const fxb_status status = parse(&(fxb_description_reader){text, arena, &scratch, description, error});
    fxb_arena_free(&scratch);
    return status;
}
