/* KTX 2.0 (Khronos, "KTX File Format Specification"), with uncompressed samples. */
#include "base/limits.h"
#include "base/text.h"
#include "codec/codec.h"
#include "codec/mipmaps.h"

#include <omp.h>

static const uint8_t signature[12] = {0xab, 'K', 'T', 'X', ' ', '2', '0', 0xbb, '\r', '\n', 0x1a, '\n'};

/* The header's fields, by offset. */
enum {
    FORMAT = 12,
    WIDTH = 20,
    HEIGHT = 24,
    DEPTH = 28,
    LAYERS = 32,
    FACES = 36,
    SUPERCOMPRESSION = 44,
    KEYS_AT = 56,
    KEYS_LENGTH = 60,
    LEVEL_INDEX = 80
};
enum { LEVEL_ENTRY = 24, BAND_BYTES = 256 << 10 };

/* Vulkan's formats, by depth and channels. The last row, which is only read, is 8-bit sRGB. */
static const uint32_t formats[5][4] = {
    {9, 16, 23, 37}, {70, 77, 84, 91}, {76, 83, 90, 97}, {100, 103, 106, 109}, {15, 22, 29, 43}};

bool fxb_ktx2_matches(fxb_bytes bytes) {
    return fxb_bytes_are(bytes, 0, signature, sizeof signature);
}

static fxb_bytes find_value(fxb_bytes bytes, const char *key) {
    const size_t key_size = strlen(key) + 1;
    const uint64_t end = fxb_little(bytes, KEYS_AT, 4) + fxb_little(bytes, KEYS_LENGTH, 4);
    for (uint64_t at = fxb_little(bytes, KEYS_AT, 4); at < end && at < bytes.size;) {
        const uint64_t length = fxb_little(bytes, at, 4);
        if (length > key_size && fxb_bytes_hold(bytes, at + 4, length) &&
            fxb_bytes_are(bytes, at + 4, key, key_size)) {
            return (fxb_bytes){bytes.data + at + 4 + key_size, length - key_size};
        }
        at += 4 + (length + 3) / 4 * 4;
    }
    return (fxb_bytes){0};
}

/* The stored count of channels, or 0. */
static int find_format(fxb_bytes bytes, fxb_depth *depth) {
    for (int i = 0; i < 4 * FXB_COUNT(formats); i++) {
        if (formats[i / 4][i % 4] == fxb_little(bytes, FORMAT, 4)) {
            *depth = (fxb_depth)(i / 4 % 4);
            return i % 4 + 1;
        }
    }
    return 0;
}

fxb_status fxb_ktx2_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    if (head.size < LEVEL_INDEX + LEVEL_ENTRY) {
        return FXB_TRUNCATED(error, "KTX2 file");
    }
    fxb_depth depth = FXB_U8;
    const int channels = find_format(head, &depth);
    const int64_t height = (int64_t)fxb_little(head, HEIGHT, 4);
    /* Two channels would mean grey and alpha, so R and G gain a blue of 0. */
    FXB_TRY(fxb_header_set(image, (int64_t)fxb_little(head, WIDTH, 4), height ? height : 1,
                           channels == 2 ? 3 : channels, depth, error));
    if (channels == 0 || fxb_little(head, SUPERCOMPRESSION, 4) != 0) {
        return FXB_REFUSE(error,
                          "this KTX2 file is compressed, or holds no plain R, RG, RGB or RGBA samples");
    }
    if (fxb_little(head, DEPTH, 4) > 1 || fxb_little(head, LAYERS, 4) > 1 ||
        fxb_little(head, FACES, 4) != 1) {
        return FXB_REFUSE(error, "this KTX2 file is a volume, an array or a cube map, not one picture");
    }
    const fxb_bytes record = find_value(head, "fxbake");
    if (record.data && record.size <= FXB_MAX_RECORD_BYTES) {
        image->record = fxb_arena_printf(arena, "%.*s", (int)record.size, (const char *)record.data);
        return image->record ? FXB_OK : FXB_NO_MEMORY(error);
    }
    return FXB_OK;
}

