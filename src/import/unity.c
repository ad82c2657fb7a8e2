/* The settings in Unity's NAME.meta. */
#include "base/hash.h"
#include "import/yaml.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICTURE_IMPORTER "TextureImporter"
#define DDS_IMPORTER "IHVImageFormatImporter"

#define IMPORTER(...) ((fxb_yaml_path){{PICTURE_IMPORTER, __VA_ARGS__}})
#define PLATFORM(step, key) IMPORTER("platformSettings", step, key)
#define EVERYWHERE(key) PLATFORM("-DefaultTexturePlatform", key)

enum {
    NORMAL_MAP = 1,
    LIGHTMAP = 6,
    SINGLE_CHANNEL = 10,
    AUTOMATIC = -1,
    ABSENT = -1000,
    USUAL_LIMIT = 2048
};

/* Members of TextureImporterFormat. */
enum {
    RGBA32 = 4,
    R16 = 9,
    R_HALF = 15,
    RGBA_HALF = 17,
    R_FLOAT = 18,
    RGBA_FLOAT = 20,
    R8 = 63,
    RGBA64 = 74
};

static fxb_passage find_value(const fxb_sidecar *file, fxb_yaml_path path) {
    return fxb_yaml_find(file, path).value;
}

static long number_in(fxb_passage value) {
    return value.at != value.end ? strtol(value.at, NULL, 10) : ABSENT;
}

static long find_number(const fxb_sidecar *file, fxb_yaml_path path) {
    return number_in(find_value(file, path));
}

static void set(fxb_sidecar *file, fxb_yaml_path path, long number) {
    char value[24];
    snprintf(value, sizeof value, "%ld", number);
    fxb_yaml_set(file, path, value);
}

/* Unity shrinks a texture that is larger than this limit. A higher one is the user's to keep. */
static void raise_size_limit(fxb_sidecar *file, fxb_yaml_path path, fxb_size size) {
    const long old = find_number(file, path);
    long limit = USUAL_LIMIT;
    while (limit < size.width || limit < size.height) {
        limit *= 2;
    }
    if (old < size.width || old < size.height) {
        set(file, path, limit);
    }
}

/* Unity's importer offers no R Half, and few phones can filter floats. R16 holds any half in 0..1 that
 * counts. */
static long format_for(const fxb_import_settings *settings, bool mobile) {
    static const long formats[4][2] = {{R8, RGBA32}, {R16, RGBA64}, {R16, RGBA_HALF}, {R_FLOAT, RGBA_FLOAT}};
    const fxb_depth depth = mobile && settings->depth == FXB_FLOAT ? FXB_HALF : settings->depth;
    return settings->color ? AUTOMATIC : formats[depth][settings->channels > 1];
}

static bool is_deep(long format) {
    return format == R16 || format == RGBA64 || format == R_HALF || format == RGBA_HALF ||
           format == R_FLOAT || format == RGBA_FLOAT;
}

static void set_format(fxb_sidecar *file, const char *platform, bool mobile, bool was_shallow,
                       const fxb_import_settings *settings) {
    const long wanted = format_for(settings, mobile);
    const long old = find_number(file, PLATFORM(platform, "textureFormat"));
    const bool unset =
        (old == AUTOMATIC || old == ABSENT) && find_number(file, PLATFORM(platform, "overridden")) != 1;
    const bool own = is_deep(old) || (was_shallow && (old == R8 || old == RGBA32));
    if (!own && (!unset || wanted == AUTOMATIC)) {
        return;
    }
    if (old != wanted) {
        set(file, PLATFORM(platform, "textureFormat"), wanted);
        set(file, PLATFORM(platform, "overridden"), wanted != AUTOMATIC);
    }
    /* A lower limit on a phone is the user's own. */
    const long limit = find_number(file, PLATFORM(platform, "maxTextureSize"));
    if (wanted != AUTOMATIC && (!mobile || unset || limit >= USUAL_LIMIT)) {
        raise_size_limit(file, PLATFORM(platform, "maxTextureSize"), settings->size);
    }
}

