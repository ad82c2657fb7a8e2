/* Row loops that split a shape by a key, and interpolate time between the keys' fronts. */
#include "bake/dissolve/keys_kernel.h"

static void split(const fxb_mask *shape, const fxb_mask *key, int y, uint8_t *restrict whole,
                  uint8_t *restrict kept, uint8_t *restrict gone) {
    const float shape_level = ((float)shape->level - 0.5f) / (float)fxb_mask_top(shape);
    const float key_level = ((float)key->level - 0.5f) / (float)fxb_mask_top(key);
    const float gain = 127.5f / key_level;
    for (int x = 0; x < shape->width; x += FXB_SPAN) {
        const int count = fxb_mini(FXB_SPAN, shape->width - x);
        float of_shape[FXB_SPAN];
        float of_key[FXB_SPAN];
        fxb_mask_read(shape, x, y, count, of_shape);
        fxb_mask_read(key, x, y, count, of_key);
        for (int i = 0; i < count; i++) {
            const int coverage = (int)fxb_minf(of_key[i] * gain + 0.5f, 255.0f);
            const int within = -(of_shape[i] > shape_level);
            whole[x + i] = (uint8_t)within;
            kept[x + i] = (uint8_t)(coverage & within);
            gone[x + i] = (uint8_t)((255 - coverage) & within);
        }
    }
}

static void drop_slivers(const uint8_t *whole, const uint8_t *kept, int step, int count,
                         uint8_t *restrict gone) {
    for (int i = 0; i < count; i++) {
        const uint8_t sliver =
            (uint8_t)((kept[i - step] & ~whole[i + step]) | (kept[i + step] & ~whole[i - step]));
        gone[i] = sliver & 128 ? 0 : gone[i];
    }
}

static void count_inside(const uint8_t *kept, const uint8_t *earlier, int count, int64_t *inside,
                         int64_t *stray) {
    int all = 0;
    int lacking = 0;
    for (int i = 0; i < count; i++) {
        all += kept[i] >> 7;
        lacking += (kept[i] & ~earlier[i]) >> 7;
    }
    *inside += all;
    *stray += lacking;
}

static void front(float *restrict to_kept, const float *to_gone, const float *earlier, int count) {
    for (int i = 0; i < count; i++) {
        to_kept[i] = fxb_maxf(to_kept[i], 0.0f) - fxb_maxf(to_gone[i], 0.0f);
    }
    for (int i = 0; earlier && i < count; i++) {
        to_kept[i] = fxb_maxf(to_kept[i], earlier[i]);
    }
}

/* A knot's slope as a multiple of its interval's own: the harmonic mean with the neighbour's, in 0..2. */
FXB_INLINE float eased(float own_gap, float own_time, float other_gap, float other_time) {
    const float own = own_time * other_gap;
    const float other = other_time * own_gap;
    return 2.0f * other / (own + other);
}

/*
 * Time as a function of distance is the monotone cubic through the knots (Fritsch and Butland, 1984), so
 * the front leaves a key at the speed at which it arrived.
 */
static void interpolate(const fxb_knot *knots, bool all, size_t first, int count, float *restrict values) {
    const fxb_knot before = knots[0];
    const fxb_knot from = knots[1];
    const fxb_knot to = knots[2];
    const fxb_knot after = knots[3];
    const float time = fxb_maxf(to.time - from.time, 1e-6f);
    const bool starts = before.time >= from.time;
    const bool ends = after.time <= to.time;
    const float reach = all ? FLT_MAX : 0.0f;
    for (size_t i = first; i < first + (size_t)count; i++) {
        const float behind = from.distance[i] + from.shift;
        const float ahead = to.distance[i] + to.shift;
        const float gap = fxb_maxf(ahead - behind, 1e-3f);
        const float gap_before = fxb_maxf(behind - before.distance[i] - before.shift, 1e-3f);
        const float gap_after = fxb_maxf(after.distance[i] + after.shift - ahead, 1e-3f);
        const float leaving = eased(gap, time, gap_before, starts ? 1.0f : from.time - before.time);
        const float arriving = eased(gap, time, gap_after, ends ? 1.0f : after.time - to.time);
        const float u = fxb_saturate(-behind / gap);
        const float bend =
            (starts ? 0.0f : leaving - 1.0f) * (1.0f - u) - (ends ? 0.0f : arriving - 1.0f) * u;
        const float value = from.time + time * (u + u * (1.0f - u) * bend);
        values[i] = behind < reach ? value : values[i];
    }
}

FXB_DEFINE_KERNELS(fxb_keys_kernels) = {split, drop_slivers, count_inside, front, interpolate};
