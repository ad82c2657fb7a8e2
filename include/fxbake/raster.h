/*
 * A tiled rasteriser. For each sample of a tile it finds the triangles there in order of depth, a few layers
 * at a time, so a caller can shade them front to back and stop where one is opaque. Equal depths go by
 * triangle number, so the result does not depend on threads.
 */
#ifndef FXBAKE_RASTER_H
#define FXBAKE_RASTER_H

#include "fxbake/mesh.h"
#include "fxbake/scan.h"

/* A tile's side in samples: a whole number of pixels at 1, 2, 3 and 4 samples each. */
enum { FXB_TILE = 48, FXB_TILE_AREA = FXB_TILE * FXB_TILE, FXB_TILE_LAYERS = 4 };

typedef struct {
    fxb_scan_point at;
    float nearness; /* positive, linear across the screen, and greater in front */
} fxb_screen_point;

typedef struct {
    const fxb_mesh *mesh;
    const fxb_screen_point *points; /* one for each of the mesh's */
    int columns, rows;              /* of tiles */
    const size_t *starts;           /* each tile's place in `triangles`, and the end of the last */
    const int *triangles;
} fxb_raster;

/* Sorts the triangles into the tiles of a picture of `size` samples. */
FXB_MUST_USE fxb_status fxb_raster_bin(const fxb_mesh *mesh, const fxb_screen_point *points, fxb_size size,
                                       fxb_arena *arena, fxb_raster *raster, fxb_error *error);

/* A triangle at a sample: its nearness above its number, so that a greater one is in front. 0 is none. */
typedef uint64_t fxb_hit;

#define FXB_BEFORE_ALL UINT64_MAX

FXB_INLINE int fxb_hit_triangle(fxb_hit hit) {
    return (int)(uint32_t)hit;
}

/* Finds the foremost hits behind each sample's `behind`. Setting that to 0 leaves a sample out. */
void fxb_raster_peel(const fxb_raster *raster, int tile, const fxb_hit behind[FXB_TILE_AREA],
                     fxb_hit hits[FXB_TILE_AREA][FXB_TILE_LAYERS]);

/* How the shares of a triangle's second and third corner change across the screen. */
typedef struct {
    fxb_vec2 origin;        /* the first corner, in samples from the top left one */
    fxb_vec2 second, third; /* for each sample right and down */
} fxb_slopes;

fxb_slopes fxb_raster_slopes(const fxb_raster *raster, int triangle);

FXB_INLINE fxb_vec2 fxb_slopes_at(const fxb_slopes *slopes, int x, int y) {
    const fxb_vec2 to = {(float)x - slopes->origin.x, (float)y - slopes->origin.y};
    return (fxb_vec2){fxb_saturate(to.x * slopes->second.x + to.y * slopes->second.y),
                      fxb_saturate(to.x * slopes->third.x + to.y * slopes->third.y)};
}

FXB_INLINE const fxb_screen_point *fxb_raster_corner(const fxb_raster *raster, int triangle, int corner) {
    return &raster->points[raster->mesh->corners[3 * triangle + corner].point];
}

#endif
