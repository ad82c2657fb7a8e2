#include "bake/sdf/edge_kernel.h"

#include <string.h>

enum { STRIDE = FXB_PATCH_STRIDE, GROUP = 16 };

static void note_sides(const fxb_mask *mask, int y, uint8_t *restrict seen) {
    const void *row = fxb_mask_row(mask, y);
    const int width = mask->width;
    const uint16_t wide_level = (uint16_t)mask->level;
    const uint8_t level = (uint8_t)mask->level;
    if (mask->wide) {
        for (int x = 0; x < width; x++) {
            seen[x] |= ((const uint16_t *)row)[x] >= wide_level ? FXB_SEEN_INSIDE : FXB_SEEN_OUTSIDE;
        }
    } else {
        for (int x = 0; x < width; x++) {
            seen[x] |= ((const uint8_t *)row)[x] >= level ? FXB_SEEN_INSIDE : FXB_SEEN_OUTSIDE;
        }
    }
}

FXB_INLINE void gather_as(const fxb_mask *mask, bool wide, const int *columns, const int *rows,
                          float *restrict samples) {
    const bool in_a_run = columns[0] >= 0 && columns[FXB_PATCH_SIDE - 1] - columns[0] == FXB_PATCH_SIDE - 1;
    for (int y = 0; y < FXB_PATCH_SIDE; y++, samples += STRIDE) {
        const uint8_t *narrow_row = fxb_mask_row(mask, fxb_maxi(rows[y], 0));
        const uint16_t *wide_row = fxb_mask_row(mask, fxb_maxi(rows[y], 0));
        if (rows[y] < 0) {
            memset(samples, 0, FXB_PATCH_SIDE * sizeof *samples);
            continue;
        }
        if (in_a_run) {
            const ptrdiff_t first = columns[0];
            for (int x = 0; x < FXB_PATCH_SIDE; x++) {
                samples[x] = (float)(wide ? wide_row[first + x] : narrow_row[first + x]);
            }
            continue;
        }
        for (int x = 0; x < FXB_PATCH_SIDE; x++) {
            const int at = columns[x];
            samples[x] = at < 0 ? 0.0f : (float)(wide ? wide_row[at] : narrow_row[at]);
        }
    }
}

static void gather(const fxb_mask *mask, const int *columns, const int *rows, fxb_patch *patch) {
    if (mask->wide) {
        gather_as(mask, true, columns, rows, patch->samples);
    } else {
        gather_as(mask, false, columns, rows, patch->samples);
    }
}

/* A pixel's view toward the edge: samples are signed so that its own side is the higher. */
typedef struct {
    const float *centre;
    int vertical, backward;
    float sign;
} outlook;

/* The sample `ahead` steps toward the edge and `aside` steps along it. All four are loaded, to vectorise. */
FXB_INLINE float look(const outlook *view, int ahead, int aside) {
    const float right = view->centre[aside * STRIDE + ahead];
    const float left = view->centre[aside * STRIDE - ahead];
    const float down = view->centre[aside + ahead * STRIDE];
    const float up = view->centre[aside - ahead * STRIDE];
    const float onward = view->vertical ? down : right;
    const float back = view->vertical ? up : left;
    return view->sign * (view->backward ? back : onward);
}

/* The coverage on one line through the crossing, leaving out any other edge that lies beyond it. */
FXB_INLINE float line_sum(const outlook *view, int aside, float outer_weight) {
    const float near = look(view, 0, aside);
    const float far = look(view, 1, aside);
    return near + far +
           outer_weight * (fxb_maxf(look(view, -1, aside), near) + fxb_minf(look(view, 2, aside), far));
}

/* Van Leer's monotonised central slope: accurate on curves, and 0 at a corner, which so stays square. */
FXB_INLINE float limited_slope(float before, float after) {
    const float size = fxb_minf(0.5f * fabsf(before + after), 2.0f * fxb_minf(fabsf(before), fabsf(after)));
    const float slope = before < 0.0f ? -size : size;
    return before * after > 0.0f ? slope : 0.0f;
}

typedef struct {
    float next, plateau;
} side_levels;

/*
 * The two samples that follow `first` away from the edge, signed to rise. A feature too thin to show a
 * level of its own is taken as partial coverage of the mask's full level.
 */
