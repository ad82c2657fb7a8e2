/* Unity: one package for the project, and for each look a file that the package's importer makes an asset of.
 */
#include "base/hash.h"
#include "base/path.h"
#include "config.h"
#include "export/exporter.h"
#include "export/shader.h"

#include <inttypes.h>
#include <stdio.h>

#define TEMPLATES "src/export/templates/unity/"
#define PACKAGE_ID "com.fxbake.runtime"
#define NOTICE \
    "An effect of fxbake's. Its data is in the folder of the same name, and its settings in its .meta " \
    "file.\n"

enum { NOISE_SIDE = 128 };

/* Of the formats for the GPU, Unity imports only BC4 in DDS. It takes an EXR's lone R channel for black. */
static void fit(fxb_staged_picture *map) {
    map->data.luminance = true;
    if (map->data.bc4) {
        map->format = FXB_FORMAT_DDS;
    } else if (fxb_format_is_for_gpu(map->format)) {
        map->format = FXB_FORMAT_PNG;
        map->data.depth = map->data.depth == FXB_U8 ? FXB_U8 : FXB_U16;
    }
}

/* A script cannot read a texture that is only on the GPU, and needs the noise to pace a free field. */
static fxb_status add_noise(const fxb_binding *noise, fxb_arena *arena, cJSON *look, fxb_error *error) {
    fxb_field field;
    uint8_t texels[NOISE_SIDE * NOISE_SIDE];
    if (!noise->image.pixels) {
        return FXB_OK;
    }
    FXB_TRY(fxb_field_of_image(&noise->image, noise->channel, arena, &field, error));
    FXB_TRY(fxb_field_resample(&field, FXB_WHOLE, FXB_REPEAT, (fxb_size){NOISE_SIDE, NOISE_SIDE}, arena,
                               &field, error));
    for (int y = 0; y < NOISE_SIDE; y++) {
        float row[NOISE_SIDE];
        fxb_field_read(&field, 0, y, NOISE_SIDE, row);
        for (int x = 0; x < NOISE_SIDE; x++) {
            texels[y * NOISE_SIDE + x] = (uint8_t)fxb_quantize(row[x], UINT8_MAX);
        }
    }
    fxb_export_add_base64(look, "noise", (fxb_bytes){texels, sizeof texels});
    return FXB_OK;
}

/* JsonUtility reads no object whose keys it does not know, so the floats come as two lists too. */
static void list_floats(cJSON *look) {
    const fxb_effect_type *type = fxb_export_type_of(look);
    static const char *const groups[] = {
        [FXB_UNIFORM_MOMENT] = "moment", [FXB_UNIFORM_SHAPE] = "shape", [FXB_UNIFORM_LOOK] = "values"};
    cJSON *names = fxb_json_add_array(look, "names");
    cJSON *floats = fxb_json_add_array(look, "floats");
    for (const fxb_uniform *uniform = type->uniforms; uniform < type->uniforms + type->uniform_count;
         uniform++) {
        const cJSON *value = fxb_json_member(fxb_json_member(look, groups[uniform->kind]), uniform->name);
        fxb_json_add_text(names, NULL, uniform->name);
        fxb_json_add_number(floats, NULL, cJSON_GetNumberValue(value));
    }
}

/* Unity fills in the rest of a .meta when it first sees it. One that is there stays as it is. */
static fxb_status put_meta(fxb_exporter *exporter, const char *path, const char *guid, bool folder,
                           fxb_error *error) {
    const fxb_claim claim = {fxb_arena_printf(exporter->arena, "%s.meta", path), .named = true};
    const char *text = fxb_arena_printf(exporter->arena, "fileFormatVersion: 2\nguid: %s\n%s", guid,
                                        folder ? "folderAsset: yes\n" : "");
    FXB_TRY(claim.path && text ? FXB_OK : FXB_NO_MEMORY(error));
    return fxb_entry_at(claim.path).size > 0
               ? FXB_OK
               : fxb_transaction_write(&exporter->transaction, &claim, fxb_bytes_of(text), error);
}

/* A file of the package has one GUID in every project, so that scenes and prefabs can move between them. */
static fxb_status put_package_meta(fxb_exporter *exporter, const char *name, bool folder, fxb_error *error) {
    const uint64_t package = fxb_hash_text(0, PACKAGE_ID);
    const char *path = fxb_path_join(exporter->runtime.folder, name, exporter->arena);
    fxb_guid guid;
    FXB_TRY(path ? FXB_OK : FXB_NO_MEMORY(error));
    /* A leading letter keeps every YAML reader from taking it for a number. */
    snprintf(guid.text, sizeof guid.text, "f%015" PRIx64 "%016" PRIx64, fxb_hash_text(package, name) >> 4,
             fxb_hash_text(~package, name));
    return put_meta(exporter, path, guid.text, folder, error);
}

/* The files are in order, so a folder is new where the file before does not lie in it. */
static fxb_status put_package_metas(fxb_exporter *exporter, fxb_error *error) {
    fxb_manifest_sort(&exporter->runtime);
    const fxb_listed_file *files = exporter->runtime.files.items;
    for (int i = 0; i < exporter->runtime.files.count; i++) {
        const char *name = files[i].name;
        const size_t known = i ? fxb_common_folders(files[i - 1].name, name) : 0;
        for (const char *slash = strchr(name + known, '/'); slash; slash = strchr(slash + 1, '/')) {
            FXB_TRY(put_package_meta(
                exporter, fxb_arena_printf(exporter->arena, "%.*s", (int)(slash - name), name), true, error));
        }
        FXB_TRY(put_package_meta(exporter, name, false, error));
    }
    return put_package_meta(exporter, FXB_MANIFEST_NAME, false, error);
}

