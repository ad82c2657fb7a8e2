/* The sdf texture: measures each cell's masks, chooses the spread, and records how to decode it. */
#include "bake/sdf/sdf.h"

#include "bake/cells.h"
#include "bake/value.h"

/* Bilinear sampling finds the edge only if no texel within a diagonal of it is clamped. */
enum { LEAST_AUTO_SPREAD = 8, LEAST_SPREAD_IN_TEXELS = 2 };

/* In the input's pixels, for a texture of `size`. */
static float least_sound_spread(const fxb_sdf_params *params, const fxb_mask *mask, fxb_size size) {
    const int density = fxb_mask_density(mask);
    const fxb_size padded = {mask->width / density + 2 * params->pad,
                             mask->height / density + 2 * params->pad};
    return LEAST_SPREAD_IN_TEXELS *
           fxb_maxf((float)padded.width / (float)size.width, (float)padded.height / (float)size.height);
}

void fxb_sdf_warn(const fxb_sdf_params *params, const fxb_mask *mask, float spread, fxb_size size,
                  const char *name, fxb_text *text) {
    const float least = least_sound_spread(params, mask, size);
    /* A scale is rounded to whole texels, which is no reason to warn. */
    if (spread < 0.98f * least) {
        fxb_text_printf(text,
                        "%sthe spread of %s, %g, is under %d texels at %dx%d, so its edge will be jagged: "
                        "give it at least %g%s",
                        text->length ? "; " : "", name, (double)spread, LEAST_SPREAD_IN_TEXELS, size.width,
                        size.height, (double)ceilf(least), params->spread > 0 ? ", or auto" : "");
    }
}

static fxb_status check(void *values, fxb_arena *arena, fxb_error *error) {
    const fxb_sdf_params *params = values;
    (void)arena;
    if (params->pad && params->border == FXB_BORDER_WRAP) {
        return FXB_REFUSE(error, "pad would keep a texture with border wrap from tiling; use one of them");
    }
    if (params->pad && params->cells.width * params->cells.height > 1) {
        return FXB_REFUSE(error, "pad would move the cells off their grid; use one of them");
    }
    return FXB_OK;
}

FXB_DEFINE_PARAMS(fxb_sdf_params, FXB_SDF_PARAMS, .finish = check);

typedef struct {
    const fxb_mask *masks;
    int mask_count;
    fxb_distance_options options;
    fxb_wrap wrap;
    float *deepest; /* for each cell */
} measurement;

static fxb_status measure_cell(const void *user, const fxb_cell *cell, fxb_field *field, fxb_error *error) {
    const measurement *job = user;
    fxb_term *terms = FXB_NEW(cell->arena, fxb_term, job->mask_count);
    if (!terms) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; i < job->mask_count; i++) {
        const fxb_mask part = fxb_mask_crop(&job->masks[i], cell->input);
        fxb_distance distance;
        FXB_TRY(fxb_distance_measure(&part, &job->options, cell->arena, &distance, error));
        terms[i] = (fxb_term){distance.field, FXB_BLEND_MIN, 1};
        job->deepest[cell->index] = fxb_maxf(job->deepest[cell->index], distance.deepest);
    }
    FXB_TRY(fxb_value_blend(terms, job->mask_count, cell->arena, field, error));
    return fxb_field_resample(field, FXB_WHOLE, job->wrap, cell->size, cell->arena, field, error);
}

