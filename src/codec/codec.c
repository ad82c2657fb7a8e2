/* What several readers share. */
#include "codec/codec.h"

#include "config.h"

#include <errno.h>
#include <limits.h>

#ifdef HAVE_STB
#include <stb_image.h>
#endif

fxb_status fxb_header_set(fxb_image *image, int64_t width, int64_t height, int channels, fxb_depth depth,
                          fxb_error *error) {
    image->width = -1;
    FXB_TRY(fxb_image_check_size(width, height, error));
    *image = (fxb_image){.width = (int)width, .height = (int)height, .channels = channels, .depth = depth};
    return FXB_OK;
}

fxb_status fxb_orient(fxb_image *image, int orientation, fxb_arena *arena, fxb_error *error) {
    if (orientation < 2 || orientation > 8) {
        return FXB_OK;
    }
    const fxb_image old = *image;
    const bool turned = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const size_t pixel = fxb_image_row_bytes(&old) / (size_t)old.width;
    FXB_TRY(fxb_image_new(turned ? old.height : old.width, turned ? old.width : old.height, old.channels,
                          old.depth, arena, image, error));
    image->record = old.record;
    /* A block's source lines stay in the cache while it is turned. */
    enum { BLOCK = 64 };
#pragma omp parallel for num_threads(fxb_threads_for(old.width, old.height))
    for (int top = 0; top < image->height; top += BLOCK) {
        for (int left = 0; left < image->width; left += BLOCK) {
            for (int y = top; y < fxb_mini(top + BLOCK, image->height); y++) {
                char *row = fxb_image_row(image, y);
                for (int x = left; x < fxb_mini(left + BLOCK, image->width); x++) {
                    const int u = turned ? y : x;
                    const int v = turned ? x : y;
                    const size_t from = fxb_area(old.width, from_bottom ? old.height - 1 - v : v) +
                                        (size_t)(from_right ? old.width - 1 - u : u);
                    memcpy(row + (size_t)x * pixel, (const char *)old.pixels + from * pixel, pixel);
                }
            }
        }
    }
    return FXB_OK;
}

#ifdef HAVE_STB
fxb_status fxb_stb_decode(fxb_bytes bytes, const char *format, fxb_arena *arena, fxb_image *image,
                          fxb_error *error) {
    *image = (fxb_image){.depth = FXB_U8};
    errno = 0; /* a failed allocation can surface under another reason */
    void *pixels = stbi_load_from_memory(bytes.data, bytes.size < INT_MAX ? (int)bytes.size : INT_MAX,
                                         &image->width, &image->height, &image->channels, 0);
    const char *reason = pixels || !stbi_failure_reason() ? "" : stbi_failure_reason();
    if (!pixels && errno != ENOMEM && strcmp(reason, "outofmem") != 0) {
        return FXB_REFUSE(error, "damaged or unusual %s: %s", format, reason);
    }
    image->pixels = fxb_arena_adopt(arena, pixels, stbi_image_free);
    return image->pixels ? fxb_image_check_size(image->width, image->height, error) : FXB_NO_MEMORY(error);
}
#else
fxb_status fxb_stb_decode(fxb_bytes bytes, const char *format, fxb_arena *arena, fxb_image *image,
                          fxb_error *error) {
    (void)bytes;
    (void)arena;
    (void)image;
    return FXB_REFUSE(error, "this build cannot read %s: it was made without stb_image", format);
}
#endif
