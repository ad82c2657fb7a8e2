/* Gathering what a bundle needs from a scene, and writing it without harming anyone's work. */
#include "export/export.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/unicode.h"
#include "batch/claim.h"
#include "codec/checksum.h"
#include "codec/png/png.h"
#include "export/bundle.h"
#include "export/checksum.h"
#include "image/draw.h"

#include <inttypes.h>
#include <string.h>

enum { COLOR = -1 };

/* A picture that the materials use, and that no bake has put into the folder. */
typedef struct {
    const char *path;
    fxb_image image; /* with its new record */
    int channel;     /* of data, or COLOR */
    fxb_wrap wrap[2];
    fxb_claim claim;
    bool current;
} copy;

typedef struct {
    const fxb_plan *plan;
    const fxb_loaded_scene *loaded;
    fxb_bundle bundle;
    fxb_list copies, files; /* copy, fxb_bundle_file */
    fxb_arena *arena;
    fxb_error *error;
} exporter;

fxb_status fxb_export_prepare(fxb_plan *plan, fxb_engine engine, fxb_arena *arena, fxb_error *error) {
    const fxb_preset *preset = plan->preset;
    if (!preset->effect) {
        return FXB_REFUSE(error, "%s has no effect to export; bake writes its textures", preset->name);
    }
    if (plan->input_count != 1) {
        return FXB_REFUSE(error, "export needs one input, and has %d; name one after the preset",
                          plan->input_count);
    }
    fxb_import import;
    const char *path = fxb_path_join(plan->folder, "texture.png", arena);
    FXB_TRY(path ? fxb_import_locate(engine == FXB_ENGINE_AUTO ? plan->engine : engine, path, arena, &import,
                                     error)
                 : FXB_NO_MEMORY(error));
    if (engine == FXB_ENGINE_AUTO && import.engine != FXB_ENGINE_UNITY && import.engine != FXB_ENGINE_GODOT) {
        return FXB_REFUSE(error, "%s is in no Unity or Godot project; choose --engine unity, godot or glsl",
                          plan->folder);
    }
    plan->engine = import.engine;
    /* A mesh has no SDF, and its effects need none. */
    for (int texture = 0; texture < preset->texture_count; texture++) {
        plan->textures[texture].written &= !fxb_plan_leaves_out(plan, texture, plan->inputs);
    }
    return FXB_OK;
}

/* Gives the copy its path and its record. */
static fxb_status add_copy(exporter *work, const char *name, const char *part, copy *picture) {
    const fxb_image *image = &picture->image;
    const int layout[] = {image->width, picture->channel, (int)picture->wrap[0], (int)picture->wrap[1]};
    const uint64_t shape = fxb_hash_bytes(0, layout, sizeof layout);
    picture->path = fxb_arena_printf(work->arena, "%s%s_%s.png", work->bundle.folder, name, part);
    const fxb_record record = {
        .type = "picture",
        .maker = {"export", work->plan->preset->name},
        .linear = picture->channel != COLOR,
        .wrap = {picture->wrap[0], picture->wrap[1]},
        .hash = fxb_arena_printf(
            work->arena, "%016" PRIx64,
            fxb_hash_bytes(shape, image->pixels, fxb_image_row_bytes(image) * (size_t)image->height))};
    if (!picture->path || !record.hash) {
        return FXB_NO_MEMORY(work->error);
    }
    FXB_TRY(fxb_record_print(&record, work->arena, &picture->image.record, work->error));
    picture->claim = (fxb_claim){picture->path, .maker = record.maker, .hash = record.hash};
    return fxb_list_add(&work->copies, picture, sizeof *picture, work->arena, work->error);
}

/* Unity has no reader for KTX2, and Godot's takes no whole numbers but one channel of 8 bits. */
static bool engine_reads(fxb_engine engine, fxb_format format, const fxb_image *image) {
    const bool plain = image->depth >= FXB_HALF || (image->depth == FXB_U8 && image->channels == 1);
    return format != FXB_FORMAT_KTX2 || engine == FXB_ENGINE_NONE || (engine == FXB_ENGINE_GODOT && plain);
}

