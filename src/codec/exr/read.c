/* The first part of an OpenEXR file, at its largest level, as its display window shows it. */
#include "base/limits.h"
#include "codec/exr/exr.h"
#include "codec/sample_kernel.h"

#ifdef HAVE_OPENEXR

typedef struct {
    fxb_exr *file;
    exr_attr_box2i_t data, display;
    int stored[4]; /* each of the picture's channels among the file's, or -1 */
    bool tiled;
    fxb_size chunk;
} reader;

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
    if (file->get_attribute_by_name(file->context, 0, "fxbake", &found) != EXR_ERR_SUCCESS ||
        found->type != EXR_ATTR_STRING || found->string->length > FXB_MAX_RECORD_BYTES) {
        return FXB_OK;
    }
    image->record = fxb_arena_printf(arena, "%.*s", found->string->length, found->string->str);
    return image->record ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status read_header(reader *job, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    const exr_attr_chlist_t *list = NULL;
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    FXB_EXR_TRY(job->file, error, get_storage, 0, &storage);
    FXB_EXR_TRY(job->file, error, get_channels, 0, &list);
    FXB_EXR_TRY(job->file, error, get_data_window, 0, &job->data);
    FXB_EXR_TRY(job->file, error, get_display_window, 0, &job->display);
    FXB_TRY(fxb_header_set(image, width_of(job->display), height_of(job->display),
                           choose_channels(list, job->stored), FXB_HALF, error));
    FXB_TRY(fxb_image_check_size(width_of(job->data), height_of(job->data), error));
    job->tiled = storage == EXR_STORAGE_TILED;
    bool plain = list->num_channels > 0 && (job->tiled || storage == EXR_STORAGE_SCANLINE);
    for (int i = 0; i < list->num_channels; i++) {
        plain &= list->entries[i].x_sampling == 1 && list->entries[i].y_sampling == 1;
        image->depth = list->entries[i].pixel_type == EXR_PIXEL_HALF ? image->depth : FXB_FLOAT;
    }
    for (int c = 0; plain && c < image->channels; c++) {
        plain = job->stored[c] < 0 || list->entries[job->stored[c]].pixel_type != EXR_PIXEL_UINT;
    }
    if (!plain) {
        return FXB_REFUSE(error, "this EXR file is deep, subsampled or of whole numbers; save a flat one");
    }
    return read_record(job->file, arena, image, error);
}

/* Where a chunk goes. */
typedef struct {
    const reader *job;
    const fxb_image *image;
    int x, y;
} target;

static void convert_run(const uint8_t *stored, int type, int count, int step, float *samples) {
    float values[FXB_SPAN];
    if (type == EXR_PIXEL_HALF) {
        FXB_KERNELS(fxb_sample_kernels)->widen_halves(stored, count, values);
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
                for (int x = 0; to->job->stored[c] == i && x < width; x += FXB_SPAN) {
                    convert_run(stored + x * channel->bytes_per_element, channel->data_type,
                                fxb_mini(FXB_SPAN, width - x), step, row + x * step + c);
                }
            }
            stored += width * channel->bytes_per_element;
        }
    }
    return EXR_ERR_SUCCESS;
}

static exr_result_t read_chunk(const reader *job, const fxb_image *image, int column, int row,
                               exr_decode_pipeline_t *decoder) {
    const fxb_exr *file = job->file;
    const int x = column * job->chunk.width;
    const int y = row * job->chunk.height;
    exr_chunk_info_t info;
    exr_result_t result = job->tiled
                              ? file->read_tile_chunk_info(file->context, 0, column, row, 0, 0, &info)
                              : file->read_scanline_chunk_info(file->context, 0, job->data.min.y + y, &info);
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
        info.width != fxb_mini(job->chunk.width, image->width - x) ||
        info.height != fxb_mini(job->chunk.height, image->height - y)) {
        return EXR_ERR_CORRUPT_CHUNK;
    }
    result = (decoder->channels ? file->decoding_update : file->decoding_initialize)(file->context, 0, &info,
                                                                                     decoder);
    if (result == EXR_ERR_SUCCESS) {
        result = file->decoding_choose_default_routines(file->context, 0, decoder);
    }
    target to = {job, image, x, y};
    decoder->decoding_user_data = &to;
    decoder->unpack_and_convert_fn = unpack;
    result = result == EXR_ERR_SUCCESS ? file->decoding_run(file->context, 0, decoder) : result;
    decoder->decoding_user_data = NULL;
    return result;
}

