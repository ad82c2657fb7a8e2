#include "unit.h"

#include "codec/png/filter_kernel.h"
#include "codec/png/png.h"
#include "codec/png/rows.h"
#include "config.h"

#include <omp.h>
#include <png.h>
#include <stdio.h>
#include <unistd.h>

enum { WIDTH = 700, HEIGHT = 400 };

static float value_at(int x, int y) {
    return (float)((x * 97 + y * y) % 65536) / 65535;
}

static void read_pattern(const void *state, int x, int y, int count, float *values) {
    (void)state;
    for (int i = 0; i < count; i++) {
        values[i] = value_at(x + i, y);
    }
}

/* Godot reads a PNG this way. Any colour chunk would make it change the values. */
START_TEST(the_simplified_reader_returns_stored_values) {
    const fxb_texture_file texture = {
        1, {{WIDTH, HEIGHT, read_pattern, NULL, NULL}}, _i ? FXB_U16 : FXB_U8, .record = "{}"};
    const char *path = fxb_arena_printf(&arena, "unit-%ld.png", (long)getpid());
    fxb_output *output = NULL;
    fxb_bytes bytes;
    ASSERT_OK(fxb_output_open(path, &arena, &output, &error));
    ASSERT_OK(fxb_png_write_texture(output, &texture, &error));
    ASSERT_OK(fxb_output_commit(output, &error));
    ASSERT_OK(fxb_file_read(path, SIZE_MAX / 2, &arena, &bytes, &error));
    remove(path);

    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t *pixels = FXB_NEW(&arena, uint8_t, WIDTH * HEIGHT);
    ck_assert(pixels && png_image_begin_read_from_memory(&image, bytes.data, bytes.size));
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    image.format = PNG_FORMAT_GRAY;
    ck_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    float worst = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        worst = fmaxf(worst, fabsf((float)pixels[i] - 255 * value_at(i % WIDTH, i / WIDTH)));
    }
    ck_assert_float_le(worst, 0.501f);
}
END_TEST

static void append(png_structp png, png_bytep data, size_t size) {
    fxb_text_append(png_get_io_ptr(png), (const char *)data, size);
}

static void flush(png_structp png) {
    (void)png;
}

/* Flat runs and noise, which libpng writes with one filter throughout, in many small chunks. */
static fxb_bytes encode_sample(int filter, fxb_image *image) {
    static const int color_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                      PNG_COLOR_TYPE_RGBA};
    const size_t size = fxb_image_row_bytes(image);
    const size_t pixel = size / (size_t)image->width;
    uint64_t seed = 5;
    fxb_text file = {.arena = &arena};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, flush);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height,
                 image->depth == FXB_U16 ? 16 : 8, color_types[image->channels - 1], PNG_INTERLACE_NONE, 0,
                 0);
    png_set_filter(png, 0, PNG_FILTER_NONE << filter);
    png_set_compression_buffer_size(png, 500);
    png_write_info(png, info);
    png_set_swap(png);
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = fxb_image_row(image, y);
        for (size_t i = 0; i < size; i++) {
            const size_t zone = (i / pixel + (size_t)y / 3) / 110;
            row[i] = (uint8_t)(zone == 1 ? (size_t)unit_random(&seed, 0, 255)
                                         : zone * 70 + i % pixel + (size_t)y / 8);
        }
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return (fxb_bytes){(const uint8_t *)file.data, file.length};
}

START_TEST(every_filter_and_layout_decodes) {
    fxb_image image;
    fxb_image decoded;
    ASSERT_OK(fxb_image_new(401, 90, 1 + _i % 4, _i / 4 % 2 ? FXB_U16 : FXB_U8, &arena, &image, &error));
    fxb_bytes bytes = encode_sample(_i / 8, &image);
    ASSERT_OK(fxb_png_decode(bytes, &arena, &decoded, &error));
    ck_assert(decoded.channels == image.channels && decoded.depth == image.depth);
    ck_assert(memcmp(decoded.pixels, image.pixels, fxb_image_row_bytes(&image) * (size_t)image.height) == 0);

    ASSERT_REFUSED(fxb_png_decode((fxb_bytes){bytes.data, bytes.size - 13}, &arena, &decoded, &error),
                   "truncated");
    ((uint8_t *)bytes.data)[bytes.size / 2] ^= 0x10;
    ASSERT_REFUSED(fxb_png_decode(bytes, &arena, &decoded, &error), "damaged PNG");
}
END_TEST

#ifdef HAVE_ISAL
/* Through the fast reader alone, since libpng would make up for any failure of it. */
START_TEST(a_team_reads_a_picture_of_many_bands) {
    enum { BEFORE_PIXELS = 33 }; /* the signature and the header */
    fxb_image image;
    fxb_image decoded;
    ASSERT_OK(fxb_image_new(401, 1500, 4, _i % 2 ? FXB_U16 : FXB_U8, &arena, &image, &error));
    ASSERT_OK(fxb_image_new(image.width, image.height, 4, image.depth, &arena, &decoded, &error));
    const fxb_bytes bytes = encode_sample(FXB_FILTER_PAETH, &image);
    const fxb_bytes chunks = {bytes.data + BEFORE_PIXELS, bytes.size - BEFORE_PIXELS};
    omp_set_num_threads(1 + _i / 2 * 2);
    ck_assert(fxb_png_read_rows(chunks, &decoded));
    ck_assert(memcmp(decoded.pixels, image.pixels, fxb_image_row_bytes(&image) * (size_t)image.height) == 0);

    ((uint8_t *)bytes.data)[bytes.size / 2] ^= 0x10;
    ck_assert(!fxb_png_read_rows(chunks, &decoded));
}
END_TEST
#endif

UNIT_TESTS(png) {
    tcase_add_loop_test(tests, the_simplified_reader_returns_stored_values, 0, 2);
    tcase_add_loop_test(tests, every_filter_and_layout_decodes, 0, 40);
#ifdef HAVE_ISAL
    tcase_add_loop_test(tests, a_team_reads_a_picture_of_many_bands, 0, 6);
#endif
}
