/* Geodesic distance within a mask: seeding the origins, then carrying it on to islands and the outside. */
#include "bake/geodesic/geodesic.h"

#include "bake/geodesic/march.h"

#include <omp.h>

/* A front this near its origin is too curved for straight steps, so distances there are set exactly. */
enum { EXACT_RADIUS = 12 };

/* Islands are timed on a grid of at most this many cells a side. */
enum { COARSE_SIDE = 256 };

/* The cost of a step outside the shape, when choosing the point from which a front crosses to an island. */
#define AIR_COST 4.0f

static bool is_inside(const fxb_mask *mask, int x, int y) {
    return fxb_mask_sample(mask, x, y) >= mask->level;
}

static void mark(const fxb_mask *shape, int level, fxb_geodesic_plane plane) {
#pragma omp parallel for num_threads(fxb_threads_for(plane.width, plane.height))
    for (int y = 0; y < plane.height; y++) {
        const char *samples = (const char *)shape->samples + ((size_t)y * shape->stride << shape->wide);
        FXB_KERNELS(fxb_geodesic_kernels)
            ->mark(samples, shape->wide, level, plane.width, fxb_geodesic_row(plane, y));
    }
}

/* The point itself if it lies in the shape, else the centre of the nearest pixel that does. */
static fxb_vec2 nearest_inside(fxb_geodesic_plane plane, fxb_vec2 point) {
    point =
        (fxb_vec2){fxb_clampf(point.x, 0, (float)plane.width), fxb_clampf(point.y, 0, (float)plane.height)};
    const int column = fxb_mini((int)point.x, plane.width - 1);
    const int row = fxb_mini((int)point.y, plane.height - 1);
    if (fxb_geodesic_row(plane, row)[column] != FXB_WALL) {
        return point;
    }
    int least = INT32_MAX;
    for (int i = 0; i < 2 * plane.height && (i + 1) / 2 * ((i + 1) / 2) < least; i++) {
        const int y = i % 2 ? row - (i + 1) / 2 : row + i / 2;
        for (int x = 0; y >= 0 && y < plane.height && x < plane.width; x++) {
            const int squared = (x - column) * (x - column) + (y - row) * (y - row);
            if (squared < least && fxb_geodesic_row(plane, y)[x] != FXB_WALL) {
                least = squared;
                point = (fxb_vec2){(float)x + 0.5f, (float)y + 0.5f};
            }
        }
    }
    return point;
}

static bool in_sight(fxb_geodesic_plane plane, fxb_vec2 from, fxb_vec2 to) {
    enum { STEPS = 4 * EXACT_RADIUS };
    for (int i = 0; i < STEPS; i++) {
        const int x = fxb_mini((int)fxb_lerp(to.x, from.x, (float)i / STEPS), plane.width - 1);
        const int y = fxb_mini((int)fxb_lerp(to.y, from.y, (float)i / STEPS), plane.height - 1);
        if (fxb_geodesic_row(plane, y)[x] == FXB_WALL) {
            return false;
        }
    }
    return true;
}

static void seed_point(fxb_march *march, fxb_vec2 point) {
    const fxb_geodesic_plane plane = march->plane;
    const fxb_vec2 origin = nearest_inside(plane, point);
    for (int y = fxb_maxi((int)origin.y - EXACT_RADIUS, 0);
         y < fxb_mini((int)origin.y + EXACT_RADIUS + 1, plane.height); y++) {
        for (int x = fxb_maxi((int)origin.x - EXACT_RADIUS, 0);
             x < fxb_mini((int)origin.x + EXACT_RADIUS + 1, plane.width); x++) {
            const fxb_vec2 centre = {(float)x + 0.5f, (float)y + 0.5f};
            const fxb_vec2 apart = {centre.x - origin.x, centre.y - origin.y};
            if (in_sight(plane, origin, centre)) {
                fxb_march_seed(march, x, y, sqrtf(apart.x * apart.x + apart.y * apart.y));
            }
        }
    }
}

static void seed_painted(fxb_march *march, const fxb_mask *painted) {
    for (int y = 0; y < painted->height; y++) {
        for (int x = 0; x < painted->width; x++) {
            if (is_inside(painted, x, y)) {
                fxb_march_seed(march, x, y, 0);
            }
        }
    }
}

