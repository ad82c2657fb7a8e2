/* Which checks each channel of a mip level gets. */
#include "bake/dissolve/dissolve.h"
#include "bake/pack/pack.h"
#include "bake/sdf/sdf.h"
#include "check/checks.h"
#include "codec/mipmaps.h"

fxb_subject fxb_subject_of(const fxb_budget *budget, const fxb_verify_params *limits, fxb_report *report,
                           fxb_arena *arena, fxb_error *error) {
    const fxb_preset_texture *settings = &budget->job->preset->textures[budget->index];
    return (fxb_subject){budget->job,
                         limits,
                         report,
                         arena,
                         error,
                         .about.texture = settings->name,
                         .record = &budget->full.record,
                         .texture = &budget->full,
                         .params = settings->params,
                         .index = budget->index,
                         .budget = budget};
}

static fxb_status check_seams(const fxb_subject *subject) {
    return subject->texture->record.placement
               ? fxb_verify_region_seams(subject)
               : fxb_verify_seam(subject, fxb_job_frames(subject->job, subject->index));
}

/* A mip level gets only the checks that say how it draws. */
static fxb_status check_meaning(const fxb_subject *subject) {
    const fxb_texture_type *type = subject->texture->type;
    if (subject->about.level == 0) {
        FXB_TRY(subject->texture->wrap[0] == FXB_REPEAT ? check_seams(subject) : FXB_OK);
        FXB_TRY(fxb_verify_effect(subject));
        FXB_TRY(fxb_verify_frames(subject));
    }
    return type == &fxb_sdf_type        ? fxb_verify_sdf(subject)
           : type == &fxb_dissolve_type ? fxb_verify_dissolve(subject)
                                        : FXB_OK;
}

/* In a pack, each channel is checked as the texture that fills it. */
static fxb_subject channel_of(fxb_subject subject, int channel) {
    subject.exact = &subject.budget->exact[channel];
    if (subject.texture->type != &fxb_pack_type) {
        return subject;
    }
    subject.about.channel = "rgba"[channel];
    subject.index = fxb_preset_filler(subject.job->preset, subject.index, channel);
    if (subject.index >= 0) {
        subject.record = fxb_record_of_channel(subject.record, channel);
        subject.about.texture = subject.job->preset->textures[subject.index].name;
        subject.params = subject.job->preset->textures[subject.index].params;
        subject.texture = &subject.job->textures[subject.index];
    }
    return subject;
}

fxb_status fxb_verify_drift_alone(fxb_subject subject, const fxb_field *planes) {
    for (int channel = 0; channel < subject.texture->channels; channel++) {
        fxb_subject own = channel_of(subject, channel);
        own.stored = planes[channel];
        FXB_TRY(fxb_verify_drift(&own));
    }
    return FXB_OK;
}

/* Blocks lose more than rounding, so a file of them is compared with what fresh ones decode to. */
static fxb_status check_difference(fxb_subject subject, const fxb_texture_file *fresh) {
    if (fresh->bc4) {
        fxb_image decoded;
        FXB_TRY(fxb_texture_quantize(fresh, subject.job->arena, &decoded, subject.error));
        FXB_TRY(fxb_field_of_image(&decoded, 0, subject.job->arena, &subject.fresh, subject.error));
    }
    return fxb_verify_difference(&subject);
}

fxb_status fxb_verify_level(fxb_subject subject, const fxb_texture_file *fresh, const fxb_image *image) {
    for (int channel = 0; channel < fxb_mini(fresh->channels, image->channels); channel++) {
        fxb_subject own = channel_of(subject, channel);
        own.fresh = fresh->planes[channel];
        FXB_TRY(fxb_field_of_image(image, channel, own.job->arena, &own.stored, own.error));
        /* Only a file can differ from a fresh bake. */
        FXB_TRY(own.about.path ? check_difference(own, fresh) : FXB_OK);
        FXB_TRY(own.index >= 0 ? check_meaning(&own) : FXB_OK);
        FXB_TRY(fxb_verify_drift(&own));
    }
    return FXB_OK;
}

fxb_status fxb_verify_stored(fxb_subject subject, const fxb_stored *stored, fxb_arena *scratch) {
    const fxb_storage_params *storage = &subject.job->preset->textures[subject.index].storage;
    fxb_texture_file contents;
    fxb_levels fresh;
    subject.record = &stored->texture.record;
    subject.depth = stored->depth;
    subject.bc4 = stored->bc4;
    subject.eight_bits = stored->depth == FXB_U8;
    FXB_TRY(fxb_stored_contents(stored, storage, scratch, &contents, subject.error));
    FXB_TRY(fxb_levels_build(&contents, scratch, &fresh, subject.error));
    for (; subject.about.level < fresh.count; subject.about.level++) {
        fxb_image image;
        FXB_TRY(fxb_texture_quantize(&fresh.levels[subject.about.level], scratch, &image, subject.error));
        FXB_TRY(fxb_verify_level(subject, &fresh.levels[subject.about.level], &image));
    }
    return FXB_OK;
}

fxb_status fxb_verify_in_memory(fxb_job *job, int texture, fxb_report *report, fxb_arena *arena,
                                fxb_error *error) {
    fxb_budget budget;
    FXB_TRY(fxb_job_store(job, texture, error));
    FXB_TRY(fxb_budget_open(job, texture, &budget, error));
    FXB_TRY(fxb_budget_find_exact(&budget, error));
    return fxb_verify_stored(fxb_subject_of(&budget, &job->preset->keys.verify, report, arena, error),
                             &job->stored[texture], job->arena);
}
