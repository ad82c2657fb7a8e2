/*
 * The list of regions in the record of an atlas's map. It may hold a hundred thousand numbers, which most
 * readers do not want, so it is written as text and parsed only on demand.
 */
#include "base/decimal.h"
#include "base/limits.h"
#include "base/text.h"
#include "image/record.h"

#include <string.h>

enum { MOST_PAD = 4096 };

static void write_rect(fxb_text *text, const char *key, fxb_rect rect) {
    fxb_text_printf(text, ",\"%s\":[%d,%d,%d,%d]", key, rect.x, rect.y, rect.width, rect.height);
}

/* The columns and rows, if the regions are equal cells in order and fill the picture; else zeros. */
static fxb_size grid_of(const fxb_atlas *atlas) {
    const fxb_rect cell = atlas->regions[0].stored;
    const fxb_size grid = {atlas->size.width / cell.width, atlas->size.height / cell.height};
    bool is_grid = grid.width > 0 && fxb_area(cell.width, cell.height) * (size_t)atlas->count ==
                                         fxb_area(atlas->size.width, atlas->size.height);
    for (int i = 0; is_grid && i < atlas->count; i++) {
        const fxb_rect at = atlas->regions[i].stored;
        is_grid = at.x == i % grid.width * cell.width && at.y == i / grid.width * cell.height &&
                  at.width == cell.width && at.height == cell.height;
    }
    return is_grid ? grid : (fxb_size){0, 0};
}

/* From the picture's UV to the map's, both from the top left. */
static void write_mapping(const fxb_placement *placement, int index, fxb_text *text) {
    const fxb_rect from = placement->atlas->regions[index].stored;
    const fxb_rect to = placement->padded[index];
    const fxb_vec2 canvas = {(float)placement->canvas.width, (float)placement->canvas.height};
    fxb_text_printf(text, ",\"uv_offset\":[%s,%s],\"uv_scale\":[%s,%s]",
                    fxb_decimal_of((float)(to.x + placement->pad - from.x) / canvas.x).text,
                    fxb_decimal_of((float)(to.y + placement->pad - from.y) / canvas.y).text,
                    fxb_decimal_of((float)placement->atlas->size.width / canvas.x).text,
                    fxb_decimal_of((float)placement->atlas->size.height / canvas.y).text);
}

static fxb_status write_name(const char *name, fxb_text *text, fxb_error *error) {
    fxb_arena scratch = {0};
    const char *quoted = "";
    const fxb_status status = fxb_json_print(&(cJSON){.type = cJSON_String, .valuestring = (char *)name},
                                             false, &scratch, &quoted, error);
    fxb_text_append(text, quoted, strlen(quoted));
    fxb_arena_free(&scratch);
    return status;
}

static fxb_status write_region(const fxb_record *record, int index, fxb_text *text, fxb_error *error) {
    const fxb_region *region = &record->placement->atlas->regions[index];
    const fxb_rect trimmed = fxb_region_trimmed(region);
    fxb_text_printf(text, "%s{\"name\":", index ? "," : "");
    FXB_TRY(write_name(region->name, text, error));
    write_rect(text, "rect", region->stored);
    if (region->rotated) {
        fxb_text_printf(text, ",\"rotated\":true");
    }
    if (trimmed.width != region->frame.width || trimmed.height != region->frame.height) {
        fxb_text_printf(text, ",\"frame\":[%d,%d],\"offset\":[%d,%d]", region->frame.width,
                        region->frame.height, region->x, region->y);
    }
    const fxb_rect texels = fxb_placement_texels(record->placement, index);
    if (memcmp(&texels, &region->stored, sizeof texels) != 0) {
        write_rect(text, "texels", texels);
    }
    if (record->placement->pad) {
        write_mapping(record->placement, index, text);
    }
    if (record->spreads) {
        fxb_text_printf(text, ",\"own_spread\":%s", fxb_decimal_of(record->spreads[index]).text);
    }
    fxb_text_printf(text, "}");
    return FXB_OK;
}

static void add_size(cJSON *object, const char *key, fxb_size size) {
    if (size.width && !fxb_json_member(object, key)) {
        fxb_json_add_floats(object, key, (const float[]){(float)size.width, (float)size.height}, 2);
    }
}

static fxb_status write_list(const fxb_record *record, fxb_text *text, cJSON *object, fxb_error *error) {
    fxb_text_printf(text, "[");
    for (int i = 0; i < record->placement->atlas->count; i++) {
        FXB_TRY(write_region(record, i, text, error));
    }
    fxb_text_printf(text, "]");
    FXB_TRY(fxb_text_finish(text, error));
    fxb_json_add(object, "regions", cJSON_CreateRaw(text->data));
    return FXB_OK;
}

fxb_status fxb_record_write_regions(const fxb_record *record, cJSON *object, fxb_error *error) {
    const fxb_atlas *atlas = record->placement->atlas;
    fxb_arena scratch = {0};
    add_size(object, "input_size", atlas->size);
    add_size(object, "cells", grid_of(atlas));
    const fxb_status status = write_list(record, &(fxb_text){.arena = &scratch}, object, error);
    fxb_arena_free(&scratch);
    return status;
}

