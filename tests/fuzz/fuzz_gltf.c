/* The glTF and GLB reader, from the count of triangles to the finished mesh, on any bytes. */
#include "base/hash.h"
#include "mesh/gltf.h"
#include "mesh_file.h"

/* A few bytes can declare millions, which would only slow the search. */
enum { MOST_TRIANGLES = 2000 };

enum { GLB_VERSION_AT = 4, GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_JSON_AT = 20 };

static bool leaves_folder(const cJSON *items) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, items) {
        const char *uri = fxb_gltf_text(item, "uri", "");
        if (strncmp(uri, "data:", strlen("data:")) != 0 && strpbrk(uri, "/\\%")) {
            return true;
        }
    }
    return false;
}

/* Leaves out what goes to assimp, and what names files that are not the harness's own. */
static bool is_wanted(const uint8_t *data, size_t size, fxb_arena *arena) {
    if (size >= GLB_JSON_AT && memcmp(data, "glTF", 4) == 0) {
        uint32_t length;
        memcpy(&length, data + GLB_JSON_LENGTH_AT, sizeof length);
        if (data[GLB_VERSION_AT] == 1) {
            return false;
        }
        data += GLB_JSON_AT;
        size = length < size - GLB_JSON_AT ? length : size - GLB_JSON_AT;
    }
    const char *text = fuzz_text(data, size, arena);
    fxb_error error;
    cJSON *root = NULL;
    return fxb_json_parse(text, strlen(text), arena, &root, &error) != FXB_OK ||
           !(strstr(text, "KHR_draco") || cJSON_IsObject(fxb_json_member(root, "meshes")) ||
             leaves_folder(fxb_json_member(root, "buffers")) ||
             leaves_folder(fxb_json_member(root, "images")));
}

static bool is_finite(fxb_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* What baking and rendering take for granted. */
static bool is_sound(const fxb_mesh *mesh) {
    bool sound = mesh->triangle_count > 0 && is_finite(mesh->low) && is_finite(mesh->high) &&
                 fxb_mesh_extent(mesh) > 0;
    for (int i = 0; sound && i < 3 * mesh->triangle_count; i++) {
        const fxb_corner *corner = &mesh->corners[i];
        sound = corner->point < mesh->point_count && mesh->material_of[i / 3] < mesh->material_count &&
                is_finite(corner->normal) && is_finite(mesh->outward[corner->point]) &&
                is_finite((fxb_vec3){corner->uv.x, corner->uv.y, 0});
        const fxb_vec2 uv = fxb_material_uv(&mesh->materials[mesh->material_of[i / 3]], (fxb_vec2){1, 1});
        sound &= is_finite((fxb_vec3){uv.x, uv.y, 0});
    }
    return sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fxb_arena arena = {0};
    if (fuzz_count(data, size, fxb_gltf_count) <= MOST_TRIANGLES && is_wanted(data, size, &arena)) {
        fxb_error error = {""};
        fxb_mesh mesh;
        const fxb_mesh_file_params params = {.uv_set = (int)(size % 3) - 1};
        const fxb_status status = fxb_mesh_load(fuzz_path, &params, &arena, &mesh, &error);
        if (status == FXB_OK ? !is_sound(&mesh) : status != FXB_BAD_INPUT || !error.message[0]) {
            abort();
        }
    }
    fxb_arena_free(&arena);
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static void grow_length(uint8_t *at, size_t growth) {
    uint32_t length;
    memcpy(&length, at, sizeof length);
    length += (uint32_t)growth;
    memcpy(at, &length, sizeof length);
}

static bool is_in_number(uint8_t byte) {
    return byte && strchr("0123456789+-.e", byte);
}

/* Most changes of bytes only break the JSON, so three in four put another value in place of a number. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static const char *const values[] = {"0",     "1",    "2",     "3",          "4",    "5",    "6",
                                         "7",     "8",    "12",    "16",         "256",  "-1",   "0.5",
                                         "1e-30", "1e8",  "1e38",  "5120",       "5121", "5122", "5123",
                                         "5125",  "5126", "65536", "4294967294", "null", "[]",   "{}"};
    const uint64_t random = fxb_hash_number(0, seed);
    size_t start = size ? (uint32_t)random % size : 0;
    while (start < size && !(start > 0 && strchr(":,[", data[start - 1]) && is_in_number(data[start]))) {
        start++;
    }
    size_t end = start;
    while (end < size && (is_in_number(data[end]) || data[end] == ' ')) {
        end++;
    }
    const char *value = values[(random >> 34) % FXB_COUNT(values)];
    const size_t length = strlen(value);
    /* A GLB's chunks stay aligned to four bytes. */
    const size_t growth = length > end - start ? (length - (end - start) + 3) / 4 * 4 : 0;
    if (start == size || size + growth > room || (random >> 32) % 4 == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    memmove(data + end + growth, data + end, size - end);
    for (size_t i = 0; start + i < end + growth; i++) {
        data[start + i] = i < length ? (uint8_t)value[i] : ' ';
    }
    if (start > GLB_JSON_AT && memcmp(data, "glTF", 4) == 0) {
        grow_length(data + GLB_LENGTH_AT, growth);
        grow_length(data + GLB_JSON_LENGTH_AT, growth);
    }
    return size + growth;
}
