/*
 * A tiled rasteriser. For each sample of a tile it finds the triangles there in order of depth, a few layers
 * at a time, so a caller can shade them front to back and stop where one is opaque. Equal depths go by
 * triangle number, so the result does not depend on threads.
 */
#ifndef FXBAKE_MESH_RASTER_H
#define FXBAKE_MESH_RASTER_H

#include "base/select.h"
#include "mesh/mesh.h"
#include "mesh/scan.h"

/* A tile's side in samples: a whole number of pixels at 1, 2, 3 and 4 samples each. */
enum { FXB_TILE = 48, FXB_TILE_AREA = FXB_TILE * FXB_TILE, FXB_TILE_LAYERS = 4 };

/* A tile's samples are stored in square patches, each one vector long. Both go row by row. */
enum { FXB_PATCH = 4, FXB_PATCH_AREA = FXB_PATCH * FXB_PATCH };

FXB_INLINE int fxb_patch_x(int sample) {
    return sample & (FXB_PATCH - 1);
}

FXB_INLINE int fxb_patch_y(int sample) {
    return (int)((unsigned)sample / FXB_PATCH);
}

typedef struct {
    fxb_scan_point at;
    float nearness; /* positive, linear across the screen, and greater in front */
    bool gone;      /* a triangle is left out if all three of its points are */
} fxb_screen_point;

/*
 * Bins come in levels, each twice as wide as the last and the first as wide as a tile. A triangle goes in
 * the first level at which it touches at most two by two, so the room needed is known in advance.
 */
typedef struct {
    const fxb_mesh *mesh;
    fxb_screen_point *points; /* one for each of the mesh's; the caller sets them */
    int columns, rows;        /* of tiles */
    int levels;
    int *starts; /* each bin's place in `triangles`, and the end of the last */
    int *triangles;
} fxb_raster;

/* For a picture of `size` samples. */
FXB_MUST_USE fxb_status fxb_raster_open(const fxb_mesh *mesh, fxb_size size, fxb_arena *arena,
                                        fxb_raster *raster, fxb_error *error);

/* Sorts the triangles into bins. Call it whenever the points have moved. */
void fxb_raster_bin(const fxb_raster *raster);

/* If so, nothing lies in the tile. */
bool fxb_raster_is_blank(const fxb_raster *raster, int tile);

/* A triangle at a sample: its nearness above its number, so that a greater one is in front. 0 is none. */
typedef uint64_t fxb_hit;

FXB_INLINE fxb_hit fxb_hit_of(float nearness, int triangle) {
    return (fxb_hit)(uint32_t)(fxb_float_bits){nearness}.bits << 32 | (uint32_t)triangle;
}

FXB_INLINE int fxb_hit_triangle(fxb_hit hit) {
    return (int)(uint32_t)hit;
}

FXB_INLINE float fxb_hit_nearness(fxb_hit hit) {
    return (fxb_float_bits){.bits = (int32_t)(hit >> 32)}.value;
}

/* Finds the foremost hits behind each sample's `behind`. All ones lies before all; 0 leaves a sample out. */
void fxb_raster_peel(const fxb_raster *raster, int tile, const fxb_hit behind[FXB_TILE_AREA],
                     fxb_hit hits[FXB_TILE_LAYERS][FXB_TILE_AREA]);

/* How the shares of a triangle's second and third corner change across the screen. */
typedef struct {
    fxb_vec2 origin;        /* the first corner, in samples from the top left one */
    fxb_vec2 second, third; /* for each sample right and down */
    bool clockwise;         /* as a back face is */
} fxb_slopes;

FXB_INLINE float fxb_slopes_share(fxb_vec2 origin, fxb_vec2 slope, int x, int y) {
    return fxb_zero_to(((float)x - origin.x) * slope.x + ((float)y - origin.y) * slope.y, 1);
}

FXB_INLINE const fxb_screen_point *fxb_raster_corner(const fxb_raster *raster, int triangle, int corner) {
    return &raster->points[raster->mesh->corners[3 * triangle + corner].point];
}

FXB_INLINE void fxb_raster_corners(const fxb_raster *raster, int triangle, fxb_scan_point corners[3]) {
    for (int i = 0; i < 3; i++) {
        corners[i] = fxb_raster_corner(raster, triangle, i)->at;
    }
}

FXB_INLINE fxb_slopes fxb_raster_slopes(const fxb_raster *raster, int triangle) {
    fxb_scan_point p[3];
    fxb_raster_corners(raster, triangle, p);
    const float scale = FXB_SUBPIXELS / (float)fxb_scan_area(p);
    return (fxb_slopes){{(float)p[0].x / FXB_SUBPIXELS, (float)p[0].y / FXB_SUBPIXELS},
                        {(float)(p[2].y - p[0].y) * scale, (float)(p[0].x - p[2].x) * scale},
                        {(float)(p[0].y - p[1].y) * scale, (float)(p[1].x - p[0].x) * scale},
                        scale > 0};
}

#endif
