/* KTX 2.0 (Khronos, "KTX File Format Specification"), with uncompressed samples. */
#include "base/limits.h"
#include "base/text.h"
#include "codec/codec.h"
#include "codec/mipmaps.h"

#include <omp.h>

static const uint8_t signature[12] = {0xab, 'K', 'T', 'X', ' ', '2', '0', 0xbb, '\r', '\n', 0x1a, '\n'};

/* The parts of a file, as they are stored on a little-endian machine. */
typedef struct {
    uint8_t signature[12];
    uint32_t format, sample_bytes;
    uint32_t width, height, depth;
    uint32_t layers, faces, levels;
    uint32_t supercompression;
    uint32_t descriptor_at, descriptor_length;
    uint32_t keys_at, keys_length;
    uint64_t global_data_at, global_data_length;
} file_header;

/* One follows the header for each level, largest first. */
typedef struct {
    uint64_t at, length, uncompressed_length;
} level_entry;

/* The descriptor is its own length, then a basic block, then one sample for each channel. */
typedef struct {
    uint32_t vendor_and_type;
    uint16_t version, length;
    uint8_t color_model, primaries, transfer, flags;
    uint8_t block_sides_less_one[4];
    uint8_t plane_bytes[8];
} descriptor_block;

typedef struct {
    uint16_t first_bit;
    uint8_t bits_less_one, channel;
    uint8_t position[4];
    uint32_t lower, upper; /* the stored values that stand for 0, or -1 if signed, and for 1 */
} descriptor_sample;

_Static_assert(sizeof(file_header) == 80 && sizeof(level_entry) == 24 && sizeof(descriptor_block) == 24 &&
                   sizeof(descriptor_sample) == 16,
               "these have no padding");

/* From the Khronos Data Format Specification. */
enum { DESCRIPTOR_VERSION = 2, MODEL_RGBSDA = 1, PRIMARIES_BT709 = 1, TRANSFER_LINEAR = 1 };
enum { CHANNEL_ALPHA = 15, CHANNEL_SIGNED = 0x40, CHANNEL_FLOAT = 0x80 };

enum { BAND_BYTES = 256 << 10 };

/* Vulkan's numbers for the formats R, RG, RGB and RGBA. Those of 8-bit sRGB are only read. */
static const struct {
    fxb_depth depth;
    uint32_t by_channels[4];
} formats[] = {
    [FXB_U8] = {FXB_U8, {9, 16, 23, 37}},            /* UNORM */
    [FXB_U16] = {FXB_U16, {70, 77, 84, 91}},         /* UNORM */
    [FXB_HALF] = {FXB_HALF, {76, 83, 90, 97}},       /* SFLOAT */
    [FXB_FLOAT] = {FXB_FLOAT, {100, 103, 106, 109}}, /* SFLOAT */
    {FXB_U8, {15, 22, 29, 43}},                      /* SRGB */
};

/* These two need bytes that a peek has accepted. */
static file_header header_of(fxb_bytes bytes) {
    file_header header;
    memcpy(&header, bytes.data, sizeof header);
    return header;
}

static level_entry level_of(fxb_bytes bytes, int index) {
    level_entry level;
    memcpy(&level, bytes.data + sizeof(file_header) + sizeof level * (size_t)index, sizeof level);
    return level;
}

bool fxb_ktx2_matches(fxb_bytes bytes) {
    return fxb_bytes_are(bytes, 0, signature, sizeof signature);
}

/* Each entry is its length, a key that ends in a NUL, and a value, padded to four bytes. */
static fxb_bytes find_value(fxb_bytes bytes, const char *key) {
    const file_header header = header_of(bytes);
    const size_t key_size = strlen(key) + 1;
    const uint64_t end = (uint64_t)header.keys_at + header.keys_length;
    for (uint64_t at = header.keys_at; at < end && at < bytes.size;) {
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
        if (formats[i / 4].by_channels[i % 4] == header_of(bytes).format) {
            *depth = formats[i / 4].depth;
            return i % 4 + 1;
        }
    }
    return 0;
}

