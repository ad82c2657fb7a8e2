/* One reading for several pictures: a shape that grows over the border would else turn inside out midway. */
#include "shape/reading.h"

static fxb_status read_like(const fxb_image *image, const fxb_mask_params *params, const fxb_mask *other,
                            fxb_arena *arena, fxb_mask *mask, fxb_error *error) {
    const fxb_reading reading = fxb_reading_like(image, other);
    return fxb_mask_from_reading(image, &reading, params, arena, mask, error);
}

bool fxb_mask_is_reversible(const fxb_image *image, const fxb_mask_params *params) {
    return params->invert == FXB_INVERT_AUTO && params->background.a == 0 &&
           fxb_reading_choose(image, params).channel == FXB_CHANNEL_LUMA;
}

static bool are_nested(const fxb_mask *one, const fxb_mask *other) {
    return one->width == other->width && one->height == other->height &&
           (fxb_overlap_is_nested(fxb_mask_overlap(one, other)) ||
            fxb_overlap_is_nested(fxb_mask_overlap(other, one)));
}

/* White is the shape, unless both ends are on white paper: then a blank sheet is empty. */
fxb_status fxb_mask_series_invert(const fxb_image *pictures, int count, const fxb_mask_params *params,
                                  fxb_arena *scratch, int *invert, fxb_error *error) {
    const int on_white = fxb_reading_choose(&pictures[0], params).inverted +
                         fxb_reading_choose(&pictures[count - 1], params).inverted;
    const fxb_mask way = {.channel = FXB_CHANNEL_LUMA, .inverted = on_white == 2};
    fxb_mask earlier = {0};
    bool nested = on_white > 0;
    bool blank = false;
    for (int i = 0; i < count && nested; i++) {
        fxb_mask mask;
        FXB_TRY(read_like(&pictures[i], params, &way, scratch, &mask, error));
        nested = fxb_mask_is_reversible(&pictures[i], params) && (i == 0 || are_nested(&earlier, &mask));
        blank = blank || mask.flat;
        earlier = mask;
    }
    *invert = !nested || (way.inverted && !blank) ? FXB_INVERT_AUTO
              : way.inverted                      ? FXB_INVERT_TRUE
                                                  : FXB_INVERT_FALSE;
    return FXB_OK;
}

static float white_share(const fxb_image *image) {
    const fxb_backdrop white = {fxb_rgb_grey(UINT16_MAX), .noise = UINT16_MAX / 2};
    return fxb_backdrop_share(&white, image, (fxb_rect){0, 0, image->width, image->height});
}

/*
 * How a key with no clear part is read. Where the input's own way says nothing of such keys, white is what is
 * left, unless the keys are dark shapes that dwindle on white paper, or are drawn on a colour.
 */
static fxb_mask opaque_way(const fxb_image *first, const fxb_image *last, const fxb_mask_params *params,
                           const fxb_mask *input) {
    const fxb_reading own = fxb_reading_choose(first, params);
    const fxb_backdrop same = {input->background, .noise = own.backdrop.noise};
    const fxb_rect whole = {0, 0, first->width, first->height};
    if (input->channel == FXB_CHANNEL_LUMA && own.channel != FXB_CHANNEL_COLOR) {
        return *input;
    }
    if (input->channel == FXB_CHANNEL_COLOR &&
        fxb_backdrop_share(&same, first, whole) + fxb_backdrop_share(&same, last, whole) > 0.1f) {
        return *input;
    }
    if (own.channel == FXB_CHANNEL_COLOR) {
        return (fxb_mask){.channel = own.channel, .background = own.backdrop.color};
    }
    const bool on_paper =
        own.inverted && !fxb_mask_fills_border(input) && white_share(last) >= white_share(first);
    return (fxb_mask){.channel = FXB_CHANNEL_LUMA,
                      .inverted =
                          params->invert == FXB_INVERT_AUTO ? on_paper : params->invert == FXB_INVERT_TRUE};
}

fxb_status fxb_mask_keys(const fxb_image *pictures, int count, const fxb_mask_params *params,
                         const fxb_mask *input, fxb_arena *arena, fxb_mask *keys, fxb_error *error) {
    /* That the input is whole says nothing of its keys. */
    fxb_mask_params own = *params;
    own.channel = own.channel == FXB_CHANNEL_FRAME ? FXB_CHANNEL_AUTO : own.channel;
    const bool chosen = own.channel == FXB_CHANNEL_AUTO || own.channel == FXB_CHANNEL_LUMA ||
                        own.channel == FXB_CHANNEL_COLOR;
    bool any_clear = false;
    for (int i = 0; i < count && own.channel == FXB_CHANNEL_AUTO; i++) {
        any_clear = any_clear || fxb_alpha_is_shape(&pictures[i], &(fxb_rect){0});
    }
    const fxb_mask by_alpha = {.channel = FXB_CHANNEL_ALPHA, .inverted = own.invert == FXB_INVERT_TRUE};
    const fxb_mask opaque = chosen ? opaque_way(&pictures[0], &pictures[count - 1], &own, input) : *input;
    for (int i = 0; i < count; i++) {
        const fxb_mask *way = any_clear && pictures[i].channels % 2 == 0 ? &by_alpha : &opaque;
        FXB_TRY_IN(read_like(&pictures[i], &own, way, arena, &keys[i], error), error, "key %d", i + 1);
    }
    return FXB_OK;
}