FXB_INLINE side_levels side(float first, float second, float third, float contour, float full) {
    const int thin = (second < contour) | ((third < contour) & (second != first));
    const float next = fxb_maxf(second, first);
    const float plateau = fxb_maxf(third, next);
    return (side_levels){thin ? full : next, thin ? full : plateau};
}

/*
 * Anti-aliasing comes in two kinds: a pixel holds the area covered, or a ramp one pixel wide across the
 * edge. They differ by up to 0.06 px on a slant. `greyer` and `plainer` are the two pixels' distances
 * from half coverage; the vote is above 0 if the first predicts the second better as a ramp.
 */
FXB_INLINE int32_t ramp_vote(float greyer, float plainer, float steepness, float cosine) {
    const float spill = 0.5f - plainer;
    const float corner = fxb_maxf(greyer + spill - 0.5f + 0.5f * steepness, 0.0f);
    const float as_area = fabsf(spill - corner * corner / fxb_maxf(2.0f * steepness, 0.01f));
    const float as_ramp = fabsf(spill - fxb_maxf(greyer + 0.5f - cosine, 0.0f));
    return (int32_t)(fxb_clampf(as_area - as_ramp, -0.05f, 0.05f) * 1024.0f);
}

typedef struct {
    int32_t as_area, as_ramp, vote;
} reading;

/*
 * Where a large change comes mostly in one step the edge is hard or anti-aliased, and the coverage summed
 * along the axis is its position, exactly so for a straight edge at any angle. Where the change is
 * spread out the mask is soft, and the edge is the threshold's contour. Between the two, they blend.
 */
FXB_INLINE reading read_piece(const float *centre, float level, float contour, float peak) {
    const int inside = centre[0] >= level;
    const float sign = inside ? 1.0f : -1.0f;
    const float left = sign * centre[-1];
    const float right = sign * centre[1];
    const float up = sign * centre[-STRIDE];
    const float down = sign * centre[STRIDE];
    const float across = fxb_minf(left, right);
    const float along = fxb_minf(up, down);
    /* Of two equal steps, take the steeper axis. Past that the two sides choose differently, so that a
     * staircase keeps all its pieces. */
    const float falling = centre[STRIDE + 1] - centre[-STRIDE - 1];
    const float rising = centre[-STRIDE + 1] - centre[STRIDE - 1];
    const float lean =
        fabsf(sign * (down - up) + falling - rising) - fabsf(sign * (right - left) + falling + rising);
    const int vertical =
        (along < across) | ((along == across) & ((lean > 0.0f) | ((lean == 0.0f) & !inside)));
    const outlook view = {centre, vertical, (vertical & (up < down)) | (!vertical & (left < right)), sign};

    const float own = sign * centre[0];
    const float other = fxb_minf(across, along);
    const float behind = look(&view, -1, 0);
    const float beyond = look(&view, 2, 0);
    const side_levels high = side(own, behind, look(&view, -2, 0), sign * contour, inside ? peak : 0.0f);
    const side_levels low = side(-other, -beyond, -look(&view, 3, 0), -sign * contour, inside ? 0.0f : peak);
    const float step = fxb_maxf(own - other, 1.0f);
    const float change = fxb_maxf(high.plateau + low.plateau, 1.0f);
    const float per_change = 1.0f / change;
    /* The ripples within smoke are steps too, but small ones. */
    const float bold = change / fxb_maxf(fxb_minf(contour, peak - contour), 1.0f);
    const float sharp = fxb_saturate(fxb_minf((step * per_change - 0.36f) * 10.0f, (bold - 0.8f) * 5.0f));
    const float by_area = (high.next + own + other - low.next + 4.0f * low.plateau) * per_change - 1.5f;
    const float by_contour = (own - sign * contour) / step;

    const float outer_weight = 0.5f + 0.5f * sharp;
    const float middle = line_sum(&view, 0, outer_weight);
    const float per_rise = 1.0f / fxb_maxf(fxb_maxf(behind, own) - fxb_minf(beyond, other), 1.0f);
    const float before = (middle - line_sum(&view, -1, outer_weight)) * per_rise;
    const float after = (line_sum(&view, 1, outer_weight) - middle) * per_rise;
    const float slope = fxb_clampf(limited_slope(before, after), -1.0f, 1.0f);
    /* Where a soft contour turns or runs off along the axis, a whole piece would stick out of it. */
    const float unrest = fabsf(before - after) + fxb_maxf(0.5f * fabsf(before + after) - 1.0f, 0.0f);
    const float span = 1.0f - (1.0f - sharp) * fxb_clampf(2.0f * (unrest - 0.25f), 0.0f, 0.8f);

    const float above = (own + low.plateau) * per_change - 0.5f;
    const float below = 0.5f - (other + low.plateau) * per_change;
    const float greyer = fxb_minf(above, below);
    const float plainer = fxb_maxf(above, below);
    const float cosine = 1.0f / sqrtf(1.0f + slope * slope);
    const float from_greyer = greyer / fxb_maxf(step * per_change, plainer < 0.499f ? 0.0f : cosine);
    const float by_ramp = above < below ? from_greyer : 1.0f - from_greyer;

    const float way = view.backward ? -1.0f : 1.0f;
    const int32_t crosses = -((sign * other >= level) != inside);
    const int32_t flags = FXB_PIECE_PRESENT | vertical * FXB_PIECE_VERTICAL;
    const int32_t area =
        fxb_piece_pack(way * fxb_saturate(fxb_lerp(by_contour, by_area, sharp)), way * slope, span);
    const int32_t ramp =
        fxb_piece_pack(way * fxb_saturate(fxb_lerp(by_contour, by_ramp, sharp)), way * slope, span);
    /* Only a grey pixel on a sharp edge says anything about anti-aliasing. */
    const int32_t telling = -((greyer < 0.499f) & (sharp == 1.0f));
    return (reading){((area | flags) & crosses) | inside, ((ramp | flags) & crosses) | inside,
                     ramp_vote(greyer, plainer, fabsf(slope), cosine) & crosses & telling};
}

