/* What a height or dissolve texture is baked over: a sprite sheet, a mesh's UV layout, or a bare frame. */
#ifndef FXBAKE_BAKE_CANVAS_H
#define FXBAKE_BAKE_CANVAS_H

#include "bake/cells.h"
#include "bake/surface/surface.h"
#include "bake/texture.h"

typedef struct {
    const fxb_bake_job *job;
    fxb_sheet sheet;
    fxb_surface surface; /* set if the job has a mesh */
} fxb_canvas;

FXB_MUST_USE fxb_status fxb_canvas_open(const fxb_bake_job *job, float scale, fxb_size size, fxb_size cells,
                                        fxb_canvas *canvas, fxb_error *error);

/* A cell's part of the mask, owned by the job. */
FXB_MUST_USE fxb_status fxb_canvas_mask(const fxb_canvas *canvas, const fxb_cell *cell, const fxb_mask **mask,
                                        fxb_error *error);

/* How much each texel of a cell counts, at `size`: its coverage or surface area, or 1 in a bare frame. */
FXB_MUST_USE fxb_status fxb_canvas_weight(const fxb_canvas *canvas, const fxb_cell *cell, fxb_size size,
                                          fxb_field *weight, fxb_error *error);

#endif
