/* The stages, in order. A field may read what it was made from, so each result holds those before it. */
#include "tune/workshop.h"

#include "base/hash.h"
#include "batch/steps.h"
#include "image/draw.h"
#include "job/drawing.h"
#include "mesh/mesh.h"
#include "render/regions.h"

/* Room for embers on each side of a sprite, as render's --margin takes it. */
#define MARGIN 0.125f

typedef struct {
    fxb_held held;
    fxb_input input;
    fxb_plan plan;
    uint64_t reading; /* a hash of the settings that read the input, and of the state of the files */
} planned;

typedef struct {
    fxb_held held;
    fxb_loaded_input loaded;
} loaded_input;

typedef struct {
    fxb_held held;
    fxb_job job;
    fxb_image image; /* on first need */
} baked;

typedef struct {
    fxb_held held;
    fxb_job job;
    fxb_scene scene;
    fxb_stage_view view;
} staged;

static const fxb_plan *plan_of(const fxb_workshop *shop) {
    return &((const planned *)shop->plan.result)->plan;
}

static const fxb_loaded_input *loaded_of(const fxb_kept *kept) {
    return &((const loaded_input *)kept->result)->loaded;
}

static void forget(fxb_kept *kept) {
    fxb_arena_free(&kept->holder);
    *kept = (fxb_kept){0};
}

void fxb_workshop_clear(fxb_workshop *shop) {
    fxb_kept *const stages[] = {&shop->plan, &shop->file, &shop->input, &shop->stage};
    for (int i = 0; i < FXB_COUNT(stages); i++) {
        forget(stages[i]);
    }
    for (int i = 0; i < FXB_COUNT(shop->textures); i++) {
        forget(&shop->textures[i]);
    }
}

static fxb_status plan_input(fxb_workshop *shop, fxb_draft *draft, const fxb_input *input, uint64_t name,
                             fxb_error *error) {
    const uint64_t key = fxb_hash_number(draft->hash, name);
    if (shop->plan.key == key) {
        return FXB_OK;
    }
    planned *made = fxb_kept_renew(&shop->plan, sizeof *made);
    FXB_TRY(made ? fxb_hold(&made->held.arena, draft, error) : FXB_NO_MEMORY(error));
    made->input = input ? *input : made->input;
    made->input.variant = NULL;
    made->plan = (fxb_plan){.found = draft->listing->plan.found, .whole = &draft->listing->plan};
    FXB_TRY(fxb_preset_for(&draft->preset, input, &made->held.arena, &made->plan.preset, error));
    FXB_TRY(fxb_plan_textures(&made->plan, &made->held.arena, error));
    made->reading = fxb_reading_hash((uint64_t)draft->generation, made->plan.preset);
    shop->plan.key = key;
    return FXB_OK;
}

/* A picture is decoded here, so that a change to the mask's settings need not do it again. */
static fxb_status read_file(fxb_workshop *shop, uint64_t key, bool any, fxb_error *error) {
    if (shop->file.key == key) {
        return FXB_OK;
    }
    const planned *plan = shop->plan.result;
    loaded_input *made = fxb_kept_renew(&shop->file, sizeof *made);
    FXB_TRY(made ? fxb_hold(&made->held.arena, shop->plan.result, error) : FXB_NO_MEMORY(error));
    fxb_loaded_input *loaded = &made->loaded;
    FXB_TRY(any ? fxb_input_load(plan->plan.preset, &plan->input, &made->held.arena, loaded, error) : FXB_OK);
    if (loaded->bytes.data && !fxb_picture_is_vector(loaded->bytes)) {
        FXB_TRY_IN(fxb_picture_decode(loaded->bytes, &made->held.arena, &loaded->image, error), error, "%s",
                   plan->input.path);
    }
    shop->file.key = key;
    return FXB_OK;
}

static fxb_status find_shape(fxb_workshop *shop, fxb_error *error) {
    planned *plan = shop->plan.result;
    const fxb_preset *preset = plan->plan.preset;
    const fxb_loaded_input *file = loaded_of(&shop->file);
    uint64_t key =
        fxb_hash_number(fxb_hash_number(shop->file.key, plan->reading), (uint64_t)plan->input.invert);
    key = file->bytes.data && !file->image.pixels ? fxb_drawing_hash(preset, key) : key;
    if (shop->input.key == key) {
        return FXB_OK;
    }
    loaded_input *made = fxb_kept_renew(&shop->input, sizeof *made);
    FXB_TRY(made ? fxb_hold(&made->held.arena, shop->file.result, error) : FXB_NO_MEMORY(error));
    FXB_TRY(fxb_hold(&made->held.arena, plan, error));
    made->loaded = *file;
    made->loaded.input = file->input ? &plan->input : NULL;
    made->loaded.hash = key;
    FXB_TRY(file->input ? fxb_input_decode(preset, &made->loaded, &made->held.arena, error) : FXB_OK);
    shop->input.key = key;
    return FXB_OK;
}

