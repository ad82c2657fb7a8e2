#include "unit.h"

#include "codec/deflate.h"

#include <zlib.h>

/* Seeded bytes of `kinds` different values. Few kinds repeat often; 256 cannot be compressed. */
static uint8_t *draw_bytes(size_t size, int kinds, uint64_t seed) {
    uint8_t *bytes = FXB_NEW(&arena, uint8_t, size);
    ck_assert_ptr_nonnull(bytes);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)unit_random(&seed, 0, (float)kinds);
    }
    return bytes;
}

static const size_t sizes[] = {1, 2, 3, 17, 40, 300, 5000, 65536, 300000};

START_TEST(bands_join_into_a_stream_that_zlib_reads) {
    enum { BANDS = 3 };
    const size_t size = sizes[_i];
    fxb_deflater *deflater = fxb_deflater_new(&arena);
    uint8_t *packed = FXB_NEW(&arena, uint8_t, BANDS * fxb_deflate_bound(size));
    uint8_t *unpacked = FXB_NEW(&arena, uint8_t, BANDS * size);
    ck_assert(deflater && packed && unpacked);
    for (int kinds = 1; kinds <= 256; kinds *= 4) {
        uint8_t *plain = draw_bytes(BANDS * size, kinds, size);
        z_stream stream = {.next_in = packed, .next_out = unpacked, .avail_out = (uInt)(BANDS * size)};
        for (size_t band = 0; band < BANDS; band++) {
            stream.avail_in += (uInt)fxb_deflate_band(deflater, plain + band * size, size, band == BANDS - 1,
                                                      packed + stream.avail_in);
        }
        ck_assert_int_eq(inflateInit2(&stream, -MAX_WBITS), Z_OK);
        ck_assert_int_eq(inflate(&stream, Z_FINISH), Z_STREAM_END);
        inflateEnd(&stream);
        ck_assert(stream.avail_in == 0 && stream.avail_out == 0);
        ck_assert(memcmp(unpacked, plain, BANDS * size) == 0);
    }
}
END_TEST

/* Which thread packs a band, and where its memory lies, differ from run to run. */
START_TEST(bytes_do_not_follow_the_deflaters_address_or_past) {
    enum { DEFLATERS = 200, SAMPLES = 20 };
    const size_t size = sizes[_i];
    uint8_t *plain = draw_bytes(size + SAMPLES + DEFLATERS, 3, size);
    uint8_t *expected = FXB_NEW(&arena, uint8_t, fxb_deflate_bound(size));
    uint8_t *packed = FXB_NEW(&arena, uint8_t, fxb_deflate_bound(size));
    fxb_deflater *first = fxb_deflater_new(&arena);
    ck_assert(expected && packed && first);
    int differing = 0;
    for (int i = 0; i < (size > 5000 ? 2 : DEFLATERS); i++) {
        fxb_deflater *other = fxb_deflater_new(&arena);
        ck_assert_ptr_nonnull(other);
        for (int sample = 0; sample < SAMPLES; sample++) {
            const size_t length = fxb_deflate_band(first, plain + sample, size, sample & 1, expected);
            fxb_deflate_band(other, plain + sample + i, size, i & 1, packed);
            differing += fxb_deflate_band(other, plain + sample, size, sample & 1, packed) != length ||
                         memcmp(packed, expected, length) != 0;
        }
    }
    ck_assert_int_eq(differing, 0);
}
END_TEST

UNIT_TESTS(deflate) {
    tcase_add_loop_test(tests, bands_join_into_a_stream_that_zlib_reads, 0, (int)FXB_COUNT(sizes));
    tcase_add_loop_test(tests, bytes_do_not_follow_the_deflaters_address_or_past, 0, (int)FXB_COUNT(sizes));
}
