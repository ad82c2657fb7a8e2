/* The table of texture types, and the sources, masks and sizes that they share. */
#include "bake/texture.h"

#include "bake/height/height.h"
#include "bake/noise/noise.h"
#include "bake/pack/pack.h"
#include "bake/sdf/sdf.h"
#include "bake/value_kernel.h"

#include <string.h>

const fxb_texture_type *const fxb_texture_types[] = {&fxb_sdf_type,      &fxb_noise_type, &fxb_height_type,
                                                     &fxb_dissolve_type, &fxb_pack_type,  NULL};

const fxb_texture_type *fxb_texture_type_find(const char *name) {
    const fxb_texture_type *const *type = fxb_texture_types;
    while (*type && strcmp((*type)->name, name) != 0) {
        type++;
    }
    return *type;
}

fxb_status fxb_texture_bake(const fxb_texture_type *type, const void *params, const fxb_bake_job *job,
                            fxb_texture *texture, fxb_error *error) {
    *texture = (fxb_texture){.type = type,
                             .channels = 1,
                             .input = FXB_WHOLE,
                             .record = {.type = type->name, .details = fxb_json_object(job->arena)}};
    FXB_TRY(texture->record.details ? type->bake(params, job, texture, error) : FXB_NO_MEMORY(error));
    memcpy(texture->record.wrap, texture->wrap, sizeof texture->wrap);
    return FXB_OK;
}

/* Widens the range of one channel by the pixels of a span that are not clear. */
static void widen_by_visible(const fxb_image *picture, int channel, int x, int y, int count,
                             const float *alpha, fxb_interval *range) {
    float values[FXB_SPAN];
    fxb_image_read(picture, channel, x, y, count, values);
    FXB_KERNELS(fxb_value_kernels)->widen_range(values, alpha, 1.0f / 8, count, range);
}

/* Editors keep no colour under clear pixels, and round it under faint ones. */
bool fxb_painting_is_in_alpha(const fxb_image *picture) {
    const int last = picture->channels - 1;
    fxb_interval ranges[4] = {{1, 0}, {1, 0}, {1, 0}, {1, 0}};
    float color_range = 0;
    for (int y = 0; last % 2 && y < picture->height && color_range < 0.04f; y++) {
        for (int x = 0; x < picture->width; x += FXB_SPAN) {
            const int count = fxb_mini(FXB_SPAN, picture->width - x);
            float alpha[FXB_SPAN];
            fxb_image_read(picture, last, x, y, count, alpha);
            FXB_KERNELS(fxb_value_kernels)->widen_range(alpha, alpha, -1, count, &ranges[last]);
            for (int c = 0; c < last; c++) {
                widen_by_visible(picture, c, x, y, count, alpha, &ranges[c]);
                color_range = fxb_maxf(color_range, ranges[c].high - ranges[c].low);
            }
        }
    }
    return color_range < 0.04f && ranges[last].high - ranges[last].low > color_range;
}

static fxb_status open_painting(const fxb_image *picture, fxb_arena *arena, fxb_field *field,
                                fxb_error *error) {
    fxb_mask *mask = FXB_NEW(arena, fxb_mask, 1);
    if (!mask) {
        return FXB_NO_MEMORY(error);
    }
    const fxb_channel channel = fxb_painting_is_in_alpha(picture) ? FXB_CHANNEL_ALPHA : FXB_CHANNEL_LUMA;
    FXB_TRY(fxb_mask_of_channel(picture, channel, arena, mask, error));
    *field = fxb_mask_field(mask);
    return FXB_OK;
}

fxb_status fxb_texture_of_source(const fxb_bake_job *job, const fxb_source *source, fxb_texture *texture,
                                 fxb_error *error) {
    if (source->kind == FXB_SOURCE_PICTURE) {
        *texture = (fxb_texture){.channels = 1, .input = FXB_WHOLE, .record.type = "picture"};
        return open_painting(&job->pictures[source->index], job->arena, &texture->planes[0], error);
    }
    *texture = job->textures[source->index];
    if (texture->channels == 0) {
        return FXB_REFUSE(error, "%s cannot be baked for a mesh", source->name);
    }
    if (texture->channels > 1) {
        return FXB_REFUSE(error, "%s has several channels; name one of the textures in it", source->name);
    }
    return FXB_OK;
}

bool fxb_texture_is_pattern(const fxb_texture *texture) {
    return texture->type && texture->type->input == FXB_INPUT_UNUSED && texture->wrap[0] == FXB_REPEAT;
}

static fxb_status check_fit(const fxb_bake_job *job, const fxb_source *source, fxb_error *error) {
    const fxb_image *picture = &job->pictures[source->index];
    if (!job->mask) {
        return FXB_REFUSE(error, "%s: a mask needs a picture as the input, not a mesh", source->name);
    }
    if (picture->width != job->mask->width || picture->height != job->mask->height) {
        const fxb_size input = fxb_mask_input_size(job->mask);
        return FXB_REFUSE(error, "%s is %dx%d, but the input is %dx%d", source->name, picture->width,
                          picture->height, input.width, input.height);
    }
    return FXB_OK;
}

fxb_status fxb_texture_mask(const fxb_bake_job *job, const fxb_source *source, fxb_mask *mask,
                            fxb_error *error) {
    FXB_TRY(check_fit(job, source, error));
    /* That the input is whole says nothing of another mask. */
    fxb_mask_params params = *job->mask_params;
    params.channel = params.channel == FXB_CHANNEL_FRAME ? FXB_CHANNEL_AUTO : params.channel;
    FXB_TRY_IN(fxb_mask_from_image(&job->pictures[source->index], &params, job->arena, mask, error), error,
               "%s", source->name);
    return FXB_OK;
}

fxb_status fxb_texture_keys(const fxb_bake_job *job, fxb_list sources, fxb_mask *keys, fxb_error *error) {
    fxb_image pictures[FXB_MAX_LIST];
    for (int i = 0; i < sources.count; i++) {
        const fxb_source *source = (const fxb_source *)sources.items + i;
        FXB_TRY(check_fit(job, source, error));
        pictures[i] = job->pictures[source->index];
    }
    return sources.count
               ? fxb_mask_keys(pictures, sources.count, job->mask_params, job->mask, job->arena, keys, error)
               : FXB_OK;
}

fxb_status fxb_texture_size(fxb_size natural, float scale, fxb_size size, fxb_size *result,
                            fxb_error *error) {
    *result = size.width ? size
                         : (fxb_size){fxb_maxi(1, fxb_roundi((float)natural.width * scale)),
                                      fxb_maxi(1, fxb_roundi((float)natural.height * scale))};
    return fxb_image_check_size(result->width, result->height, error);
}

fxb_status fxb_texture_plane(const fxb_texture *texture, int channel, fxb_depth depth, fxb_arena *arena,
                             fxb_field *plane, fxb_error *error) {
    /* A GPU may flush a half below 2^-14 to zero. */
    const float least = depth == FXB_U8 ? 1.0f / 255 : depth == FXB_HALF ? 1.0f / 16384 : 1.0f / 65535;
    *plane = texture->planes[channel];
    return texture->above_zero[channel] ? fxb_value_remap(plane, (fxb_remap){0, 1, 0, least}, arena, error)
                                        : FXB_OK;
}