static fxb_status put_filled(fxb_exporter *exporter, const fxb_template *template, const char *source,
                             const char *name, fxb_error *error) {
    fxb_text text = {.arena = exporter->arena};
    const char *path = fxb_path_join("unity_filled", source, exporter->arena);
    FXB_TRY(path ? FXB_OK : FXB_NO_MEMORY(error));
    fxb_template_fill(template, path, &text);
    return fxb_manifest_put_text(&exporter->runtime, name, &text, error);
}

static void prepare(fxb_template *template, const fxb_effect_type *type, fxb_subject subject) {
    static const char *const marks[FXB_SUBJECT_COUNT] = {"SPRITE", "MODEL", "SCREEN"};
    fxb_template_flag(template, "unity", true);
    fxb_template_set(template, "effect", type->name);
    fxb_shader_prepare(template, type, subject);
    fxb_text_printf(fxb_template_reset(template, "readers"),
                    "#define FXBAKE_ON_%s\n#include \"Readers.hlsl\"", marks[subject]);
    fxb_text_printf(fxb_template_reset(template, "vectors"), "%d", fxb_ceil_div(type->uniform_count, 4));
    fxb_text *values = fxb_template_reset(template, "values");
    for (int i = 0; i < type->uniform_count; i++) {
        fxb_text_printf(values, "u.%s = _FxValues[%d].%c;\n", type->uniforms[i].name, i / 4, "xyzw"[i % 4]);
    }
}

/* Shaders lie under Resources, so that every build has them. */
static fxb_status put_shaders(fxb_exporter *exporter, const fxb_effect_type *type, fxb_subject subject,
                              fxb_error *error) {
    static const char *const shaders[FXB_SUBJECT_COUNT][6] = {
        {"sprite", "lit_sprite", "graphic", "particles", "graphic_particles"}, {"model"}, {"screen"}};
    fxb_arena *arena = exporter->arena;
    fxb_template template = {.arena = arena};
    const char *kind = fxb_subject_name(subject);
    prepare(&template, type, subject);
    FXB_TRY(put_filled(exporter, &template, fxb_arena_printf(arena, "%s.hlsl", kind),
                       fxb_arena_printf(arena, "Shaders/%s_%s.hlsl", type->name, kind), error));
    for (const char *const *shader = shaders[subject]; *shader; shader++) {
        FXB_TRY(put_filled(exporter, &template, fxb_arena_printf(arena, "%s.shader", *shader),
                           fxb_arena_printf(arena, "Resources/fxbake/%s_%s.shader", type->name, *shader),
                           error));
    }
    return FXB_OK;
}

static fxb_status put_package(fxb_exporter *exporter, fxb_error *error) {
    fxb_template template = {.arena = exporter->arena};
    fxb_template_set(&template, "version", PACKAGE_VERSION);
    FXB_TRY(put_filled(exporter, &template, "package.json", "package.json", error));
    for (const fxb_embedded *file = fxb_embedded_files; file->path; file++) {
        if (fxb_begins_with(file->path, TEMPLATES)) {
            FXB_TRY(fxb_manifest_put(&exporter->runtime, file->path + strlen(TEMPLATES), FXB_FILE_TEXT,
                                     file->bytes, error));
        }
    }
    FXB_TRY(fxb_export_each_shader(exporter, put_shaders, error));
    return put_package_metas(exporter, error);
}

static bool is_notice(fxb_bytes contents, const void *unused) {
    (void)unused;
    return strncmp((const char *)contents.data, NOTICE, strlen(NOTICE) - 1) == 0;
}

static fxb_status put_asset(fxb_exporter *exporter, fxb_error *error) {
    const fxb_claim claim = {exporter->resource, .is_own = is_notice};
    fxb_bytes present = fxb_bytes_of("");
    fxb_import import;
    fxb_guid guid;
    FXB_TRY(fxb_import_locate(FXB_ENGINE_UNITY, claim.path, exporter->arena, &import, error));
    FXB_TRY(fxb_import_guid(&import, &guid, error));
    FXB_TRY(put_meta(exporter, claim.path, guid.text, false, error));
    if (fxb_entry_at(claim.path).kind == FXB_ENTRY_FILE) {
        FXB_TRY(fxb_file_read(claim.path, sizeof NOTICE, exporter->arena, &present, error));
    }
    return is_notice(present, NULL)
               ? FXB_OK
               : fxb_transaction_write(&exporter->transaction, &claim, fxb_bytes_of(NOTICE), error);
}

static fxb_status write_files(fxb_exporter *exporter, fxb_error *error) {
    for (cJSON *look = fxb_json_member(exporter->tree, "looks")->child; look; look = look->next) {
        list_floats(look);
    }
    FXB_TRY(put_package(exporter, error));
    return put_asset(exporter, error);
}

const fxb_export_engine fxb_export_unity = {.runtime = "Packages/" PACKAGE_ID,
                                            .scheme = "/",
                                            .ending = ".fxbake",
                                            .fit = fit,
                                            .add_noise = add_noise,
                                            .write = write_files};
