#include "bake/geodesic/geodesic.h"
#include "unit.h"

#include <omp.h>
#include <string.h>

enum { SIDE = 301 };

typedef bool (*shape_test)(int x, int y);

static fxb_mask draw(shape_test inside) {
    uint8_t *samples = FXB_NEW(&arena, uint8_t, SIDE * SIDE);
    bool empty = true;
    for (int i = 0; i < SIDE * SIDE; i++) {
        samples[i] = inside(i % SIDE, i / SIDE) ? 255 : 0;
        empty &= !samples[i];
    }
    return (fxb_mask){
        .width = SIDE, .height = SIDE, .samples = samples, .stride = SIDE, .level = 128, .empty = empty};
}

static const float *travel(shape_test inside, fxb_origins origins) {
    const fxb_mask shape = draw(inside);
    float *distance = FXB_NEW(&arena, float, SIDE *SIDE);
    ASSERT_OK(fxb_geodesic(&shape, &origins, distance, &error));
    return distance;
}

static const float *travel_from(shape_test inside, float x, float y) {
    return travel(inside, (fxb_origins){&(fxb_vec2){x, y}, 1, NULL});
}

static float at(const float *distance, int x, int y) {
    return distance[y * SIDE + x];
}

static float straight(int x, int y, float from_x, float from_y) {
    return hypotf((float)x + 0.5f - from_x, (float)y + 0.5f - from_y);
}

static bool disc(int x, int y) {
    return straight(x, y, 150, 150) < 140;
}

static bool nothing(int x, int y) {
    return x + y < 0;
}

/* Two arms, a pixel apart, that join below y = 200. */
static bool letter_u(int x, int y) {
    return x >= 100 && x <= 200 && y >= 10 && y < 250 && (x != 150 || y >= 200);
}

/* One pixel wide: along a row, down a diagonal, then up a column. */
static bool thin_line(int x, int y) {
    return (y == 10 && x <= 100) || (x >= 100 && x <= 280 && y == x - 90) || (x == 281 && y < 191);
}

static bool three_bars(int x, int y) {
    return y >= 100 && y < 120 && (x < 100 || (x >= 120 && x < 150) || x >= 250);
}

static bool snake(int x, int y) {
    return y % 2 == 0 || x == (y % 4 == 1 ? SIDE - 1 : 0);
}

static bool zigzags(int x, int y) {
    const int step = (x % 4 == 0) + 2 * (x % 4 == 2);
    return x == 0 || (x % 2 ? y % 5 < 3 : y % 5 == (step - 1) * 2);
}

static bool speckle(int x, int y) {
    uint64_t state = (uint64_t)y * SIDE + (uint64_t)x;
    return unit_random(&state, 0, 1) < 0.55f;
}

static bool left_strip(int x, int y) {
    return x < 5 && y >= 0;
}

START_TEST(fronts_are_round) {
    static const fxb_vec2 origins[] = {{150.5f, 150.5f}, {123.9f, 62.1f}};
    const fxb_vec2 origin = origins[_i % 2];
    const float *distance = travel_from(_i < 2 ? disc : nothing, origin.x, origin.y);
    float worst = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const float exact = straight(i % SIDE, i / SIDE, origin.x, origin.y);
        if (disc(i % SIDE, i / SIDE) && exact > 0) {
            worst = fmaxf(worst, fabsf(distance[i] / exact - 1));
        }
    }
    ck_assert_float_lt(worst, 0.006f);
}
END_TEST

START_TEST(the_nearest_origin_counts) {
    const float *distance = travel(disc, (fxb_origins){(fxb_vec2[]){{60, 150}, {240, 150}}, 2, NULL});
    for (int x = 20; x < 280; x++) {
        ck_assert_float_eq_tol(at(distance, x, 130),
                               fminf(straight(x, 130, 60, 150), straight(x, 130, 240, 150)), 0.5f);
    }
}
END_TEST

START_TEST(it_goes_round_a_bend_and_not_over_a_gap) {
    const float *distance = travel_from(letter_u, 148.5f, 20.5f);
    ck_assert_float_eq_tol(at(distance, 152, 20), 360, 2);
    ck_assert_float_eq_tol(at(distance, 190, 100), 180 + hypotf(40, 100), 2.5f);
}
END_TEST

START_TEST(it_follows_a_thin_line) {
    const float *distance = travel_from(thin_line, 0.5f, 10.5f);
    ck_assert_float_eq_tol(at(distance, 281, 0), 100 + 180 * sqrtf(2) + 190, 1);
}
END_TEST

START_TEST(an_origin_outside_starts_at_the_nearest_part) {
    const float *distance = travel_from(letter_u, 290, 50.5f);
    ck_assert_float_eq(at(distance, 200, 50), 0);
    ck_assert_float_eq_tol(at(distance, 160, 80), 50, 0.5f);
}
END_TEST

START_TEST(islands_follow_through_the_air) {
    const float *distance = travel_from(three_bars, 0.5f, 110.5f);
    ck_assert_float_eq_tol(at(distance, 130, 110), 130, 3);
    ck_assert_float_eq_tol(at(distance, 290, 110), 290, 3);
}
END_TEST

