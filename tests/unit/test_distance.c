/* The distance transform, against brute force. */
#include "unit.h"

#include "bake/sdf/tile_map.h"

#include <stdlib.h>

typedef struct {
    double x, y, half_x, half_y;
} segment;

static fxb_mask mask_of(const uint8_t *samples, int width, int height) {
    const fxb_image image = {width, height, 1, FXB_U8, (void *)samples, NULL};
    fxb_mask mask;
    const fxb_mask_params params = {.channel = FXB_CHANNEL_R, .threshold = -1, .specks = FXB_SPECKS_KEEP};
    ASSERT_OK(fxb_mask_from_image(&image, &params, &arena, &mask, &error));
    return mask;
}

/* Random blobs, cut hard or left soft, with a few lone pixels among the hard ones. */
static fxb_mask random_mask(uint64_t *seed, bool soft) {
    const int width = (int)unit_random(seed, 20, 150);
    const int height = (int)unit_random(seed, 20, 150);
    uint8_t *samples = FXB_NEW(&arena, uint8_t, width * height);
    ck_assert_ptr_nonnull(samples);
    for (int blob = 0; blob < 6; blob++) {
        const float cx = unit_random(seed, 0, (float)width);
        const float cy = unit_random(seed, 0, (float)height);
        const float radius = unit_random(seed, 2, 20);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                const float depth = radius - hypotf((float)x - cx, (float)y - cy);
                const int value = soft ? fxb_quantize(0.5f + depth / 9, 255) : 255 * (depth > 0);
                samples[y * width + x] = (uint8_t)fxb_maxi(samples[y * width + x], value);
            }
        }
        samples[(int)unit_random(seed, 0, (float)(width * height - 1))] ^= soft ? 0 : 255;
    }
    return mask_of(samples, width, height);
}

/* Every segment of edge that the transform starts from, in the result's pixels. */
static int list_segments(const fxb_mask *mask, const fxb_distance_options *options, fxb_size size,
                         segment **list) {
    fxb_tile_map map;
    ASSERT_OK(fxb_tile_map_plan(mask, options, size, &arena, &arena, &map, &error));
    *list = FXB_NEW(&arena, segment, map.columns * map.rows * FXB_TILE_AREA);
    ck_assert_ptr_nonnull(*list);
    int count = 0;
    for (int t = 0; t < map.columns * map.rows; t++) {
        for (int i = 0; map.tiles[t].edges && i < FXB_TILE_AREA; i++) {
            const int32_t word = map.tiles[t].edges->segments[i];
            const int x = (t % map.columns - map.result.x) * FXB_TILE + i % FXB_TILE;
            const int y = (t / map.columns - map.result.y) * FXB_TILE + i / FXB_TILE;
            const double offset = fxb_segment_offset(word);
            const double half = fxb_segment_span(word) / 2;
            const double lean = fxb_segment_slope(word) * half;
            if (word & FXB_SEGMENT_PRESENT && half == 0) {
                (*list)[count++] = (segment){x + offset, y + (double)fxb_segment_slope(word), 1e-9, 0};
            } else if (word & FXB_SEGMENT_PRESENT) {
                (*list)[count++] = word & FXB_SEGMENT_VERTICAL ? (segment){x, y + offset, half, lean}
                                                               : (segment){x + offset, y, lean, half};
            }
        }
    }
    return count;
}

static double brute_force(const segment *segments, int count, int x, int y) {
    double least = INFINITY;
    for (const segment *s = segments; s < segments + count; s++) {
        const double along = ((x - s->x) * s->half_x + (y - s->y) * s->half_y) /
                             (s->half_x * s->half_x + s->half_y * s->half_y);
        const double t = along < -1 ? -1 : along > 1 ? 1 : along;
        const double dx = x - s->x - t * s->half_x;
        const double dy = y - s->y - t * s->half_y;
        least = dx * dx + dy * dy < least ? dx * dx + dy * dy : least;
    }
    return sqrt(least);
}

START_TEST(matches_brute_force_over_the_same_segments) {
    uint64_t seed = (uint64_t)_i;
    const bool soft = _i < 18 && _i % 2;
    const bool squares = _i < 18 && !soft;
    fxb_mask mask = random_mask(&seed, soft);
    mask.edges = squares ? FXB_EDGES_PIXELS : FXB_EDGES_SMOOTH;
    const fxb_distance_options options = {(fxb_border)(_i % 3), .reach = FXB_FAR};
    fxb_distance distance;
    segment *segments = NULL;
    ASSERT_OK(fxb_distance_measure(&mask, &options, &arena, &distance, &error));
    const int count = list_segments(&mask, &options, (fxb_size){mask.width, mask.height}, &segments);
    double worst = 0;
    double sum = 0;
    int wrong_signs = 0;
    for (int y = 0; y < mask.height; y++) {
        float row[FXB_SPAN];
        fxb_field_read(&distance.field, 0, y, mask.width, row);
        for (int x = 0; x < mask.width; x++) {
            const double miss = fabs(fabsf(row[x]) - brute_force(segments, count, x, y));
            worst = fmax(worst, miss);
            sum += miss;
            wrong_signs += row[x] != 0 && (row[x] < 0) != (fxb_mask_sample(&mask, x, y) >= mask.level);
        }
    }
    ck_assert_int_eq(wrong_signs, 0);
    /* At a soft or smoothed corner the tip of one segment can poke out through another, where the sweeps pass
     * it by. */
    ck_assert_double_lt(worst, squares ? 0.09 : soft ? 0.4 : 0.5);
    ck_assert_double_lt(sum / (mask.width * mask.height), squares ? 0.0005 : 0.005);
}
END_TEST

