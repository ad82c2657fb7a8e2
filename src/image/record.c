/* The one writer and the one reader of records. */
#include "image/record.h"

#include "base/decimal.h"
#include "base/limits.h"
#include "params/params.h"

#include <string.h>

static const char *const channel_keys[] = {"r", "g", "b", "a"};

void fxb_record_add_bits(cJSON *object, fxb_depth depth) {
    if (depth <= FXB_U16) {
        fxb_json_add_number(object, "bits", depth == FXB_U8 ? 8 : 16);
    } else {
        fxb_json_add_text(object, "bits", fxb_word_of(FXB_DEPTH_WORDS, depth).text);
    }
}

static void write_optional(cJSON *object, const char *key, const char *text) {
    if (text) {
        fxb_json_add_text(object, key, text);
    }
}

static void write_pair(cJSON *object, const char *key, fxb_vec2 pair) {
    fxb_json_add_floats(object, key, (const float[]){pair.x, pair.y}, 2);
}

/* The keys that a file and each channel of a pack have alike. */
static fxb_status write_meaning(const fxb_record *record, cJSON *object, fxb_error *error) {
    FXB_TRY(record->details ? fxb_json_check(record->details, error) : FXB_OK);
    fxb_json_add_text(object, "type", record->type);
    write_optional(object, "name", record->name);
    cJSON *wrap = fxb_json_add_array(object, "wrap");
    for (int axis = 0; axis < 2; axis++) {
        fxb_json_add_text(wrap, NULL, fxb_word_of(FXB_WRAP_WORDS, record->wrap[axis]).text);
    }
    if (record->spread > 0) {
        fxb_json_add_float(object, "spread", record->spread);
        fxb_json_add_text(object, "inside", record->inside_high ? "high" : "low");
    }
    if (record->uv_scale.x != 0) {
        write_pair(object, "uv_offset", record->uv_offset);
        write_pair(object, "uv_scale", record->uv_scale);
    }
    for (const cJSON *item = record->details ? record->details->child : NULL; item; item = item->next) {
        fxb_json_add(object, item->string, cJSON_Duplicate(item, true));
    }
    return record->placement ? fxb_record_write_regions(record, object, error) : FXB_OK;
}

static fxb_status write_channels(const fxb_record *record, cJSON *object, fxb_error *error) {
    cJSON *channels = NULL;
    for (int c = 0; c < FXB_COUNT(channel_keys); c++) {
        const fxb_record *channel = record->channels[c];
        if (channel) {
            channels = channels ? channels : fxb_json_add_object(object, "channels");
            FXB_TRY(write_meaning(channel, fxb_json_add_object(channels, channel_keys[c]), error));
        }
    }
    return FXB_OK;
}

fxb_status fxb_record_print(const fxb_record *record, fxb_arena *arena, const char **text, fxb_error *error) {
    cJSON *object = fxb_json_object(arena);
    fxb_json_add_number(object, "version", FXB_RECORD_VERSION);
    FXB_TRY(write_meaning(record, object, error));
    FXB_TRY(write_channels(record, object, error));
    fxb_json_add_text(object, "color_space", record->linear ? "linear" : "srgb");
    fxb_json_add_text(object, "filter", "bilinear");
    if (record->has_bits) {
        fxb_record_add_bits(object, record->bits);
    }
    if (record->mipmaps) {
        fxb_json_add_bool(object, "mipmaps", true);
    }
    write_optional(object, "compress", record->bc4 ? "bc4" : NULL);
    if (record->memory) {
        fxb_json_add_number(object, "memory", (double)record->memory);
    }
    write_optional(object, "command", record->maker.command);
    write_optional(object, "preset", record->maker.preset);
    write_optional(object, "hash", record->hash);
    write_optional(object, FXB_RECORD_CHECKSUM_KEY, record->maker.command ? FXB_RECORD_BLANK_CHECKSUM : NULL);
    FXB_TRY(fxb_json_print(object, false, arena, text, error));
    /* A file adds a short keyword. */
    if (strlen(*text) > FXB_MAX_RECORD_BYTES - 64) {
        return FXB_REFUSE(error, "the record is past the limit of %d bytes", FXB_MAX_RECORD_BYTES);
    }
    return FXB_OK;
}

static const char *read_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(fxb_json_member(object, key));
}

static bool says(const cJSON *item, const char *text) {
    return cJSON_IsString(item) && strcmp(item->valuestring, text) == 0;
}

/* 0 for anything but a number within `most` of zero. */
static float read_number(const cJSON *item, double most) {
    return cJSON_IsNumber(item) && fabs(item->valuedouble) <= most ? (float)item->valuedouble : 0;
}