static fxb_status add_slot(exporter *work, fxb_slot slot) {
    const fxb_plan *plan = work->plan;
    fxb_binding *binding = &work->bundle.slots[slot];
    for (int texture = 0; texture < plan->preset->texture_count; texture++) {
        const char *path = fxb_plan_path(plan, texture, plan->inputs, work->arena);
        if (!path) {
            return FXB_NO_MEMORY(work->error);
        }
        if (plan->textures[texture].written && binding->path && strcmp(path, binding->path) == 0 &&
            engine_reads(plan->engine, (fxb_format)plan->preset->textures[texture].storage.format,
                         &binding->image)) {
            return FXB_OK;
        }
    }
    copy data = {
        .image = binding->image, .channel = binding->channel, .wrap = {binding->wrap[0], binding->wrap[1]}};
    FXB_TRY(add_copy(work, work->bundle.name, fxb_slot_name(slot), &data));
    binding->path = data.path;
    binding->channel = 0;
    return FXB_OK;
}

static fxb_status add_picture(exporter *work, const fxb_image *image, fxb_wrap wrap, fxb_look *look) {
    copy picture = {.image = *image, .channel = COLOR, .wrap = {wrap, wrap}};
    FXB_TRY(add_copy(work, look->name, "picture", &picture));
    look->picture = picture.path;
    look->size = (fxb_size){image->width, image->height};
    return FXB_OK;
}

/* An engine gives a screen effect its own picture. */
static fxb_status add_sprite(exporter *work) {
    const fxb_image *source = &work->loaded->scene.picture;
    fxb_bundle *bundle = &work->bundle;
    fxb_image bled;
    bundle->looks[bundle->look_count++].name = bundle->name;
    if (bundle->effect.type->screen && bundle->engine != FXB_ENGINE_NONE) {
        return FXB_OK;
    }
    FXB_TRY(fxb_image_new(source->width, source->height, 4, FXB_U8, work->arena, &bled, work->error));
    fxb_draw_paste(&bled, 0, 0, source);
    fxb_draw_bleed(&bled);
    return add_picture(work, &bled, FXB_CLAMP, bundle->looks);
}

/* Materials that share a picture share its copy. */
static fxb_status add_material(exporter *work, fxb_look *look) {
    const fxb_textured_material *materials = work->loaded->scene.materials;
    const fxb_textured_material *own = &materials[look->index];
    const fxb_bundle *bundle = &work->bundle;
    look->material = own->material;
    look->name = bundle->look_count == 1
                     ? bundle->name
                     : fxb_arena_printf(work->arena, "%s_%d", bundle->name, (int)(look - bundle->looks));
    if (!look->name) {
        return FXB_NO_MEMORY(work->error);
    }
    for (const fxb_look *earlier = bundle->looks; earlier < look; earlier++) {
        look->picture = materials[earlier->index].picture.pixels == own->picture.pixels ? earlier->picture
                                                                                        : look->picture;
    }
    return own->picture.pixels && !look->picture ? add_picture(work, &own->picture, FXB_REPEAT, look)
                                                 : FXB_OK;
}

/* One for each material that a triangle has, in the order in which they are first used. */
static fxb_status add_materials(exporter *work) {
    fxb_bundle *bundle = &work->bundle;
    bool *seen = FXB_NEW(work->arena, bool, bundle->mesh->material_count);
    if (!seen) {
        return FXB_NO_MEMORY(work->error);
    }
    for (int triangle = 0; triangle < bundle->mesh->triangle_count; triangle++) {
        const int material = bundle->mesh->material_of[triangle];
        if (!seen[material]) {
            bundle->looks[bundle->look_count++].index = material;
            seen[material] = true;
        }
    }
    for (int i = 0; i < bundle->look_count; i++) {
        FXB_TRY(add_material(work, &bundle->looks[i]));
    }
    return FXB_OK;
}

static fxb_status gather(exporter *work) {
    const fxb_scene *scene = &work->loaded->scene;
    const char *input = work->plan->inputs->name;
    const char *preset = work->plan->preset->name;
    fxb_renderer renderer;
    FXB_TRY(fxb_render_open(scene, &(fxb_view){.bare = true}, work->arena, &renderer, work->error));
    char *folder = fxb_path_join(work->plan->folder, "_", work->arena);
    fxb_bundle *bundle = &work->bundle;
    *bundle = (fxb_bundle){
        .engine = work->plan->engine,
        .folder = folder,
        .name = strcmp(input, preset) == 0 ? input : fxb_arena_printf(work->arena, "%s_%s", input, preset),
        .effect = scene->effect,
        .setup = renderer.setup,
        .measured = renderer.measured,
        .mesh = scene->mesh,
        .looks = FXB_NEW(work->arena, fxb_look, scene->mesh ? scene->mesh->material_count : 1)};
    if (!folder || !bundle->name || !bundle->looks) {
        return FXB_NO_MEMORY(work->error);
    }
    folder[strlen(folder) - 1] = '\0'; /* leaves what comes before any name */
    for (fxb_slot slot = 0; slot < FXB_SLOT_COUNT; slot++) {
        bundle->slots[slot] = scene->slots[slot];
        FXB_TRY(scene->slots[slot].image.pixels ? add_slot(work, slot) : FXB_OK);
    }
    return scene->mesh ? add_materials(work) : add_sprite(work);
}

