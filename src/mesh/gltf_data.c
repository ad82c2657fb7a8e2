/* glTF's binary data: buffers, the views of them, and the accessors that give those a type. */
#include "config.h"

#include "mesh/gltf.h"
#include "mesh/meshopt.h"
#include "os/module.h"

#include <strings.h>

/* No accessor of a mesh within the limit needs more elements. */
#define MOST_ELEMENTS (3 * (size_t)FXB_MAX_TRIANGLES)

static bool is_data_uri(const char *uri) {
    return strncasecmp(uri, "data:", strlen("data:")) == 0;
}

static int base64_digit(char letter) {
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A';
    }
    if (letter >= 'a' && letter <= 'z') {
        return letter - 'a' + 26;
    }
    return letter >= '0' && letter <= '9' ? letter - '0' + 52 : letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

fxb_status fxb_gltf_data_uri(const fxb_gltf *gltf, const char *uri, fxb_bytes *bytes) {
    *bytes = (fxb_bytes){0};
    if (!is_data_uri(uri)) {
        return FXB_OK;
    }
    const char *text = strstr(uri, ";base64,");
    if (!text) {
        return FXB_BROKEN_MESH(gltf->error, "a data URI is not in base64");
    }
    uint8_t *data = FXB_NEW_UNSET(gltf->scratch, uint8_t, strlen(text) / 4 * 3);
    if (!data) {
        return FXB_NO_MEMORY(gltf->error);
    }
    size_t size = 0;
    unsigned bits = 0;
    int held = 0;
    for (text += strlen(";base64,"); *text && *text != '='; text++) {
        const int digit = base64_digit(*text);
        if (digit < 0 && !strchr(" \r\n", *text)) {
            return FXB_BROKEN_MESH(gltf->error, "a data URI is not in base64");
        }
        bits = digit < 0 ? bits : (bits & 0xff) << 6 | (unsigned)digit;
        held += digit < 0 ? 0 : 6;
        if (held >= 8) {
            held -= 8;
            data[size++] = (uint8_t)(bits >> held);
        }
    }
    *bytes = (fxb_bytes){data, size};
    return FXB_OK;
}

static const cJSON *meshopt_of(const cJSON *object) {
    const cJSON *extension = fxb_gltf_extension(object, "EXT_meshopt_compression");
    return extension ? extension : fxb_gltf_extension(object, "KHR_meshopt_compression");
}

/* The name of an item's file, or NULL if it has none. */
static const char *file_of(const fxb_gltf_item *item) {
    const char *uri = fxb_gltf_text(item->json, "uri", "");
    return *uri && !is_data_uri(uri) ? uri : NULL;
}

/* A fallback holds the plain form of compressed views, and need not be shipped. */
fxb_status fxb_gltf_list_files(fxb_gltf *gltf) {
    for (size_t i = 0; i < gltf->arrays[FXB_GLTF_BUFFERS].count; i++) {
        const fxb_gltf_item *buffer = &gltf->arrays[FXB_GLTF_BUFFERS].items[i];
        if (file_of(buffer) && !cJSON_IsTrue(fxb_json_member(meshopt_of(buffer->json), "fallback"))) {
            const char *path =
                fxb_mesh_files_find(gltf->files->mesh->files[0], file_of(buffer), gltf->scratch);
            FXB_TRY(path ? fxb_mesh_files_list(gltf->files, path, gltf->error) : FXB_NO_MEMORY(gltf->error));
        }
    }
    for (size_t i = 0; i < gltf->arrays[FXB_GLTF_IMAGES].count; i++) {
        const char *name = file_of(&gltf->arrays[FXB_GLTF_IMAGES].items[i]);
        FXB_TRY(name ? fxb_mesh_files_mention(gltf->files, name, gltf->error) : FXB_OK);
    }
    return FXB_OK;
}

static fxb_status load_buffer(fxb_gltf *gltf, fxb_gltf_item *buffer) {
    const char *uri = fxb_gltf_text(buffer->json, "uri", NULL);
    const char *name = "a buffer";
    if (!uri) {
        buffer->bytes = buffer == gltf->arrays[FXB_GLTF_BUFFERS].items ? gltf->binary : (fxb_bytes){0};
    } else if (is_data_uri(uri)) {
        FXB_TRY(fxb_gltf_data_uri(gltf, uri, &buffer->bytes));
    } else {
        name = fxb_mesh_files_find(gltf->files->mesh->files[0], uri, gltf->scratch);
        FXB_TRY(name ? fxb_mesh_files_read(gltf->files, name, &buffer->bytes, gltf->error)
                     : FXB_NO_MEMORY(gltf->error));
    }
    const size_t wanted = fxb_gltf_size(buffer->json, "byteLength");
    buffer->ready = buffer->bytes.data && buffer->bytes.size >= wanted;
    return buffer->ready ? FXB_OK
                         : FXB_BROKEN_MESH(gltf->error, "%.400s is cut short: it has %zu of its %zu bytes",
                                           name, buffer->bytes.size, wanted);
}