/* The largest level is listed first and stored last. */
bool fxb_ktx2_is_whole(const char *path, fxb_bytes head) {
    return fxb_little(head, LEVEL_INDEX, 8) + fxb_little(head, LEVEL_INDEX + 8, 8) <=
           (uint64_t)fxb_entry_at(path).size;
}

static void read_row(const uint8_t *stored, int channels, const fxb_image *image, uint8_t *row) {
    const size_t sample = fxb_image_row_bytes(image) / fxb_area(image->width, image->channels);
    if (image->depth == FXB_HALF) {
        FXB_KERNELS(fxb_sample_kernels)->widen_halves(stored, image->width * channels, (void *)row);
    } else {
        memcpy(row, stored, fxb_area(image->width, channels) * sample);
    }
    for (size_t x = (size_t)image->width; channels == 2 && x-- > 0;) {
        memmove(row + 3 * x * sample, row + 2 * x * sample, 2 * sample);
        memset(row + (3 * x + 2) * sample, 0, sample);
    }
}

fxb_status fxb_ktx2_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    fxb_image header = {0};
    FXB_TRY(fxb_ktx2_peek(bytes, arena, &header, error));
    const int channels = find_format(bytes, &header.depth);
    const size_t stride = fxb_area(header.width, channels) * fxb_sample_bytes(header.depth);
    const uint64_t at = fxb_little(bytes, LEVEL_INDEX, 8);
    if (fxb_little(bytes, LEVEL_INDEX + 8, 8) != stride * (size_t)header.height) {
        return FXB_REFUSE(error, "damaged KTX2 file: its first level has the wrong length");
    }
    if (!fxb_bytes_hold(bytes, at, stride * (size_t)header.height)) {
        return FXB_TRUNCATED(error, "KTX2 file");
    }
    FXB_TRY(fxb_image_new(header.width, header.height, header.channels, header.depth, arena, image, error));
    image->record = header.record;
#pragma omp parallel for num_threads(fxb_threads_for(header.width, header.height))
    for (int y = 0; y < header.height; y++) {
        read_row(bytes.data + at + stride * (size_t)y, channels, image, fxb_image_row(image, y));
    }
    const fxb_bytes axes = find_value(bytes, "KTXorientation");
    const int leftwards = fxb_bytes_are(axes, 0, "l", 1);
    return fxb_orient(image, fxb_bytes_are(axes, 1, "u", 1) ? 4 - leftwards : 1 + leftwards, arena, error);
}

static void put(fxb_text *text, size_t bytes, uint64_t number) {
    fxb_text_append(text, (const char *)&number, bytes);
}

/* Few GPUs take three channels, so all but one go out as four. */
static int channels_of(const fxb_texture_file *texture) {
    return texture->channels == 1 ? 1 : 4;
}

static size_t texel_bytes(const fxb_texture_file *texture) {
    return (size_t)channels_of(texture) * fxb_sample_bytes(texture->depth);
}

/* The data format descriptor: linear samples with BT.709 primaries. */
static void put_descriptor(fxb_text *text, const fxb_texture_file *texture) {
    const uint64_t channels = (uint64_t)channels_of(texture);
    const uint64_t bits = 8 * fxb_sample_bytes(texture->depth);
    const bool is_float = texture->depth >= FXB_HALF;
    put(text, 8, 28 + 16 * channels);
    put(text, 4, 2 | (24 + 16 * channels) << 16);
    put(text, 8, 0x010101);
    put(text, 8, texel_bytes(texture));
    for (uint64_t c = 0; c < channels; c++) {
        put(text, 8, c * bits | (bits - 1) << 16 | ((c == 3 ? 15 : c) | (is_float ? 0xc0 : 0)) << 24);
        put(text, 4, is_float ? 0xbf800000 : 0);
        put(text, 4, is_float ? 0x3f800000 : (UINT64_C(1) << bits) - 1);
    }
}

static void put_key(fxb_text *text, const char *key, const char *value) {
    const size_t length = strlen(key) + strlen(value) + 2;
    put(text, 4, length);
    fxb_text_append(text, key, strlen(key) + 1);
    fxb_text_append(text, value, strlen(value) + 1);
    put(text, (4 - length % 4) % 4, 0);
}

static size_t level_bytes(const fxb_texture_file *level) {
    return fxb_area(level->planes[0].width, level->planes[0].height) * texel_bytes(level);
}

