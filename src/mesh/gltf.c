/*
 * Reading glTF 2.0, as JSON or in a GLB. assimp is not used for it: version 5.2 misreads integer attributes,
 * and none decodes meshopt. It still gets what only it can read: Draco and glTF 1.
 */
#include "mesh/gltf.h"

#include "base/text.h"
#include "codec/reader.h"

#include <string.h>

/* A GLB is "glTF", its version and its length, and then chunks: each a length, a type and data. */
enum { GLB_VERSION_AT = 4, GLB_LENGTH_AT = 8, GLB_HEADER = 12, CHUNK_HEADER = 8 };

/* No name that the count of triangles depends on is longer. */
enum { LONGEST_NAME = 64 };

static const char *const array_names[FXB_GLTF_ARRAYS] = {"accessors", "buffers", "bufferViews", "images",
                                                         "materials", "meshes",  "nodes",       "scenes",
                                                         "skins",     "textures"};

static bool is_whole(const cJSON *number, double below) {
    return cJSON_IsNumber(number) && number->valuedouble >= 0 && number->valuedouble < below &&
           number->valuedouble == (double)(uint64_t)number->valuedouble;
}

fxb_status fxb_gltf_find(const fxb_gltf *gltf, fxb_gltf_array array, const cJSON *number,
                         fxb_gltf_item **item) {
    if (!is_whole(number, (double)gltf->arrays[array].count)) {
        return FXB_BROKEN_MESH(gltf->error, "it names one of its %s that does not exist", array_names[array]);
    }
    *item = &gltf->arrays[array].items[(size_t)number->valuedouble];
    return FXB_OK;
}

size_t fxb_gltf_size(const cJSON *object, const char *key) {
    const cJSON *number = fxb_json_member(object, key);
    return !number ? 0 : is_whole(number, UINT32_MAX) ? (size_t)number->valuedouble : UINT32_MAX;
}

const char *fxb_gltf_text(const cJSON *object, const char *key, const char *otherwise) {
    const char *text = cJSON_GetStringValue(fxb_json_member(object, key));
    return text ? text : otherwise;
}

bool fxb_gltf_floats(const cJSON *object, const char *key, float *values, int count) {
    const cJSON *array = fxb_json_member(object, key);
    const cJSON *first = cJSON_IsArray(array) ? array->child : NULL;
    int found = 0;
    for (const cJSON *item = first; item && found < count && cJSON_IsNumber(item); item = item->next) {
        found++;
    }
    for (int i = 0; found == count && i < count; i++, first = first->next) {
        values[i] = (float)fmax(fmin(first->valuedouble, FLT_MAX), -FLT_MAX);
    }
    return found == count;
}

const cJSON *fxb_gltf_extension(const cJSON *object, const char *name) {
    return fxb_json_member(fxb_json_member(object, "extensions"), name);
}

static bool lists(const fxb_gltf *gltf, const char *list, const char *extension) {
    const cJSON *name = NULL;
    cJSON_ArrayForEach(name, fxb_json_member(gltf->root, list)) {
        if (cJSON_IsString(name) && strcmp(name->valuestring, extension) == 0) {
            return true;
        }
    }
    return false;
}

static fxb_status parse(fxb_gltf *gltf, const char *text, size_t length) {
    cJSON *root = NULL;
    const fxb_status status = fxb_json_parse(text, length, gltf->scratch, &root, gltf->error);
    if (status == FXB_BAD_INPUT) {
        fxb_error_prefix(gltf->error, "broken mesh");
    }
    FXB_TRY(status);
    gltf->root = root;
    for (int i = 0; i < FXB_GLTF_ARRAYS; i++) {
        const cJSON *array = fxb_json_member(root, array_names[i]);
        gltf->arrays[i].items = FXB_NEW(gltf->scratch, fxb_gltf_item, cJSON_GetArraySize(array));
        if (!gltf->arrays[i].items) {
            return FXB_NO_MEMORY(gltf->error);
        }
        const cJSON *item = NULL;
        cJSON_ArrayForEach(item, array) {
            gltf->arrays[i].items[gltf->arrays[i].count++].json = item;
        }
    }
    return FXB_OK;
}

static size_t word_at(fxb_bytes bytes, size_t at) {
    return (size_t)fxb_bytes_number(bytes, at, 4, false);
}

