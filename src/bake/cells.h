/* Sprite sheets: a texture made of cells that are each baked on their own. */
#ifndef FXBAKE_BAKE_CELLS_H
#define FXBAKE_BAKE_CELLS_H

#include "base/json.h"
#include "image/field.h"

typedef struct {
    fxb_size grid;          /* columns and rows */
    fxb_size input, output; /* of the whole sheet, in pixels */
} fxb_sheet;

typedef struct {
    int index; /* row by row from the top left */
    fxb_rect input;
    fxb_size size; /* in the output */
    fxb_arena
        *arena; /* for all that the cell's field needs, and nothing else: it may be freed once that is read */
} fxb_cell;

/* A cell's pixels. Where the grid does not divide the size, each divide falls on the nearest pixel border. */
fxb_rect fxb_cell_rect(fxb_size grid, fxb_size size, int index);

/* Makes a field of the cell's size. Several threads may call it at once. */
typedef fxb_status (*fxb_cell_baker)(const void *user, const fxb_cell *cell, fxb_field *field,
                                     fxb_error *error);

/* Bakes every cell, and joins them in one field. */
FXB_MUST_USE fxb_status fxb_cells_bake(const fxb_sheet *sheet, fxb_cell_baker bake, const void *user,
                                       fxb_arena *arena, fxb_field *field, fxb_error *error);

/* Adds "cells": [columns, rows] if there are several. */
void fxb_cells_record(fxb_size grid, cJSON *record);

/* Whether each cell has a texel of its own. */
FXB_INLINE bool fxb_grid_fits(fxb_size grid, const fxb_field *field) {
    return grid.width <= field->width && grid.height <= field->height;
}

#endif
