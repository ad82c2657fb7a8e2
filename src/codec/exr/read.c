/* An OpenEXR file as its display window shows it. Threads share out its chunks. */
#include "codec/codec.h"
#include "codec/exr/exr.h"
#include "codec/mipmaps.h"

typedef struct {
    const fxb_exr_module *module;
    fxb_exr *file;
    fxb_exr_data data;
} reader;

static fxb_status read_chunks(const reader *job, const fxb_image *image, fxb_error *error) {
    const int threads = fxb_threads_for(image->width, image->height);
    const int share = fxb_ceil_div(job->data.chunks, threads);
    fxb_exr_result worst = 0;
#pragma omp parallel for reduction(max : worst) num_threads(threads)
    for (int first = 0; first < job->data.chunks; first += share) {
        const int end = fxb_mini(first + share, job->data.chunks);
        worst = fxb_maxi(
            worst, job->module->read_chunks(job->file, first, end, FXB_KERNELS(fxb_sample_kernels), image));
    }
    return job->module->status(job->file, worst, error);
}

/* Compositors store only the part that is not blank, or a margin beyond the frame. */
static void copy_window(const reader *job, const fxb_image *data, const fxb_image *image) {
    const int64_t dx = job->data.left;
    const int64_t dy = job->data.top;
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

static fxb_status read_pixels(const reader *job, fxb_arena *scratch, fxb_arena *arena, fxb_image *image,
                              fxb_error *error) {
    fxb_image data = {job->data.size.width, job->data.size.height, image->channels, image->depth, NULL, NULL};
    FXB_TRY(fxb_pixels_allocate(image, true, arena, error));
    if (job->data.left == 0 && job->data.top == 0 && data.width == image->width &&
        data.height == image->height) {
        return read_chunks(job, image, error);
    }
    FXB_TRY(fxb_pixels_allocate(&data, true, scratch, error));
    FXB_TRY(read_chunks(job, &data, error));
    copy_window(job, &data, image);
    return FXB_OK;
}

static fxb_status read_file(fxb_bytes bytes, int level, bool pixels, fxb_arena *arena, fxb_image *image,
                            fxb_error *error) {
    reader job = {0};
    FXB_TRY(fxb_exr_load(&job.module, error));
    fxb_arena scratch = {0};
    fxb_status status = job.module->open(bytes, &scratch, arena, &job.file, image, &job.data, error);
    if (status == FXB_OK && level > 0) {
        status = job.module->choose_level(job.file, level, image, &job.data, error);
    }
    if (status == FXB_OK && pixels) {
        status = read_pixels(&job, &scratch, arena, image, error);
    }
    fxb_arena_free(&scratch);
    return status;
}

fxb_status fxb_exr_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    return read_file(head, 0, false, arena, image, error);
}

fxb_status fxb_exr_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    return read_file(bytes, 0, true, arena, image, error);
}

fxb_status fxb_exr_decode_level(fxb_bytes bytes, int level, fxb_arena *arena, fxb_image *image,
                                fxb_error *error) {
    return read_file(bytes, level, true, arena, image, error);
}
