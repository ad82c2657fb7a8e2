/* Turning a picture upright, as its file asks. */
#include "codec/codec.h"

/* EXIF data is laid out as a TIFF file: a header, then a directory of tagged entries. */
enum { DIRECTORY_AT = 4, ENTRY_BYTES = 12, ENTRY_VALUE = 8, ORIENTATION_TAG = 0x112 };

int fxb_exif_orientation(fxb_bytes exif) {
    static const char label[] = "Exif\0";
    if (fxb_bytes_are(exif, 0, label, sizeof label)) {
        exif = fxb_bytes_from(exif, sizeof label);
    }
    const bool big = fxb_bytes_are(exif, 0, "MM", 2);
    const uint64_t first = fxb_bytes_number(exif, DIRECTORY_AT, 4, big) + 2;
    const uint64_t end = first + ENTRY_BYTES * fxb_bytes_number(exif, first - 2, 2, big);
    for (uint64_t at = first; at < end && at < exif.size; at += ENTRY_BYTES) {
        if (fxb_bytes_number(exif, at, 2, big) == ORIENTATION_TAG) {
            return (int)fxb_bytes_number(exif, at + ENTRY_VALUE, 2, big);
        }
    }
    return FXB_UPRIGHT;
}

fxb_status fxb_orient(fxb_image *image, int orientation, fxb_arena *arena, fxb_error *error) {
    if (orientation <= FXB_UPRIGHT || orientation > FXB_TURNED_RIGHT) {
        return FXB_OK;
    }
    const fxb_image old = *image;
    const bool turned = orientation >= FXB_TRANSPOSED;
    image->width = turned ? old.height : old.width;
    image->height = turned ? old.width : old.height;
    if (!old.pixels) {
        return FXB_OK;
    }
    const bool from_right =
        orientation == FXB_MIRRORED || orientation == FXB_HALF_TURNED || orientation >= FXB_TRANSVERSE;
    const bool from_bottom = orientation == FXB_HALF_TURNED || orientation == FXB_UPSIDE_DOWN ||
                             orientation == FXB_TURNED_LEFT || orientation == FXB_TRANSVERSE;
    const size_t pixel = fxb_image_row_bytes(&old) / (size_t)old.width;
    FXB_TRY(fxb_image_new(image->width, image->height, old.channels, old.depth, arena, image, error));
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
