/*
 * Void filling, after Ulichney ("The void-and-cluster method for dither array generation", 1993): the pixel
 * that is least crowded by those already ranked takes the next rank. Here each block ranks its own pixels, a
 * few in each round, so the cost is linear. Blocks that do not touch work side by side.
 */
#include "bake/noise/blue.h"

#include "base/hash.h"

/* A pixel's crowding of another is PEAK * 2^(-FALL * distance squared): a Gaussian of 1.6 pixels. */
#define PEAK 65536.0f
#define FALL 0.2818f

#define RANKED 0x80000000U

enum { MOST_A_ROUND = 8, KEYS_A_LINE = 16 };

/* An even number, so that alternate blocks also alternate across the texture's side. */
static int blocks_along(int pixels) {
    return pixels <= FXB_BLUE_BLOCK ? 1 : 2 * fxb_ceil_div(pixels, 2 * FXB_BLUE_BLOCK);
}

static fxb_rect block_at(fxb_size size, int column, int row) {
    const fxb_size blocks = {blocks_along(size.width), blocks_along(size.height)};
    const int x = size.width * column / blocks.width;
    const int y = size.height * row / blocks.height;
    return (fxb_rect){x, y, size.width * (column + 1) / blocks.width - x,
                      size.height * (row + 1) / blocks.height - y};
}

static void draw_splat(fxb_blue_field *field) {
    for (int y = 0; y < FXB_BLUE_SPLAT_ROWS; y++) {
        for (int x = 0; x < FXB_BLUE_SPLAT_ROWS; x++) {
            const int squared =
                (x - FXB_BLUE_REACH) * (x - FXB_BLUE_REACH) + (y - FXB_BLUE_REACH) * (y - FXB_BLUE_REACH);
            field->splat[y][x] = (uint32_t)(PEAK * fxb_exp2(-FALL * (float)squared)) << FXB_BLUE_PLACE_BITS;
        }
    }
    field->splat[FXB_BLUE_REACH][FXB_BLUE_REACH] |= RANKED;
}

/* Ranks in a full block. */
typedef struct {
    int first, end;
} round_of_ranks;

/* Every other block of a row, from `column` on. */
static void fill_alternate(const fxb_blue_field *field, int column, int row, round_of_ranks ranks) {
    const int columns = blocks_along(field->size.width);
    while (column < columns) {
        fxb_rect group[FXB_BLUE_GROUP];
        int count = 0;
        for (; count < FXB_BLUE_GROUP && column < columns; column += 2) {
            group[count++] = block_at(field->size, column, row);
        }
        FXB_KERNELS(fxb_blue_kernels)->fill_voids(field, group, count, ranks.first, ranks.end);
    }
}

/* Call it from every thread of a team. A row's two halves go together, while its keys are in the cache. */
static void run_round(const fxb_blue_field *field, round_of_ranks ranks) {
    const int rows = blocks_along(field->size.height);
    /* Whichever blocks go first have the best voids along their sides, so they take turns. */
    const int turn = (int)(fxb_hash_number(field->seed, (uint64_t)ranks.first) % 4);
    for (int half = 0; half < 2; half++) {
#pragma omp for schedule(static)
        for (int row = half ^ turn / 2; row < rows; row += 2) {
            fill_alternate(field, turn % 2, row, ranks);
            fill_alternate(field, 1 - turn % 2, row, ranks);
        }
    }
}

static void start_keys(const fxb_blue_field *field) {
    const int columns = blocks_along(field->size.width);
#pragma omp for schedule(static)
    for (int i = 0; i < columns * blocks_along(field->size.height); i++) {
        FXB_KERNELS(fxb_blue_kernels)->start(field, block_at(field->size, i % columns, i / columns));
    }
}

fxb_status fxb_blue_noise(fxb_size size, uint32_t seed, float *values, size_t stride, fxb_error *error) {
    fxb_arena scratch = {0};
    /* An odd number of cache lines to a row, lest a block's rows compete for one set of the cache. */
    const size_t key_stride = (size_t)(fxb_ceil_div(size.width, KEYS_A_LINE) | 1) * KEYS_A_LINE;
    fxb_blue_field field = {
        fxb_arena_alloc(&scratch, key_stride * (size_t)size.height, sizeof(uint32_t), false),
        key_stride,
        values,
        stride,
        size,
        seed,
        {{0}}};
    if (!field.keys) {
        return FXB_NO_MEMORY(error);
    }
    draw_splat(&field);
#pragma omp parallel num_threads(fxb_threads_for(size.width, size.height))
    {
        start_keys(&field);
        /* Rounds are short where few pixels, or few gaps, have to keep their distance. */
        for (int first = 0, end = 1; first < FXB_BLUE_FULL; first = end) {
            end = first + fxb_clampi(fxb_mini(first, FXB_BLUE_FULL - first) / 12, 1, MOST_A_ROUND);
            run_round(&field, (round_of_ranks){first, end});
        }
    }
    fxb_arena_free(&scratch);
    return FXB_OK;
}
