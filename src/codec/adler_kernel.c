/* Adler-32 by columns: each keeps its own sum, and sum of sums, and all are weighed together only at the end.
 */
#include "codec/adler_kernel.h"

typedef uint16_t __attribute__((may_alias, aligned(1))) unaligned_pair;

/* The sums of sums of SHORT_ROWS fit in 16 bits, and those of MOST_ROWS in 32. */
enum { MODULUS = 65521, PAIRS = 32, COLUMNS = 2 * PAIRS, SHORT_ROWS = 22, MOST_ROWS = 256 * SHORT_ROWS };

/* The even columns, and then the odd ones. */
typedef struct {
    _Alignas(64) uint32_t sums[2][PAIRS], sums_of_sums[2][PAIRS];
} columns;

FXB_INLINE void add_rows(const uint8_t *bytes, columns *restrict all) {
#pragma omp simd
    for (int i = 0; i < PAIRS; i++) {
        uint16_t even = 0;
        uint16_t odd = 0;
        uint16_t evens = 0;
        uint16_t odds = 0;
#pragma GCC unroll 22
        for (int row = 0; row < SHORT_ROWS; row++) {
            const uint16_t pair = ((const unaligned_pair *)bytes)[row * PAIRS + i];
            even = (uint16_t)(even + (pair & UINT8_MAX));
            odd = (uint16_t)(odd + (pair >> 8));
            evens = (uint16_t)(evens + even);
            odds = (uint16_t)(odds + odd);
        }
        all->sums_of_sums[0][i] += SHORT_ROWS * all->sums[0][i] + evens;
        all->sums_of_sums[1][i] += SHORT_ROWS * all->sums[1][i] + odds;
        all->sums[0][i] += even;
        all->sums[1][i] += odd;
    }
}

static uint32_t add(uint32_t adler, const uint8_t *bytes, size_t size) {
    enum { STEP = SHORT_ROWS * COLUMNS, MOST_BYTES = MOST_ROWS * COLUMNS };
    uint64_t sum = adler & UINT16_MAX;
    uint64_t sum_of_sums = adler >> 16;
    while (size >= STEP) {
        const size_t taken = size < MOST_BYTES ? size / STEP * STEP : MOST_BYTES;
        columns all = {0};
        for (size_t at = 0; at < taken; at += STEP) {
            add_rows(bytes + at, &all);
        }
        sum_of_sums += taken * sum;
        for (uint64_t x = 0; x < COLUMNS; x++) {
            sum += all.sums[x % 2][x / 2];
            sum_of_sums += (uint64_t)COLUMNS * all.sums_of_sums[x % 2][x / 2] - x * all.sums[x % 2][x / 2];
        }
        sum %= MODULUS;
        sum_of_sums %= MODULUS;
        bytes += taken;
        size -= taken;
    }
    for (size_t i = 0; i < size; i++) {
        sum += bytes[i];
        sum_of_sums += sum;
    }
    return (uint32_t)(sum_of_sums % MODULUS << 16 | sum % MODULUS);
}

FXB_DEFINE_KERNELS(fxb_adler_kernels) = {add};
