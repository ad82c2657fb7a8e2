/* Plans a distance transform: classifies the tiles, traces those on the edge, and routes the sweeps. */
#include "bake/sdf/tile_map.h"

#include "bake/sdf/hard.h"
#include "bake/sdf/landmarks.h"
#include "shape/mask_kernel.h"

#include <omp.h>
#include <string.h>

/* The mask's index under each pixel of one axis of the map, starting in the apron. */
static const int *map_axis(int tiles, int start, int size, fxb_border border, fxb_arena *arena) {
    const int count = tiles * FXB_TILE + 2 * FXB_APRON;
    int *indices = FXB_NEW_UNSET(arena, int, count);
    for (int i = 0; indices && i < count; i++) {
        indices[i] = fxb_border_index(border, i - FXB_APRON - start, size);
    }
    return indices;
}

/* Notes which sides of the edge each tile, with a ring of one pixel, has pixels on. */
static fxb_status classify(const fxb_mask *mask, fxb_tile_map *map, fxb_arena *scratch, fxb_error *error) {
    const int threads = fxb_tile_map_threads(map);
    const size_t room = (size_t)mask->width + 128;
    uint8_t *flags = fxb_arena_alloc(scratch, (size_t)threads, room, false);
    if (!flags) {
        return FXB_NO_MEMORY(error);
    }
#pragma omp parallel for num_threads(threads)
    for (int row = 0; row < map->rows; row++) {
        uint8_t *by_column = flags + room * (size_t)omp_get_thread_num() + 64;
        const int *ys = map->mask_rows + row * FXB_TILE + FXB_APRON;
        int everywhere = 0;
        memset(by_column, 0, (size_t)mask->width);
        by_column[-1] = FXB_HAS_OUTSIDE;
        for (int i = -1; i <= FXB_TILE; i++) {
            if (ys[i] < 0) {
                everywhere = FXB_HAS_OUTSIDE;
            } else {
                FXB_KERNELS(fxb_mask_kernels)
                    ->mark_sides(mask, ys[i], FXB_HAS_INSIDE, FXB_HAS_OUTSIDE, by_column);
            }
        }
        for (int column = 0; column < map->columns; column++) {
            const int *xs = map->mask_columns + column * FXB_TILE + FXB_APRON;
            int sides = everywhere;
            for (int i = -1; i <= FXB_TILE; i++) {
                sides |= by_column[xs[i]];
            }
            map->tiles[row * map->columns + column].sides = (uint8_t)sides;
        }
    }
    return FXB_OK;
}

static bool within(fxb_rect rect, int margin, int column, int row) {
    return column >= rect.x - margin && column < rect.x + rect.width + margin && row >= rect.y - margin &&
           row < rect.y + rect.height + margin;
}

static int tiles_to_reach(const fxb_tile_map *map, const fxb_distance_options *options) {
    int reach = -fxb_floori(-options->reach / FXB_TILE);
    for (int i = 0; options->find_deepest && i < map->rows * map->columns; i++) {
        if (map->tiles[i].sides & FXB_HAS_INSIDE) {
            const bool counts = within(map->result, 0, i % map->columns, i / map->columns);
            reach = fxb_maxi(reach, counts ? map->tiles[i].horizon : 0);
        }
    }
    return reach;
}

/*
 * A sweep starts at an edge and widens by a tile a row. It stops where its segments are out of reach, or
 * surely further than some other segment: such a segment cannot become the nearest again further on.
 */
static void route(fxb_tile_map *map, int sweep, int reach) {
    const fxb_size extent = fxb_sweep_extent(map, sweep);
    for (int step = 0; step < extent.height; step++) {
        for (int p = 0; p < extent.width; p++) {
            int age = INT16_MAX;
            for (int k = -1; k <= 1; k++) {
                const fxb_tile *beside = fxb_sweep_tile_at(map, sweep, p + k, step);
                const fxb_tile *before = fxb_sweep_tile_at(map, sweep, p + k, step - 1);
                age = beside && beside->edges ? 0 : age;
                age = before && before->ages[sweep] >= 0 ? fxb_mini(age, before->ages[sweep] + 1) : age;
            }
            fxb_tile *tile = fxb_sweep_tile_at(map, sweep, p, step);
            tile->ages[sweep] = (int16_t)(age <= fxb_mini(reach, tile->horizon) ? age : -1);
        }
    }
}

static bool needs_edges(const fxb_tile_map *map, int i, int reach) {
    return map->tiles[i].sides == FXB_HAS_BOTH &&
           within(map->result, reach, i % map->columns, i / map->columns);
}

