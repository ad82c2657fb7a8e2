/* The sdf texture: measures its masks, chooses the spread, and records how to decode it. */
#include "bake/sdf/sdf.h"

#include "bake/value.h"

/* Bilinear sampling finds the edge only if no texel within a diagonal of it is clamped. */
enum { LEAST_AUTO_SPREAD = 8, LEAST_SPREAD_IN_TEXELS = 2 };

/* A texel's longer side in the input's pixels, for a texture of `size` over an input that is `padded` large.
 */
static float texel_length(fxb_size padded, fxb_size size) {
    return fxb_maxf((float)padded.width / (float)size.width, (float)padded.height / (float)size.height);
}

static bool is_automatic(const fxb_sdf_params *params) {
    return params->spread == 0 && params->spread_texels == 0;
}

/* The spread, unless it is automatic and the shape is deeper. */
static float least_spread(const fxb_sdf_params *params, fxb_size padded, fxb_size size) {
    if (is_automatic(params)) {
        return fxb_maxf(LEAST_AUTO_SPREAD, LEAST_SPREAD_IN_TEXELS * texel_length(padded, size));
    }
    return params->spread_texels > 0 ? params->spread_texels * texel_length(padded, size) : params->spread;
}

static fxb_size padded_size(const fxb_sdf_params *params, const fxb_mask *mask) {
    const fxb_size input = fxb_mask_input_size(mask);
    return (fxb_size){input.width + 2 * params->pad, input.height + 2 * params->pad};
}

void fxb_sdf_warn(const fxb_sdf_params *params, const fxb_mask *mask, const fxb_record *record, fxb_size size,
                  const char *name, fxb_text *text) {
    const float spread = record->spread;
    const float least =
        LEAST_SPREAD_IN_TEXELS *
        texel_length(record->placement ? record->placement->canvas : padded_size(params, mask), size);
    /* A scale is rounded to whole texels, which is no reason to warn. */
    if (spread < 0.98f * least) {
        fxb_text_item(text, "; ",
                      "the spread of %s, %g, is under %d texels at %dx%d, so its edge will be jagged: "
                      "give it at least %g%s",
                      name, (double)spread, LEAST_SPREAD_IN_TEXELS, size.width, size.height,
                      params->spread_texels > 0 ? LEAST_SPREAD_IN_TEXELS : (double)ceilf(least),
                      params->spread_texels > 0 ? " texels"
                      : params->spread > 0      ? ", or auto"
                                                : "");
    }
}

static fxb_status check(void *values, fxb_arena *arena, fxb_error *error) {
    const fxb_sdf_params *params = values;
    (void)arena;
    if (params->pad && params->border == FXB_BORDER_WRAP) {
        return FXB_REFUSE(error, "pad would keep a texture with border wrap from tiling; use one of them");
    }
    return FXB_OK;
}

FXB_DEFINE_PARAMS(fxb_sdf_params, FXB_SDF_PARAMS, .finish = check);

static fxb_sizing sizing(const void *values) {
    const fxb_sdf_params *params = values;
    fxb_sizing keys = FXB_SIZING_OF(params);
    keys.pad = params->pad;
    return keys;
}

/* The least distance to any of the masks, and the greatest depth in any. */
static fxb_status measure(const fxb_sdf_params *params, const fxb_bake_job *job,
                          const fxb_distance_options *options, fxb_distance *result, fxb_error *error) {
    const int count = 1 + params->masks.count;
    fxb_term *terms = FXB_NEW(job->arena, fxb_term, count);
    if (!terms) {
        return FXB_NO_MEMORY(error);
    }
    result->deepest = 0;
    for (int i = 0; i < count; i++) {
        fxb_mask mask = *job->mask;
        fxb_distance distance;
        FXB_TRY(i ? fxb_texture_mask(job, (const fxb_source *)params->masks.items + i - 1, &mask, error)
                  : FXB_OK);
        FXB_TRY(fxb_distance_measure(&mask, options, job->arena, &distance, error));
        terms[i] = (fxb_term){distance.field, FXB_BLEND_MIN, 1};
        result->deepest = fxb_maxf(result->deepest, distance.deepest);
    }
    return fxb_value_blend(terms, count, job->arena, &result->field, error);
}

static fxb_wrap wrap_of(const fxb_sdf_params *params) {
    return params->border == FXB_BORDER_WRAP ? FXB_REPEAT : FXB_CLAMP;
}

