/* Runs the four sweeps over a tile map, sharing each row of tiles among threads, and reads the result. */
#include "bake/sdf/distance.h"

#include "bake/sdf/square_kernel.h"
#include "bake/sdf/sweep_kernel.h"
#include "bake/sdf/tile_map.h"

typedef struct {
    const fxb_tile_map *map;
    const fxb_square_kernels *kernels;
    fxb_wavefront *fronts; /* for each of two opposite sweeps, the last row's exits and this row's */
    int longest;           /* tiles in the longer side */
} transform;

static bool is_crossed(const fxb_tile_map *map, int sweep, int p, int step) {
    const fxb_tile *tile = fxb_sweep_tile_at(map, sweep, p, step);
    return tile && tile->ages[sweep] >= 0;
}

static fxb_wavefront *front_at(const transform *job, int sweep, int p, int step) {
    return &job->fronts[((sweep & 1) * 2 + (step & 1)) * job->longest + p];
}

/* Carries a sweep through tiles begin..end-1 of one row. */
static void sweep_run(const transform *job, int sweep, int step, int begin, int end) {
    const fxb_tile_map *map = job->map;
    const int first = begin - is_crossed(map, sweep, begin - 1, step);
    const int row = sweep & 1 ? fxb_sweep_extent(map, sweep).height - 1 - step : step;
    const fxb_size used = sweep & 2 ? (fxb_size){map->used.height, map->used.width} : map->used;
    fxb_sweep_run run = {.count = end + is_crossed(map, sweep, end, step) - first,
                         .p = first * FXB_TILE,
                         .q = row * FXB_TILE,
                         .used = {used.width - first * FXB_TILE, used.height - row * FXB_TILE},
                         .reach = map->reach,
                         .has_landmarks = map->has_landmarks,
                         .transposed = sweep & 2,
                         .backward = sweep & 1};
    for (int p = first; p < first + run.count; p++) {
        fxb_tile *tile = fxb_sweep_tile_at(map, sweep, p, step);
        fxb_sweep_tile *part = &run.tiles[p - first];
        part->entry = is_crossed(map, sweep, p, step - 1) ? front_at(job, sweep, p, step - 1) : NULL;
        part->edges = tile->edges;
        part->landmark = run.transposed ? (fxb_vec2){tile->landmark.y, tile->landmark.x} : tile->landmark;
        if (p >= begin && p < end) {
            part->exit = front_at(job, sweep, p, step);
            part->squares = tile->squares;
            part->layout = &tile->layout;
        }
    }
    FXB_KERNELS(fxb_sweep_kernels)->sweep(&run);
}

static void sweep_chunk(const transform *job, int sweep, int step, int chunk) {
    const int limit = (chunk + 1) * FXB_RUN_TILES;
    for (int begin = chunk * FXB_RUN_TILES, end = 0; begin < limit; begin = end + 1) {
        for (end = begin; end < limit && is_crossed(job->map, sweep, end, step);) {
            end++;
        }
        if (end > begin) {
            sweep_run(job, sweep, step, begin, end);
        }
    }
}

/* Runs a sweep and its opposite together, a row of tiles at a time. All the team's threads call it. */
static void sweep_both_ways(const transform *job, int forward) {
    const fxb_size extent = fxb_sweep_extent(job->map, forward);
    const int chunks = fxb_ceil_div(extent.width, FXB_RUN_TILES);
    const int lag = extent.height % 2; /* keeps the two from meeting in the middle row */
    for (int step = 0; step < extent.height + lag; step++) {
#pragma omp for schedule(dynamic) nowait
        for (int task = 0; task < 2 * chunks; task++) {
            sweep_chunk(job, forward + task % 2, step - task % 2 * lag, task / 2);
        }
        fxb_wait_for_team();
    }
}

/* Opposite sweeps would reach each fresh huge page together, and the system would clear it for both. */
static void touch_squares(const fxb_tile_map *map) {
#pragma omp for schedule(static) nowait
    for (int i = 0; i < map->rows * map->columns; i++) {
        if (map->tiles[i].squares) {
            map->tiles[i].squares[0] = 0;
        }
    }
}

