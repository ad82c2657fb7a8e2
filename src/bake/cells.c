/* Baking a sprite sheet's cells one by one, and joining them. */
#include "bake/cells.h"

/*
 * A cell's field holds on to tiles and tables of a fixed size. Where cells have fewer pixels than this, that
 * would outweigh the picture, so their values are copied out and the rest is freed.
 */
enum { SMALL_CELL = 128 * 128 };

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

typedef struct {
    const fxb_sheet *sheet;
    fxb_cell_baker bake;
    const void *user;
    fxb_arena *arena;
    fxb_field *cells; /* each cell's field, or NULL if... */
    float *plane;     /* ...their values are copied here */
} sheet_job;

static fxb_status bake_cell(const sheet_job *job, int index, fxb_error *error) {
    const fxb_sheet *sheet = job->sheet;
    const fxb_rect output = fxb_cell_rect(sheet->grid, sheet->output, index);
    fxb_arena scratch = {0};
    const fxb_cell cell = {index,
                           fxb_cell_rect(sheet->grid, sheet->input, index),
                           {output.width, output.height},
                           job->cells ? job->arena : &scratch};
    if (job->cells) {
        return job->bake(job->user, &cell, &job->cells[index], error);
    }
    fxb_field field;
    const fxb_status status = job->bake(job->user, &cell, &field, error);
    for (int y = 0; status == FXB_OK && y < output.height; y++) {
        fxb_field_read(&field, 0, y, output.width,
                       job->plane + fxb_area(sheet->output.width, output.y + y) + output.x);
    }
    fxb_arena_free(&scratch);
    return status;
}

/* Makes the sheet's field, and room for what its cells will give. */
static fxb_status open_sheet(sheet_job *job, int count, fxb_field *field, fxb_error *error) {
    const fxb_size size = job->sheet->output;
    if (fxb_area(size.width, size.height) < fxb_area(SMALL_CELL, count)) {
        return fxb_field_new(size.width, size.height, job->arena, field, &job->plane, error);
    }
    job->cells = FXB_NEW(job->arena, fxb_field, count);
    *field = (fxb_field){.width = size.width, .height = size.height};
    return job->cells
               ? FXB_FIELD_VIEW(field, read_joined, ((joined){*job->sheet, job->cells}), job->arena, error)
               : FXB_NO_MEMORY(error);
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
    sheet_job job = {sheet, bake, user, arena, count == 1 ? field : NULL, NULL};
    if (count == 1) {
        return bake_cell(&job, 0, error);
    }
    FXB_TRY(open_sheet(&job, count, field, error));
    fxb_status status = FXB_OK;
    int first_failed = count;
#pragma omp parallel for schedule(dynamic) if (count >= fxb_threads())
    for (int index = 0; index < count; index++) {
        fxb_error cause;
        const fxb_status result = bake_cell(&job, index, &cause);
#pragma omp critical(fxb_cells)
        if (result != FXB_OK && index < first_failed) {
            first_failed = index;
            status = FXB_FAIL(error, result, "cell %d: %s", index + 1, cause.message);
        }
    }
    return status;
}

void fxb_cells_record(fxb_size grid, cJSON *record) {
    if (grid.width * grid.height > 1) {
        fxb_json_add_floats(record, "cells", (const float[]){(float)grid.width, (float)grid.height}, 2);
    }
}
