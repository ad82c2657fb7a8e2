#include "image/draw.h"
#include "image/pixel.h"
#include "render/sampler.h"
#include "unit.h"

#include <string.h>

static double exact_linear(double s) {
    return s <= 0.04045 ? s / 12.92 : pow((s + 0.055) / 1.055, 2.4);
}

static fxb_image blank(int width, int height) {
    fxb_image image;
    ASSERT_OK(fxb_image_new(width, height, 4, FXB_U8, &arena, &image, &error));
    fxb_draw_fill(&image, (fxb_rect){0, 0, width, height}, (fxb_color){0, 0, 0, 0});
    return image;
}

static const uint8_t *pixel_at(const fxb_image *image, int x, int y) {
    return (const uint8_t *)(fxb_pixel_row(image, y) + x);
}

START_TEST(srgb_follows_the_standard_and_keeps_every_level) {
    for (int i = 0; i <= 2550; i++) {
        const float s = (float)i / 2550;
        ck_assert_float_eq_tol(fxb_linear_to_srgb((float)exact_linear(s)), s, 0.03f / 255);
        ck_assert_double_le(fxb_srgb_to_linear(s), exact_linear(s + 0.05 / 255));
        ck_assert_double_ge(fxb_srgb_to_linear(s), exact_linear(s - 0.05 / 255));
    }
    ck_assert_float_eq(fxb_srgb_to_linear(1), 1);
}
END_TEST

START_TEST(bounds_on_bits_agree_with_comparisons) {
    uint64_t state = 1;
    for (int i = 0; i < 1000; i++) {
        const float x = unit_random(&state, -3, 3);
        const float bound = i % 2 ? unit_random(&state, 0, 2) : 0;
        ck_assert_float_eq(fxb_at_least(x, bound), fxb_maxf(x, bound));
        ck_assert_float_eq(fxb_at_most(x, bound), fxb_minf(x, bound));
    }
}
END_TEST

enum { WIDTH = 5, HEIGHT = 3 };

static double texel(const uint16_t *texels, const fxb_wrap *wrap, int x, int y) {
    const int column = wrap[0] == FXB_REPEAT ? fxb_modi(x, WIDTH) : fxb_clampi(x, 0, WIDTH - 1);
    const int row = wrap[1] == FXB_REPEAT ? fxb_modi(y, HEIGHT) : fxb_clampi(y, 0, HEIGHT - 1);
    return texels[2 * (row * WIDTH + column) + 1] / 65535.0;
}

/* As the OpenGL specification defines linear filtering. */
static double bilinear(const uint16_t *texels, const fxb_wrap *wrap, double u, double v) {
    const double x = u * WIDTH - 0.5;
    const double y = (1 - v) * HEIGHT - 0.5;
    double sum = 0;
    for (int j = (int)floor(y); j <= (int)floor(y) + 1; j++) {
        for (int i = (int)floor(x); i <= (int)floor(x) + 1; i++) {
            sum += texel(texels, wrap, i, j) * (1 - fabs(x - i)) * (1 - fabs(y - j));
        }
    }
    return sum;
}

START_TEST(a_slot_is_sampled_as_on_a_gpu) {
    enum { POINTS = 500 };
    uint64_t state = 2;
    uint16_t texels[2 * WIDTH * HEIGHT];
    for (int i = 0; i < FXB_COUNT(texels); i++) {
        texels[i] = (uint16_t)unit_random(&state, 0, 65535);
    }
    const fxb_binding slots[FXB_SLOT_COUNT] = {{.image = {WIDTH, HEIGHT, 2, FXB_U16, texels, NULL},
                                                .channel = 1,
                                                .wrap = {(fxb_wrap)(_i % 2), (fxb_wrap)(_i / 2)},
                                                .uv_scale = {0.5f, 0.75f},
                                                .uv_offset = {0.125f, 0.25f}}};
    fxb_sampler samplers[FXB_SLOT_COUNT];
    ASSERT_OK(fxb_samplers_open(slots, &arena, samplers, &error));
    float x[POINTS];
    float y[POINTS];
    float values[POINTS];
    for (int i = 0; i < POINTS; i++) {
        x[i] = unit_random(&state, -3, 4);
        y[i] = unit_random(&state, -3, 4);
    }
    FXB_KERNELS(fxb_sampler_kernels)->fetch(&samplers[0], x, y, POINTS, values);
    for (int i = 0; i < POINTS; i++) {
        const double expected = bilinear(texels, slots[0].wrap, x[i] * 0.5 + 0.125, y[i] * 0.75 + 0.25);
        ck_assert_double_eq_tol(values[i], expected, 1e-5);
    }
}
END_TEST

