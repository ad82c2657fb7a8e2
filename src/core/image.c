#include "fxbake/image.h"

#include "core/field_kernel.h"
#include "fxbake/limits.h"

#include <inttypes.h>

static size_t sample_bytes(fxb_depth depth) {
    return depth == FXB_U8 ? 1 : depth == FXB_U16 ? 2 : sizeof(float);
}

fxb_status fxb_image_check_size(int64_t width, int64_t height, fxb_error *error) {
    if (width < 1 || height < 1 || width > FXB_MAX_SIDE || height > FXB_MAX_SIDE) {
        return FXB_REFUSE(error, "%" PRId64 "x%" PRId64 " is outside the limit of 1 to %d pixels a side",
                          width, height, FXB_MAX_SIDE);
    }
    return FXB_OK;
}

fxb_status fxb_image_new(int width, int height, int channels, fxb_depth depth, fxb_arena *arena,
                         fxb_image *image, fxb_error *error) {
    FXB_TRY(fxb_image_check_size(width, height, error));
    *image = (fxb_image){.width = width, .height = height, .channels = channels, .depth = depth};
    image->pixels = fxb_arena_alloc(arena, (size_t)height, fxb_image_row_bytes(image), false);
    return image->pixels ? FXB_OK : FXB_NO_MEMORY(error);
}

size_t fxb_image_row_bytes(const fxb_image *image) {
    return fxb_area(image->width, image->channels) * sample_bytes(image->depth);
}

void *fxb_image_row(const fxb_image *image, int y) {
    return (char *)image->pixels + (size_t)y * fxb_image_row_bytes(image);
}

void fxb_image_read(const fxb_image *image, int channel, int x, int y, int count, float *values) {
    const size_t offset = (fxb_area(x, image->channels) + (size_t)channel) * sample_bytes(image->depth);
    const char *first = (const char *)fxb_image_row(image, y) + offset;
    FXB_KERNELS(fxb_field_kernels)->widen(first, image->depth, image->channels, count, values);
}