static void describe(const fxb_sdf_params *params, const fxb_mask *mask, float spread, fxb_texture *texture) {
    const bool high = params->inside == FXB_INSIDE_HIGH;
    const fxb_window input = texture->input;
    cJSON *record = texture->record.details;
    texture->record.spread = spread;
    texture->record.inside_high = high;
    fxb_json_add_text(record, "border", fxb_word_of(FXB_BORDER_WORDS, params->border).text);
    fxb_json_add_text(record, "decode",
                      high ? "distance = (0.5 - value) * 2 * spread"
                           : "distance = (value - 0.5) * 2 * spread");
    fxb_json_add_text(record, "unit", "input pixels, negative inside");
    const fxb_size size = fxb_mask_input_size(mask);
    fxb_json_add_floats(record, "input_size", (const float[]){(float)size.width, (float)size.height}, 2);
    if (params->pad) {
        fxb_json_add_number(record, "pad", params->pad);
        texture->record.uv_offset = (fxb_vec2){input.x, input.y};
        texture->record.uv_scale = (fxb_vec2){input.width, input.height};
    }
    fxb_cells_record(params->cells, record);
}

static fxb_status bake(const void *values, const fxb_bake_job *job, fxb_texture *texture, fxb_error *error) {
    const fxb_sdf_params *params = values;
    const fxb_mask *mask = job->mask;
    const int cell_count = params->cells.width * params->cells.height;
    const int mask_count = 1 + params->masks.count;
    fxb_mask *masks = FXB_NEW(job->arena, fxb_mask, mask_count);
    float *deepest = FXB_NEW(job->arena, float, cell_count);
    if (!masks || !deepest) {
        return FXB_NO_MEMORY(error);
    }
    masks[0] = *mask;
    for (int i = 1; i < mask_count; i++) {
        FXB_TRY(fxb_texture_mask(job, (const fxb_source *)params->masks.items + i - 1, &masks[i], error));
    }

    /* Settings and the record are in the input's pixels, and measuring is in the mask's. */
    const int density = fxb_mask_density(mask);
    const int pad = params->pad * density;
    const fxb_size padded = {mask->width + 2 * pad, mask->height + 2 * pad};
    fxb_sheet sheet = {params->cells, {mask->width, mask->height}, {0, 0}};
    FXB_TRY(fxb_texture_size((fxb_size){padded.width / density, padded.height / density}, params->scale,
                             params->size, &sheet.output, error));
    const bool automatic = params->spread == 0;
    const bool resized = sheet.output.width != padded.width || sheet.output.height != padded.height;
    const float least = fxb_maxf(LEAST_AUTO_SPREAD, least_sound_spread(params, mask, sheet.output));
    float spread = (automatic ? least : params->spread) * (float)density;
    /* An automatic spread may come from another part. Resizing reads neighbours, which must be in reach. */
    const float reach = automatic && cell_count * mask_count > 1 ? FXB_FAR : spread + (resized ? 2.0f : 0.0f);
    const fxb_wrap wrap = params->border == FXB_BORDER_WRAP ? FXB_REPEAT : FXB_CLAMP;
    const measurement plan = {
        masks, mask_count, {(fxb_border)params->border, pad, reach, automatic}, wrap, deepest};
    FXB_TRY(fxb_cells_bake(&sheet, measure_cell, &plan, job->arena, &texture->planes[0], error));

    for (int i = 0; i < cell_count; i++) {
        spread = fxb_maxf(spread, deepest[i]);
    }
    const fxb_vec2 margin = {(float)pad / (float)padded.width, (float)pad / (float)padded.height};
    texture->input = (fxb_window){margin.x, margin.y, (float)mask->width / (float)padded.width,
                                  (float)mask->height / (float)padded.height};
    texture->wrap[0] = texture->wrap[1] = wrap;
    describe(params, mask, spread / (float)density, texture);
    const float gain = (params->inside == FXB_INSIDE_HIGH ? -0.5f : 0.5f) / spread;
    return fxb_value_remap(&texture->planes[0], (fxb_remap){0, gain, 0.5f, 0}, job->arena, error);
}

const fxb_texture_type fxb_sdf_type = {
    .name = "sdf",
    .help = "The distance to the shape's edge, found to a fraction of a pixel.",
    .params = &fxb_sdf_params_group,
    .input = FXB_INPUT_NEEDED,
    .bake = bake,
    .pictures_only = true};
