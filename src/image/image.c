/* Allocating pictures within the limit on size, and finding their rows. */
#include "image/image.h"

#include "base/limits.h"

#include <inttypes.h>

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
    return fxb_area(image->width, image->channels) * fxb_depth_bytes(image->depth);
}

void *fxb_image_row(const fxb_image *image, int y) {
    return (char *)image->pixels + (size_t)y * fxb_image_row_bytes(image);
}