/* For paint that misses the shape: the pixel of the shape that is nearest to it. Overwrites the plane. */
static fxb_status nearest_to_paint(const fxb_mask *shape, const fxb_mask *painted, fxb_march *march,
                                   fxb_vec2 *nearest, fxb_error *error) {
    mark(shape, 0, march->plane);
    seed_painted(march, painted);
    FXB_TRY(fxb_march_run(march, error));
    float least = FXB_WALL;
    for (int y = 0; y < shape->height; y++) {
        const float *row = fxb_geodesic_row(march->plane, y);
        for (int x = 0; x < shape->width; x++) {
            if (row[x] < least && is_inside(shape, x, y)) {
                least = row[x];
                *nearest = (fxb_vec2){(float)x + 0.5f, (float)y + 0.5f};
            }
        }
    }
    return FXB_OK;
}

static fxb_status march_from(const fxb_mask *shape, const fxb_origins *origins, fxb_geodesic_plane plane,
                             fxb_arena *scratch, fxb_error *error) {
    const int level = shape->empty ? 0 : shape->level;
    fxb_march march;
    FXB_TRY(fxb_march_begin(plane, scratch, &march, error));
    mark(shape, level, plane);
    if (origins->painted && !origins->painted->empty) {
        seed_painted(&march, origins->painted);
        if (march.waiting.count == 0) {
            fxb_vec2 nearest = {0, 0};
            FXB_TRY(nearest_to_paint(shape, origins->painted, &march, &nearest, error));
            FXB_TRY(fxb_march_begin(plane, scratch, &march, error));
            mark(shape, level, plane);
            seed_point(&march, nearest);
        }
    } else if (origins->count == 0) {
        return FXB_REFUSE(error, "nothing is painted in the origin's mask");
    }
    for (int i = 0; i < origins->count; i++) {
        seed_point(&march, origins->points[i]);
    }
    return fxb_march_run(&march, error);
}

/* Sets each cell to the greatest distance in it, or -1. Says whether any pixel is unreached. */
static bool pool_maxima(fxb_geodesic_plane plane, int cell, fxb_geodesic_plane coarse) {
    bool islands = false;
#pragma omp parallel for reduction(|| : islands) num_threads(fxb_threads_for(plane.width, plane.height))
    for (int row = 0; row < coarse.height; row++) {
        for (int column = 0; column < coarse.width; column += FXB_SPAN / cell) {
            const int count = fxb_mini(FXB_SPAN / cell * cell, plane.width - column * cell);
            float most[FXB_SPAN];
            for (int i = 0; i < FXB_SPAN; i++) {
                most[i] = -1;
            }
            for (int y = row * cell; y < fxb_mini((row + 1) * cell, plane.height); y++) {
                islands |= FXB_KERNELS(fxb_geodesic_kernels)
                               ->raise_maxima(fxb_geodesic_row(plane, y) + column * cell, count, most);
            }
            for (int first = 0; first < count; first += cell) {
                for (int i = 1; i < cell; i++) {
                    most[first] = fxb_maxf(most[first], most[first + i]);
                }
                fxb_geodesic_row(coarse, row)[column + first / cell] = most[first];
            }
        }
    }
    return islands;
}

/* The least, over the reached cells, of `scale` times a cell's distance plus the straight way from it. */
static fxb_status march_through_air(fxb_geodesic_plane reached, float scale, fxb_arena *scratch,
                                    float **result, fxb_error *error) {
    const int cells = reached.width * reached.height;
    *result = FXB_NEW_UNSET(scratch, float, cells);
    if (!*result) {
        return FXB_NO_MEMORY(error);
    }
    fxb_march march;
    FXB_TRY(fxb_march_begin((fxb_geodesic_plane){*result, reached.width, reached.height}, scratch, &march,
                            error));
    for (int i = 0; i < cells; i++) {
        (*result)[i] = FXB_UNREACHED;
        if (reached.values[i] >= 0) {
            fxb_march_seed(&march, i % reached.width, i / reached.width, reached.values[i] * scale);
        }
    }
    return fxb_march_run(&march, error);
}

static void fill_islands(fxb_geodesic_plane plane, const fxb_field *arrival) {
#pragma omp parallel for schedule(dynamic, 16) num_threads(fxb_threads_for(plane.width, plane.height))
    for (int y = 0; y < plane.height; y++) {
        for (int x = 0; x < plane.width; x += FXB_SPAN) {
            const int count = fxb_mini(FXB_SPAN, plane.width - x);
            float *row = fxb_geodesic_row(plane, y) + x;
            float values[FXB_SPAN];
            fxb_field_read(arrival, x, y, count, values);
#pragma omp simd
            for (int i = 0; i < count; i++) {
                const float own = row[i];
                const float through_air = values[i];
                row[i] = own == FXB_UNREACHED ? through_air : own;
            }
        }
    }
}