void fxb_tile_map_trace(const fxb_tile_map *map, const fxb_mask *mask, fxb_tile_tracer tracer) {
#pragma omp parallel for num_threads(fxb_tile_map_threads(map))
    for (int n = 0; n < map->edge_count; n++) {
        fxb_patch patch;
        fxb_tile_map_gather(map, mask, map->edge_tiles[n], &patch);
        fxb_edge_tile *tile = map->tiles[map->edge_tiles[n]].edges;
        tracer(mask, &patch, tile);
        if (map->has_landmarks) {
            fxb_landmarks_note(&patch, tile);
        }
    }
}

static fxb_status trace(const fxb_mask *mask, const fxb_distance_options *options, fxb_tile_map *map,
                        int reach, fxb_arena *scratch, fxb_error *error) {
    const int count = map->rows * map->columns;
    int needed = 0;
    for (int i = 0; i < count; i++) {
        needed += needs_edges(map, i, reach);
    }
    fxb_edge_tile *edges = FXB_NEW_UNSET(scratch, fxb_edge_tile, needed);
    int *places = FXB_NEW_UNSET(scratch, int, needed);
    if (!edges || !places) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0, n = 0; i < count; i++) {
        if (needs_edges(map, i, reach)) {
            places[n] = i;
            map->tiles[i].edges = &edges[n++];
        }
    }
    map->edge_tiles = places;
    map->edge_count = needed;
    if (fxb_mask_is_hard(mask, map)) {
        return fxb_hard_trace(mask, options, map, scratch, error);
    }
    fxb_tile_map_trace(map, mask, FXB_KERNELS(fxb_edge_kernels)->trace);
    return FXB_OK;
}

static bool needs_squares(const fxb_tile_map *map, int i) {
    const int16_t *ages = map->tiles[i].ages;
    return fxb_maxi(fxb_maxi(ages[0], ages[1]), fxb_maxi(ages[2], ages[3])) >= 0 &&
           within(map->result, 0, i % map->columns, i / map->columns);
}

static fxb_status allot_squares(fxb_tile_map *map, fxb_arena *arena, fxb_error *error) {
    int needed = 0;
    for (int i = 0; i < map->rows * map->columns; i++) {
        needed += needs_squares(map, i);
    }
    fxb_square_tile *next = FXB_NEW_UNSET(arena, fxb_square_tile, needed);
    if (!next) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; i < map->rows * map->columns; i++) {
        map->tiles[i].squares = needs_squares(map, i) ? (next++)->squares : NULL;
    }
    return FXB_OK;
}

/* On a repeating mask the nearest edge is never more than half a period away along an axis. */
static int margin_tiles(const fxb_distance_options *options, int period) {
    const int pixels = options->find_deepest ? period / 2 : fxb_mini(period / 2, (int)options->reach);
    return options->border == FXB_BORDER_WRAP ? fxb_ceil_div(pixels + 2, FXB_TILE) : 0;
}

fxb_status fxb_tile_map_plan(const fxb_mask *mask, const fxb_distance_options *options, fxb_size size,
                             fxb_arena *arena, fxb_arena *scratch, fxb_tile_map *map, fxb_error *error) {
    const fxb_rect result = {margin_tiles(options, mask->width), margin_tiles(options, mask->height),
                             fxb_ceil_div(size.width, FXB_TILE), fxb_ceil_div(size.height, FXB_TILE)};
    *map = (fxb_tile_map){
        .columns = result.width + 2 * result.x, .rows = result.height + 2 * result.y, .result = result};
    /* The pixels just past the frame hold segments of the edge along it. */
    map->used =
        (fxb_size){size.width + 1 + 2 * result.x * FXB_TILE, size.height + 1 + 2 * result.y * FXB_TILE};
    map->tiles = FXB_NEW(arena, fxb_tile, map->columns * map->rows);
    map->mask_columns =
        map_axis(map->columns, result.x * FXB_TILE + options->pad, mask->width, options->border, scratch);
    map->mask_rows =
        map_axis(map->rows, result.y * FXB_TILE + options->pad, mask->height, options->border, scratch);
    if (!map->tiles || !map->mask_columns || !map->mask_rows) {
        return FXB_NO_MEMORY(error);
    }
    FXB_TRY(classify(mask, map, scratch, error));
    fxb_landmarks_guess(map);
    const int reach = tiles_to_reach(map, options);
    map->reach = options->find_deepest ? (float)reach * FXB_TILE : options->reach;
    /* They are too rough to save anything over short distances. */
    map->has_landmarks = reach > 1 && fxb_maxi(map->columns, map->rows) > 3;
    FXB_TRY(trace(mask, options, map, reach, scratch, error));
    if (map->has_landmarks) {
        fxb_landmarks_find(map);
    }
    for (int sweep = 0; sweep < FXB_SWEEPS; sweep++) {
        route(map, sweep, reach);
    }
    return allot_squares(map, arena, error);
}
