/* The order in which an atlas's regions and a map's levels are fitted to their pace. */
#include "bake/dissolve/pacing.h"

#include "bake/dissolve/fit.h"
#include "bake/texture.h"

#include <string.h>

/* Enough to know a share to about 0.2%, however fine the pattern. */
enum { SAMPLES = 1 << 16 };

/* Each region is first fitted by itself. Then those that their neighbours disturb are fitted again, which
 * disturbs the neighbours less each time. */
enum { SWEEPS = 4 };

typedef struct {
    const fxb_pacing *pacing;
    fxb_arena *scratch;
    fxb_sampling *samples; /* for each region; drawn on first need, and kept for all levels */
    bool *changed;         /* the same, in this sweep */
    fxb_placement placement;
    fxb_fit_job level;
} sheet_job;

static fxb_status fit(const sheet_job *sheet, int index, fxb_rect pixels, fxb_rect texels, fxb_error *error) {
    fxb_fit_job job = sheet->level;
    job.pixels = pixels;
    job.texels = texels;
    job.samples = &sheet->samples[index];
    if (!job.samples->count && !job.samples->complete) {
        FXB_TRY(fxb_samples_draw(job.weight, pixels, SAMPLES, sheet->scratch, &sheet->samples[index], error));
    }
    return fxb_fit_region(&job, &sheet->changed[index], error);
}

static fxb_status fit_region(const void *user, int index, fxb_arena *scratch, fxb_error *error) {
    const sheet_job *sheet = user;
    const fxb_atlas *atlas = sheet->placement.atlas;
    const int density = sheet->pacing->weight.width / atlas->size.width;
    const fxb_rect texels = fxb_placement_texels(&sheet->placement, index);
    (void)scratch;
    if (sheet->level.is_mip || sheet->level.around ? !fxb_region_is_apart(texels)
                                                   : !texels.width || !texels.height) {
        for (int y = texels.y; sheet->level.in_use && y < texels.y + texels.height; y++) {
            memset(sheet->level.in_use + fxb_area(sheet->level.size.width, y) + texels.x, true,
                   (size_t)texels.width * sizeof(bool));
        }
        return FXB_OK;
    }
    return fit(sheet, index, fxb_region_scaled(&atlas->regions[index], density).stored, texels, error);
}

/* Where a shape reaches its region's side, the texels beyond repeat that side, unless another shape reads
 * them. */
static void borrow_texels(const fxb_fit_job *level, const bool *in_use, fxb_rect own) {
    const fxb_size size = level->size;
    for (int y = fxb_maxi(own.y - 1, 0);
         own.width && own.height && y <= fxb_mini(own.y + own.height, size.height - 1); y++) {
        const int row = fxb_clampi(y, own.y, own.y + own.height - 1);
        for (int x = own.x - 1; x <= own.x + own.width; x += row == y ? own.width + 1 : 1) {
            const size_t from =
                fxb_area(size.width, row) + (size_t)fxb_clampi(x, own.x, own.x + own.width - 1);
            const size_t to = fxb_area(size.width, y) + (size_t)fxb_clampi(x, 0, size.width - 1);
            level->plane[to] = in_use[from] && !in_use[to] ? level->plane[from] : level->plane[to];
        }
    }
}

static fxb_status sweep_regions(sheet_job *sheet, fxb_error *error) {
    const int count = sheet->placement.atlas->count;
    fxb_fit_job *level = &sheet->level;
    const size_t texels = fxb_area(level->size.width, level->size.height);
    float *copy = FXB_NEW_UNSET(sheet->scratch, float, texels);
    const bool *in_use = level->in_use = FXB_NEW(sheet->scratch, bool, texels);
    if (!copy || !in_use) {
        return FXB_NO_MEMORY(error);
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        memset(sheet->changed, 0, (size_t)count * sizeof *sheet->changed);
        FXB_TRY(fxb_placement_each(&sheet->placement, fit_region, sheet, error));
        if (sweep > 0 && !memchr(sheet->changed, true, (size_t)count * sizeof *sheet->changed)) {
            break;
        }
        FXB_TRY(fxb_placement_fill_gaps(&sheet->placement, level->plane, error));
        for (int i = 0; i < count; i++) {
            borrow_texels(level, in_use, fxb_placement_texels(&sheet->placement, i));
        }
        level->around = memcpy(copy, level->plane, texels * sizeof *copy);
        level->in_use = NULL;
        level->also_aligned = false;
    }
    return FXB_OK;
}

static fxb_status fit_level(sheet_job *sheet, fxb_field *map, fxb_arena *arena, fxb_error *error) {
    const fxb_field *weight = &sheet->pacing->weight;
    sheet->placement.size = sheet->level.size = (fxb_size){map->width, map->height};
    sheet->level.also_aligned = sheet->level.is_mip;
    sheet->level.around = NULL;
    FXB_TRY(fxb_field_copy(map, arena, &sheet->level.plane, error));
    if (!sheet->pacing->placement) {
        return fit(sheet, 0, (fxb_rect){0, 0, weight->width, weight->height},
                   (fxb_rect){0, 0, map->width, map->height}, error);
    }
    return sweep_regions(sheet, error);
}

static fxb_status fit_levels(const fxb_pacing *pacing, bool are_mips, fxb_field *maps, int count,
                             fxb_arena *arena, fxb_error *error) {
    const int regions = pacing->placement ? pacing->placement->atlas->count : 1;
    fxb_arena scratch = {0};
    sheet_job sheet = {pacing, &scratch, FXB_NEW(&scratch, fxb_sampling, regions),
                       FXB_NEW(&scratch, bool, regions), .level = {&pacing->weight, .is_mip = are_mips}};
    if (pacing->placement) {
        sheet.placement = *pacing->placement;
    }
    fxb_status status = sheet.samples && sheet.changed ? FXB_OK : FXB_NO_MEMORY(error);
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

const fxb_pacing *fxb_pacing_new(fxb_field weight, const fxb_placement *placement, fxb_arena *arena) {
    fxb_pacing *pacing = FXB_NEW(arena, fxb_pacing, 1);
    if (pacing) {
        *pacing = (fxb_pacing){{pace_mips}, weight, placement};
    }
    return pacing;
}

fxb_status fxb_pacing_apply(const fxb_pacing *pacing, fxb_field *map, fxb_arena *arena, fxb_error *error) {
    const bool resized = map->width != pacing->weight.width || map->height != pacing->weight.height;
    return resized ? fit_levels(pacing, false, map, 1, arena, error) : FXB_OK;
}