/*
 * The automatic format may keep fewer bits than a texture has, or spend four channels on one, so desktops
 * and phones are given the texture's own. An 8-bit format is the user's choice while one of them has another.
 */
static void set_formats(fxb_sidecar *file, const fxb_import_settings *settings) {
    const bool renamed = find_value(file, PLATFORM("-iOS", "buildTarget")).at != NULL;
    const char *const platforms[] = {"-Standalone", renamed ? "-iOS" : "-iPhone", "-Android"};
    bool was_shallow = !settings->color;
    for (int i = 0; i < FXB_COUNT(platforms); i++) {
        const long old = find_number(file, PLATFORM(platforms[i], "textureFormat"));
        was_shallow = was_shallow && old != AUTOMATIC && old != ABSENT && !is_deep(old);
    }
    for (int i = 0; i < FXB_COUNT(platforms); i++) {
        set_format(file, platforms[i], i > 0, was_shallow, settings);
    }
}

/* The texture's type is the user's to choose, unless it would drop a channel or encode the values. */
static void keep_channels(fxb_sidecar *file, const fxb_import_settings *settings) {
    const long type = find_number(file, IMPORTER("textureType"));
    const bool single = type == SINGLE_CHANNEL;
    if (type == NORMAL_MAP || type == LIGHTMAP || (single && (settings->channels > 1 || settings->color))) {
        set(file, IMPORTER("textureType"), 0);
    } else if (single) {
        set(file, IMPORTER("singleChannelComponent"), 1);
    }
    if (settings->channels % 2 == 0) {
        set(file, IMPORTER("alphaUsage"), 1);
    }
    set(file, IMPORTER("alphaIsTransparency"), settings->color);
}

/* The members of TextureImporterFormat that hold at least 8 bits of red, uncompressed. */
typedef struct {
    long number;
    int channels, bits;
} plain_format;

static const plain_format *find_plain_format(long number) {
    static const plain_format formats[] = {
        {63, 1, 8},  {62, 2, 8},  {3, 3, 8},   {4, 4, 8},
        {5, 4, 8},   {14, 4, 8},  {-3, 4, 8},               /* R8 to BGRA32, and true colour */
        {9, 1, 16},  {72, 2, 16}, {73, 3, 16}, {74, 4, 16}, /* R16 to RGBA64 */
        {15, 1, 16}, {16, 2, 16}, {17, 4, 16},              /* halves */
        {18, 1, 32}, {19, 2, 32}, {20, 4, 32},              /* floats */
    };
    for (int i = 0; i < FXB_COUNT(formats); i++) {
        if (formats[i].number == number) {
            return &formats[i];
        }
    }
    return NULL;
}

static void note_override(fxb_sidecar *file, fxb_yaml_node platform, const char *key, const char *harm) {
    const fxb_passage name = fxb_yaml_child(platform, "buildTarget").value;
    const fxb_passage value = fxb_yaml_child(platform, key).value;
    fxb_text_item(&file->overrides, "; ", "%.*s's %s %.*s %s", fxb_mini((int)(name.end - name.at), 40),
                  name.at, key, value.at ? fxb_mini((int)(value.end - value.at), 40) : -1,
                  value.at ? value.at : "unset", harm);
}

static void check_platform(fxb_sidecar *file, fxb_yaml_node platform, const fxb_import_settings *settings) {
    const long limit = number_in(fxb_yaml_child(platform, "maxTextureSize").value);
    const long format = number_in(fxb_yaml_child(platform, "textureFormat").value);
    const plain_format *plain = find_plain_format(format);
    if (limit != ABSENT && limit < fxb_maxi(settings->size.width, settings->size.height)) {
        note_override(file, platform, "maxTextureSize", "shrinks the texture");
    }
    if (format == AUTOMATIC || format == ABSENT) {
        if (number_in(fxb_yaml_child(platform, "textureCompression").value) != 0) {
            note_override(file, platform, "textureCompression", "compresses the texture");
        }
        return;
    }
    if (!plain || plain->channels < settings->channels) {
        note_override(file, platform, "textureFormat", plain ? "drops a channel" : "is a lossy format");
    }
    file->eight_bits |= !plain || plain->bits == 8;
}