/*
 * An island's pixel takes the distance at the shape's nearest point, plus the way from there. Read plainly,
 * that would tear where two points are equally near; marching at a higher cost and then taking off the
 * excess gives nearly the same, without a tear.
 */
static fxb_status reach_islands(fxb_geodesic_plane plane, fxb_arena *scratch, fxb_error *error) {
    const int cell = fxb_ceil_div(fxb_maxi(plane.width, plane.height), COARSE_SIDE);
    fxb_geodesic_plane coarse = {NULL, fxb_ceil_div(plane.width, cell), fxb_ceil_div(plane.height, cell)};
    fxb_field arrival;
    FXB_TRY(fxb_field_new(coarse.width, coarse.height, scratch, &arrival, &coarse.values, error));
    if (!pool_maxima(plane, cell, coarse)) {
        return FXB_OK;
    }
    float *costly = NULL;
    float *air = NULL;
    FXB_TRY(march_through_air(coarse, 1 / (AIR_COST * (float)cell), scratch, &costly, error));
    FXB_TRY(march_through_air(coarse, 0, scratch, &air, error));
    for (int i = 0; i < coarse.width * coarse.height; i++) {
        coarse.values[i] = (float)cell * (AIR_COST * fxb_maxf(costly[i] - air[i], 0) + air[i]);
    }
    const fxb_window window = {0, 0, (float)plane.width / (float)(coarse.width * cell),
                               (float)plane.height / (float)(coarse.height * cell)};
    FXB_TRY(fxb_field_resample(&arrival, window, FXB_CLAMP, (fxb_size){plane.width, plane.height}, scratch,
                               &arrival, error));
    fill_islands(plane, &arrival);
    return FXB_OK;
}

/* Pull-push interpolation (Gortler and others, 1996): walls take the values of the plane at half the size. */
static fxb_status fill_walls(fxb_geodesic_plane plane, fxb_arena *scratch, fxb_error *error) {
    if (plane.width == 1 && plane.height == 1) {
        return FXB_OK;
    }
    const fxb_geodesic_kernels *kernels = FXB_KERNELS(fxb_geodesic_kernels);
    const int threads = fxb_threads_for(plane.width, plane.height);
    const int room = 2 * plane.width + 32;
    fxb_geodesic_plane half = {NULL, (plane.width + 1) / 2, (plane.height + 1) / 2};
    half.values = FXB_NEW_UNSET(scratch, float, fxb_area(half.width, half.height));
    float *lines = FXB_NEW_UNSET(scratch, float, room *threads);
    if (!half.values || !lines) {
        return FXB_NO_MEMORY(error);
    }
#pragma omp parallel for num_threads(threads)
    for (int y = 0; y < half.height; y++) {
        const float *rows[4];
        for (int i = 0; i < 4; i++) {
            rows[i] = fxb_geodesic_row(plane, fxb_clampi(2 * y - 1 + i, 0, plane.height - 1));
        }
        kernels->pull(rows, plane.width, lines + room * omp_get_thread_num(), fxb_geodesic_row(half, y));
    }
    FXB_TRY(fill_walls(half, scratch, error));
#pragma omp parallel for num_threads(threads)
    for (int y = 0; y < plane.height; y++) {
        const int farther = fxb_clampi(y / 2 + (y % 2 ? 1 : -1), 0, half.height - 1);
        kernels->push(fxb_geodesic_row(half, y / 2), fxb_geodesic_row(half, farther), plane.width,
                      lines + room * omp_get_thread_num(), fxb_geodesic_row(plane, y));
    }
    return FXB_OK;
}

static fxb_status compute(const fxb_mask *shape, const fxb_origins *origins, fxb_geodesic_plane plane,
                          fxb_arena *scratch, fxb_error *error) {
    FXB_TRY(march_from(shape, origins, plane, scratch, error));
    FXB_TRY(reach_islands(plane, scratch, error));
    return fill_walls(plane, scratch, error);
}

fxb_status fxb_geodesic(const fxb_mask *shape, const fxb_origins *origins, float *distance,
                        fxb_error *error) {
    fxb_arena scratch = {0};
    const fxb_status status =
        compute(shape, origins, (fxb_geodesic_plane){distance, shape->width, shape->height}, &scratch, error);
    fxb_arena_free(&scratch);
    return status;
}
