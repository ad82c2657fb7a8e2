/* One tile of a mesh's samples, and the loops that shade it. */
#ifndef FXBAKE_RENDER_MESH_TILE_H
#define FXBAKE_RENDER_MESH_TILE_H

#include "mesh/raster.h"
#include "render/mesh/mesh_kernel.h"

/* After the light comes the nearness of the layer at which a sample became half opaque, or 0. */
enum { FXB_TILE_NEARNESS = FXB_LIGHT_CHANNELS, FXB_TILE_PLANES };

/* All but `rows` are in the rasteriser's order of samples. */
typedef struct {
    float rows[FXB_TILE_PLANES][FXB_TILE_AREA];
    float planes[FXB_TILE_PLANES][FXB_TILE_AREA];
    fxb_hit behind[FXB_TILE_AREA];
    fxb_hit hits[FXB_TILE_LAYERS][FXB_TILE_AREA];
} fxb_mesh_tile;

/* One view of the model. */
typedef struct {
    fxb_raster raster;
    fxb_lens lens; /* in samples */
} fxb_mesh_pass;

struct fxb_stage;

typedef struct {
    /* Sets the tile's `rows`, or returns false if nothing shows. The sun's pass finds only alpha. */
    bool (*blend)(const struct fxb_stage *stage, const fxb_mesh_pass *pass, int tile, fxb_mesh_tile *samples);
    /* Sets the means of `side` by `side` samples, and one's nearness, for the tile's row `y` of pixels. */
    void (*average)(const fxb_mesh_tile *samples, int side, int y, fxb_light_row *row, float *nearness);
} fxb_tile_kernels;

FXB_DECLARE_KERNELS(fxb_tile_kernels);

/* Whole patches of samples, up to FXB_BATCH in all. */
typedef struct {
    const float *materials, *u, *v;
    float *alpha;
    float (*tints)[FXB_BATCH]; /* red, green and blue, linear; NULL if only alpha is wanted */
    int count;
} fxb_pictured_samples;

typedef struct {
    /* Tints the samples that show by their materials' pictures, and cuts the holes of cut-outs. */
    void (*apply)(const fxb_textured_material *materials, fxb_pictured_samples samples);
} fxb_mesh_picture_kernels;

FXB_DECLARE_KERNELS(fxb_mesh_picture_kernels);

#endif