FXB_INLINE int32_t read_group(const float *restrict centre, float level, float contour, float peak,
                              int32_t *restrict as_area, int32_t *restrict as_ramp) {
    int32_t votes = 0;
#pragma GCC unroll 1
    for (int x = 0; x < GROUP; x++) {
        const reading piece = read_piece(centre + x, level, contour, peak);
        as_area[x] = piece.as_area;
        as_ramp[x] = piece.as_ramp;
        votes += piece.vote;
    }
    return votes;
}

/* Each tile is read as the kind of anti-aliasing that most of its edge shows. */
static void trace(const fxb_mask *mask, const fxb_patch *patch, fxb_edge_tile *tile) {
    const float level = (float)mask->level;
    const float contour = mask->threshold * (float)fxb_mask_top(mask);
    const float peak = (float)fxb_roundi(mask->peak * (float)fxb_mask_top(mask));
    int32_t as_ramp[FXB_TILE_AREA];
    int32_t votes = 0;
    tile->lines = 0;
    for (int at = 0; at < FXB_TILE_AREA; at += GROUP) {
        const int y = at / FXB_TILE;
        const float *centre = patch->samples + (y + FXB_APRON) * STRIDE + FXB_APRON + at % FXB_TILE;
        int32_t *pieces = tile->pieces + at;
        int crossed = 0;
#pragma omp simd reduction(| : crossed)
        for (int x = 0; x < GROUP; x++) {
            const float *p = centre + x;
            const float least =
                fxb_minf(fxb_minf(fxb_minf(p[-1], p[1]), fxb_minf(p[-STRIDE], p[STRIDE])), p[0]);
            const float most =
                fxb_maxf(fxb_maxf(fxb_maxf(p[-1], p[1]), fxb_maxf(p[-STRIDE], p[STRIDE])), p[0]);
            crossed |= (least < level) & (most >= level);
            pieces[x] = as_ramp[at + x] = p[0] >= level;
        }
        if (crossed) {
            tile->lines |= (uint64_t)1 << y;
            votes += read_group(centre, level, contour, peak, pieces, as_ramp + at);
        }
    }
    if (votes > 0) {
        memcpy(tile->pieces, as_ramp, sizeof as_ramp);
    }
}

FXB_DEFINE_KERNELS(fxb_edge_kernels) = {note_sides, gather, trace};