fxb_status fxb_workshop_open(fxb_workshop *shop, fxb_draft *draft, const fxb_input *input, fxb_work *work,
                             fxb_error *error) {
    const uint64_t name = fxb_hash_text((uint64_t)draft->generation, input ? fxb_input_id(input).text : "");
    FXB_TRY(plan_input(shop, draft, input, name, error));
    const fxb_preset *preset = plan_of(shop)->preset;
    /* A picture's descriptions are read with it, unless a grid overrides them. */
    const fxb_atlas_params regions = fxb_preset_atlas_params(preset);
    const uint64_t key = input && input->is_mesh ? fxb_reading_hash(name, preset)
                                                 : fxb_hash_number(fxb_hash_text(name, regions.regions.name),
                                                                   fxb_atlas_has_grid(&regions));
    FXB_TRY(read_file(shop, key, input != NULL, error));
    FXB_TRY(find_shape(shop, error));
    *work = (fxb_work){preset, loaded_of(&shop->input)};
    return FXB_OK;
}

static fxb_status open_job(fxb_workshop *shop, fxb_arena *arena, fxb_job *job, fxb_error *error) {
    fxb_shared *shared = NULL;
    FXB_TRY(fxb_hold(arena, shop->plan.result, error));
    FXB_TRY(fxb_hold(arena, shop->input.result, error));
    FXB_TRY(fxb_shared_open(plan_of(shop)->preset, plan_of(shop)->pictures, arena, &shared, error));
    return fxb_job_open(shared, loaded_of(&shop->input), arena, job, error);
}

static fxb_status bake(fxb_workshop *shop, int texture, fxb_error *error);

/* Gives a job a texture as if it had baked it. */
static fxb_status lend(fxb_workshop *shop, int texture, fxb_job *job, fxb_error *error) {
    FXB_TRY(bake(shop, texture, error));
    baked *kept = shop->textures[texture].result;
    job->textures[texture] = kept->job.textures[texture];
    job->masks[texture] = kept->job.masks[texture];
    job->shared->textures[texture] = kept->job.shared->textures[texture];
    return fxb_hold(job->arena, kept, error);
}

/* An atlas's regions bake their own sources, and so may a pack's budget; they get only the shared ones. */
static fxb_status lend_sources(fxb_workshop *shop, int texture, fxb_job *job, fxb_error *error) {
    const fxb_preset *preset = job->preset;
    const bool takes_own = fxb_atlas_is_lone(&job->loaded->atlas) && preset->textures[texture].type->join;
    bool read[FXB_COUNT(shop->textures)] = {false};
    read[texture] = true;
    for (int step = preset->texture_count - 1; step >= 0; step--) {
        const int source = preset->order[step];
        for (int reader = 0; reader < preset->texture_count; reader++) {
            read[source] = read[source] || (read[reader] && fxb_preset_reads(preset, reader, source));
        }
        const bool lent = takes_own || !fxb_input_owns(job->loaded->input, &preset->textures[source]);
        FXB_TRY(read[source] && source != texture && lent ? lend(shop, source, job, error) : FXB_OK);
    }
    return FXB_OK;
}

static fxb_status bake(fxb_workshop *shop, int texture, fxb_error *error) {
    const planned *plan = shop->plan.result;
    const fxb_preset_texture *settings = &plan->plan.preset->textures[texture];
    /* The plan hashes only the pictures of textures that a bake needs. */
    const uint64_t unhashed = plan->plan.textures[texture].needed ? 0 : shop->plan.key;
    const uint64_t key =
        fxb_hash_text(fxb_hash_text(fxb_hash_number(plan->reading, unhashed), settings->name),
                      fxb_plan_hash_of(&plan->plan, texture, loaded_of(&shop->input)).text);
    fxb_kept *kept = &shop->textures[texture];
    if (kept->key == key) {
        return FXB_OK;
    }
    baked *made = fxb_kept_renew(kept, sizeof *made);
    FXB_TRY(made ? open_job(shop, &made->held.arena, &made->job, error) : FXB_NO_MEMORY(error));
    FXB_TRY(lend_sources(shop, texture, &made->job, error));
    FXB_TRY(fxb_job_bake(&made->job, texture, error));
    kept->key = key;
    return FXB_OK;
}