/* A named platform's settings count only if they are switched on; the default platform's always do. */
static void check_platforms(fxb_sidecar *file, const fxb_import_settings *settings) {
    const fxb_yaml_node list = fxb_yaml_find(file, IMPORTER("platformSettings"));
    for (fxb_yaml_node platform = fxb_yaml_next_item(list, (fxb_yaml_node){0}); platform.body.at;
         platform = fxb_yaml_next_item(list, platform)) {
        const fxb_passage name = fxb_yaml_child(platform, "buildTarget").value;
        const bool overridden = number_in(fxb_yaml_child(platform, "overridden").value) > 0;
        if (name.at && (overridden || fxb_passage_is(name, "DefaultTexturePlatform"))) {
            check_platform(file, platform, settings);
        }
    }
}

fxb_guid fxb_unity_guid(const fxb_sidecar *file, const fxb_import *import) {
    fxb_guid guid = {{0}};
    const fxb_passage old = find_value(file, (fxb_yaml_path){{"guid"}});
    if (old.at && old.end - old.at == 32 && strspn(old.at, "0123456789abcdefABCDEF") == 32) {
        memcpy(guid.text, old.at, 32);
        return guid;
    }
    /* A leading letter keeps every YAML reader from taking it for a number. */
    const uint64_t first = fxb_hash_text(1, import->in_project) | UINT64_C(0xc) << 60;
    snprintf(guid.text, sizeof guid.text, "%016" PRIx64 "%016" PRIx64, first,
             fxb_hash_text(2, import->in_project));
    return guid;
}

static void merge_picture(fxb_sidecar *file, const fxb_import_settings *settings) {
    set(file, IMPORTER("mipmaps", "sRGBTexture"), settings->color);
    set(file, IMPORTER("mipmaps", "enableMipMap"), settings->mipmaps);
    set(file, IMPORTER("nPOTScale"), 0);
    set(file, IMPORTER("ignorePngGamma"), 1);
    set(file, IMPORTER("applyGammaDecoding"), 0);
    set(file, EVERYWHERE("textureCompression"), 0);
    set(file, EVERYWHERE("crunchedCompression"), 0);
    raise_size_limit(file, IMPORTER("maxTextureSize"), settings->size);
    raise_size_limit(file, EVERYWHERE("maxTextureSize"), settings->size);
    keep_channels(file, settings);
    set_formats(file, settings);
    check_platforms(file, settings);
}

void fxb_unity_merge(fxb_sidecar *file, const fxb_import *import, const fxb_import_settings *settings) {
    /* A DDS file's texels and levels are taken as they are, by an importer with few settings. */
    const bool dds = settings->format == FXB_FORMAT_DDS;
    const char *importer = dds ? DDS_IMPORTER : PICTURE_IMPORTER;
    const fxb_yaml_path guid_path = {{"guid"}};
    const fxb_guid guid = fxb_unity_guid(file, import);
    if (!find_value(file, (fxb_yaml_path){{importer}}).at) {
        fxb_sidecar_fault(file, importer, (fxb_passage){0}, "");
        fxb_sidecar_start(file, dds ? FXB_BUILTIN "src/import/templates/dds.meta"
                                    : FXB_BUILTIN "src/import/templates/texture.meta");
    }
    const fxb_passage old_guid = find_value(file, guid_path);
    if (old_guid.at == old_guid.end) {
        fxb_yaml_set(file, guid_path, guid.text);
    }
    set(file, (fxb_yaml_path){{importer, "textureSettings", "filterMode"}}, 1);
    set(file, (fxb_yaml_path){{importer, "textureSettings", "wrapU"}}, settings->wrap[0] == FXB_CLAMP);
    set(file, (fxb_yaml_path){{importer, "textureSettings", "wrapV"}}, settings->wrap[1] == FXB_CLAMP);
    if (dds) {
        set(file, (fxb_yaml_path){{importer, "sRGBTexture"}}, settings->color);
    } else {
        merge_picture(file, settings);
    }
}
