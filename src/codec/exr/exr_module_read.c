/* The OpenEXR module's reader: the header and the chunks of a file's first part. */
#include "base/limits.h"
#include "codec/exr/exr_module.h"
#include "codec/mipmaps.h"

/* Also by the end of a layer's name, as in "ViewLayer.Combined.R". */
static int find_channel(const exr_attr_chlist_t *list, const char *name) {
    int found = -1;
    for (int i = list->num_channels - 1; i >= 0; i--) {
        const char *dot = strrchr(list->entries[i].name.str, '.');
        if (strcmp(dot ? dot + 1 : list->entries[i].name.str, name) == 0) {
            found = i;
            if (!dot) {
                break;
            }
        }
    }
    return found;
}

/* Returns the picture's count of channels. */
static int choose_channels(const exr_attr_chlist_t *list, int stored[4]) {
    const int alpha = find_channel(list, "A");
    stored[0] = find_channel(list, "R");
    stored[1] = find_channel(list, "G");
    stored[2] = find_channel(list, "B");
    const int colors = list->num_channels > 1 && (stored[1] >= 0 || stored[2] >= 0) ? 3 : 1;
    if (colors == 1 && stored[0] < 0) {
        stored[0] = find_channel(list, "Y");
        stored[0] = stored[0] >= 0 ? stored[0] : fxb_maxi(alpha, 0);
    }
    stored[colors] = alpha;
    return colors + (alpha >= 0 && alpha != stored[0]);
}

static int64_t width_of(exr_attr_box2i_t box) {
    return (int64_t)box.max.x - box.min.x + 1;
}

static int64_t height_of(exr_attr_box2i_t box) {
    return (int64_t)box.max.y - box.min.y + 1;
}