fxb_status fxb_ktx2_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    if (head.size < sizeof(file_header) + sizeof(level_entry)) {
        return FXB_TRUNCATED(error, "KTX2 file");
    }
    fxb_depth depth = FXB_U8;
    const int channels = find_format(head, &depth);
    const file_header header = header_of(head);
    /* Two channels would mean grey and alpha, so R and G gain a blue of 0. */
    FXB_TRY(fxb_header_set(image, header.width, header.height ? header.height : 1,
                           channels == 2 ? 3 : channels, depth, error));
    if (channels == 0 || header.supercompression != 0) {
        return FXB_REFUSE(error,
                          "this KTX2 file is compressed, or holds no plain R, RG, RGB or RGBA samples");
    }
    if (header.depth > 1 || header.layers > 1 || header.faces != 1) {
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
    return level_of(head, 0).at + level_of(head, 0).length <= (uint64_t)fxb_entry_at(path).size;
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

fxb_status fxb_ktx2_decode_level(fxb_bytes bytes, int level, fxb_arena *arena, fxb_image *image,
                                 fxb_error *error) {
    fxb_image header = {0};
    FXB_TRY(fxb_ktx2_peek(bytes, arena, &header, error));
    const size_t index_end = sizeof(file_header) + sizeof(level_entry) * (size_t)(level + 1);
    if (level > 0 && ((uint32_t)level >= header_of(bytes).levels || bytes.size < index_end)) {
        return FXB_NO_LEVEL(error);
    }
    header.width = fxb_maxi(header.width >> level, 1);
    header.height = fxb_maxi(header.height >> level, 1);
    const int channels = find_format(bytes, &header.depth);
    const size_t stride = fxb_area(header.width, channels) * fxb_sample_bytes(header.depth);
    const uint64_t at = level_of(bytes, level).at;
    if (level_of(bytes, level).length != stride * (size_t)header.height) {
        return FXB_REFUSE(error, "damaged KTX2 file: a level has the wrong length");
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
    const bool upwards = fxb_bytes_are(axes, 1, "u", 1);
    const int orientation = fxb_bytes_are(axes, 0, "l", 1) ? upwards ? FXB_HALF_TURNED : FXB_MIRRORED
                            : upwards                      ? FXB_UPSIDE_DOWN
                                                           : FXB_UPRIGHT;
    return fxb_orient(image, orientation, arena, error);
}

fxb_status fxb_ktx2_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    return fxb_ktx2_decode_level(bytes, 0, arena, image, error);
}

static void put(fxb_text *text, const void *bytes, size_t size) {
    fxb_text_append(text, bytes, size);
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
    const size_t channels = (size_t)channels_of(texture);
    const size_t bits = 8 * fxb_sample_bytes(texture->depth);
    const descriptor_block block = {.version = DESCRIPTOR_VERSION,
                                    .length = (uint16_t)(sizeof block + channels * sizeof(descriptor_sample)),
                                    .color_model = MODEL_RGBSDA,
                                    .primaries = PRIMARIES_BT709,
                                    .transfer = TRANSFER_LINEAR,
                                    .plane_bytes = {(uint8_t)texel_bytes(texture)}};
    const uint32_t length = (uint32_t)sizeof length + block.length;
    put(text, &length, sizeof length);
    put(text, &block, sizeof block);
    for (size_t c = 0; c < channels; c++) {
        descriptor_sample sample = {.first_bit = (uint16_t)(c * bits),
                                    .bits_less_one = (uint8_t)(bits - 1),
                                    .channel = (uint8_t)(c == 3 ? CHANNEL_ALPHA : c),
                                    .upper = (uint32_t)((UINT64_C(1) << bits) - 1)};
        if (texture->depth >= FXB_HALF) {
            sample.channel |= CHANNEL_FLOAT | CHANNEL_SIGNED;
            sample.lower = (uint32_t)(fxb_float_bits){.value = -1}.bits;
            sample.upper = (uint32_t)(fxb_float_bits){.value = 1}.bits;
        }
        put(text, &sample, sizeof sample);
    }
}

static void put_key(fxb_text *text, const char *key, const char *value) {
    const uint32_t length = (uint32_t)(strlen(key) + strlen(value) + 2);
    put(text, &length, sizeof length);
    put(text, key, strlen(key) + 1);
    put(text, value, strlen(value) + 1);
    put(text, "\0\0", -length % 4);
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
    const size_t index_end = sizeof(file_header) + sizeof(level_entry) * (size_t)all->count;
    const size_t alignment = texel_bytes(texture) > 4 ? texel_bytes(texture) : 4;
    size_t end = index_end + rest.length;
    for (int i = all->count - 1; i >= 0; i--) {
        starts[i] = (end + alignment - 1) / alignment * alignment;
        end = starts[i] + level_bytes(&all->levels[i]);
    }
    file_header header = {.format = formats[texture->depth].by_channels[channels_of(texture) - 1],
                          .sample_bytes = (uint32_t)fxb_sample_bytes(texture->depth),
                          .width = (uint32_t)texture->planes[0].width,
                          .height = (uint32_t)texture->planes[0].height,
                          .faces = 1,
                          .levels = (uint32_t)all->count,
                          .descriptor_at = (uint32_t)index_end,
                          .descriptor_length = (uint32_t)descriptor,
                          .keys_at = (uint32_t)(index_end + descriptor),
                          .keys_length = (uint32_t)(rest.length - descriptor)};
    memcpy(header.signature, signature, sizeof signature);
    put(head, &header, sizeof header);
    for (int i = 0; i < all->count; i++) {
        const size_t length = level_bytes(&all->levels[i]);
        const level_entry entry = {.at = starts[i], .length = length, .uncompressed_length = length};
        put(head, &entry, sizeof entry);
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
