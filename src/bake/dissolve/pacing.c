/* The order in which a sheet's cells and a map's levels are fitted to their pace. */
#include "bake/dissolve/pacing.h"

#include "bake/cells.h"
#include "bake/dissolve/fit.h"
#include "bake/texture.h"

/* Enough to know a share to about 0.2%, however fine the pattern. */
enum { SAMPLES = 1 << 16 };

/* A sample at a cell's side mixes in the next cell's texels, so fitting one disturbs its neighbours. */
enum { SWEEPS = 4 };

typedef struct {
    const fxb_pacing *pacing;
    fxb_arena *scratch;
    fxb_samples *samples; /* for each cell; drawn on first need, and kept for all levels */
    fxb_fit_job level;
} sheet_job;

static fxb_status fit_cell(const sheet_job *sheet, int index, bool *changed, fxb_error *error) {
    const fxb_pacing *pacing = sheet->pacing;
    fxb_fit_job job = sheet->level;
    job.pixels = fxb_cell_rect(pacing->grid, (fxb_size){pacing->weight.width, pacing->weight.height}, index);
    job.texels = fxb_cell_rect(pacing->grid, job.size, index);
    job.samples = &sheet->samples[index];
    if (!job.samples->count && !job.samples->complete) {
        FXB_TRY(
            fxb_samples_draw(job.weight, job.pixels, SAMPLES, sheet->scratch, &sheet->samples[index], error));
    }
    return fxb_fit_cell(&job, changed, error);
}

/* Takes every other cell of every other row. No two of those touch, so threads cannot affect the result. */
static fxb_status fit_quarter(const sheet_job *sheet, int quarter, bool *changed, fxb_error *error) {
    const fxb_size grid = sheet->pacing->grid;
    const int columns = (grid.width + 1 - quarter % 2) / 2;
    const int count = columns * ((grid.height + 1 - quarter / 2) / 2);
    bool any = false;
    bool failed = false;
#pragma omp parallel for schedule(dynamic) reduction(|| : any, failed) if (count > 1)
    for (int i = 0; i < count; i++) {
        const int index = (i / columns * 2 + quarter / 2) * grid.width + i % columns * 2 + quarter % 2;
        failed = fit_cell(sheet, index, &any, &(fxb_error){""}) != FXB_OK || failed;
    }
    *changed = *changed || any;
    return failed ? FXB_NO_MEMORY(error) : FXB_OK;
}

static fxb_status fit_level(sheet_job *sheet, fxb_field *map, fxb_arena *arena, fxb_error *error) {
    const fxb_size grid = sheet->pacing->grid;
    if (!fxb_cells_are_apart(grid, map)) {
        return FXB_OK;
    }
    sheet->level.size = (fxb_size){map->width, map->height};
    FXB_TRY(fxb_field_copy(map, arena, &sheet->level.plane, error));
    bool changed = true;
    for (int sweep = 0; changed && sweep < (grid.width * grid.height > 1 ? SWEEPS : 1); sweep++) {
        sheet->level.also_aligned = sheet->level.is_mip && sweep == 0;
        changed = false;
        for (int quarter = 0; quarter < 4; quarter++) {
            FXB_TRY(fit_quarter(sheet, quarter, &changed, error));
        }
    }
    return FXB_OK;
}

static fxb_status fit_levels(const fxb_pacing *pacing, bool are_mips, fxb_field *maps, int count,
                             fxb_arena *arena, fxb_error *error) {
    fxb_arena scratch = {0};
    sheet_job sheet = {pacing,
                       &scratch,
                       FXB_NEW(&scratch, fxb_samples, pacing->grid.width * pacing->grid.height),
                       {&pacing->weight, .is_mip = are_mips}};
    fxb_status status = sheet.samples ? FXB_OK : FXB_NO_MEMORY(error);
    for (int i = 0; status == FXB_OK && i < count; i++) {
        status = fit_level(&sheet, &maps[i], arena, error);
    }
    fxb_arena_free(&scratch);
    return status;
}

static fxb_status pace_mips(const fxb_mip_hook *hook, fxb_field *levels, int count, fxb_depth depth,
                            fxb_arena *arena, fxb_error *error) {
    FXB_TRY(fit_levels((const fxb_pacing *)hook, true, levels, count, arena, error));
    for (int i = 0; i < count; i++) {
        const fxb_texture level = {.planes = {levels[i]}, .above_zero = {true}};
        FXB_TRY(fxb_texture_plane(&level, 0, depth, arena, &levels[i], error));
    }
    return FXB_OK;
}

const fxb_pacing *fxb_pacing_new(fxb_field weight, fxb_size grid, fxb_arena *arena) {
    fxb_pacing *pacing = FXB_NEW(arena, fxb_pacing, 1);
    if (pacing) {
        *pacing = (fxb_pacing){{pace_mips}, weight, grid};
    }
    return pacing;
}

fxb_status fxb_pacing_apply(const fxb_pacing *pacing, fxb_field *map, fxb_arena *arena, fxb_error *error) {
    const bool resized = map->width != pacing->weight.width || map->height != pacing->weight.height;
    return resized ? fit_levels(pacing, false, map, 1, arena, error) : FXB_OK;
}
