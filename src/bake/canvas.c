/* The size, cells and weights of what a height or dissolve texture is baked over. */
#include "bake/canvas.h"

#include "bake/value.h"

enum { BARE_SIDE = 256 };

fxb_status fxb_canvas_open(const fxb_bake_job *job, float scale, fxb_size size, fxb_size cells,
                           fxb_canvas *canvas, fxb_error *error) {
    const int side = job->mesh ? FXB_SURFACE_SIDE : BARE_SIDE;
    const fxb_size natural = job->mask ? fxb_mask_input_size(job->mask) : (fxb_size){side, side};
    *canvas = (fxb_canvas){.job = job, .sheet.grid = cells};
    FXB_TRY(fxb_texture_size(natural, scale, size, &canvas->sheet.output, error));
    canvas->sheet.input = job->mask ? (fxb_size){job->mask->width, job->mask->height} : canvas->sheet.output;
    if (job->mesh && cells.width * cells.height > 1) {
        return FXB_REFUSE(error, "cells are for sprite sheets, not meshes");
    }
    return job->mesh ? fxb_surface_of(job->mesh, canvas->sheet.output, job->surfaces, job->arena,
                                      &canvas->surface, error)
                     : FXB_OK;
}

fxb_status fxb_canvas_mask(const fxb_canvas *canvas, const fxb_cell *cell, const fxb_mask **mask,
                           fxb_error *error) {
    fxb_mask *part = FXB_NEW(cell->arena, fxb_mask, 1);
    if (!part) {
        return FXB_NO_MEMORY(error);
    }
    *part = fxb_mask_crop(canvas->job->mask, cell->input);
    *mask = part;
    return FXB_OK;
}

fxb_status fxb_canvas_weight(const fxb_canvas *canvas, const fxb_cell *cell, fxb_size size, fxb_field *weight,
                             fxb_error *error) {
    const fxb_bake_job *job = canvas->job;
    if (job->mesh) {
        *weight = canvas->surface.weight;
        return FXB_OK;
    }
    if (!job->mask) {
        return fxb_value_ramp(size, 1, 0, 0, cell->arena, weight, error);
    }
    const fxb_mask *mask = NULL;
    FXB_TRY(fxb_canvas_mask(canvas, cell, &mask, error));
    *weight = fxb_mask_field(mask);
    return fxb_field_resample(weight, FXB_WHOLE, FXB_CLAMP, size, cell->arena, weight, error);
}