/* Also finds where each level starts; the smallest comes first in the file. */
static void put_head(fxb_text *head, const fxb_levels *all, size_t *starts) {
    const fxb_texture_file *texture = all->levels;
    fxb_text rest = {.arena = head->arena};
    put_descriptor(&rest, texture);
    const size_t descriptor = rest.length;
    put_key(&rest, "KTXorientation", "rd");
    put_key(&rest, "KTXwriter", "fxbake");
    if (texture->record) {
        put_key(&rest, "fxbake", texture->record);
    }
    const size_t index_end = LEVEL_INDEX + LEVEL_ENTRY * (size_t)all->count;
    const size_t alignment = texel_bytes(texture) > 4 ? texel_bytes(texture) : 4;
    size_t end = index_end + rest.length;
    for (int i = all->count - 1; i >= 0; i--) {
        starts[i] = (end + alignment - 1) / alignment * alignment;
        end = starts[i] + level_bytes(&all->levels[i]);
    }
    const uint64_t fields[] = {formats[texture->depth][channels_of(texture) - 1],
                               fxb_sample_bytes(texture->depth),
                               (uint64_t)texture->planes[0].width,
                               (uint64_t)texture->planes[0].height,
                               0,
                               0,
                               1,
                               (uint64_t)all->count,
                               0,
                               index_end,
                               descriptor,
                               index_end + descriptor,
                               rest.length - descriptor,
                               0,
                               0,
                               0,
                               0};
    fxb_text_append(head, (const char *)signature, sizeof signature);
    for (int i = 0; i < FXB_COUNT(fields); i++) {
        put(head, 4, fields[i]);
    }
    for (int i = 0; i < all->count; i++) {
        put(head, 8, starts[i]);
        put(head, 8, level_bytes(&all->levels[i]));
        put(head, 8, level_bytes(&all->levels[i]));
    }
    head->failed |= rest.failed;
    fxb_text_append(head, rest.data, rest.length);
}

static void write_level(fxb_output *output, const fxb_texture_file *level, int threads, uint8_t *bands) {
    const int width = level->planes[0].width;
    const int height = level->planes[0].height;
    const size_t stride = (size_t)width * texel_bytes(level);
    const int rows = (int)(BAND_BYTES / stride);
#pragma omp parallel for ordered schedule(dynamic) num_threads(threads)
    for (int top = 0; top < height; top += rows) {
        uint8_t *band = bands + fxb_area(BAND_BYTES, omp_get_thread_num());
        uint8_t *row = band;
        for (int y = top; y < fxb_mini(top + rows, height); y++, row += stride) {
            for (int c = 0; c < channels_of(level); c++) {
                fxb_level_store(level, c, 0, y, width, channels_of(level),
                                row + (size_t)c * fxb_sample_bytes(level->depth));
            }
        }
#pragma omp ordered
        fxb_output_write(output, band, (size_t)(row - band));
    }
}

fxb_status fxb_ktx2_write(fxb_output *output, const fxb_texture_file *texture, fxb_arena *arena,
                          fxb_error *error) {
    _Static_assert(BAND_BYTES >= FXB_MAX_SIDE * 4 * sizeof(float), "a band holds the widest row");
    static const uint8_t padding[16] = {0};
    const int threads = fxb_threads_for(texture->planes[0].width, texture->planes[0].height);
    uint8_t *bands = FXB_NEW_UNSET(arena, uint8_t, fxb_area(BAND_BYTES, threads));
    if (!bands) {
        return FXB_NO_MEMORY(error);
    }
    fxb_levels all;
    fxb_text head = {.arena = arena};
    size_t starts[FXB_MAX_LEVELS];
    FXB_TRY(fxb_levels_build(texture, arena, &all, error));
    put_head(&head, &all, starts);
    FXB_TRY(fxb_text_finish(&head, error));
    fxb_output_write(output, head.data, head.length);
    size_t written = head.length;
    for (int i = all.count - 1; i >= 0; i--) {
        fxb_output_write(output, padding, starts[i] - written);
        write_level(output, &all.levels[i], threads, bands);
        written = starts[i] + level_bytes(&all.levels[i]);
    }
    return FXB_OK;
}
