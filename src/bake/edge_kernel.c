#include "bake/edge_kernel.h"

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
        if (in_a_run && rows[y] >= 0) {
            const ptrdiff_t first = columns[0];
            for (int x = 0; x < FXB_PATCH_SIDE; x++) {
                samples[x] = (float)(wide ? wide_row[first + x] : narrow_row[first + x]);
            }
            continue;
        }
        for (int x = 0; x < FXB_PATCH_SIDE; x++) {
            const int at = columns[x];
            samples[x] = at < 0 || rows[y] < 0 ? 0.0f : (float)(wide ? wide_row[at] : narrow_row[at]);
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
    const float across = view->backward ? left : right;
    const float along = view->backward ? up : down;
    return view->sign * (view->vertical ? along : across);
}

/* The coverage on one line through the crossing, leaving out any other edge that lies beyond it. */
FXB_INLINE float line_sum(const outlook *view, int aside, float outer_weight) {
    const float near = look(view, 0, aside);
    const float far = look(view, 1, aside);
    return near + far + outer_weight * (fxb_maxf(look(view, -1, aside), near) + fxb_minf(look(view, 2, aside), far));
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
 * Where most of the change comes in one step the edge is hard or anti-aliased, and the coverage summed
 * along the axis is its position, exactly so for a straight edge at any angle. Where the change is
 * spread out the mask is soft, and the edge is the threshold's contour. Between the two, they blend.
 */
FXB_INLINE int32_t piece_at(const float *centre, float level, float contour, float peak) {
    const int inside = centre[0] >= level;
    const float sign = inside ? 1.0f : -1.0f;
    const float left = sign * centre[-1];
    const float right = sign * centre[1];
    const float up = sign * centre[-STRIDE];
    const float down = sign * centre[STRIDE];
    const float across = fxb_minf(left, right);
    const float along = fxb_minf(up, down);
    /* The two sides break ties in opposite ways, so that a staircase keeps all its pieces. */
    const int vertical = (along < across) | ((along == across) & !inside);
    const outlook view = {centre, vertical, (vertical & (up < down)) | (!vertical & (left < right)), sign};

    const float own = sign * centre[0];
    const float other = fxb_minf(across, along);
    const float behind = look(&view, -1, 0);
    const float beyond = look(&view, 2, 0);
    const side_levels high = side(own, behind, look(&view, -2, 0), sign * contour, inside ? peak : 0.0f);
    const side_levels low = side(-other, -beyond, -look(&view, 3, 0), -sign * contour, inside ? 0.0f : peak);
    const float step = fxb_maxf(own - other, 1.0f);
    const float per_change = 1.0f / fxb_maxf(high.plateau + low.plateau, 1.0f);
    const float sharp = fxb_saturate((step * per_change - 0.36f) * 10.0f);
    const float by_area = (high.next + own + other - low.next + 4.0f * low.plateau) * per_change - 1.5f;
    const float offset = fxb_saturate(fxb_lerp((own - sign * contour) / step, by_area, sharp));

    const float outer_weight = 0.5f + 0.5f * sharp;
    const float middle = line_sum(&view, 0, outer_weight);
    const float drift = limited_slope(middle - line_sum(&view, -1, outer_weight), line_sum(&view, 1, outer_weight) - middle);
    const float slope = fxb_clampf(drift / fxb_maxf(fxb_maxf(behind, own) - fxb_minf(beyond, other), 1.0f), -1.0f, 1.0f);

    const float direction = view.backward ? -1.0f : 1.0f;
    const int32_t piece = fxb_piece_pack(direction * offset, direction * slope) | FXB_PIECE_PRESENT |
                          vertical * FXB_PIECE_VERTICAL;
    return ((sign * other >= level) != inside ? piece : 0) | inside;
}

static void trace(const fxb_mask *mask, const fxb_patch *patch, fxb_edge_tile *tile) {
    const float level = (float)mask->level;
    const float contour = mask->threshold * (float)fxb_mask_top(mask);
    const float peak = (float)fxb_roundi(mask->peak * (float)fxb_mask_top(mask));
    tile->lines = 0;
    for (int at = 0; at < FXB_TILE_AREA; at += GROUP) {
        const int y = at / FXB_TILE;
        const float *centre = patch->samples + (y + FXB_APRON) * STRIDE + FXB_APRON + at % FXB_TILE;
        int32_t *pieces = tile->pieces + at;
        int crossed = 0;
#pragma omp simd reduction(| : crossed)
        for (int x = 0; x < GROUP; x++) {
            const float *p = centre + x;
            const float least = fxb_minf(fxb_minf(fxb_minf(p[-1], p[1]), fxb_minf(p[-STRIDE], p[STRIDE])), p[0]);
            const float most = fxb_maxf(fxb_maxf(fxb_maxf(p[-1], p[1]), fxb_maxf(p[-STRIDE], p[STRIDE])), p[0]);
            crossed |= (least < level) & (most >= level);
            pieces[x] = p[0] >= level;
        }
        if (crossed) {
            tile->lines |= (uint64_t)1 << y;
#pragma omp simd
            for (int x = 0; x < GROUP; x++) {
                pieces[x] = piece_at(centre + x, level, contour, peak);
            }
        }
    }
}

FXB_DEFINE_KERNELS(fxb_edge_kernels) = {note_sides, gather, trace};