/* A material names its textures in UTF-8, so it could not find one that is named otherwise. */
static fxb_status check_names(const exporter *work, const fxb_bundle_file *file) {
    char *mended = fxb_arena_printf(work->arena, "%s", file->text);
    if (!mended) {
        return FXB_NO_MEMORY(work->error);
    }
    fxb_unicode_mend(mended);
    return strcmp(mended, file->text) == 0
               ? FXB_OK
               : FXB_REFUSE(work->error,
                            "%s: engines need names in UTF-8; rename the input, preset or folder",
                            file->path);
}

static bool is_own_text(fxb_bytes contents, const void *unused) {
    (void)unused;
    const char *text = (const char *)contents.data;
    return strlen(text) == contents.size && fxb_checksum_is_whole(text);
}

static fxb_status check(const exporter *work, bool force, fxb_list *paths) {
    const fxb_bundle_file *files = work->files.items;
    copy *copies = work->copies.items;
    for (int i = 0; i < work->files.count; i++) {
        FXB_TRY(check_names(work, &files[i]));
        FXB_TRY(files[i].if_absent
                    ? FXB_OK
                    : fxb_list_add(paths, &files[i].path, sizeof files[i].path, work->arena, work->error));
    }
    for (int i = 0; i < work->copies.count; i++) {
        FXB_TRY(fxb_list_add(paths, &copies[i].path, sizeof copies[i].path, work->arena, work->error));
    }
    FXB_TRY(fxb_plan_check(work->plan, *paths, work->error));
    for (int i = 0; i < work->files.count; i++) {
        const fxb_claim claim = {files[i].path, .is_own = is_own_text};
        FXB_TRY(files[i].if_absent ? FXB_OK
                                   : fxb_claim_one(work->plan, force, &claim, &(bool){false}, work->error));
    }
    for (int i = 0; i < work->copies.count; i++) {
        FXB_TRY(fxb_claim_one(work->plan, force, &copies[i].claim, &copies[i].current, work->error));
    }
    return FXB_OK;
}

static fxb_status write_copy(const exporter *work, const copy *picture) {
    fxb_output *output = NULL;
    fxb_image image = picture->image;
    FXB_TRY(fxb_checksum_open(picture->path, &image.record, work->arena, &output, work->error));
    if (picture->channel == COLOR) {
        FXB_TRY(fxb_png_write_image(output, &image, work->error));
    } else {
        fxb_texture_file data = {.channels = 1,
                                 .depth = picture->image.depth == FXB_U8 ? FXB_U8 : FXB_U16,
                                 .record = image.record};
        FXB_TRY(fxb_field_of_image(&picture->image, picture->channel, work->arena, data.planes, work->error));
        FXB_TRY(fxb_png_write_texture(output, &data, work->error));
    }
    return fxb_output_commit(output, work->error);
}

fxb_status fxb_export_write(const fxb_plan *plan, const fxb_loaded_scene *loaded, bool force,
                            fxb_arena *arena, fxb_list *paths, fxb_error *error) {
    exporter work = {.plan = plan, .loaded = loaded, .arena = arena, .error = error};
    *paths = (fxb_list){0};
    FXB_TRY(gather(&work));
    FXB_TRY(fxb_bundle_compose(&work.bundle, arena, &work.files, error));
    FXB_TRY(check(&work, force, paths));
    /* Backwards, so that an editor which is watching finds each .meta before its asset, and makes none. */
    for (int i = work.files.count - 1; i >= 0; i--) {
        const fxb_bundle_file *file = (const fxb_bundle_file *)work.files.items + i;
        if (!file->if_absent || fxb_entry_at(file->path).size == 0) {
            FXB_TRY(fxb_file_write(file->path, file->text, strlen(file->text), error));
        }
    }
    for (int i = 0; i < work.copies.count; i++) {
        const copy *picture = (const copy *)work.copies.items + i;
        fxb_import import;
        FXB_TRY(picture->current ? FXB_OK : write_copy(&work, picture));
        FXB_TRY(fxb_import_locate(plan->engine, picture->path, arena, &import, error));
        FXB_TRY(fxb_import_update(&import, force, error));
    }
    return FXB_OK;
}