static fxb_status parse_glb(fxb_gltf *gltf, fxb_bytes file) {
    fxb_bytes chunks[2] = {{0}};
    size_t at = GLB_HEADER;
    bool whole = file.size >= GLB_HEADER + CHUNK_HEADER && word_at(file, GLB_LENGTH_AT) <= file.size;
    for (int i = 0; whole && i < 2 && at + CHUNK_HEADER <= file.size; i++) {
        chunks[i] = (fxb_bytes){file.data + at + CHUNK_HEADER, word_at(file, at)};
        whole = chunks[i].size <= file.size - at - CHUNK_HEADER;
        at += CHUNK_HEADER + (chunks[i].size + 3) / 4 * 4;
    }
    if (!whole) {
        return FXB_BROKEN_MESH(gltf->error, "the file is cut short");
    }
    gltf->binary = chunks[1];
    /* Some writers pad the JSON with NULs. */
    const size_t length = strnlen((const char *)chunks[0].data, chunks[0].size);
    char *text = FXB_NEW(gltf->scratch, char, length + 1);
    return text ? parse(gltf, memcpy(text, chunks[0].data, length), length) : FXB_NO_MEMORY(gltf->error);
}

/* Calls `visit` on the accessor's number of each attribute of each primitive. */
static fxb_status each_attribute(fxb_gltf *gltf,
                                 fxb_status (*visit)(fxb_gltf *gltf, const cJSON *attribute)) {
    for (size_t i = 0; i < gltf->arrays[FXB_GLTF_MESHES].count; i++) {
        const cJSON *primitive = NULL;
        cJSON_ArrayForEach(primitive,
                           fxb_json_member(gltf->arrays[FXB_GLTF_MESHES].items[i].json, "primitives")) {
            const cJSON *attribute = NULL;
            cJSON_ArrayForEach(attribute, fxb_json_member(primitive, "attributes")) {
                FXB_TRY(attribute->string ? visit(gltf, attribute) : FXB_OK);
            }
        }
    }
    return FXB_OK;
}

static bool is_called(const cJSON *attribute, const char *start) {
    return fxb_begins_with(attribute->string, start);
}

static fxb_status refuse_integers(fxb_gltf *gltf, const cJSON *attribute) {
    fxb_gltf_item *accessor = NULL;
    FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_ACCESSORS, attribute, &accessor));
    const bool misread = is_called(attribute, "POSITION") || is_called(attribute, "NORMAL") ||
                         is_called(attribute, "TEXCOORD_") || is_called(attribute, "WEIGHTS_");
    return misread && fxb_gltf_size(accessor->json, "componentType") != FXB_COMPONENT_F32
               ? FXB_REFUSE(gltf->error,
                            "Draco compression with an integer %.20s cannot be read; save it without Draco",
                            attribute->string)
               : FXB_OK;
}

/* assimp 5.2 crashes on a skin without bind matrices, which glTF allows. */
static fxb_status read_draco(fxb_gltf *gltf, fxb_mesh_builder *builder) {
    for (size_t i = 0; i < gltf->arrays[FXB_GLTF_SKINS].count; i++) {
        if (!fxb_json_member(gltf->arrays[FXB_GLTF_SKINS].items[i].json, "inverseBindMatrices")) {
            return FXB_REFUSE(gltf->error, "Draco compression with a skin that has no inverseBindMatrices "
                                           "cannot be read; save it without Draco");
        }
    }
    FXB_TRY(each_attribute(gltf, refuse_integers));
    FXB_TRY_IN(fxb_assimp_read(gltf->files, builder, gltf->error), gltf->error, "Draco");
    return FXB_OK;
}

static fxb_status measure_uvs(fxb_gltf *gltf, const cJSON *attribute) {
    fxb_gltf_item *accessor = NULL;
    FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_ACCESSORS, attribute, &accessor));
    if (accessor->ready || !is_called(attribute, "TEXCOORD_")) {
        return FXB_OK;
    }
    fxb_attribute uvs;
    FXB_TRY(fxb_gltf_accessor(gltf, attribute, 0, 2, &uvs));
    for (size_t i = 0; uvs.type != FXB_COMPONENT_F32 && uvs.stride && i < 2 * uvs.count; i++) {
        gltf->uv_reach = fxb_maxf(gltf->uv_reach, fxb_attribute_value(&uvs, i / 2, (int)(i % 2)));
    }
    return FXB_OK;
}

