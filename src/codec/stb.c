/* The call to stb_image, which decodes BMP and TGA once their headers have been checked. */
#include "codec/codec.h"

#include "config.h"

#include <errno.h>
#include <limits.h>

#ifdef HAVE_STB
#include <stb_image.h>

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