START_TEST(shrinking_averages_light_and_ignores_hidden_colours) {
    const fxb_color stripes[] = {{1, 1, 0, 1}, {1, 0, 0, 1}, {0, 0, 1, 0}, {0, 0, 1, 0}};
    const fxb_image source = blank(32, 4);
    for (int x = 0; x < source.width; x++) {
        fxb_draw_fill(&source, (fxb_rect){x, 0, 1, 4}, stripes[x % 4]);
    }
    fxb_image small;
    ASSERT_OK(fxb_draw_resize(&source, FXB_WHOLE, (fxb_size){8, 1}, &arena, &small, &error));
    ck_assert_mem_eq(pixel_at(&small, 4, 0), ((const uint8_t[]){255, 188, 0, 128}), 4);
}
END_TEST

START_TEST(bleeding_gives_every_pixel_a_near_colour_and_no_alpha) {
    const fxb_image image = blank(12, 9);
    fxb_draw_fill(&image, (fxb_rect){2, 2, 1, 1}, (fxb_color){1, 0, 0, 1});
    fxb_draw_fill(&image, (fxb_rect){9, 3, 1, 1}, (fxb_color){0, 1, 0, 1});
    fxb_draw_bleed(&image);
    int visible = 0;
    for (int i = 0; i < 12 * 9; i++) {
        const uint8_t *pixel = pixel_at(&image, i % 12, i / 12);
        ck_assert_int_eq(pixel[0] + pixel[1], 255);
        visible += pixel[3] > 0;
    }
    ck_assert_int_eq(visible, 2);
    for (int i = 0; i < 9; i++) {
        ck_assert_int_eq(pixel_at(&image, 1 + i % 3, 1 + i / 3)[0], 255);
        ck_assert_int_eq(pixel_at(&image, 8 + i % 3, 2 + i / 3)[1], 255);
    }
}
END_TEST

START_TEST(drawing_clips_to_the_canvas) {
    const fxb_image canvas = blank(6, 6);
    const fxb_image patch = blank(4, 4);
    fxb_draw_fill(&patch, (fxb_rect){-9, -9, 99, 99}, (fxb_color){1, 1, 1, 1});
    fxb_draw_paste(&canvas, -3, -2, &patch);
    fxb_draw_over(&canvas, 5, 3, &patch);
    fxb_draw_paste(&canvas, -20, 0, &patch);
    fxb_draw_text(&canvas, 0, 6, 3, (fxb_color){1, 1, 1, 1}, "below \xff");
    int covered = 0;
    for (int i = 0; i < 36; i++) {
        covered += pixel_at(&canvas, i % 6, i / 6)[3] == 255;
    }
    ck_assert_int_eq(covered, 2 + 3);
}
END_TEST

UNIT_TESTS(draw) {
    tcase_add_test(tests, srgb_follows_the_standard_and_keeps_every_level);
    tcase_add_test(tests, bounds_on_bits_agree_with_comparisons);
    tcase_add_loop_test(tests, a_slot_is_sampled_as_on_a_gpu, 0, 4);
    tcase_add_test(tests, shrinking_averages_light_and_ignores_hidden_colours);
    tcase_add_test(tests, bleeding_gives_every_pixel_a_near_colour_and_no_alpha);
    tcase_add_test(tests, drawing_clips_to_the_canvas);
}