static fxb_status read_record(const fxb_exr *file, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    const exr_attribute_t *found = NULL;
    if (exr_get_attribute_by_name(file->context, 0, "fxbake", &found) != EXR_ERR_SUCCESS ||
        found->type != EXR_ATTR_STRING || found->string->length > FXB_MAX_RECORD_BYTES) {
        return FXB_OK;
    }
    image->record = fxb_arena_printf(arena, "%.*s", found->string->length, found->string->str);
    return image->record ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status read_header(fxb_exr *file, fxb_image *image, fxb_exr_data *data, fxb_error *error) {
    exr_attr_box2i_t window;
    exr_attr_box2i_t display;
    const exr_attr_chlist_t *list = NULL;
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    FXB_EXR_TRY(file, error, exr_get_storage(file->context, 0, &storage));
    FXB_EXR_TRY(file, error, exr_get_channels(file->context, 0, &list));
    FXB_EXR_TRY(file, error, exr_get_data_window(file->context, 0, &window));
    FXB_EXR_TRY(file, error, exr_get_display_window(file->context, 0, &display));
    FXB_TRY(fxb_header_set(image, width_of(display), height_of(display), choose_channels(list, file->stored),
                           FXB_HALF, error));
    FXB_TRY(fxb_image_check_size(width_of(window), height_of(window), error));
    file->tiled = storage == EXR_STORAGE_TILED;
    bool plain = list->num_channels > 0 && (file->tiled || storage == EXR_STORAGE_SCANLINE);
    for (int i = 0; i < list->num_channels; i++) {
        plain &= list->entries[i].x_sampling == 1 && list->entries[i].y_sampling == 1;
        image->depth = list->entries[i].pixel_type == EXR_PIXEL_HALF ? image->depth : FXB_FLOAT;
    }
    for (int c = 0; plain && c < image->channels; c++) {
        plain = file->stored[c] < 0 || list->entries[file->stored[c]].pixel_type != EXR_PIXEL_UINT;
    }
    if (!plain) {
        return FXB_REFUSE(error, "this EXR file is deep, subsampled or of whole numbers; save a flat one");
    }
    file->first_line = window.min.y;
    *data = (fxb_exr_data){.size = {(int)width_of(window), (int)height_of(window)},
                           .left = (int64_t)window.min.x - display.min.x,
                           .top = (int64_t)window.min.y - display.min.y};
    return FXB_OK;
}

static fxb_status count_chunks(fxb_exr *file, fxb_exr_data *data, fxb_error *error) {
    fxb_size *chunk = &file->chunk;
    chunk->width = data->size.width;
    FXB_EXR_TRY(file, error,
                file->tiled ? exr_get_tile_sizes(file->context, 0, 0, 0, &chunk->width, &chunk->height)
                            : exr_get_scanlines_per_chunk(file->context, 0, &chunk->height));
    data->chunks =
        fxb_ceil_div(data->size.width, chunk->width) * fxb_ceil_div(data->size.height, chunk->height);
    return FXB_OK;
}

fxb_status fxb_exr_open(fxb_bytes bytes, fxb_arena *scratch, fxb_arena *arena, fxb_exr **file,
                        fxb_image *image, fxb_exr_data *data, fxb_error *error) {
    FXB_TRY(fxb_exr_start(bytes, 0, scratch, file, error));
    FXB_TRY(read_header(*file, image, data, error));
    FXB_TRY(count_chunks(*file, data, error));
    return read_record(*file, arena, image, error);
}

fxb_status fxb_exr_choose_level(fxb_exr *file, int level, fxb_image *image, fxb_exr_data *data,
                                fxb_error *error) {
    fxb_size levels = {1, 1};
    FXB_EXR_TRY(file, error,
                file->tiled ? exr_get_tile_levels(file->context, 0, &levels.width, &levels.height)
                            : EXR_ERR_SUCCESS);
    if (level >= fxb_mini(levels.width, levels.height)) {
        return FXB_NO_LEVEL(error);
    }
    *data = (fxb_exr_data){0};
    FXB_EXR_TRY(file, error,
                exr_get_level_sizes(file->context, 0, level, level, &data->size.width, &data->size.height));
    file->level = level;
    image->width = data->size.width;
    image->height = data->size.height;
    return count_chunks(file, data, error);
}

/* Where a chunk goes. */
typedef struct {
    const fxb_exr *file;
    const fxb_sample_kernels *kernels;
    const fxb_image *image;
    int x, y;
} target;

static void convert_run(const target *to, const uint8_t *stored, int type, int count, float *samples) {
    const int step = to->image->channels;
    float values[FXB_SPAN];
    if (type == EXR_PIXEL_HALF) {
        to->kernels->widen_halves(stored, count, values);
    } else {
        memcpy(values, stored, (size_t)count * sizeof(float));
    }
    for (int i = 0; i < count; i++) {
        samples[i * step] = values[i];
    }
}

/* The library's own routine for four halves, in version 3.1.5, swaps the channels. */
static exr_result_t unpack(exr_decode_pipeline_t *decoder) {
    const target *to = decoder->decoding_user_data;
    const int width = decoder->chunk.width;
    const int step = to->image->channels;
    const uint8_t *stored = decoder->unpacked_buffer;
    for (int y = 0; y < decoder->chunk.height; y++) {
        float *row = (float *)fxb_image_row(to->image, to->y + y) + to->x * step;
        for (int i = 0; i < decoder->channel_count; i++) {
            const exr_coding_channel_info_t *channel = &decoder->channels[i];
            for (int c = 0; c < step; c++) {
                for (int x = 0; to->file->stored[c] == i && x < width; x += FXB_SPAN) {
                    convert_run(to, stored + x * channel->bytes_per_element, channel->data_type,
                                fxb_mini(FXB_SPAN, width - x), row + x * step + c);
                }
            }
            stored += width * channel->bytes_per_element;
        }
    }
    return EXR_ERR_SUCCESS;
}

static exr_result_t read_chunk(target to, int column, int row, exr_decode_pipeline_t *decoder) {
    const fxb_exr *file = to.file;
    const fxb_image *image = to.image;
    exr_chunk_info_t info;
    exr_result_t result =
        file->tiled ? exr_read_tile_chunk_info(file->context, 0, column, row, file->level, file->level, &info)
                    : exr_read_scanline_chunk_info(file->context, 0, file->first_line + to.y, &info);
    if (result != EXR_ERR_SUCCESS) {
        return result;
    }
    /* Version 3.1.5 also garbles the floats of a B44 file. */
    if (image->depth == FXB_FLOAT &&
        (info.compression == EXR_COMPRESSION_B44 || info.compression == EXR_COMPRESSION_B44A)) {
        return EXR_ERR_FEATURE_NOT_IMPLEMENTED;
    }
    if (!info.packed_size ||
        (info.compression == EXR_COMPRESSION_NONE && info.packed_size != info.unpacked_size) ||
        info.width != fxb_mini(file->chunk.width, image->width - to.x) ||
        info.height != fxb_mini(file->chunk.height, image->height - to.y)) {
        return EXR_ERR_CORRUPT_CHUNK;
    }
    result =
        (decoder->channels ? exr_decoding_update : exr_decoding_initialize)(file->context, 0, &info, decoder);
    if (result == EXR_ERR_SUCCESS) {
        result = exr_decoding_choose_default_routines(file->context, 0, decoder);
    }
    decoder->decoding_user_data = &to;
    decoder->unpack_and_convert_fn = unpack;
    result = result == EXR_ERR_SUCCESS ? exr_decoding_run(file->context, 0, decoder) : result;
    decoder->decoding_user_data = NULL;
    return result;
}

fxb_exr_result fxb_exr_read_chunks(const fxb_exr *file, int first, int end, const fxb_sample_kernels *kernels,
                                   const fxb_image *image) {
    const int columns = fxb_ceil_div(image->width, file->chunk.width);
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t result = EXR_ERR_SUCCESS;
    for (int i = first; i < end && result == EXR_ERR_SUCCESS; i++) {
        const int column = i % columns;
        const int row = i / columns;
        const target to = {file, kernels, image, column * file->chunk.width, row * file->chunk.height};
        result = read_chunk(to, column, row, &decoder);
    }
    exr_decoding_destroy(file->context, &decoder);
    return result;
}
