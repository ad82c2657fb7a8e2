/* The row loops of bloom, shimmer and grade. */
#include "render/post/post_kernel.h"

#include "render/prelude.h"

#define MID_GREY 0.18f

/* Heat at which the shimmer is full: a thin front, once blurred, reaches little more. */
#define FULL_HEAT 0.15f

/* False if all are 0. */
FXB_INLINE bool read_strength(const fxb_post_block *block, float *strength) {
    const fxb_post_block b = *block;
    uint8_t any = 0;
    for (int i = 0; i < b.count; i++) {
        any |= b.strength[i];
    }
    if (any) {
        FXB_EACH(i, b.count) {
            strength[i] = (float)b.strength[i] * (1.0f / 255);
        }
    }
    return any;
}

static bool emit(const fxb_post_block *block, fxb_halo_block *restrict sums) {
    const fxb_post_block b = *block;
    float strength[FXB_BLOCK];
    if (!read_strength(block, strength)) {
        return false;
    }
    for (int i = 0; i < b.count; i++) {
        const fxb_color color = fxb_pixel_decode(b.color[i]);
        sums->channel[0][i] += color.r * strength[i];
        sums->channel[1][i] += color.g * strength[i];
        sums->channel[2][i] += color.b * strength[i];
        sums->channel[FXB_HALO_HEAT][i] += strength[i];
    }
    return true;
}

static void blur(const float *source, ptrdiff_t step, const float *weights, int radius, int count,
                 float *sums) {
    for (int tap = 0; tap <= radius; tap++) {
        const float *before = source - tap * step;
        const float *after = source + tap * step;
        const float weight = tap ? weights[tap] : weights[0] / 2;
        FXB_EACH(i, count) {
            sums[i] += (before[i] + after[i]) * weight;
        }
    }
}

static void stretch(const float *cells, int cell_size, int x, int count, fxb_halo_block *halo) {
    for (int c = 0; c < FXB_HALO_CHANNELS; c++) {
        FXB_EACH(i, count) {
            const float at = ((float)(x + i) + 0.5f) * (1.0f / (float)cell_size) - 0.5f;
            const int left = fxb_floori(at);
            halo->channel[c][i] = fxb_lerp(cells[FXB_HALO_CHANNELS * left + c],
                                           cells[FXB_HALO_CHANNELS * (left + 1) + c], at - (float)left);
        }
    }
}

FXB_INLINE float halo_at(const fxb_halo_pair *halo, int channel, int i) {
    return fxb_lerp(halo->upper.channel[channel][i], halo->lower.channel[channel][i], halo->share);
}

FXB_INLINE fxb_color add_texel(fxb_color sum, uint32_t pixel, float weight) {
    const fxb_color color = fxb_pixel_decode(pixel);
    const float alpha = color.a * weight;
    return (fxb_color){sum.r + color.r * alpha, sum.g + color.g * alpha, sum.b + color.b * alpha,
                       sum.a + alpha};
}

FXB_INLINE uint32_t sample(const uint32_t *pixels, int width, int height, float x, float y) {
    const float across = fxb_zero_to(x, (float)(width - 1));
    const float down = fxb_zero_to(y, (float)(height - 1));
    const int left = (int)across;
    const int right = fxb_mini(left + 1, width - 1);
    const int upper = (int)down * width;
    const int lower = fxb_mini((int)down + 1, height - 1) * width;
    const float s = across - (float)left;
    const float t = down - (float)(int)down;
    fxb_color sum = add_texel((fxb_color){0, 0, 0, 0}, pixels[upper + left], (1 - s) * (1 - t));
    sum = add_texel(sum, pixels[upper + right], s * (1 - t));
    sum = add_texel(sum, pixels[lower + left], (1 - s) * t);
    sum = add_texel(sum, pixels[lower + right], s * t);
    return fxb_pixel_encode_weighted(sum.r, sum.g, sum.b, sum.a);
}