/*
 * A quantiser stretches the UVs' bounds over a whole number of bits. Integers that reach into the upper half
 * of 0..1 without filling it were only rounded, and are the UVs themselves.
 */
static fxb_status find_uv_reach(fxb_gltf *gltf) {
    FXB_TRY(lists(gltf, "extensionsUsed", "KHR_mesh_quantization") ? each_attribute(gltf, measure_uvs)
                                                                   : FXB_OK);
    gltf->uv_reach = gltf->uv_reach > 0.5f && gltf->uv_reach < 1 ? 0 : gltf->uv_reach;
    return FXB_OK;
}

static fxb_status read_scene(fxb_gltf *gltf, fxb_mesh_builder *builder) {
    fxb_mesh_files *files = gltf->files;
    uint64_t triangles = 0;
    FXB_TRY(fxb_gltf_list_files(gltf));
    FXB_TRY(fxb_gltf_walk(gltf, &triangles));
    FXB_TRY(fxb_mesh_check_count(triangles, gltf->error));
    if (lists(gltf, "extensionsRequired", "KHR_draco_mesh_compression")) {
        return read_draco(gltf, builder);
    }
    /* The last is the default. */
    const size_t material_count = gltf->arrays[FXB_GLTF_MATERIALS].count + 1;
    FXB_TRY(fxb_mesh_check_materials(material_count, gltf->error));
    fxb_material *materials = FXB_NEW(gltf->scratch, fxb_material, material_count);
    FXB_TRY(materials ? find_uv_reach(gltf) : FXB_NO_MEMORY(gltf->error));
    FXB_TRY(fxb_gltf_material(gltf, NULL, &materials[material_count - 1]));
    FXB_TRY(fxb_mesh_begin((int)triangles, files->arena, files->scratch, files->mesh, builder, gltf->error));
    FXB_TRY(fxb_gltf_add_parts(gltf, materials, builder));
    return fxb_mesh_take_materials(files, materials, (int)material_count, gltf->error);
}

fxb_status fxb_gltf_read(fxb_mesh_files *files, fxb_mesh_builder *builder, fxb_error *error) {
    fxb_gltf gltf = {.files = files, .scratch = files->scratch, .error = error};
    const fxb_bytes file = files->sources[0].bytes;
    const bool is_glb = strncmp((const char *)file.data, "glTF", 4) == 0;
    if (is_glb && file.size > GLB_HEADER && word_at(file, GLB_VERSION_AT) == 1) {
        return fxb_assimp_read(files, builder, error);
    }
    FXB_TRY(is_glb ? parse_glb(&gltf, file) : parse(&gltf, (const char *)file.data, file.size));
    /* glTF 1 keeps its items by name. */
    return cJSON_IsObject(fxb_json_member(gltf.root, "meshes")) ? fxb_assimp_read(files, builder, error)
                                                                : read_scene(&gltf, builder);
}

/* The JSON with long strings cut short, which leaves out any embedded buffers. */
static void read_outline(fxb_stream *stream, fxb_text *outline) {
    const bool is_glb = fxb_stream_has(stream, 0, "glTF");
    uint64_t at = is_glb ? GLB_HEADER + CHUNK_HEADER : 0;
    const uint64_t end = is_glb ? at + fxb_stream_number(stream, GLB_HEADER, 4) : stream->size;
    uint64_t quoted = 0; /* bytes since a string began, with its quote */
    for (int byte; at < end && (byte = fxb_stream_byte(stream, at)) > 0; at++) {
        if (quoted && byte == '\\') {
            at++; /* no escape matters, and a quote must not end the string */
        } else {
            quoted = byte == '"' ? !quoted : quoted + (quoted > 0);
            if (quoted <= LONGEST_NAME) {
                fxb_text_append(outline, &(char){(char)byte}, 1);
            }
        }
    }
}

uint64_t fxb_gltf_count(fxb_stream *stream) {
    fxb_arena scratch = {0};
    fxb_error ignored;
    fxb_text outline = {.arena = &scratch};
    fxb_gltf gltf = {.scratch = &scratch, .error = &ignored};
    uint64_t triangles = 0;
    read_outline(stream, &outline);
    const bool counted = fxb_text_finish(&outline, &ignored) == FXB_OK &&
                         parse(&gltf, outline.data, outline.length) == FXB_OK &&
                         fxb_gltf_walk(&gltf, &triangles) == FXB_OK;
    fxb_arena_free(&scratch);
    return counted ? triangles : 0;
}