START_TEST(a_short_reach_changes_no_distance_within_it) {
    uint64_t seed = 200 + (uint64_t)_i;
    const fxb_mask mask = random_mask(&seed, _i % 2);
    const float reach = unit_random(&seed, 1, 40);
    fxb_distance distances[2];
    for (int i = 0; i < 2; i++) {
        const fxb_distance_options options = {(fxb_border)(_i % 3), .reach = i ? FXB_FAR : reach};
        ASSERT_OK(fxb_distance_measure(&mask, &options, &arena, &distances[i], &error));
    }
    int changed = 0;
    for (int y = 0; y < mask.height; y++) {
        float rows[2][FXB_SPAN];
        for (int i = 0; i < 2; i++) {
            fxb_field_read(&distances[i].field, 0, y, mask.width, rows[i]);
        }
        for (int x = 0; x < mask.width; x++) {
            changed += fxb_clampf(rows[0][x], -reach, reach) != fxb_clampf(rows[1][x], -reach, reach);
        }
    }
    ck_assert_int_eq(changed, 0);
}
END_TEST

/* Wide enough for several runs of tiles and for sweeps to be cut short, with an odd and an even tile count.
 */
START_TEST(lone_pixels_are_found_from_far_away) {
    enum { WIDTH = 1300, HEIGHT = 730, DOTS = 9 };
    uint64_t seed = 100 + (uint64_t)_i;
    uint8_t *samples = FXB_NEW(&arena, uint8_t, WIDTH * HEIGHT);
    ck_assert_ptr_nonnull(samples);
    int dots[DOTS];
    for (int i = 0; i < DOTS; i++) {
        dots[i] = (int)unit_random(&seed, 0, WIDTH * HEIGHT - 1);
        samples[dots[i]] = 255;
    }
    const fxb_mask mask = mask_of(samples, WIDTH, HEIGHT);
    const fxb_distance_options options = {_i & 1 ? FXB_BORDER_WRAP : FXB_BORDER_EMPTY,
                                          .reach = _i & 2 ? 128 : FXB_FAR};
    fxb_distance distance;
    ASSERT_OK(fxb_distance_measure(&mask, &options, &arena, &distance, &error));
    double worst = 0;
    for (int y = 0; y < HEIGHT; y++) {
        float row[WIDTH];
        fxb_field_read(&distance.field, 0, y, WIDTH, row);
        for (int x = 0; x < WIDTH; x++) {
            double least = options.reach;
            for (int i = 0; i < DOTS; i++) {
                int dx = abs(x - dots[i] % WIDTH);
                int dy = abs(y - dots[i] / WIDTH);
                dx = _i & 1 ? fxb_mini(dx, WIDTH - dx) : dx;
                dy = _i & 1 ? fxb_mini(dy, HEIGHT - dy) : dy;
                const double across = dx ? dx - 0.5 : 0;
                const double down = dy ? dy - 0.5 : 0;
                least = fmin(least, dx || dy ? sqrt(across * across + down * down) : -0.5);
            }
            worst = fmax(worst, fabs(fxb_minf(row[x], options.reach) - least));
        }
    }
    ck_assert_double_lt(worst, 0.01);
}
END_TEST

/* Each sweep is dropped where a landmark is nearer, so every direction must find its curves from afar. */
START_TEST(discs_are_found_from_far_away) {
    enum { WIDTH = 900, HEIGHT = 700, DISCS = 5, STEP = 13 };
    uint64_t seed = 300 + (uint64_t)_i;
    uint8_t *samples = FXB_NEW(&arena, uint8_t, WIDTH * HEIGHT);
    ck_assert_ptr_nonnull(samples);
    for (int disc = 0; disc < DISCS; disc++) {
        const fxb_vec2 centre = {unit_random(&seed, 0, WIDTH), unit_random(&seed, 0, HEIGHT)};
        const float radius = unit_random(&seed, 3, disc ? 40 : 250);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const div_t at = div(i, WIDTH);
            const float depth = radius - hypotf((float)at.rem - centre.x, (float)at.quot - centre.y);
            samples[i] = (uint8_t)fxb_maxi(samples[i], fxb_quantize(0.5f + depth, 255));
        }
    }
    const fxb_mask mask = mask_of(samples, WIDTH, HEIGHT);
    const fxb_distance_options options = {(fxb_border)_i, .reach = FXB_FAR};
    fxb_distance distance;
    segment *segments = NULL;
    ASSERT_OK(fxb_distance_measure(&mask, &options, &arena, &distance, &error));
    const int count = list_segments(&mask, &options, (fxb_size){WIDTH, HEIGHT}, &segments);
    double worst = 0;
    for (int y = 0; y < HEIGHT; y += STEP) {
        float row[WIDTH];
        fxb_field_read(&distance.field, 0, y, WIDTH, row);
        for (int x = y / STEP % STEP; x < WIDTH; x += STEP) {
            worst = fmax(worst, fabs(fabsf(row[x]) - brute_force(segments, count, x, y)));
        }
    }
    ck_assert_double_lt(worst, 0.09);
}
END_TEST

UNIT_TESTS(distance) {
    tcase_add_loop_test(tests, discs_are_found_from_far_away, 0, 3);
    tcase_add_loop_test(tests, matches_brute_force_over_the_same_segments, 0, 36);
    tcase_add_loop_test(tests, a_short_reach_changes_no_distance_within_it, 0, 24);
    tcase_add_loop_test(tests, lone_pixels_are_found_from_far_away, 0, 4);
}