/* Rising ripples, bent by slower ones so that they do not read as stripes. */
static void shimmer(const fxb_post_block *block, const fxb_halo_pair *halo, const fxb_ripple *ripple) {
    const fxb_post_block b = *block;
    const fxb_ripple r = *ripple;
    const fxb_image still = *r.still;
    const float rise = (float)b.y * r.frequency + r.phase;
    FXB_EACH(i, b.count) {
        const float x = (float)(b.x + i);
        const float turn = rise + 0.3f * fxb_sin_turns(0.61f * x * r.frequency + 0.37f * rise);
        const float shift = r.amount * fx_smooth(halo_at(halo, FXB_HALO_HEAT, i) * (1 / FULL_HEAT));
        b.color[i] = sample(still.pixels, still.width, still.height, x + shift * fxb_sin_turns(turn),
                            (float)b.y + 0.5f * shift * fxb_cos_turns(turn));
    }
}

FXB_INLINE float graded(float value, float luma, float saturation, float gain, float strength) {
    return fxb_lerp(value, fxb_at_least(fxb_lerp(luma, value, saturation), 0) * gain, strength);
}

static void grade(const fxb_post_block *block, const fxb_grade_params *params) {
    const fxb_post_block b = *block;
    float strength[FXB_BLOCK];
    if (!read_strength(block, strength)) {
        return;
    }
    const fxb_color tint = fxb_color_to_linear(params->tint);
    const float exposure = fxb_exp2(params->exposure);
    const float contrast = params->contrast;
    const float saturation = params->saturation;
    for (int i = 0; i < b.count; i++) {
        const fxb_color c = fxb_pixel_decode(b.color[i]);
        const float luma = 0.2126f * c.r + 0.7152f * c.g + 0.0722f * c.b;
        const float gain =
            exposure * fxb_exp2(fxb_log2(fxb_at_least(luma, 1e-4f) * (1 / MID_GREY)) * (contrast - 1));
        b.color[i] = fxb_pixel_encode(graded(c.r, luma, saturation, gain * tint.r, strength[i]),
                                      graded(c.g, luma, saturation, gain * tint.g, strength[i]),
                                      graded(c.b, luma, saturation, gain * tint.b, strength[i]), c.a);
    }
}

FXB_INLINE float room_at(int at, int size, float fade) {
    return fx_smooth(((float)fxb_mini(at, size - 1 - at) + 0.5f) * (1 / fade));
}

FXB_INLINE float light_at(const fxb_halo_pair *halo, int channel, int i, float gain) {
    return fxb_at_least(halo_at(halo, channel, i) * gain - FXB_FAINT_LIGHT, 0);
}

/* On nothing, light becomes its hue at full brightness and an alpha, so it never darkens a later background.
 */
static void bloom(const fxb_post_block *block, const fxb_halo_pair *halo, const fxb_glare *glare) {
    const fxb_post_block b = *block;
    const fxb_glare g = *glare;
    const float row_room = room_at(b.y, g.frame.height, g.fade);
    for (int i = 0; i < b.count; i++) {
        const fxb_color c = fxb_pixel_decode(b.color[i]);
        const float shown = row_room * room_at(b.x + i, g.frame.width, g.fade);
        const float red = light_at(halo, 0, i, g.gain.r) * shown;
        const float green = light_at(halo, 1, i, g.gain.g) * shown;
        const float blue = light_at(halo, 2, i, g.gain.b) * shown;
        const float alpha = fxb_lerp(c.a, 1, g.spill * fxb_saturate(fxb_maxf(red, fxb_maxf(green, blue))));
        const float kept = fxb_lerp(g.spill, 1, c.a);
        b.color[i] = fxb_pixel_encode_weighted(c.r * c.a + red * kept, c.g * c.a + green * kept,
                                               c.b * c.a + blue * kept, alpha);
    }
}

FXB_DEFINE_KERNELS(fxb_post_kernels) = {emit, blur, stretch, shimmer, grade, bloom};
