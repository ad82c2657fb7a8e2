/* What a texture's file is to hold: its record, its planes, and the samples that it would give back. */
#include "bake/dissolve/dissolve.h"
#include "bake/pack/pack.h"
#include "job/budget.h"

/* A channel that has its own mask says so in its record. */
static fxb_status describe_channels(const fxb_job *job, int pack, fxb_arena *arena, fxb_record *record,
                                    fxb_error *error) {
    for (int c = 0; c < FXB_COUNT(record->channels); c++) {
        const int source = fxb_preset_filler(job->preset, pack, c);
        if (record->channels[c] && source >= 0 && job->preset->textures[source].own_mask &&
            job->masks[source]) {
            fxb_record *own = FXB_NEW(arena, fxb_record, 1);
            if (!own) {
                return FXB_NO_MEMORY(error);
            }
            *own = *record->channels[c];
            own->details = fxb_json_copy(own->details, arena);
            fxb_mask_describe(job->masks[source], own->details);
            FXB_TRY(fxb_json_check(own->details, error));
            record->channels[c] = own;
        }
    }
    return FXB_OK;
}

fxb_status fxb_job_record(const fxb_job *job, int texture, fxb_arena *arena, fxb_record *record,
                          fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[texture];
    const fxb_stored *stored = &job->stored[texture];
    fxb_texture_file contents;
    FXB_TRY(fxb_stored_contents(stored, &settings->storage, arena, &contents, error));
    *record = stored->texture.record;
    record->linear = record->has_bits = true;
    record->bits = stored->depth;
    record->bc4 = stored->bc4;
    record->mipmaps = settings->storage.mipmaps;
    record->memory = fxb_texture_memory(&contents);
    if (fxb_input_owns(job->loaded->input, settings) && !job->loaded->mesh &&
        (settings->own_mask || !fxb_preset_mask_is_idle(job->preset))) {
        record->details = fxb_json_copy(record->details, arena);
        fxb_mask_describe(job->masks[texture], record->details);
    }
    FXB_TRY(describe_channels(job, texture, arena, record, error));
    return fxb_json_check(record->details, error);
}

fxb_status fxb_stored_contents(const fxb_stored *stored, const fxb_storage_params *storage, fxb_arena *arena,
                               fxb_texture_file *contents, fxb_error *error) {
    const fxb_texture *baked = &stored->texture;
    *contents = (fxb_texture_file){.channels = baked->channels,
                                   .depth = stored->depth,
                                   .wrap = {baked->wrap[0], baked->wrap[1]},
                                   .mipmaps = storage->mipmaps,
                                   .bc4 = stored->bc4,
                                   .gamma_chunk = storage->gamma_chunk};
    for (int i = 0; i < baked->channels; i++) {
        FXB_TRY(fxb_texture_plane(baked, i, contents->depth, arena, &contents->planes[i], error));
        FXB_TRY(fxb_texture_mip_hook(baked, i, &contents->planes[i], arena, &contents->mip_hooks[i], error));
    }
    return FXB_OK;
}

fxb_status fxb_job_contents(const fxb_job *job, int texture, const fxb_record *record, fxb_arena *arena,
                            fxb_texture_file *contents, fxb_error *error) {
    const fxb_stored stored = {job->stored[texture].texture, record->bits,
                               record->bc4 && record->bits == FXB_U8};
    FXB_TRY(fxb_stored_contents(&stored, &job->preset->textures[texture].storage, arena, contents, error));
    return fxb_record_print(record, arena, &contents->record, error);
}

/* Unity's reader may take an EXR's lone R channel for black. */
static bool needs_luminance(const fxb_preset_texture *texture, fxb_engine engine) {
    return engine == FXB_ENGINE_UNITY && texture->storage.format == FXB_FORMAT_EXR;
}

/* Godot keeps 8 bits of a PNG, and a texel of a dissolve map that became 0 would be gone at progress 0. */
static bool needs_lifting(const fxb_preset_texture *texture, fxb_engine engine) {
    return engine == FXB_ENGINE_GODOT && texture->storage.format == FXB_FORMAT_PNG &&
           texture->storage.bits == FXB_U16 &&
           (texture->type == &fxb_dissolve_type || texture->type == &fxb_pack_type);
}

bool fxb_texture_depends_on_engine(const fxb_preset_texture *texture, fxb_engine engine) {
    return needs_luminance(texture, engine) || needs_lifting(texture, engine);
}

fxb_status fxb_job_suit_engine(const fxb_job *job, int texture, fxb_engine engine, fxb_arena *arena,
                               fxb_texture_file *contents, fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[texture];
    contents->luminance = needs_luminance(settings, engine);
    for (int c = 0; needs_lifting(settings, engine) && c < contents->channels; c++) {
        FXB_TRY(
            fxb_texture_plane(&job->stored[texture].texture, c, FXB_U8, arena, &contents->planes[c], error));
    }
    return FXB_OK;
}

fxb_status fxb_job_image(fxb_job *job, int texture, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    const fxb_input *input = job->loaded->input;
    const fxb_preset_texture *settings = &job->preset->textures[texture];
    if (fxb_input_leaves_out(input, settings)) {
        return FXB_REFUSE(error, FXB_NEEDS_PICTURE, input->path, settings->name);
    }
    FXB_TRY_IN(fxb_job_store(job, texture, error), error, "%s", input ? input->path : "");
    fxb_record record;
    fxb_texture_file contents;
    FXB_TRY(fxb_job_record(job, texture, arena, &record, error));
    FXB_TRY(fxb_job_contents(job, texture, &record, arena, &contents, error));
    return fxb_texture_quantize(&contents, arena, image, error);
}
