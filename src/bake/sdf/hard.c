/*
 * Hard masks. The outline is followed as chains of cracks (contour.c), whose corners and upright edges are
 * marked (corners.c) and the rest fitted with arcs (curve.c). This file hands the segments to the tiles.
 */
#include "bake/sdf/hard.h"

#include "bake/sdf/curve.h"
#include "bake/sdf/hard_kernel.h"

#include <omp.h>

enum {
    /* Anti-aliasing leaves a grey crack at nearly every stair, and stray greys leave few. */
    STAIRS_PER_GREY = 8,
    /* The count stops at this many stairs and greys together, if they come from several tiles. */
    ENOUGH = 1024,
    ENOUGH_TILES = 8,
    SCATTER = 1000003, /* a prime above any count of tiles, so that its multiples visit them all */

    /* A crack for every few pixels means dither, noise or pixel art, whose stairs came from no curve. */
    PIXELS_PER_CRACK = 8,
    FEW_CRACKS = 1024,
    CRACKS_PER_TASK = 2048
};

bool fxb_mask_is_hard(const fxb_mask *mask, const fxb_tile_map *map) {
    fxb_stair_count count = {0, 0};
    for (int n = 0; n < map->edge_count && (n < ENOUGH_TILES || count.stairs + count.greys < ENOUGH); n++) {
        fxb_patch patch;
        fxb_tile_map_gather(map, mask, map->edge_tiles[(int64_t)n * SCATTER % map->edge_count], &patch);
        FXB_KERNELS(fxb_hard_kernels)->count_stairs(mask, &patch, &count);
        if (STAIRS_PER_GREY * count.greys > ENOUGH + count.stairs) {
            return false;
        }
    }
    return count.stairs > STAIRS_PER_GREY * count.greys;
}

/* Orders the segments that a pixel might hold: by their squared distance from it, and ties by their bits. */
static uint64_t rank(int32_t word) {
    const float offset = fxb_segment_offset(word);
    const float slope = fxb_segment_slope(word);
    const float half = fxb_segment_span(word) / 2;
    const float aside = half == 0 ? slope : fxb_clampf(-offset * slope / (1 + slope * slope), -half, half);
    const float along = half == 0 ? offset : offset + slope * aside;
    return (uint64_t)(fxb_float_bits){along * along + aside * aside}.bits << 32 | (uint32_t)word;
}

/* A pixel's word, or NULL if it is off the map or too far from the result to matter. */
FXB_INLINE int32_t *word_at(const fxb_tile_map *map, int x, int y) {
    const unsigned column = (unsigned)x / FXB_TILE;
    const unsigned row = (unsigned)y / FXB_TILE;
    if (column >= (unsigned)map->columns || row >= (unsigned)map->rows) {
        return NULL;
    }
    fxb_edge_tile *tile = map->tiles[row * (unsigned)map->columns + column].edges;
    return tile ? &tile->segments[(unsigned)y % FXB_TILE * FXB_TILE + (unsigned)x % FXB_TILE] : NULL;
}

