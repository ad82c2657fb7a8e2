/* Lays textures out for bilinear sampling: in 16 bits, with one more column, so that no fetch has to wrap. */
#include "render/sampler.h"

#include "image/draw.h"
#include "image/pixel.h"

#include <string.h>

static fxb_sampler_axis make_axis(int size, fxb_wrap wrap, float scale, float offset) {
    const float texels = (float)size;
    const bool repeats = wrap == FXB_REPEAT;
    return (fxb_sampler_axis){scale, offset - 0.5f / texels, repeats, texels,
                              repeats ? texels * (1.0f - FLT_EPSILON) : texels - 1.0f};
}

/* The texel that stands for `index`, which may be one past the last. */
static int wrapped(int index, int size, fxb_wrap wrap) {
    if (index < size) {
        return index;
    }
    return wrap == FXB_REPEAT ? 0 : size - 1;
}

static void pair_row(const fxb_binding *binding, int y, uint32_t *pairs) {
    const fxb_image *image = &binding->image;
    const int below = wrapped(y + 1, image->height, binding->wrap[1]);
    for (int x = 0; x < image->width; x += FXB_SPAN) {
        float upper[FXB_SPAN];
        float lower[FXB_SPAN];
        const int count = fxb_mini(FXB_SPAN, image->width - x);
        fxb_image_read(image, binding->channel, x, y, count, upper);
        fxb_image_read(image, binding->channel, x, below, count, lower);
        FXB_KERNELS(fxb_sampler_kernels)->pair(upper, lower, count, pairs + x);
    }
    pairs[image->width] = pairs[wrapped(image->width, image->width, binding->wrap[0])];
}

static fxb_status pair_texels(const fxb_binding *binding, fxb_arena *arena, fxb_sampler *sampler,
                              fxb_error *error) {
    const int width = binding->image.width;
    const int height = binding->image.height;
    uint32_t *pairs = FXB_NEW_UNSET(arena, uint32_t, fxb_area(width + 1, height));
    if (!pairs) {
        return FXB_NO_MEMORY(error);
    }
#pragma omp parallel for num_threads(fxb_threads_for(width, height))
    for (int y = 0; y < height; y++) {
        pair_row(binding, y, pairs + fxb_area(width + 1, y));
    }
    sampler->pairs = pairs;
    return FXB_OK;
}

bool fxb_bindings_match(const fxb_binding *a, const fxb_binding *b) {
    return a->image.pixels == b->image.pixels && a->channel == b->channel && a->wrap[0] == b->wrap[0] &&
           a->wrap[1] == b->wrap[1];
}

fxb_status fxb_sampler_open(const fxb_binding *binding, fxb_arena *arena, fxb_sampler *sampler,
                            fxb_error *error) {
    const fxb_image *image = &binding->image;
    *sampler = (fxb_sampler){
        binding->pairs, image->width + 1,
        make_axis(image->width, binding->wrap[0], binding->uv_scale.x, binding->uv_offset.x),
        make_axis(image->height, binding->wrap[1], -binding->uv_scale.y, 1 - binding->uv_offset.y)};
    return sampler->pairs ? FXB_OK : pair_texels(binding, arena, sampler, error);
}

fxb_status fxb_samplers_open(const fxb_binding *slots, fxb_arena *arena, fxb_sampler *samplers,
                             fxb_error *error) {
    for (int i = 0; i < FXB_SLOT_COUNT; i++) {
        fxb_binding slot = slots[i];
        samplers[i] = (fxb_sampler){0};
        for (int earlier = 0; earlier < i; earlier++) {
            slot.pairs = fxb_bindings_match(&slot, &slots[earlier]) ? samplers[earlier].pairs : slot.pairs;
        }
        FXB_TRY(slot.image.pixels ? fxb_sampler_open(&slot, arena, &samplers[i], error) : FXB_OK);
    }
    return FXB_OK;
}

fxb_status fxb_bindings_share_patterns(fxb_binding *slots, fxb_arena *arena, fxb_error *error) {
    fxb_binding patterns[FXB_SLOT_COUNT];
    fxb_sampler samplers[FXB_SLOT_COUNT];
    for (int i = 0; i < FXB_SLOT_COUNT; i++) {
        patterns[i] = slots[i].placement ? (fxb_binding){0} : slots[i];
    }
    FXB_TRY(fxb_samplers_open(patterns, arena, samplers, error));
    for (int i = 0; i < FXB_SLOT_COUNT; i++) {
        slots[i].pairs = samplers[i].pairs;
    }
    return FXB_OK;
}

static void widen(const fxb_image *picture, fxb_blend blend, uint16_t *texels) {
    const int width = picture->width;
#pragma omp parallel for num_threads(fxb_threads_for(width, picture->height))
    for (int y = 0; y <= picture->height; y++) {
        uint16_t *row = texels + 4 * fxb_area(width + 1, y);
        const uint32_t *pixels = fxb_pixel_row(picture, wrapped(y, picture->height, FXB_CLAMP));
        FXB_KERNELS(fxb_sampler_kernels)
            ->widen(pixels, fxb_pixel_row(picture, wrapped(y + 1, picture->height, FXB_CLAMP)), width, blend,
                    row);
        memcpy(row + 4 * width, row + 4 * (width - 1), 4 * sizeof *row);
    }
}

/* Colour is filtered apart from alpha, as on a GPU, so it is first bled outward, as engines do on import. */
static fxb_status widen_bled(const fxb_image *picture, fxb_blend blend, fxb_arena *scratch, uint16_t *texels,
                             fxb_error *error) {
    fxb_image bled = *picture;
    if (!fxb_pixels_all_opaque(picture->pixels, picture->width * picture->height)) {
        FXB_TRY(fxb_image_new(picture->width, picture->height, 4, FXB_U8, scratch, &bled, error));
        fxb_draw_paste(&bled, 0, 0, picture);
        fxb_draw_bleed(&bled);
    }
    widen(&bled, blend, texels);
    return FXB_OK;
}

static fxb_visible_span find_visible(const uint32_t *pixels, int width) {
    fxb_visible_span span = {0, width - 1};
    while (span.first < width && !fxb_pixel_alpha(pixels[span.first])) {
        span.first++;
    }
    while (span.last > span.first && !fxb_pixel_alpha(pixels[span.last])) {
        span.last--;
    }
    return span.first < width ? span : (fxb_visible_span){width + 1, -1};
}

fxb_status fxb_color_sampler_open(const fxb_image *picture, fxb_blend blend, fxb_arena *arena,
                                  fxb_color_sampler *sampler, fxb_error *error) {
    uint16_t *texels = FXB_NEW_UNSET(arena, uint16_t, 4 * fxb_area(picture->width + 1, picture->height + 1));
    fxb_visible_span *visible = FXB_NEW_UNSET(arena, fxb_visible_span, picture->height + 1);
    if (!texels || !visible) {
        return FXB_NO_MEMORY(error);
    }
    for (int y = 0; y <= picture->height; y++) {
        visible[y] =
            find_visible(fxb_pixel_row(picture, wrapped(y, picture->height, FXB_CLAMP)), picture->width);
    }
    *sampler = (fxb_color_sampler){texels,
                                   picture->width + 1,
                                   make_axis(picture->width, FXB_CLAMP, 1, 0),
                                   make_axis(picture->height, FXB_CLAMP, -1, 1),
                                   blend,
                                   visible};
    fxb_arena scratch = {0};
    const fxb_status status = widen_bled(picture, blend, &scratch, texels, error);
    fxb_arena_free(&scratch);
    return status;
}