/* The bytes that an object names by its buffer, byteOffset and byteLength. */
static fxb_status range_of(fxb_gltf *gltf, const cJSON *object, fxb_bytes *bytes) {
    fxb_gltf_item *buffer = NULL;
    FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_BUFFERS, fxb_json_member(object, "buffer"), &buffer));
    FXB_TRY(buffer->ready ? FXB_OK : load_buffer(gltf, buffer));
    const size_t offset = fxb_gltf_size(object, "byteOffset");
    const size_t length = fxb_gltf_size(object, "byteLength");
    if (offset > buffer->bytes.size || length > buffer->bytes.size - offset) {
        return FXB_BROKEN_MESH(gltf->error, "a buffer view runs past the end of its buffer");
    }
    *bytes = (fxb_bytes){buffer->bytes.data + offset, length};
    return FXB_OK;
}

#ifdef HAVE_MESHOPT

static fxb_status decompress(fxb_gltf *gltf, const cJSON *extension, fxb_bytes *bytes) {
    /* At best, two bits stand for one byte in each of 256 vertices. */
    enum { BEST_RATIO = 1024 };
    fxb_meshopt_view view = {.count = fxb_gltf_size(extension, "count"),
                             .stride = fxb_gltf_size(extension, "byteStride"),
                             .mode = fxb_gltf_text(extension, "mode", ""),
                             .filter = fxb_gltf_text(extension, "filter", "NONE")};
    FXB_TRY(range_of(gltf, extension, &view.packed));
    if ((uint64_t)view.count * view.stride / BEST_RATIO > view.packed.size) {
        return FXB_BROKEN_MESH(gltf->error, "a compressed buffer view is cut short");
    }
    const void *table = NULL;
    FXB_TRY(fxb_module_load("meshopt", &table, gltf->error));
    uint8_t *plain = fxb_arena_alloc(gltf->scratch, view.count, view.stride, false);
    *bytes = (fxb_bytes){plain, view.count * view.stride};
    return plain ? ((const fxb_meshopt_module *)table)->decode(&view, plain, gltf->error)
                 : FXB_NO_MEMORY(gltf->error);
}

#else

static fxb_status decompress(fxb_gltf *gltf, const cJSON *extension, fxb_bytes *bytes) {
    (void)extension;
    (void)bytes;
    return FXB_REFUSE(gltf->error,
                      "this build reads no compressed glTF: it was configured without meshoptimizer");
}

#endif

static fxb_status find_view(fxb_gltf *gltf, const cJSON *number, fxb_gltf_item **found) {
    FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_VIEWS, number, found));
    fxb_gltf_item *view = *found;
    if (!view->ready) {
        const cJSON *compressed = meshopt_of(view->json);
        FXB_TRY(compressed ? decompress(gltf, compressed, &view->bytes)
                           : range_of(gltf, view->json, &view->bytes));
        view->ready = true;
    }
    return FXB_OK;
}

fxb_status fxb_gltf_view(fxb_gltf *gltf, const cJSON *number, fxb_bytes *bytes) {
    fxb_gltf_item *view = NULL;
    FXB_TRY(find_view(gltf, number, &view));
    *bytes = view->bytes;
    return FXB_OK;
}

static size_t element_size(const fxb_attribute *attribute) {
    return (size_t)attribute->width * fxb_component_size(attribute->type);
}

static fxb_status read_type(const fxb_gltf *gltf, const cJSON *object, fxb_attribute *attribute) {
    const size_t type = fxb_gltf_size(object, "componentType");
    if (type < FXB_COMPONENT_I8 || type > FXB_COMPONENT_F32 || type == FXB_COMPONENT_U32 - 1 ||
        attribute->width == 0) {
        return FXB_BROKEN_MESH(gltf->error, "an accessor has an unknown type");
    }
    attribute->type = (fxb_component)type;
    return FXB_OK;
}

