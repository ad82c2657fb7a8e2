/*
 * A matte of ink on a flat background. A pixel on an edge is a blend of the two, so its coverage is its
 * distance from the background as a share of the ink's. The ink is the strongest pixel beside it, which keeps
 * the edges of weak and strong inks equally exact. Away from the background, any ink is full coverage.
 */
#include "shape/mask_kernel.h"
#include "shape/matte_kernel.h"
#include "shape/plane.h"

#include <string.h>

typedef struct {
    const fxb_image *image;
    const fxb_reading *reading;
    fxb_mask distances;
    fxb_matte_levels levels;
} matte;

static void distance_row(const void *state, int y, void *row) {
    const matte *job = state;
    FXB_KERNELS(fxb_mask_kernels)->distance(job->image, y, job->reading->backdrop.color, row);
    fxb_plane_trim_row(&job->distances, job->reading->content, y, row);
}

/* JPEG blurs colour, which swells a shape, but keeps luma sharp. */
static void sharpen_row(const void *state, int y, void *row) {
    const matte *job = state;
    FXB_KERNELS(fxb_mask_kernels)->mix_with_luma(job->image, y, job->reading->backdrop.color, row);
    fxb_plane_trim_row(&job->distances, job->reading->content, y, row);
}

static void coverage_row(const void *state, int y, void *row) {
    const matte *job = state;
    FXB_KERNELS(fxb_matte_kernels)->cover(&job->distances, y, &job->levels, row);
    if (job->reading->cut_by_alpha) {
        FXB_KERNELS(fxb_mask_kernels)->cap_by_alpha(job->image, y, row);
    }
    if (job->reading->inverted) {
        FXB_KERNELS(fxb_mask_kernels)->invert(row, job->distances.wide, job->distances.width);
    }
}

/* The weaker of the inks on either side of a pixel if the background's colour lies between them, else 0. */
static int ink_across(const matte *job, int x, int y, int dx, int dy) {
    const fxb_rgb before = fxb_rgb_at(job->image, x - dx, y - dy);
    const fxb_rgb after = fxb_rgb_at(job->image, x + dx, y + dy);
    int64_t product = 0;
    for (int c = 0; c < 3; c++) {
        const int middle = job->reading->backdrop.color.value[c];
        product += (int64_t)(before.value[c] - middle) * (after.value[c] - middle);
    }
    const int weaker = fxb_mini(fxb_mask_sample(&job->distances, x - dx, y - dy),
                                fxb_mask_sample(&job->distances, x + dx, y + dy));
    return product < 0 && weaker > job->levels.inner_ink ? weaker : 0;
}

/* Where two inks meet, such as black and white on grey paper, their blend may be the paper's colour. */
static fxb_status close_seams(const fxb_plane *plane, const matte *job, fxb_error *error) {
    const fxb_mask *mask = &job->distances;
    const int reach = fxb_maxi(job->levels.radius, 1);
    uint8_t *marks = FXB_NEW(plane->scratch, uint8_t, mask->width);
    if (!marks) {
        return FXB_NO_MEMORY(error);
    }
    for (int y = reach; y < mask->height - reach; y++) {
        if (plane->row_highs[y] <= job->levels.inner_ink ||
            !FXB_KERNELS(fxb_matte_kernels)->mark_dips(mask, y, reach, job->levels.inner_ink, marks)) {
            continue;
        }
        const uint8_t *end = marks + mask->width;
        for (const uint8_t *at = marks; (at = memchr(at, 1, (size_t)(end - at))); at++) {
            const int x = (int)(at - marks);
            const int ink = fxb_maxi(ink_across(job, x, y, reach, 0), ink_across(job, x, y, 0, reach));
            if (ink) {
                fxb_plane_set(plane, x, y, ink);
            }
        }
    }
    return FXB_OK;
}

/* Whether there are colours on opposite sides of this one. */
static bool is_midtone(fxb_rgb color) {
    enum { ROOM = 16 * FXB_LEVEL };
    bool within = false;
    for (int c = 0; c < 3; c++) {
        within = within || (color.value[c] > ROOM && color.value[c] < UINT16_MAX - ROOM);
    }
    return within;
}

/*
 * Within a clean shape even a weak ink counts fully. Within a smeared one it cannot be told from a narrow
 * gap, and the edges are steepened to undo their blur.
 */
static fxb_matte_levels levels_of(const fxb_profile *profile) {
    const int least = profile->noise + profile->noise / 2 + 1;
    const int ink = fxb_maxi(profile->weakest_ink, least);
    const bool clean = profile->sharp && !profile->smeared;
    const int radius = profile->smeared ? 2 : profile->edge_radius;
    return (fxb_matte_levels){.noise = profile->noise,
                              .paper = fxb_maxi(profile->noise, ink / (radius == 2 ? 2 : 12)),
                              .faintest = profile->sharp ? ink / 2 : 0,
                              .inner_ink = clean ? fxb_maxi(ink / 4, least) : ink,
                              .edge_ink = ink,
                              .radius = radius,
                              .contrast = profile->smeared ? 2.5f : 1};
}

/* Fills the plane with distances from the backdrop. */
static fxb_status measure(fxb_plane *plane, const matte *job, fxb_profile *profile, bool *found,
                          fxb_error *error) {
    const int noise = job->reading->backdrop.noise / (FXB_LEVEL / fxb_plane_level(plane));
    fxb_plane_fill(plane, distance_row, job);
    FXB_TRY(fxb_plane_profile(plane, job->image, noise, profile, error));
    /* The grain of a texture, such as grass, has soft crests that stand a little above the rest. */
    *found = plane->peak * 2 > noise * (profile->sharp ? 3 : 5);
    if (profile->smeared && !job->reading->grey) {
        fxb_plane_fill(plane, sharpen_row, job);
        FXB_TRY(fxb_plane_profile(plane, job->image, noise, profile, error));
        profile->sharp = profile->smeared = true;
    }
    return FXB_OK;
}

fxb_status fxb_plane_matte(fxb_plane *plane, const fxb_image *image, const fxb_reading *reading, bool *found,
                           fxb_error *error) {
    FXB_TRY(fxb_plane_renew(plane, plane->scratch, error));
    matte job = {image, reading, .distances = *plane->mask};
    fxb_profile profile;
    FXB_TRY(measure(plane, &job, &profile, found, error));
    job.levels = levels_of(&profile);
    if (profile.sharp && is_midtone(reading->backdrop.color)) {
        FXB_TRY(close_seams(plane, &job, error));
    }
    FXB_TRY(fxb_plane_renew(plane, plane->arena, error));
    fxb_plane_fill(plane, coverage_row, &job);
    const int ink = job.levels.edge_ink;
    plane->noise = fxb_mini(profile.noise, ink / 2) * (fxb_mask_top(plane->mask) / ink);
    plane->sharp = profile.sharp;
    return FXB_OK;
}