START_TEST(values_carry_on_outside) {
    const float *distance = travel_from(disc, 100, 100);
    float steepest = 0;
    for (int y = 1; y < SIDE; y++) {
        for (int x = 1; x < SIDE; x++) {
            const float step = fmaxf(fabsf(at(distance, x, y) - at(distance, x - 1, y)),
                                     fabsf(at(distance, x, y) - at(distance, x, y - 1)));
            steepest = fmaxf(steepest, step);
        }
    }
    ck_assert_float_lt(steepest, 3);
}
END_TEST

START_TEST(paint_is_an_origin) {
    const fxb_mask strip = draw(left_strip);
    const fxb_mask blank = draw(nothing);
    ck_assert_float_eq_tol(at(travel(three_bars, (fxb_origins){.painted = &strip}), 84, 103), 80, 0.01f);
    /* This paint misses the shape, whose leftmost pixels lie at x = 10. */
    ck_assert_float_lt(at(travel(disc, (fxb_origins){.painted = &strip}), 10, 150), 13);
    float *distance = FXB_NEW(&arena, float, SIDE *SIDE);
    ASSERT_REFUSED(fxb_geodesic(&strip, &(fxb_origins){.painted = &blank}, distance, &error),
                   "nothing is painted");
}
END_TEST

/* Shortest paths by whole steps to any of eight neighbours, by brute force; -1 where there is none. */
static float *walk(shape_test inside) {
    enum { AREA = SIDE * SIDE };
    float *best = FXB_NEW(&arena, float, AREA);
    int *queue = FXB_NEW(&arena, int, AREA);
    for (int i = 1; i < AREA; i++) {
        best[i] = -1;
    }
    for (int head = 0, tail = 1; head != tail; head = (head + 1) % AREA) {
        for (int i = 0; i < 9; i++) {
            const int x = queue[head] % SIDE + i % 3 - 1;
            const int y = queue[head] / SIDE + i / 3 - 1;
            const float way = best[queue[head]] + (i % 2 ? 1 : sqrtf(2));
            if (x >= 0 && y >= 0 && x < SIDE && y < SIDE && inside(x, y) &&
                (at(best, x, y) < 0 || way < at(best, x, y) - 0.01f)) {
                best[y * SIDE + x] = way;
                queue[tail] = y * SIDE + x;
                tail = (tail + 1) % AREA;
            }
        }
    }
    return best;
}

static bool speckle_with_a_start(int x, int y) {
    return x + y < 8 || speckle(x, y);
}

/* Whole steps overstate a straight line by at most 8.3%. The first two shapes exhaust the sweeps' budget. */
START_TEST(mazes_agree_with_a_walk) {
    const shape_test shape = (shape_test[]){snake, zigzags, speckle_with_a_start}[_i];
    const float *distance = travel_from(shape, 0.5f, 0.5f);
    const float *steps = walk(shape);
    int compared = 0;
    int wrong = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        compared += steps[i] >= 0;
        wrong += steps[i] >= 0 &&
                 (distance[i] > steps[i] * 1.002f + 0.3f || distance[i] < steps[i] / 1.083f - 0.3f);
    }
    ck_assert_int_gt(compared, SIDE * SIDE / 4);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

START_TEST(any_instruction_set_and_thread_count_gives_the_same) {
    enum { LARGE = 900 };
    uint8_t *samples = FXB_NEW(&arena, uint8_t, LARGE * LARGE);
    for (int i = 0; i < LARGE * LARGE; i++) {
        samples[i] = speckle(i % LARGE / 3, i / LARGE / 3);
    }
    const fxb_mask shape = {.width = LARGE, .height = LARGE, .samples = samples, .stride = LARGE, .level = 1};
    float *results[2] = {FXB_NEW(&arena, float, LARGE *LARGE), FXB_NEW(&arena, float, LARGE *LARGE)};
    const int threads = omp_get_max_threads();
    for (fxb_isa isa = 0; isa < FXB_ISA_COUNT && fxb_isa_supported(isa); isa++) {
        ASSERT_OK(fxb_isa_select(fxb_isa_name(isa), &error));
        omp_set_num_threads(1 + 2 * (int)isa);
        ASSERT_OK(
            fxb_geodesic(&shape, &(fxb_origins){&(fxb_vec2){400, 500}, 1, NULL}, results[isa > 0], &error));
        ck_assert(memcmp((void *)results[0], (void *)results[isa > 0], sizeof(float) * LARGE * LARGE) == 0);
    }
    omp_set_num_threads(threads);
}
END_TEST

UNIT_TESTS(geodesic) {
    tcase_add_loop_test(tests, fronts_are_round, 0, 3);
    tcase_add_test(tests, the_nearest_origin_counts);
    tcase_add_test(tests, it_goes_round_a_bend_and_not_over_a_gap);
    tcase_add_test(tests, it_follows_a_thin_line);
    tcase_add_test(tests, an_origin_outside_starts_at_the_nearest_part);
    tcase_add_test(tests, islands_follow_through_the_air);
    tcase_add_test(tests, values_carry_on_outside);
    tcase_add_test(tests, paint_is_an_origin);
    tcase_add_loop_test(tests, mazes_agree_with_a_walk, 0, 3);
    tcase_add_test(tests, any_instruction_set_and_thread_count_gives_the_same);
}
