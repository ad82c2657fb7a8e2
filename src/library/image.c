/* The library's textures and frames. */
#include "library/handles.h"

int fxbake_image_width(const fxbake_image *image) {
    return image ? image->image.width : 0;
}

int fxbake_image_height(const fxbake_image *image) {
    return image ? image->image.height : 0;
}

int fxbake_image_channels(const fxbake_image *image) {
    return image ? image->image.channels : 0;
}

fxbake_sample fxbake_image_sample(const fxbake_image *image) {
    return image ? (fxbake_sample)fxb_depth_bytes(image->image.depth) : FXBAKE_UINT8;
}

const void *fxbake_image_pixels(const fxbake_image *image) {
    return image ? image->image.pixels : NULL;
}

const char *fxbake_image_record(const fxbake_image *image) {
    return image ? image->image.record : "";
}

void fxbake_image_free(fxbake_image *image) {
    fxb_handle_release(image);
}
