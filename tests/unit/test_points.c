/* A sprite's points and probes, and the sampler of colours. */
#include "image/pixel.h"
#include "render/dissolve/timing.h"
#include "render/sprite/spread.h"
#include "unit.h"

enum { WIDTH = 301, HEIGHT = 187 };

/* Its alpha rises to the right, and its lower third is clear. */
static fxb_image wedge(void) {
    fxb_image image;
    ASSERT_OK(fxb_image_new(WIDTH, HEIGHT, 4, FXB_U8, &arena, &image, &error));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const float alpha = i / WIDTH < 2 * HEIGHT / 3 ? ((float)(i % WIDTH) + 0.5f) / WIDTH : 0;
        ((uint32_t *)image.pixels)[i] = fxb_pixel_bits(alpha, 3);
    }
    return image;
}

START_TEST(any_prefix_of_the_points_follows_the_alpha) {
    const fxb_image image = wedge();
    const int prefix = (const int[]){64, 100, 256, 400, FXB_SPRITE_POINTS}[_i];
    fxb_spread spread;
    fxb_samples strata;
    ASSERT_OK(fxb_spread_open(&image, &arena, &spread, &error));
    ASSERT_OK(fxb_samples_new(FXB_SPRITE_POINTS, &arena, &strata, &error));
    fxb_spread_strata(&spread, &strata);
    for (int step = 1; step < 10; step++) {
        const float share = (float)step / 10;
        int left = 0;
        int above = 0;
        for (int i = 0; i < prefix; i++) {
            left += strata.x[fxb_point_order(i, strata.count)] < share;
            above += 1 - strata.y[fxb_point_order(i, strata.count)] < share * 2 / 3;
        }
        /* Points at random would stray by about the root of their count. */
        ck_assert_float_eq_tol((float)left, share * share * (float)prefix, 0.5f * sqrtf((float)prefix));
        ck_assert_float_eq_tol((float)above, share * (float)prefix, 0.5f * sqrtf((float)prefix));
    }
}
END_TEST

START_TEST(all_visible_pixels_carry_all_the_alpha) {
    const fxb_image image = wedge();
    fxb_spread spread;
    fxb_samples all;
    ASSERT_OK(fxb_spread_open(&image, &arena, &spread, &error));
    ck_assert_int_eq(spread.visible, (WIDTH - 1) * (2 * HEIGHT / 3));
    ASSERT_OK(fxb_samples_new(spread.visible, &arena, &all, &error));
    fxb_spread_all(&spread, &all);
    for (int i = 0; i < all.count; i++) {
        ck_assert_float_eq_tol(all.weight[i], all.x[i], 0.51f / 255);
    }
}
END_TEST

static double bilinear(const fxb_image *image, int channel, float u, float v) {
    const float x = fxb_clampf(u * (float)image->width - 0.5f, 0, (float)image->width - 1);
    const float y = fxb_clampf((1 - v) * (float)image->height - 0.5f, 0, (float)image->height - 1);
    double sum = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        const int row = i / image->width;
        sum += fxb_maxf(1 - fabsf((float)(i % image->width) - x), 0) *
               fxb_maxf(1 - fabsf((float)row - y), 0) *
               fxb_pixel_channel(((const uint32_t *)image->pixels)[i], channel);
    }
    return sum;
}

START_TEST(a_smear_is_the_mean_of_bilinear_samples) {
    enum { COUNT = 37 };
    const int taps = (const int[]){1, 12, FXB_MAX_TAPS}[_i];
    uint64_t seed = 1;
    fxb_image image;
    float lines[4][COUNT];
    ASSERT_OK(fxb_image_new(7, 5, 4, FXB_U8, &arena, &image, &error));
    for (int i = 0; i < 4 * 7 * 5; i++) {
        ((uint8_t *)image.pixels)[i] = (uint8_t)unit_random(&seed, 1, 255);
    }
    for (int i = 0; i < 4 * COUNT; i++) {
        lines[i / COUNT][i % COUNT] = unit_random(&seed, -0.2f, 1.2f);
    }
    fxb_color_sampler sampler;
    fxb_smear means;
    ASSERT_OK(fxb_color_sampler_open(&image, FXB_BLEND_ENCODED, &arena, &sampler, &error));
    FXB_KERNELS(fxb_smear_kernels)
        ->smear(&sampler, &(fxb_lines){lines[0], lines[1], lines[2], lines[3], taps, COUNT}, &means);
    for (int i = 0; i < COUNT; i++) {
        double mean[4] = {0};
        double lean[4] = {0};
        for (int at = 0; at < 4 * taps; at++) {
            const float place = ((float)(at % taps) + 0.5f) / (float)taps - 0.5f;
            const double value = bilinear(&image, at / taps, lines[0][i] + lines[2][i] * place,
                                          lines[1][i] + lines[3][i] * place);
            mean[at / taps] += value / taps;
            lean[at / taps] += value * place / taps;
        }
        for (int c = 0; c < 4; c++) {
            ck_assert_double_eq_tol(means.color[c][i], mean[c], 2.0 / 255);
        }
        ck_assert_double_eq_tol(means.red_lean[i], lean[0], 0.5 / 255);
        ck_assert_double_eq_tol(means.blue_lean[i], lean[2], 0.5 / 255);
    }
}
END_TEST

UNIT_TESTS(points) {
    tcase_add_loop_test(tests, any_prefix_of_the_points_follows_the_alpha, 0, 5);
    tcase_add_test(tests, all_visible_pixels_carry_all_the_alpha);
    tcase_add_loop_test(tests, a_smear_is_the_mean_of_bilinear_samples, 0, 3);
}
