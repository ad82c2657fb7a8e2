/*
 * Tiles are visited in order of distance, as in the heap-cell method (Chacon and Vladimirsky, 2012), and each
 * is settled by sweeps in which a line depends only on the one before (Weber and others, 2008). A maze needs
 * a sweep for every bend, so past a budget plain fast marching takes over.
 */
#include "bake/geodesic/march.h"

#include <string.h>

enum {
    SIDE = FXB_GEODESIC_TILE,
    OWN = SIDE - 2,
    MOST_IN_BATCH = 256,
    MOST_SWEEPS = 64, /* in one visit */
    SWEEPS_PER_TILE = 64
};

struct fxb_geodesic_tile {
    float key; /* its key in the heap: the least distance lowered on its border, or FXB_UNREACHED */
    int batch; /* the last one in which a neighbour came first */
};

/* One visit to a tile, and the least distance that it lowered: its own at [1][1], and each neighbour's. */
typedef struct {
    int tile, sweeps;
    float lowered[3][3];
} visit;

fxb_status fxb_march_begin(fxb_geodesic_plane plane, fxb_arena *scratch, fxb_march *march, fxb_error *error) {
    *march = (fxb_march){
        plane, fxb_ceil_div(plane.width, OWN), fxb_ceil_div(plane.height, OWN), NULL, {.arena = scratch}};
    march->tiles = FXB_NEW_UNSET(scratch, struct fxb_geodesic_tile, march->columns * march->rows);
    if (!march->tiles) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; i < march->columns * march->rows; i++) {
        march->tiles[i] = (struct fxb_geodesic_tile){FXB_UNREACHED, 0};
    }
    return FXB_OK;
}

static void activate(fxb_march *march, int tile, float distance) {
    if (distance < march->tiles[tile].key) {
        march->tiles[tile].key = distance;
        fxb_heap_push(&march->waiting, distance, tile);
    }
}

void fxb_march_seed(fxb_march *march, int x, int y, float distance) {
    float *value = fxb_geodesic_row(march->plane, y) + x;
    if (*value != FXB_WALL && distance < *value) {
        *value = distance;
        activate(march, y / OWN * march->columns + x / OWN, distance);
    }
}

/* The tile with its halo. It may reach past the plane. */
static fxb_rect rect_of(const fxb_march *march, int tile) {
    return (fxb_rect){tile % march->columns * OWN - 1, tile / march->columns * OWN - 1, SIDE, SIDE};
}

static fxb_rect within(fxb_geodesic_plane plane, fxb_rect rect) {
    const int x = fxb_maxi(rect.x, 0);
    const int y = fxb_maxi(rect.y, 0);
    return (fxb_rect){x, y, fxb_mini(rect.x + rect.width, plane.width) - x,
                      fxb_mini(rect.y + rect.height, plane.height) - y};
}

static void load(fxb_geodesic_plane plane, fxb_rect rect, float *tile) {
    const fxb_rect real = within(plane, rect);
    for (int i = 0; real.width * real.height < FXB_GEODESIC_AREA && i < FXB_GEODESIC_AREA; i++) {
        tile[i] = FXB_WALL;
    }
    for (int y = real.y; y < real.y + real.height; y++) {
        memcpy(tile + (y - rect.y) * SIDE + real.x - rect.x, fxb_geodesic_row(plane, y) + real.x,
               (size_t)real.width * sizeof *tile);
    }
}

/* Writes the tile's own pixels back. What its halo gained activates the tiles that own the halo. */
static void store(fxb_geodesic_plane plane, fxb_rect rect, const float *tile, visit *result) {
    const fxb_rect real = within(plane, rect);
    const fxb_rect own = within(plane, (fxb_rect){rect.x + 1, rect.y + 1, OWN, OWN});
    for (int y = real.y; y < real.y + real.height; y++) {
        float *row = fxb_geodesic_row(plane, y);
        const float *line = tile + (y - rect.y) * SIDE;
        const int band = (y >= own.y) + (y >= own.y + own.height);
        for (int x = real.x; x < real.x + real.width; x++) {
            if (band == 1 && x == own.x) {
                memcpy(row + x, line + 1, (size_t)own.width * sizeof *tile);
                x += own.width - 1;
            } else if (row[x] - line[x - rect.x] > FXB_GEODESIC_SLACK) {
                float *lowered = &result->lowered[band][(x >= own.x) + (x >= own.x + own.width)];
                *lowered = fxb_minf(*lowered, line[x - rect.x]);
            }
        }
    }
}

static void visit_tile(const fxb_march *march, visit *result) {
    const fxb_geodesic_kernels *kernels = FXB_KERNELS(fxb_geodesic_kernels);
    _Alignas(64) float room[3 * SIDE + 2 * FXB_GEODESIC_AREA];
    float *const views[2] = {room + SIDE, room + 2 * SIDE + FXB_GEODESIC_AREA};
    views[0][-1] = views[0][FXB_GEODESIC_AREA] = views[1][-1] = views[1][FXB_GEODESIC_AREA] = 0;
    const fxb_rect rect = rect_of(march, result->tile);
    load(march->plane, rect, views[0]);
    bool gained = kernels->sweep(views[0]);
    int view = 0;
    for (result->sweeps = 1; (gained || result->sweeps == 1) && result->sweeps < MOST_SWEEPS;
         result->sweeps++) {
        kernels->transpose(views[view], views[!view]);
        view = !view;
        gained = kernels->sweep(views[view]);
    }
    if (view) {
        kernels->transpose(views[1], views[0]);
    }
    for (int i = 0; i < 9; i++) {
        result->lowered[i / 3][i % 3] = FXB_UNREACHED;
    }
    result->lowered[1][1] = gained ? 0 : FXB_UNREACHED;
    store(march->plane, rect, views[0], result);
}

