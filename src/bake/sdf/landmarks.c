/* A two-pass vector transform, on tiles. It may miss a tile's nearest point, which costs only time. */
#include "bake/sdf/landmarks.h"

#define HALF_TILE (0.5f * FXB_TILE)

/* A segment lies within so many pixels of the pixel that holds it, along each axis. */
#define SEGMENT_SLACK 1.3f

void fxb_landmarks_note(const fxb_patch *patch, fxb_edge_tile *tile) {
    unsigned noted = 0;
    tile->landmark_count = 0;
    for (int i = 0; i < patch->crossed_count; i++) {
        const int at = patch->crossed[i];
        const unsigned cell =
            1U << (at / (FXB_GROUP * FXB_TILE) * FXB_ROW_GROUPS + at % FXB_TILE / FXB_GROUP);
        const uint8_t *inside = patch->inside + fxb_patch_index(at);
        for (int x = 0; x < FXB_GROUP && !(noted & cell); x++) {
            if (inside[x] != inside[x + 1] || inside[x] != inside[x + FXB_PATCH_STRIDE]) {
                tile->landmarks[tile->landmark_count++] = (uint16_t)(at + x);
                noted |= cell;
            }
        }
    }
}

static fxb_vec2 centre_of(int column, int row) {
    return (fxb_vec2){(float)(column * FXB_TILE) + HALF_TILE, (float)(row * FXB_TILE) + HALF_TILE};
}

FXB_INLINE float square_between(fxb_vec2 a, fxb_vec2 b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

FXB_INLINE void offer(const fxb_tile_map *map, int column, int row, fxb_vec2 point) {
    if (column >= 0 && column < map->columns && row >= 0 && row < map->rows) {
        fxb_vec2 *landmark = &map->tiles[row * map->columns + column].landmark;
        const fxb_vec2 centre = centre_of(column, row);
        *landmark = square_between(point, centre) < square_between(*landmark, centre) ? point : *landmark;
    }
}

/* Each tile of a row offers its landmark to the next tile, both ways, and to the next row. */
static void pass_on(const fxb_tile_map *map, int row, int next_row) {
    const fxb_tile *tiles = map->tiles + row * map->columns;
    for (int column = 0; column < map->columns; column++) {
        offer(map, column + 1, row, tiles[column].landmark);
    }
    for (int column = map->columns - 1; column >= 0; column--) {
        offer(map, column - 1, row, tiles[column].landmark);
        offer(map, column, next_row, tiles[column].landmark);
    }
}

/* The edge passes within `slack` of each landmark, along each axis. */
static void spread(const fxb_tile_map *map, float slack) {
    for (int row = 0; row < map->rows; row++) {
        pass_on(map, row, row + 1);
    }
    for (int row = map->rows - 1; row >= 0; row--) {
        pass_on(map, row, row - 1);
        for (int column = 0; column < map->columns; column++) {
            fxb_tile *tile = &map->tiles[row * map->columns + column];
            const float across = fabsf(tile->landmark.x - centre_of(column, row).x) + HALF_TILE + slack;
            const float down = fabsf(tile->landmark.y - centre_of(column, row).y) + HALF_TILE + slack;
            tile->horizon = (int)(sqrtf(across * across + down * down) / FXB_TILE) + 1;
        }
    }
}

void fxb_landmarks_guess(const fxb_tile_map *map) {
    for (int i = 0; i < map->rows * map->columns; i++) {
        map->tiles[i].landmark = map->tiles[i].sides == FXB_HAS_BOTH
                                     ? centre_of(i % map->columns, i / map->columns)
                                     : FXB_NO_LANDMARK;
    }
    spread(map, HALF_TILE + SEGMENT_SLACK);
}

void fxb_landmarks_find(const fxb_tile_map *map) {
    for (int i = 0; i < map->rows * map->columns; i++) {
        map->tiles[i].landmark = FXB_NO_LANDMARK;
    }
    for (int n = 0; n < map->edge_count; n++) {
        const fxb_edge_tile *edges = map->tiles[map->edge_tiles[n]].edges;
        const int column = map->edge_tiles[n] % map->columns;
        const int row = map->edge_tiles[n] / map->columns;
        for (int i = 0; i < edges->landmark_count; i++) {
            const int x = column * FXB_TILE + edges->landmarks[i] % FXB_TILE;
            const int y = row * FXB_TILE + edges->landmarks[i] / FXB_TILE;
            for (int near = 0; near < 9; near++) {
                offer(map, column + near % 3 - 1, row + near / 3 - 1, (fxb_vec2){(float)x, (float)y});
            }
        }
    }
    spread(map, SEGMENT_SLACK);
}