/* A pixel keeps the nearest of the segments that it is offered, whichever thread comes first. */
FXB_INLINE void offer(int32_t *place, int32_t word) {
    if (!place) {
        return;
    }
    int32_t held = __atomic_load_n(place, __ATOMIC_RELAXED);
    word |= held & FXB_SEGMENT_INSIDE;
    while ((!(held & FXB_SEGMENT_PRESENT) || rank(word) < rank(held)) &&
           !__atomic_compare_exchange_n(place, &held, word, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
}

typedef struct {
    const fxb_tile_map *map;
    fxb_border border;
    fxb_rect frame;      /* the mask, in the map's pixels */
    fxb_fitter *fitters; /* one for each thread */
    bool failed;
} smoothing;

/* Offers a segment to a pixel of the mask, in every copy of it that the map holds. */
FXB_INLINE void offer_to_copies(const smoothing *job, int x, int y, int32_t word) {
    const fxb_size size = {job->map->columns * FXB_TILE, job->map->rows * FXB_TILE};
    x += job->frame.x;
    y += job->frame.y;
    if (job->border != FXB_BORDER_WRAP) {
        offer(word_at(job->map, x, y), word);
        return;
    }
    for (int row = fxb_modi(y, job->frame.height); row < size.height; row += job->frame.height) {
        for (int column = fxb_modi(x, job->frame.width); column < size.width; column += job->frame.width) {
            offer(word_at(job->map, column, row), word);
        }
    }
}

/* The pixels on both sides of a crack hold its segment. */
static void place(const smoothing *job, int x, int y, int32_t word) {
    offer_to_copies(job, x, y, word);
    if (fxb_segment_span(word) > 0) {
        const int way = 2 * (fxb_segment_offset(word) > 0) - 1;
        const int down = way * ((word & FXB_SEGMENT_VERTICAL) != 0);
        offer_to_copies(job, x + way - down, y + down,
                        word - way * (FXB_SEGMENT_OFFSET_ONE << FXB_SEGMENT_OFFSET_SHIFT));
    }
}

/* Past the frame of a mask that extends, an edge goes straight out from where it crosses the last pixels. */
static void extend(const smoothing *job, int x, int y, int32_t word) {
    const bool level = word & FXB_SEGMENT_VERTICAL;
    const int from = level ? x : y;
    const int size = level ? job->frame.width : job->frame.height;
    const int start = level ? job->frame.x : job->frame.y;
    const int end = (level ? job->map->columns : job->map->rows) * FXB_TILE - start;
    const int32_t upright = fxb_segment_pack(fxb_segment_offset(word), 0, 1) |
                            (word & (FXB_SEGMENT_PRESENT | FXB_SEGMENT_VERTICAL));
    for (int at = -start; from == 0 && at < 0; at++) {
        place(job, level ? at : x, level ? y : at, upright);
    }
    for (int at = size; from == size - 1 && at < end; at++) {
        place(job, level ? at : x, level ? y : at, upright);
    }
}

static void place_some(const smoothing *job, const fxb_segment_list *list, int first, int end) {
    /* Otherwise each atomic write would wait for its own cache miss. */
    for (int i = first; i < end; i++) {
        __builtin_prefetch(word_at(job->map, list->x[i] + job->frame.x, list->y[i] + job->frame.y), 1);
    }
    for (int i = first; i < end; i++) {
        if (list->words[i]) {
            place(job, list->x[i], list->y[i], list->words[i]);
        }
    }
}

/* A maze or a spiral is one contour, which idle threads help to place. */
static void place_all(const smoothing *job, const fxb_segment_list *list) {
    int first = 0;
    for (; list->count - first > CRACKS_PER_TASK; first += CRACKS_PER_TASK) {
#pragma omp task
        place_some(job, list, first, first + CRACKS_PER_TASK);
    }
    place_some(job, list, first, list->count);
    if (first) {
#pragma omp taskwait
    }
}

static void smooth_contours(smoothing *job, const fxb_contour *contours, int count) {
    fxb_fitter *fitter = &job->fitters[omp_get_thread_num()];
    const fxb_segment_list *list = &fitter->segments;
    for (const fxb_contour *contour = contours; contour < contours + count; contour++) {
        if (!fxb_contour_fit(fitter, contour)) {
            __atomic_store_n(&job->failed, true, __ATOMIC_RELAXED);
            return;
        }
        place_all(job, list);
        if (!contour->closed) {
            const int last = contour->length - 1;
            extend(job, list->x[0], list->y[0], list->words[0]);
            extend(job, list->x[last], list->y[last], list->words[last]);
        }
    }
}

/* One thread follows the contours, and the others fit them as they come. */
static void smooth_outline(smoothing *job, fxb_outline *outline, int threads) {
#pragma omp parallel num_threads(threads)
#pragma omp single
    for (int y = 0, sent = 0, length_sent = 0; y < outline->height; y++) {
        fxb_outline_follow(outline, y);
        if (outline->length - length_sent >= CRACKS_PER_TASK || y == outline->height - 1) {
            const fxb_contour *contours = outline->contours + sent;
            const int count = outline->count - sent;
#pragma omp task if (threads > 1)
            smooth_contours(job, contours, count);
            sent = outline->count;
            length_sent = outline->length;
        }
    }
}

fxb_status fxb_hard_trace(const fxb_mask *mask, const fxb_distance_options *options, const fxb_tile_map *map,
                          fxb_arena *scratch, fxb_error *error) {
    const fxb_hard_kernels *kernels = FXB_KERNELS(fxb_hard_kernels);
    fxb_outline outline = {0};
    if (mask->edges == FXB_EDGES_SMOOTH) {
        const int most = mask->width * mask->height / PIXELS_PER_CRACK + FEW_CRACKS;
        FXB_TRY(fxb_outline_open(mask, options->border, most, scratch, &outline, error));
    }
    fxb_tile_map_trace(map, mask, outline.contours ? kernels->mark_sides : kernels->trace_squares);
    if (!outline.contours) {
        return FXB_OK;
    }
    const int threads = fxb_tile_map_threads(map);
    smoothing job = {map,
                     options->border,
                     {map->result.x * FXB_TILE + options->pad, map->result.y * FXB_TILE + options->pad,
                      mask->width, mask->height},
                     FXB_NEW(scratch, fxb_fitter, threads),
                     false};
    if (!job.fitters) {
        return FXB_NO_MEMORY(error);
    }
    smooth_outline(&job, &outline, threads);
    for (int i = 0; i < threads; i++) {
        fxb_arena_free(&job.fitters[i].arena);
    }
    return job.failed ? FXB_NO_MEMORY(error) : FXB_OK;
}