/* Points an attribute that has its type and count at what an object names by bufferView and byteOffset. */
static fxb_status locate(fxb_gltf *gltf, const cJSON *object, fxb_attribute *attribute) {
    fxb_gltf_item *view = NULL;
    FXB_TRY(find_view(gltf, fxb_json_member(object, "bufferView"), &view));
    const size_t offset = fxb_gltf_size(object, "byteOffset");
    const size_t stride = fxb_gltf_size(view->json, "byteStride");
    attribute->stride = stride ? stride : element_size(attribute);
    const uint64_t span =
        attribute->count ? (uint64_t)(attribute->count - 1) * attribute->stride + element_size(attribute) : 0;
    if (offset > view->bytes.size || span > view->bytes.size - offset) {
        return FXB_BROKEN_MESH(gltf->error, "an accessor runs past the end of its buffer view");
    }
    attribute->data = view->bytes.data + offset;
    return FXB_OK;
}

/* A sparse accessor replaces some elements of its view, or of zeros if it has none. */
static fxb_status apply_sparse(fxb_gltf *gltf, const cJSON *sparse, fxb_attribute *attribute) {
    const size_t size = element_size(attribute);
    fxb_attribute places = {.count = fxb_gltf_size(sparse, "count"), .width = 1};
    fxb_attribute values = {.count = places.count, .width = attribute->width, .type = attribute->type};
    FXB_TRY(read_type(gltf, fxb_json_member(sparse, "indices"), &places));
    FXB_TRY(locate(gltf, fxb_json_member(sparse, "indices"), &places));
    FXB_TRY(locate(gltf, fxb_json_member(sparse, "values"), &values));
    if (attribute->count > MOST_ELEMENTS) {
        return FXB_REFUSE(gltf->error, "a sparse accessor has more than %zu elements", MOST_ELEMENTS);
    }
    uint8_t *dense = fxb_arena_alloc(gltf->scratch, attribute->count, size, true);
    if (!dense) {
        return FXB_NO_MEMORY(gltf->error);
    }
    for (size_t i = 0; attribute->stride && i < attribute->count; i++) {
        memcpy(dense + i * size, attribute->data + i * attribute->stride, size);
    }
    for (size_t i = 0; i < places.count; i++) {
        const size_t place = fxb_attribute_bits(&places, i, 0);
        if (place >= attribute->count) {
            return FXB_BROKEN_MESH(gltf->error, "a sparse accessor names an element that does not exist");
        }
        memcpy(dense + place * size, values.data + i * values.stride, size);
    }
    attribute->data = dense;
    attribute->stride = size;
    return FXB_OK;
}

static int width_of(const char *type) {
    static const struct {
        const char *name;
        int width;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (int i = 0; i < FXB_COUNT(types); i++) {
        if (strcmp(type, types[i].name) == 0) {
            return types[i].width;
        }
    }
    return 0;
}

static fxb_status load_accessor(fxb_gltf *gltf, const cJSON *json, fxb_attribute *attribute) {
    static const uint8_t zeros[16 * sizeof(float)];
    *attribute = (fxb_attribute){.data = zeros,
                                 .count = fxb_gltf_size(json, "count"),
                                 .width = width_of(fxb_gltf_text(json, "type", "")),
                                 .normalized = cJSON_IsTrue(fxb_json_member(json, "normalized"))};
    FXB_TRY(read_type(gltf, json, attribute));
    FXB_TRY(fxb_json_member(json, "bufferView") ? locate(gltf, json, attribute) : FXB_OK);
    const cJSON *sparse = fxb_json_member(json, "sparse");
    return sparse ? apply_sparse(gltf, sparse, attribute) : FXB_OK;
}

fxb_status fxb_gltf_accessor(fxb_gltf *gltf, const cJSON *number, size_t count, int width,
                             fxb_attribute *attribute) {
    *attribute = (fxb_attribute){0};
    if (!number) {
        return FXB_OK;
    }
    fxb_gltf_item *accessor = NULL;
    FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_ACCESSORS, number, &accessor));
    FXB_TRY(accessor->ready ? FXB_OK : load_accessor(gltf, accessor->json, &accessor->attribute));
    accessor->ready = true;
    *attribute = accessor->attribute;
    return attribute->count >= count && attribute->width >= width
               ? FXB_OK
               : FXB_BROKEN_MESH(gltf->error, "the accessor for %.20s is too small", number->string);
}