/* Turns the plane's distances into values, and records how to turn them back. `spread` is in the mask's
 * pixels. */
static fxb_status encode(const fxb_sdf_params *params, const fxb_bake_job *job, float spread,
                         fxb_texture *texture, fxb_error *error) {
    const bool high = params->inside == FXB_INSIDE_HIGH;
    cJSON *record = texture->record.details;
    texture->wrap[0] = texture->wrap[1] = wrap_of(params);
    texture->record.spread = spread / (float)fxb_mask_density(job->mask);
    texture->record.inside_high = high;
    fxb_json_add_text(record, "border", fxb_word_of(FXB_BORDER_WORDS, params->border).text);
    fxb_json_add_text(record, "decode",
                      high ? "distance = (0.5 - value) * 2 * spread"
                           : "distance = (value - 0.5) * 2 * spread");
    fxb_json_add_text(record, "unit", "input pixels, negative inside");
    const fxb_size size = fxb_mask_input_size(job->mask);
    fxb_json_add_floats(record, "input_size", (const float[]){(float)size.width, (float)size.height}, 2);
    if (params->pad) {
        fxb_json_add_number(record, "pad", params->pad);
    }
    const float gain = (high ? -0.5f : 0.5f) / spread;
    return fxb_value_remap(&texture->planes[0], (fxb_remap){0, gain, 0.5f, 0}, job->arena, error);
}

static fxb_status bake(const void *values, const fxb_bake_job *job, fxb_texture *texture, fxb_error *error) {
    const fxb_sdf_params *params = values;
    const fxb_mask *mask = job->mask;
    /* Settings and the record are in the input's pixels, and measuring is in the mask's. */
    const int density = fxb_mask_density(mask);
    const int pad = params->pad * density;
    const fxb_size padded = {mask->width + 2 * pad, mask->height + 2 * pad};
    const bool automatic = is_automatic(params);
    const bool resized = job->sheet || job->size.width != padded.width || job->size.height != padded.height;
    const float spread = least_spread(params, padded_size(params, mask), job->size) * (float)density;
    /* The spread may come from another part, or from the whole map. Resizing reads neighbours, which must be
     * in reach. */
    const float reach =
        (job->sheet ? automatic || params->spread_texels > 0 : automatic && params->masks.count)
            ? FXB_FAR
            : spread + (resized ? 2.0f : 0.0f);
    fxb_distance distance;
    FXB_TRY(measure(params, job, &(fxb_distance_options){(fxb_border)params->border, pad, reach, automatic},
                    &distance, error));
    FXB_TRY(fxb_field_resample(&distance.field, FXB_WHOLE, wrap_of(params), job->size, job->arena,
                               &texture->unclamped, error));
    texture->planes[0] = texture->unclamped;
    const fxb_window input = {(float)pad / (float)padded.width, (float)pad / (float)padded.height,
                              (float)mask->width / (float)padded.width,
                              (float)mask->height / (float)padded.height};
    texture->input = input;
    if (pad) {
        texture->record.uv_offset = (fxb_vec2){input.x, input.y};
        texture->record.uv_scale = (fxb_vec2){input.width, input.height};
    }
    return encode(params, job, fxb_maxf(spread, distance.deepest), texture, error);
}

/* A file has one spread, so that one formula decodes it: the widest that any region needs. */
static fxb_status join(const void *values, const fxb_bake_job *job, fxb_texture *texture, fxb_error *error) {
    const fxb_sdf_params *params = values;
    const fxb_placement *placement = texture->record.placement;
    const float least = least_spread(params, placement->canvas, placement->size);
    float widest = least;
    float *spreads = is_automatic(params) ? FXB_NEW(job->arena, float, placement->atlas->count) : NULL;
    if (is_automatic(params) && !spreads) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; spreads && i < placement->atlas->count; i++) {
        spreads[i] = fxb_maxf(texture->record.spreads[placement->owners[i]], least);
        widest = fxb_maxf(widest, spreads[i]);
    }
    texture->record.spreads = spreads;
    return encode(params, job, widest * (float)fxb_mask_density(job->mask), texture, error);
}

const fxb_texture_type fxb_sdf_type = {
    .name = "sdf",
    .help = "The distance to the shape's edge, found to a fraction of a pixel.",
    .params = &fxb_sdf_params_group,
    .input = FXB_INPUT_NEEDED,
    .bake = bake,
    .pictures_only = true,
    .sizing = sizing,
    .join = join};