/* Says whether a neighbour is in this batch already. If none is, they must all wait for this tile. */
static bool must_wait(fxb_march *march, int tile, int batch) {
    const bool waits = march->tiles[tile].batch == batch;
    const int column = tile % march->columns;
    const int row = tile / march->columns;
    for (int y = fxb_maxi(row - 1, 0); !waits && y <= fxb_mini(row + 1, march->rows - 1); y++) {
        for (int x = fxb_maxi(column - 1, 0); x <= fxb_mini(column + 1, march->columns - 1); x++) {
            march->tiles[y * march->columns + x].batch = batch;
        }
    }
    return waits;
}

/* Picks the nearest active tiles that do not touch, which threads can then take in any order. */
static int gather_batch(fxb_march *march, int batch, visit *visits) {
    fxb_heap_entry postponed[MOST_IN_BATCH];
    int count = 0;
    int waiting = 0;
    float limit = FXB_UNREACHED;
    for (fxb_heap_entry next;
         count < MOST_IN_BATCH && waiting < MOST_IN_BATCH && fxb_heap_pop(&march->waiting, &next);) {
        if (next.key != march->tiles[next.item].key) {
            continue;
        }
        limit = fxb_minf(limit, next.key + OWN / 2.0f);
        march->tiles[next.item].key = FXB_UNREACHED;
        if (next.key > limit || must_wait(march, next.item, batch)) {
            postponed[waiting++] = next;
        } else {
            visits[count++].tile = next.item;
        }
        if (next.key > limit) {
            break;
        }
    }
    for (int i = 0; i < waiting; i++) {
        activate(march, postponed[i].item, postponed[i].key);
    }
    return count;
}

/* Lowers the eight pixels about one whose distance is settled. */
static void relax_around(fxb_geodesic_plane plane, int x, int y, fxb_heap *front) {
    static const int ring[8][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const int at = y * plane.width + x;
    float around[8];
    for (int i = 0; i < 8; i++) {
        const bool real = (unsigned)(x + ring[i][0]) < (unsigned)plane.width &&
                          (unsigned)(y + ring[i][1]) < (unsigned)plane.height;
        around[i] = real ? plane.values[at + ring[i][1] * plane.width + ring[i][0]] : FXB_WALL;
    }
    const float own = plane.values[at];
    for (int i = 0; i < 8; i++) {
        if (around[i] == FXB_WALL || around[i] <= own) {
            continue;
        }
        const int reach = i % 2 ? 1 : 2;
        const float other = fxb_minf(around[(i + reach) % 8], around[(i + 8 - reach) % 8]);
        const float distance = i % 2 ? fxb_geodesic_step(other, own) : fxb_geodesic_step(own, other);
        if (around[i] - distance > FXB_GEODESIC_SLACK) {
            const int to = at + ring[i][1] * plane.width + ring[i][0];
            plane.values[to] = distance;
            fxb_heap_push(front, distance, to);
        }
    }
}

/* Fast marching (Sethian, 1996), from wherever the tiles left off. */
static bool finish_by_pixels(const fxb_march *march) {
    const fxb_geodesic_plane plane = march->plane;
    fxb_heap front = {.arena = march->waiting.arena};
    for (int tile = 0; tile < march->columns * march->rows; tile++) {
        const fxb_rect rect = within(plane, rect_of(march, tile));
        for (int i = 0; march->tiles[tile].key < FXB_UNREACHED && i < rect.width * rect.height; i++) {
            const int x = rect.x + i % rect.width;
            const int y = rect.y + i / rect.width;
            if (fxb_geodesic_row(plane, y)[x] < FXB_UNREACHED) {
                relax_around(plane, x, y, &front);
            }
        }
    }
    for (fxb_heap_entry next; fxb_heap_pop(&front, &next);) {
        if (next.key == plane.values[next.item]) {
            relax_around(plane, next.item % plane.width, next.item / plane.width, &front);
        }
    }
    return !front.failed;
}

fxb_status fxb_march_run(fxb_march *march, fxb_error *error) {
    visit visits[MOST_IN_BATCH];
    int budget = SWEEPS_PER_TILE * march->columns * march->rows;
    for (int batch = 1, count = 1; count > 0 && budget > 0; batch++) {
        count = gather_batch(march, batch, visits);
#pragma omp parallel for schedule(dynamic) if (count > 3) \
    num_threads(fxb_threads_for(march->plane.width, march->plane.height))
        for (int i = 0; i < count; i++) {
            visit_tile(march, &visits[i]);
        }
        for (int i = 0; i < count; i++) {
            budget -= visits[i].sweeps + 2;
            for (int j = 0; j < 9; j++) {
                if (visits[i].lowered[j / 3][j % 3] < FXB_UNREACHED) {
                    activate(march, visits[i].tile + (j / 3 - 1) * march->columns + j % 3 - 1,
                             visits[i].lowered[j / 3][j % 3]);
                }
            }
        }
    }
    return !march->waiting.failed && finish_by_pixels(march) ? FXB_OK : FXB_NO_MEMORY(error);
}