fxb_status fxb_workshop_texture(fxb_workshop *shop, int texture, const fxb_image **image, fxb_error *error) {
    FXB_TRY(bake(shop, texture, error));
    baked *kept = shop->textures[texture].result;
    fxb_image made = kept->image;
    FXB_TRY(made.pixels ? FXB_OK : fxb_job_image(&kept->job, texture, &kept->held.arena, &made, error));
    kept->image = made;
    *image = &kept->image;
    return FXB_OK;
}

/* The checks read more of a job than its textures, so it bakes the input's own for itself. */
fxb_status fxb_workshop_job(fxb_workshop *shop, fxb_arena *arena, fxb_job *job, fxb_error *error) {
    bool written[FXB_COUNT(shop->textures)] = {false};
    FXB_TRY(open_job(shop, arena, job, error));
    for (int i = 0; i < job->preset->texture_count; i++) {
        const bool shared = !fxb_input_owns(job->loaded->input, &job->preset->textures[i]);
        written[i] = plan_of(shop)->textures[i].written;
        FXB_TRY(shared && plan_of(shop)->textures[i].needed ? lend(shop, i, job, error) : FXB_OK);
    }
    return fxb_job_bake_several(job, written, error);
}

static fxb_status find_texture(void *user, int texture, fxb_binding *binding, fxb_error *error) {
    fxb_workshop *shop = user;
    const fxb_image *image = NULL;
    FXB_TRY(fxb_workshop_texture(shop, texture, &image, error));
    binding->image = *image;
    return fxb_hold(&((staged *)shop->stage.result)->held.arena, shop->textures[texture].result, error);
}

/* A picture that has room is drawn at its own size, as render draws it. */
static fxb_view frame(const fxb_scene *scene, fxb_stage_request request, fxb_rect *subject) {
    fxb_view view = {.background = request.background};
    if (scene->mesh) {
        return view;
    }
    const fxb_size own = {scene->picture.width, scene->picture.height};
    fxb_size size;
    view.margin = scene->effect.type->screen ? 0 : MARGIN;
    *subject = fxb_view_place(&view, own, &size);
    if (fxb_maxi(size.width, size.height) > request.room) {
        view.size = fxb_draw_fit(size, (fxb_size){request.room, request.room});
        *subject = fxb_view_place(&view, own, &size);
    }
    return view;
}

fxb_status fxb_workshop_stage(fxb_workshop *shop, fxb_stage_request request, const fxb_stage_view **view,
                              fxb_error *error) {
    const uint64_t key = fxb_hash_bytes(shop->plan.key, &request, sizeof request);
    if (shop->stage.key != key) {
        staged *made = fxb_kept_renew(&shop->stage, sizeof *made);
        FXB_TRY(made ? open_job(shop, &made->held.arena, &made->job, error) : FXB_NO_MEMORY(error));
        fxb_arena *arena = &made->held.arena;
        fxb_scene *whole = FXB_NEW(arena, fxb_scene, 1);
        FXB_TRY(whole ? fxb_scene_make(&made->job, &(fxb_texture_store){find_texture, shop}, (fxb_size){0, 0},
                                       arena, whole, &made->view.lost, error)
                      : FXB_NO_MEMORY(error));
        made->scene = *whole;
        FXB_TRY(request.region < 0 ? FXB_OK
                                   : fxb_scene_cut(whole, request.region, arena, &made->scene, error));
        const fxb_view framing = frame(&made->scene, request, &made->view.subject);
        FXB_TRY(fxb_render_open(&made->scene, &framing, arena, &made->view.renderer, error));
        if (made->scene.mesh) {
            fxb_aim_find(&made->job, &made->scene, &made->view.renderer, &made->view.aim);
        }
        shop->stage.key = key;
    }
    *view = &((staged *)shop->stage.result)->view;
    return FXB_OK;
}

bool fxb_workshop_drop_stale(fxb_workshop *shop) {
    const fxb_mesh *mesh = shop->file.result ? loaded_of(&shop->file)->mesh : NULL;
    bool stale = false;
    for (int i = 0; mesh && i < mesh->file_count; i++) {
        stale = stale || fxb_entry_changed(mesh->entries[i], fxb_entry_at(mesh->files[i]));
    }
    if (stale) {
        forget(&shop->file);
    }
    return stale;
}