static fxb_status read_chunks(reader *job, const fxb_image *image, fxb_error *error) {
    job->chunk.width = image->width;
    if (job->tiled) {
        FXB_EXR_TRY(job->file, error, get_tile_sizes, 0, 0, 0, &job->chunk.width, &job->chunk.height);
    } else {
        FXB_EXR_TRY(job->file, error, get_scanlines_per_chunk, 0, &job->chunk.height);
    }
    const int columns = fxb_ceil_div(image->width, job->chunk.width);
    const int count = columns * fxb_ceil_div(image->height, job->chunk.height);
    exr_result_t worst = EXR_ERR_SUCCESS;
#pragma omp parallel reduction(max : worst) num_threads(fxb_threads_for(image->width, image->height))
    {
        exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
        exr_result_t result = EXR_ERR_SUCCESS;
#pragma omp for
        for (int i = 0; i < count; i++) {
            result = result == EXR_ERR_SUCCESS ? read_chunk(job, image, i % columns, i / columns, &decoder)
                                               : result;
        }
        job->file->decoding_destroy(job->file->context, &decoder);
        worst = result;
    }
    return fxb_exr_status(job->file, worst, error);
}

/* Compositors store only the part that is not blank, or a margin beyond the frame. */
static void copy_window(const reader *job, const fxb_image *data, const fxb_image *image) {
    const int64_t dx = (int64_t)job->data.min.x - job->display.min.x;
    const int64_t dy = (int64_t)job->data.min.y - job->display.min.y;
    const int64_t left = dx > 0 ? dx : 0;
    const int64_t right = dx + data->width < image->width ? dx + data->width : image->width;
    for (int y = 0; y < image->height; y++) {
        if (left < right && y >= dy && y - dy < data->height) {
            memcpy((float *)fxb_image_row(image, y) + left * image->channels,
                   (float *)fxb_image_row(data, (int)(y - dy)) + (left - dx) * image->channels,
                   (size_t)((right - left) * image->channels) * sizeof(float));
        }
    }
}

static fxb_status read_pixels(reader *job, fxb_arena *scratch, fxb_arena *arena, fxb_image *image,
                              fxb_error *error) {
    image->pixels = fxb_arena_alloc(arena, (size_t)image->height, fxb_image_row_bytes(image), true);
    if (!image->pixels) {
        return FXB_NO_MEMORY(error);
    }
    if (memcmp(&job->data, &job->display, sizeof job->data) == 0) {
        return read_chunks(job, image, error);
    }
    fxb_image data = {
        (int)width_of(job->data), (int)height_of(job->data), image->channels, image->depth, NULL, NULL};
    data.pixels = fxb_arena_alloc(scratch, (size_t)data.height, fxb_image_row_bytes(&data), true);
    if (!data.pixels) {
        return FXB_NO_MEMORY(error);
    }
    FXB_TRY(read_chunks(job, &data, error));
    copy_window(job, &data, image);
    return FXB_OK;
}

static fxb_status read_file(fxb_bytes bytes, bool pixels, fxb_arena *arena, fxb_image *image,
                            fxb_error *error) {
    fxb_arena scratch = {0};
    reader job = {0};
    fxb_status status = fxb_exr_open(bytes, 0, &scratch, &job.file, error);
    if (status == FXB_OK) {
        status = read_header(&job, arena, image, error);
    }
    if (status == FXB_OK && pixels) {
        status = read_pixels(&job, &scratch, arena, image, error);
    }
    fxb_arena_free(&scratch);
    return status;
}

fxb_status fxb_exr_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    return read_file(head, false, arena, image, error);
}

fxb_status fxb_exr_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    return read_file(bytes, true, arena, image, error);
}

#endif