/* Just past the list that opens at `at`, or NULL. */
static const char *end_of_list(const char *at) {
    int depth = 0;
    for (bool quoted = false; *at; at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (*at == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            depth += (*at == '[') - (*at == ']');
        }
        if (depth == 0) {
            return at + 1;
        }
    }
    return NULL;
}

fxb_status fxb_record_set_regions_aside(const char *text, fxb_arena *arena, const char **rest,
                                        fxb_list *lists, fxb_error *error) {
    fxb_text kept = {.arena = arena};
    for (const char *key; (key = strstr(text, "\"regions\":[{\"name\":")) != NULL;) {
        const char *start = strchr(key, '[');
        const char *end = end_of_list(start);
        if (!end) {
            break;
        }
        const char *list = fxb_arena_printf(arena, "%.*s", (int)(end - start), start);
        fxb_text_printf(&kept, "%.*s%d", (int)(start - text), text, lists->count);
        FXB_TRY(list ? fxb_list_add(lists, &list, sizeof list, arena, error) : FXB_NO_MEMORY(error));
        text = end;
    }
    fxb_text_append(&kept, text, strlen(text));
    FXB_TRY(fxb_text_finish(&kept, error));
    *rest = kept.data;
    return FXB_OK;
}

/* One number of a list, or -1 unless it is within the limit on size. */
static int read_length(const cJSON *object, const char *key, int place) {
    const cJSON *item = cJSON_GetArrayItem(fxb_json_member(object, key), place);
    return cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble <= FXB_MAX_SIDE
               ? item->valueint
               : -1;
}

static bool lies_within(fxb_rect rect, fxb_size size) {
    return rect.x >= 0 && rect.y >= 0 && rect.width > 0 && rect.height > 0 &&
           rect.x + rect.width <= size.width && rect.y + rect.height <= size.height;
}

static bool read_region(const cJSON *item, fxb_size picture, fxb_region *region) {
    region->name = cJSON_GetStringValue(fxb_json_member(item, "name"));
    region->stored = (fxb_rect){read_length(item, "rect", 0), read_length(item, "rect", 1),
                                read_length(item, "rect", 2), read_length(item, "rect", 3)};
    region->rotated = cJSON_IsTrue(fxb_json_member(item, "rotated"));
    region->frame = (fxb_size){fxb_region_trimmed(region).width, fxb_region_trimmed(region).height};
    if (fxb_json_member(item, "frame")) {
        region->frame = (fxb_size){read_length(item, "frame", 0), read_length(item, "frame", 1)};
        region->x = read_length(item, "offset", 0);
        region->y = read_length(item, "offset", 1);
    }
    return region->name && lies_within(region->stored, picture) &&
           lies_within(fxb_region_trimmed(region), region->frame);
}

/* 0 unless it is a number in 0..most. */
static double read_amount(const cJSON *object, const char *key, double most) {
    const double amount = cJSON_GetNumberValue(fxb_json_member(object, key));
    return amount >= 0 && amount <= most ? amount : 0;
}

fxb_status fxb_record_read_regions(fxb_record *record, fxb_size size, fxb_arena *arena, fxb_error *error) {
    const cJSON *object = record->details;
    cJSON *list = fxb_json_member(object, "regions");
    if (list && cJSON_IsRaw(list)) {
        const fxb_status status =
            fxb_json_parse(list->valuestring, strlen(list->valuestring), arena, &list, error);
        if (status != FXB_OK) {
            return status == FXB_SYSTEM ? status : FXB_OK;
        }
    }
    const int count = list && cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (count == 0) {
        return FXB_OK;
    }
    fxb_region *regions = FXB_NEW(arena, fxb_region, count);
    float *spreads = FXB_NEW(arena, float, count);
    fxb_atlas *atlas = FXB_NEW(arena, fxb_atlas, 1);
    fxb_placement *placement = FXB_NEW(arena, fxb_placement, 1);
    if (!regions || !spreads || !atlas || !placement) {
        return FXB_NO_MEMORY(error);
    }
    atlas->size = (fxb_size){read_length(object, "input_size", 0), read_length(object, "input_size", 1)};
    atlas->regions = regions;
    bool has_spreads = true;
    for (const cJSON *item = list->child; item; item = item->next, atlas->count++) {
        regions[atlas->count].original = atlas->count;
        if (!read_region(item, atlas->size, &regions[atlas->count])) {
            return FXB_OK;
        }
        spreads[atlas->count] = (float)read_amount(item, "own_spread", 1e6);
        has_spreads = has_spreads && spreads[atlas->count] > 0;
    }
    FXB_TRY(fxb_placement_plan(atlas, (int)read_amount(object, "pad", MOST_PAD), arena, placement, error));
    placement->size = size;
    record->placement = placement;
    record->spreads = has_spreads ? spreads : NULL;
    return FXB_OK;
}