static fxb_vec2 read_pair(const cJSON *object, const char *key) {
    const cJSON *pair = fxb_json_member(object, key);
    return (fxb_vec2){read_number(cJSON_GetArrayItem(pair, 0), 1),
                      read_number(cJSON_GetArrayItem(pair, 1), 1)};
}

static fxb_status put_regions_back(cJSON *object, fxb_list lists, fxb_error *error) {
    const cJSON *index = fxb_json_member(object, "regions");
    if (index && cJSON_IsNumber(index) && index->valueint >= 0 && index->valueint < lists.count) {
        cJSON *list = cJSON_CreateStringReference(((const char **)lists.items)[index->valueint]);
        if (!list || !cJSON_ReplaceItemInObjectCaseSensitive(object, "regions", list) || !list->string) {
            return FXB_NO_MEMORY(error);
        }
        list->type = cJSON_Raw | cJSON_IsReference;
    }
    return FXB_OK;
}

static fxb_record read_meaning(cJSON *object) {
    const cJSON *wrap = fxb_json_member(object, "wrap");
    const char *type = read_text(object, "type");
    fxb_record record = {.type = type ? type : "",
                         .name = read_text(object, "name"),
                         .has_wrap = cJSON_IsArray(wrap),
                         .spread = fxb_maxf(read_number(fxb_json_member(object, "spread"), 1e6), 0),
                         .inside_high = says(fxb_json_member(object, "inside"), "high"),
                         .uv_scale = read_pair(object, "uv_scale"),
                         .uv_offset = read_pair(object, "uv_offset"),
                         .details = object};
    for (int axis = 0; axis < 2; axis++) {
        record.wrap[axis] = says(cJSON_GetArrayItem(wrap, axis), "repeat") ? FXB_REPEAT : FXB_CLAMP;
    }
    return record;
}

static void read_bits(const cJSON *bits, fxb_record *record) {
    for (fxb_word word = {.rest = FXB_DEPTH_WORDS}; fxb_word_next(&word);) {
        if (says(bits, word.text) || strcmp(fxb_decimal_of(read_number(bits, 32)).text, word.text) == 0) {
            record->has_bits = true;
            record->bits = (fxb_depth)word.value;
        }
    }
}

fxb_status fxb_record_parse(const char *text, fxb_arena *arena, fxb_record *record, fxb_error *error) {
    *record = (fxb_record){0};
    if (!text) {
        return FXB_OK;
    }
    cJSON *object = NULL;
    fxb_list lists = {0};
    FXB_TRY(fxb_record_set_regions_aside(text, arena, &text, &lists, error));
    FXB_TRY(fxb_json_parse(text, strlen(text), arena, &object, error));
    if (!cJSON_IsObject(object)) {
        return FXB_REFUSE(error, "it is not a JSON object");
    }
    FXB_TRY(put_regions_back(object, lists, error));
    *record = read_meaning(object);
    record->linear = says(fxb_json_member(object, "color_space"), "linear");
    read_bits(fxb_json_member(object, "bits"), record);
    record->mipmaps = cJSON_IsTrue(fxb_json_member(object, "mipmaps"));
    record->bc4 = says(fxb_json_member(object, "compress"), "bc4");
    const double memory = cJSON_GetNumberValue(fxb_json_member(object, "memory"));
    record->memory = memory > 0 && memory < 1e12 ? (size_t)memory : 0;
    record->hash = read_text(object, "hash");
    record->maker = (fxb_maker){read_text(object, "command"), read_text(object, "preset")};
    for (int c = 0; c < FXB_COUNT(channel_keys); c++) {
        cJSON *own = fxb_json_member(fxb_json_member(object, "channels"), channel_keys[c]);
        if (cJSON_IsObject(own)) {
            fxb_record *channel = FXB_NEW(arena, fxb_record, 1);
            if (!channel) {
                return FXB_NO_MEMORY(error);
            }
            FXB_TRY(put_regions_back(own, lists, error));
            *channel = read_meaning(own);
            record->channels[c] = channel;
        }
    }
    return FXB_OK;
}

fxb_status fxb_record_salvage(const char *text, fxb_arena *arena, fxb_record *record, fxb_error *error) {
    return fxb_record_parse(text, arena, record, error) == FXB_SYSTEM ? FXB_SYSTEM : FXB_OK;
}

const fxb_record *fxb_record_of_channel(const fxb_record *record, int channel) {
    return record->channels[channel] ? record->channels[channel] : record;
}

bool fxb_record_names(const char *recorded, const char *name) {
    if (!recorded || !name) {
        return recorded == name;
    }
    while (*name && (*recorded == *name || (*recorded == '?' && (*name & 0x80)))) {
        recorded++;
        name++;
    }
    return *recorded == *name;
}