static void transpose_edges(const transform *job) {
#pragma omp for schedule(dynamic, 16) nowait
    for (int i = 0; i < job->map->rows * job->map->columns; i++) {
        if (job->map->tiles[i].edges) {
            job->kernels->transpose_edges(job->map->tiles[i].edges);
        }
    }
    fxb_wait_for_team();
}

/* The squares of an edge tile carry their own signs; the others take their tile's. */
static float sign_of(const fxb_tile *tile) {
    return tile->sides == FXB_HAS_INSIDE ? -1.0f : 1.0f;
}

static const fxb_tile *result_tile(const fxb_tile_map *map, int x, int y) {
    return &map->tiles[(map->result.y + y / FXB_TILE) * map->columns + map->result.x + x / FXB_TILE];
}

static void read_distances(const void *map, int x, int y, int count, float *distances) {
    const fxb_square_kernels *kernels = FXB_KERNELS(fxb_square_kernels);
    for (int done = 0, run = 0; done < count; done += run) {
        const fxb_tile *tile = result_tile(map, x + done, y);
        const int column = (x + done) % FXB_TILE;
        run = fxb_mini(count - done, FXB_TILE - column);
        const float *squares = tile->squares ? tile->squares + y % FXB_TILE * FXB_TILE + column : NULL;
        kernels->roots(squares, sign_of(tile), run, distances + done);
    }
}

/* Returns the tile's deepest squared distance inside the shape, if `frame` says where to look for it. */
static float finish_tile(const transform *job, int i, const fxb_size *frame) {
    const fxb_tile_map *map = job->map;
    fxb_tile *tile = &map->tiles[i];
    if (!tile->squares || (tile->layout == FXB_SQUARES_UNSET && !tile->edges)) {
        tile->squares = NULL;
        return 0;
    }
    job->kernels->lay_out(tile->squares, &tile->layout, FXB_SQUARES_UPRIGHT);
    if (tile->edges) {
        job->kernels->apply_signs(tile->edges, tile->squares);
    }
    if (!frame || !(tile->sides & FXB_HAS_INSIDE)) {
        return 0;
    }
    const int width = frame->width - (i % map->columns - map->result.x) * FXB_TILE;
    const int height = frame->height - (i / map->columns - map->result.y) * FXB_TILE;
    return job->kernels->greatest(tile->squares, -sign_of(tile), fxb_mini(width, FXB_TILE),
                                  fxb_mini(height, FXB_TILE));
}

static fxb_status measure(const fxb_mask *mask, const fxb_distance_options *options, fxb_arena *arena,
                          fxb_arena *scratch, fxb_distance *distance, fxb_error *error) {
    const fxb_size size = {mask->width + 2 * options->pad, mask->height + 2 * options->pad};
    fxb_tile_map *map = FXB_NEW(arena, fxb_tile_map, 1);
    if (!map) {
        return FXB_NO_MEMORY(error);
    }
    FXB_TRY(fxb_tile_map_plan(mask, options, size, arena, scratch, map, error));
    const int longest = fxb_maxi(map->columns, map->rows);
    const transform job = {map, FXB_KERNELS(fxb_square_kernels),
                           FXB_NEW_UNSET(scratch, fxb_wavefront, 4 * longest), longest};
    if (!job.fronts) {
        return FXB_NO_MEMORY(error);
    }
    float deepest = 0;
#pragma omp parallel num_threads(fxb_tile_map_threads(map))
    {
        touch_squares(map);
        transpose_edges(&job);
        sweep_both_ways(&job, FXB_SWEEP_RIGHT);
        transpose_edges(&job);
        sweep_both_ways(&job, FXB_SWEEP_DOWN);
#pragma omp for schedule(dynamic, 16) reduction(max : deepest) nowait
        for (int i = 0; i < map->rows * map->columns; i++) {
            deepest = fxb_maxf(deepest, finish_tile(&job, i, options->find_deepest ? &size : NULL));
        }
    }
    *distance = (fxb_distance){{size.width, size.height, read_distances, map, NULL}, sqrtf(deepest)};
    return FXB_OK;
}

fxb_status fxb_distance_measure(const fxb_mask *mask, const fxb_distance_options *options, fxb_arena *arena,
                                fxb_distance *distance, fxb_error *error) {
    fxb_arena scratch = {0};
    const fxb_status status = measure(mask, options, arena, &scratch, distance, error);
    fxb_arena_free(&scratch);
    return status;
}
