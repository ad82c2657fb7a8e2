/* Large blocks, while freed pages are reused. */
#include "unit.h"

#include "os/pages.h"

enum { BLOCKS = 5, PAGE = 4096 };

static int count_unlike(const uint8_t *block, size_t size, int byte) {
    int unlike = block[size - 1] != byte;
    for (size_t at = 0; at < size; at += PAGE) {
        unlike += block[at] != byte;
    }
    return unlike;
}

START_TEST(blocks_stay_apart_and_come_zeroed_if_asked) {
    uint64_t seed = 1;
    uint8_t *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    fxb_os_reuse_pages();
    for (int round = 0; round < 12 * BLOCKS; round++) {
        const int i = round % BLOCKS;
        const bool zeroed = round % 3 == 0;
        if (blocks[i]) {
            ck_assert_int_eq(count_unlike(blocks[i], sizes[i], i + 1), 0);
            fxb_os_unmap(blocks[i], sizes[i]);
        }
        sizes[i] = (size_t)unit_random(&seed, 1, 7 << 20);
        blocks[i] = fxb_os_map(sizes[i], zeroed);
        ck_assert_ptr_nonnull(blocks[i]);
        ck_assert(!zeroed || count_unlike(blocks[i], sizes[i], 0) == 0);
        memset(blocks[i], i + 1, sizes[i]);
    }
    for (int i = 0; i < BLOCKS; i++) {
        fxb_os_unmap(blocks[i], sizes[i]);
    }
}
END_TEST

UNIT_TESTS(pages) {
    tcase_add_test(tests, blocks_stay_apart_and_come_zeroed_if_asked);
}
