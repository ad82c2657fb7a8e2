/* Adler-32, against zlib's. */
#include "unit.h"

#include "codec/deflate.h"

#include <zlib.h>

/* Bytes of 255 bring every sum nearest to overflowing. The sizes lie around the kernel's two block lengths.
 */
START_TEST(every_instruction_set_agrees_with_zlib) {
    static const size_t sizes[] = {0, 1, 1407, 1408, 1409, 5000, 360447, 360448, 360449, 1100000};
    const size_t size = sizes[_i / 2];
    uint64_t seed = (uint64_t)_i;
    uint8_t *bytes = FXB_NEW(&arena, uint8_t, size + 1);
    ck_assert_ptr_nonnull(bytes);
    for (size_t i = 0; i <= size; i++) {
        bytes[i] = _i % 2 ? UINT8_MAX : (uint8_t)unit_random(&seed, 0, 256);
    }
    const uint32_t start = _i % 2 ? 0xfff0fff0 : 1;
    for (fxb_isa isa = 0; isa < FXB_ISA_COUNT && fxb_isa_supported(isa); isa++) {
        ASSERT_OK(fxb_isa_select(fxb_isa_name(isa), &error));
        ck_assert_uint_eq(fxb_adler32(start, bytes + 1, size), adler32_z(start, bytes + 1, size));
    }
}
END_TEST

UNIT_TESTS(adler) {
    tcase_add_loop_test(tests, every_instruction_set_agrees_with_zlib, 0, 20);
}
