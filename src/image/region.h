/* The sprites that a picture holds, and where each lies in it. A lone sprite is an atlas of one region. */
#ifndef FXBAKE_IMAGE_REGION_H
#define FXBAKE_IMAGE_REGION_H

#include "image/field.h"

typedef struct {
    const char *name;
    fxb_rect stored; /* its pixels in the picture, as they lie there */
    bool rotated;    /* they lie a quarter turn clockwise */
    fxb_size frame;  /* of the sprite before packing: upright and untrimmed */
    int x, y;        /* where the stored pixels, set upright, begin in that frame */
    int original;    /* the first region that has the same pixels in the same frame; often itself */
    float duration;  /* seconds in an animation, or 0 if the description does not say */
} fxb_region;

typedef struct {
    const char *name;
    const int *regions; /* in the order of play */
    int count;
} fxb_animation;

/* The stored rectangles of two regions are the same or do not overlap. */
typedef struct {
    fxb_size size; /* of the picture */
    const fxb_region *regions;
    int count;
    const fxb_animation *animations;
    int animation_count;
} fxb_atlas;

FXB_INLINE bool fxb_sizes_equal(fxb_size a, fxb_size b) {
    return a.width == b.width && a.height == b.height;
}

/* Whether the picture is one sprite, just as it lies. So is an atlas that is zeroed. */
bool fxb_atlas_is_lone(const fxb_atlas *atlas);

/*
 * Whether a painted picture of some size lies over the whole sheet, rather than over each frame. It does if
 * it has the sheet's proportions, and not the first frame's size.
 */
bool fxb_atlas_is_mapped_by(const fxb_atlas *atlas, fxb_size painting);

/* Where the stored pixels lie in the frame. */
FXB_INLINE fxb_rect fxb_region_trimmed(const fxb_region *region) {
    const fxb_rect stored = region->stored;
    return (fxb_rect){region->x, region->y, region->rotated ? stored.height : stored.width,
                      region->rotated ? stored.width : stored.height};
}

/* The same region in a picture that is drawn `density` times as large. */
fxb_region fxb_region_scaled(const fxb_region *region, int density);

/* A copy of the sprite, upright in its frame. What was trimmed away is zero in every channel. */
FXB_MUST_USE fxb_status fxb_region_cut(const fxb_region *region, const fxb_image *picture, fxb_arena *arena,
                                       fxb_image *sprite, fxb_error *error);

/* The reverse. The sprite is of the frame's size, and has the picture's channels and depth. */
void fxb_region_paste(const fxb_region *region, const fxb_image *sprite, const fxb_image *picture);

/* The stored pixels alone, set upright. It may be a view of `whole`. */
FXB_MUST_USE fxb_status fxb_region_field(const fxb_region *region, const fxb_field *whole, fxb_arena *arena,
                                         fxb_field *upright, fxb_error *error);

/* Fetches a row of `rect` that a loop now at its row `y` will soon reach. The processor would not foresee it.
 */
FXB_INLINE void fxb_rect_prefetch(const fxb_image *picture, fxb_rect rect, int y) {
    enum { ROWS_AHEAD = 6, CACHE_LINE = 64, MOST_BYTES = 1024 };
    const int pixel = picture->channels * (int)fxb_depth_bytes(picture->depth);
    const char *row = fxb_image_row(picture, rect.y + fxb_mini(y + ROWS_AHEAD, rect.height - 1));
    const int size = fxb_mini(rect.width * pixel, MOST_BYTES);
    for (int at = 0; at < size + CACHE_LINE; at += CACHE_LINE) {
        __builtin_prefetch(row + rect.x * pixel + fxb_mini(at, size));
    }
}

#endif
