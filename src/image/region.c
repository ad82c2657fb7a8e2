/* Moving a region's pixels between its picture and its upright frame. */
#include "image/region.h"

#include <string.h>

bool fxb_atlas_is_lone(const fxb_atlas *atlas) {
    if (atlas->count != 1) {
        return atlas->count == 0;
    }
    const fxb_region *only = atlas->regions;
    return !only->rotated && fxb_sizes_equal(only->frame, atlas->size) &&
           fxb_sizes_equal((fxb_size){only->stored.width, only->stored.height}, atlas->size);
}

bool fxb_atlas_is_mapped_by(const fxb_atlas *atlas, fxb_size painting) {
    const fxb_size sheet = atlas->size;
    const fxb_size frame = atlas->regions->frame;
    if (fxb_sizes_equal(painting, frame)) {
        return fxb_sizes_equal(frame, sheet);
    }
    /* The smaller one's sides may have been rounded. */
    const double skew = fabs((double)painting.width * sheet.height - (double)painting.height * sheet.width);
    return 2 * skew < fxb_maxi(sheet.width + sheet.height, painting.width + painting.height);
}

fxb_region fxb_region_scaled(const fxb_region *region, int density) {
    const fxb_rect stored = region->stored;
    fxb_region large = *region;
    large.stored =
        (fxb_rect){stored.x * density, stored.y * density, stored.width * density, stored.height * density};
    large.frame = (fxb_size){region->frame.width * density, region->frame.height * density};
    large.x *= density;
    large.y *= density;
    return large;
}

/* Pixels that lie `step` bytes apart. */
typedef struct {
    char *first;
    ptrdiff_t step;
} line;

FXB_INLINE void copy_pixels(line from, line to, int count, size_t bytes) {
    for (int i = 0; i < count; i++) {
        memcpy(to.first + i * to.step, from.first + i * from.step, bytes);
    }
}

/* The usual sizes are constants, so that a pixel takes one move. */
static void copy_line(line from, line to, int count, size_t bytes) {
    if (from.step == to.step && from.step == (ptrdiff_t)bytes) {
        memcpy(to.first, from.first, bytes * (size_t)count);
    } else if (bytes == 1) {
        copy_pixels(from, to, count, 1);
    } else if (bytes == 4) {
        copy_pixels(from, to, count, 4);
    } else {
        copy_pixels(from, to, count, bytes);
    }
}

/*
 * A quarter turn clockwise takes the sprite's left column, from the bottom up, to the top row. It goes along
 * the picture's rows, since a large picture's columns crowd into a few sets of the cache.
 */
static void copy_region(const fxb_region *region, const fxb_image *picture, const fxb_image *sprite,
                        bool to_sprite) {
    const size_t bytes = (size_t)picture->channels * fxb_depth_bytes(picture->depth);
    const fxb_rect stored = region->stored;
    const fxb_rect trimmed = fxb_region_trimmed(region);
    const ptrdiff_t step = region->rotated ? -(ptrdiff_t)fxb_image_row_bytes(sprite) : (ptrdiff_t)bytes;
    for (int y = 0; y < stored.height; y++) {
        const int column = trimmed.x + (region->rotated ? y : 0);
        const int row = trimmed.y + (region->rotated ? trimmed.height - 1 : y);
        const line packed = {(char *)fxb_image_row(picture, stored.y + y) + bytes * (size_t)stored.x,
                             (ptrdiff_t)bytes};
        const line upright = {(char *)fxb_image_row(sprite, row) + bytes * (size_t)column, step};
        fxb_rect_prefetch(picture, stored, y);
        copy_line(to_sprite ? packed : upright, to_sprite ? upright : packed, stored.width, bytes);
    }
}

fxb_status fxb_region_cut(const fxb_region *region, const fxb_image *picture, fxb_arena *arena,
                          fxb_image *sprite, fxb_error *error) {
    const fxb_image whole = *picture;
    FXB_TRY(fxb_image_new(region->frame.width, region->frame.height, whole.channels, whole.depth, arena,
                          sprite, error));
    memset(sprite->pixels, 0, fxb_image_row_bytes(sprite) * (size_t)sprite->height);
    copy_region(region, &whole, sprite, true);
    return FXB_OK;
}

void fxb_region_paste(const fxb_region *region, const fxb_image *sprite, const fxb_image *picture) {
    copy_region(region, picture, sprite, false);
}

fxb_status fxb_region_field(const fxb_region *region, const fxb_field *whole, fxb_arena *arena,
                            fxb_field *upright, fxb_error *error) {
    FXB_TRY(fxb_field_crop(whole, region->stored, arena, upright, error));
    if (!region->rotated) {
        return FXB_OK;
    }
    FXB_TRY(fxb_field_store(upright, arena, error));
    const fxb_image stored = fxb_field_image(upright);
    const fxb_region turn = {.stored = {0, 0, stored.width, stored.height},
                             .rotated = true,
                             .frame = {stored.height, stored.width}};
    fxb_image turned;
    FXB_TRY(fxb_region_cut(&turn, &stored, arena, &turned, error));
    return fxb_field_of_image(&turned, 0, arena, upright, error);
}
