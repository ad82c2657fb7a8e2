/* The inner loops of blue noise: finding a block's largest void, and crowding the pixels around it. */
#include "bake/noise/blue.h"
#include "bake/noise/lattice.h"

FXB_INLINE uint32_t *key_at(const fxb_blue_field *field, int x, int y) {
    return field->keys + (size_t)y * field->key_stride + x;
}

FXB_INLINE uint32_t random_at(uint32_t seed, int x, int y) {
    return scramble(scramble(seed ^ (uint32_t)x * KEY_X ^ (uint32_t)y * KEY_Y));
}

/* A trace of crowding at random settles which of the pixels that nothing reaches yet goes first. */
static void start(const fxb_blue_field *field, fxb_rect block) {
    for (int y = 0; y < block.height; y++) {
        uint32_t *keys = key_at(field, block.x, block.y + y);
        for (int x = 0; x < block.width; x++) {
            keys[x] = random_at(field->seed, block.x + x, block.y + y) >> 24 << FXB_BLUE_PLACE_BITS |
                      (uint32_t)(y * FXB_BLUE_BLOCK + x);
        }
    }
}

FXB_INLINE uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

FXB_INLINE uint32_t least_key(const uint32_t *keys, size_t stride, int width, int height) {
    _Alignas(64) uint32_t columns[FXB_BLUE_BLOCK];
    for (int x = 0; x < FXB_BLUE_BLOCK; x++) {
        columns[x] = UINT32_MAX;
    }
    for (int y = 0; y < height; y++, keys += stride) {
        for (int x = 0; x < width; x++) {
            columns[x] = lesser(columns[x], keys[x]);
        }
    }
    uint32_t least = UINT32_MAX;
    for (int x = 0; x < FXB_BLUE_BLOCK; x++) {
        least = lesser(least, columns[x]);
    }
    return least;
}

FXB_INLINE void add_run(const uint32_t *restrict splat, int count, uint32_t *restrict keys) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        keys[i] += splat[i];
    }
}

static void crowd_across_sides(const fxb_blue_field *field, int left, int top) {
    const fxb_size size = field->size;
    left = fxb_modi(left, size.width);
    for (int row = 0, at = fxb_modi(top, size.height); row < FXB_BLUE_SPLAT_ROWS; row++) {
        for (int done = 0, from = left; done < FXB_BLUE_SPLAT_ROWS; done += size.width - from, from = 0) {
            add_run(field->splat[row] + done, fxb_mini(FXB_BLUE_SPLAT_ROWS - done, size.width - from),
                    key_at(field, from, at));
        }
        at = at + 1 == size.height ? 0 : at + 1;
    }
}

FXB_INLINE void crowd(const fxb_blue_field *field, int x, int y) {
    const int left = x - FXB_BLUE_REACH;
    const int top = y - FXB_BLUE_REACH;
    if (left < 0 || top < 0 || left + FXB_BLUE_SPLAT_COLUMNS > field->size.width ||
        top + FXB_BLUE_SPLAT_ROWS > field->size.height) {
        crowd_across_sides(field, left, top);
        return;
    }
    uint32_t *keys = key_at(field, left, top);
    for (int row = 0; row < FXB_BLUE_SPLAT_ROWS; row++) {
        add_run(field->splat[row], FXB_BLUE_SPLAT_COLUMNS, keys + (size_t)row * field->key_stride);
    }
}

FXB_INLINE uint32_t largest_void(const fxb_blue_field *field, fxb_rect block) {
    const uint32_t *keys = key_at(field, block.x, block.y);
    return block.width == FXB_BLUE_BLOCK ? least_key(keys, field->key_stride, FXB_BLUE_BLOCK, block.height)
                                         : least_key(keys, field->key_stride, block.width, block.height);
}

FXB_INLINE void give_rank(const fxb_blue_field *field, fxb_rect block, uint32_t key, int rank) {
    const int x = block.x + (int)(key % FXB_BLUE_BLOCK);
    const int y = block.y + (int)(key / FXB_BLUE_BLOCK % FXB_BLUE_BLOCK);
    crowd(field, x, y);
    /* Every block has each rank, so chance orders them within it. */
    const float within = 0.5f + 0.5f * signed_unit(random_at(~field->seed, x, y));
    const float step = 2.0f / (float)(block.width * block.height);
    field->values[(size_t)y * field->stride + (size_t)x] = ((float)rank + within) * step - 1.0f;
}

/* Each of a block's steps waits for the last, so the blocks take turns, and their steps overlap. */
static void fill_voids(const fxb_blue_field *field, const fxb_rect *blocks, int count, int first, int end) {
    for (int step = 0; step < end - first; step++) {
        uint32_t keys[FXB_BLUE_GROUP];
        for (int i = 0; i < count; i++) {
            keys[i] = largest_void(field, blocks[i]);
        }
        for (int i = 0; i < count; i++) {
            const int area = blocks[i].width * blocks[i].height;
            const int rank = first * area / FXB_BLUE_FULL + step;
            if (rank < end * area / FXB_BLUE_FULL) {
                give_rank(field, blocks[i], keys[i], rank);
            }
        }
    }
}

FXB_DEFINE_KERNELS(fxb_blue_kernels) = {start, fill_voids};
