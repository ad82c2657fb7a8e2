/* Baking a sprite sheet's cells one by one, and joining them. */
#include "bake/cells.h"

typedef struct {
    fxb_sheet sheet;
    fxb_field *cells;
} joined;

static int divide(int size, int count, int index) {
    return (2 * size * index + count) / (2 * count);
}

/* The last index whose divide is at or before `at`. */
static int cell_at(int size, int count, int at) {
    return (count * (2 * at + 1) - 1) / (2 * size);
}

fxb_rect fxb_cell_rect(fxb_size grid, fxb_size size, int index) {
    const int x = divide(size.width, grid.width, index % grid.width);
    const int y = divide(size.height, grid.height, index / grid.width);
    return (fxb_rect){x, y, divide(size.width, grid.width, index % grid.width + 1) - x,
                      divide(size.height, grid.height, index / grid.width + 1) - y};
}

static void read_joined(const void *state, int x, int y, int count, float *values) {
    const joined *all = state;
    const fxb_size grid = all->sheet.grid;
    const fxb_size size = all->sheet.output;
    int index = cell_at(size.height, grid.height, y) * grid.width + cell_at(size.width, grid.width, x);
    for (int done = 0, run = 0; done < count; done += run, index++) {
        const fxb_rect rect = fxb_cell_rect(grid, size, index);
        run = fxb_mini(count - done, rect.x + rect.width - x - done);
        fxb_field_read(&all->cells[index], x + done - rect.x, y - rect.y, run, values + done);
    }
}

static fxb_status bake_cell(const joined *all, int index, fxb_cell_baker bake, const void *user,
                            fxb_error *error) {
    const fxb_sheet *sheet = &all->sheet;
    const fxb_rect output = fxb_cell_rect(sheet->grid, sheet->output, index);
    const fxb_cell cell = {
        index, fxb_cell_rect(sheet->grid, sheet->input, index), {output.width, output.height}};
    return bake(user, &cell, &all->cells[index], error);
}

fxb_status fxb_cells_bake(const fxb_sheet *sheet, fxb_cell_baker bake, const void *user, fxb_arena *arena,
                          fxb_field *field, fxb_error *error) {
    const fxb_size grid = sheet->grid;
    const fxb_size least = {fxb_mini(sheet->input.width, sheet->output.width),
                            fxb_mini(sheet->input.height, sheet->output.height)};
    const int count = grid.width * grid.height;
    if (grid.width > least.width || grid.height > least.height) {
        return FXB_REFUSE(error, "cells: %dx%d do not fit in %dx%d pixels", grid.width, grid.height,
                          least.width, least.height);
    }
    if (count == 1) {
        return bake_cell(&(joined){*sheet, field}, 0, bake, user, error);
    }
    joined *all = FXB_NEW(arena, joined, 1);
    fxb_field *cells = FXB_NEW(arena, fxb_field, count);
    if (!all || !cells) {
        return FXB_NO_MEMORY(error);
    }
    *all = (joined){*sheet, cells};
    fxb_status status = FXB_OK;
    int first_failed = count;
#pragma omp parallel for schedule(dynamic) if (count >= fxb_threads())
    for (int index = 0; index < count; index++) {
        fxb_error cause;
        const fxb_status result = bake_cell(all, index, bake, user, &cause);
#pragma omp critical(fxb_cells)
        if (result != FXB_OK && index < first_failed) {
            first_failed = index;
            status = FXB_FAIL(error, result, "cell %d: %s", index + 1, cause.message);
        }
    }
    *field = (fxb_field){sheet->output.width, sheet->output.height, read_joined, all, NULL};
    return status;
}

void fxb_cells_record(fxb_size grid, cJSON *record) {
    if (grid.width * grid.height > 1) {
        fxb_json_add_floats(record, "cells", (const float[]){(float)grid.width, (float)grid.height}, 2);
    }
}
