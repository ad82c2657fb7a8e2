/* How numbers are written into look.json: tracks, bytes, and the floats of the shaders' structs. */
#include "export/exporter.h"
#include "render/mesh/mesh.h"

/* About the step of a 16-bit map. */
#define TRACK_TOLERANCE 2e-5f
#define TRACK_DIGITS 1e5

static bool follows(const float *values, int steps, int stride) {
    for (int i = 0; i < steps; i++) {
        const int key = i - i % stride;
        const float between = fxb_lerp(values[key], values[key + stride], (float)(i - key) / (float)stride);
        if (fabsf(between - values[i]) > TRACK_TOLERANCE) {
            return false;
        }
    }
    return true;
}

void fxb_export_add_track(cJSON *parent, const char *key, const float *values, int steps) {
    cJSON *track = fxb_json_add_array(parent, key);
    int stride = steps;
    while (stride > 1 && !follows(values, steps, stride)) {
        stride /= 2;
    }
    for (int i = 0; i <= steps; i += stride) {
        fxb_json_add_number(track, NULL, floor(values[i] * TRACK_DIGITS + 0.5) / TRACK_DIGITS);
    }
}

void fxb_export_add_base64(cJSON *parent, const char *key, fxb_bytes bytes) {
    enum { TRIPLE = 3, QUARTET = 4 };
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    fxb_arena scratch = {0};
    char *text = FXB_NEW(&scratch, char, (bytes.size / TRIPLE + 1) * QUARTET + 1);
    for (size_t at = 0, length = 0; text && at < bytes.size; at += TRIPLE) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + TRIPLE; i++) {
            bits = bits << 8 | (i < bytes.size ? bytes.data[i] : 0);
        }
        for (size_t i = 0; i < QUARTET; i++) {
            text[length++] = (char)(at + i > bytes.size ? '=' : letters[bits >> 6 * (TRIPLE - i) & 63]);
        }
    }
    fxb_json_add(parent, key, text ? cJSON_CreateString(text) : NULL);
    fxb_arena_free(&scratch);
}

void fxb_export_add_values(cJSON *parent, const fxb_effect_type *type, fxb_uniform_kind kind,
                           const float *values) {
    for (int i = 0; i < type->uniform_count; i++) {
        if (type->uniforms[i].kind == kind) {
            fxb_json_add_float(parent, cJSON_IsObject(parent) ? type->uniforms[i].name : NULL, values[i]);
        }
    }
}

void fxb_export_add_mesh_values(cJSON *object, const fxb_mesh *mesh, const fxb_scene *scene) {
    static const fxb_uniform uniforms[] = {FXB_MESH_UNIFORMS(FXB_UNIFORM_AS_ROW)};
    const fxb_effect_setup setup = fxb_effect_setup_of(scene->effect);
    const fx_mesh model = fxb_mesh_uniforms(mesh, &setup.mesh, scene->slots);
    float values[FXB_COUNT(uniforms)];
    memcpy(values, &model, sizeof values);
    for (int i = 0; i < FXB_COUNT(uniforms); i++) {
        fxb_json_add_float(object, uniforms[i].name, values[i]);
    }
}
