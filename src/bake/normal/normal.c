/* The normal texture. Each region of an atlas, and each frame of a flipbook, has slopes of its own. */
#include "bake/normal/normal.h"

#include <string.h>

FXB_DEFINE_PARAMS(fxb_normal_params, FXB_NORMAL_PARAMS, .finish = NULL);

typedef struct {
    const fxb_normal_params *params;
    const fxb_texture *source; /* stored */
    float *planes[3];
} relief;

/* A height just outside a line of `count`, `stride` apart: the far end's if it repeats, else on its slope. */
static float beyond(const float *end, ptrdiff_t stride, int count, fxb_wrap wrap) {
    return wrap == FXB_REPEAT ? end[stride * (count - 1)] : 2.0f * end[0] - end[count > 1 ? stride : 0];
}

static float find_row(const relief *work, fxb_rect part, int y) {
    const ptrdiff_t stride = work->source->planes[0].width;
    const fxb_wrap *wrap = work->source->wrap;
    const ptrdiff_t start = (part.y + y) * stride + part.x;
    const float *row = work->source->planes[0].plane + start;
    float steepest = 0;
    for (int x = 0; x < part.width; x += FXB_SPAN) {
        const int count = fxb_mini(FXB_SPAN, part.width - x);
        float own[FXB_SPAN + 2];
        float outside[2][FXB_SPAN];
        memcpy(own + 1, row + x, (size_t)count * sizeof *own);
        own[0] = x > 0 ? row[x - 1] : beyond(row, 1, part.width, wrap[0]);
        own[count + 1] =
            x + count < part.width ? row[x + count] : beyond(row + part.width - 1, -1, part.width, wrap[0]);
        for (int i = 0; (y == 0 || y == part.height - 1) && i < count; i++) {
            outside[0][i] = y == 0 ? beyond(row + x + i, stride, part.height, wrap[1]) : 0;
            outside[1][i] = y == part.height - 1 ? beyond(row + x + i, -stride, part.height, wrap[1]) : 0;
        }
        const float found = FXB_KERNELS(fxb_normal_kernels)
                                ->slopes(y > 0 ? row + x - stride : outside[0], own,
                                         y < part.height - 1 ? row + x + stride : outside[1], count,
                                         work->planes[0] + start + x, work->planes[1] + start + x);
        steepest = fxb_maxf(steepest, found);
    }
    return steepest;
}

/* Gives the greatest squared slope. */
static float find_slopes(const relief *work, fxb_rect part) {
    float steepest = 0;
#pragma omp parallel for reduction(max : steepest) num_threads(fxb_threads_for(part.width, part.height))
    for (int y = 0; y < part.height; y++) {
        steepest = fxb_maxf(steepest, find_row(work, part, y));
    }
    return steepest;
}

static void encode(const relief *work, fxb_rect part, float steepest) {
    const float scale = steepest > 1e-14f ? work->params->strength / sqrtf(steepest) : 0;
#pragma omp parallel for num_threads(fxb_threads_for(part.width, part.height))
    for (int y = part.y; y < part.y + part.height; y++) {
        const size_t start = fxb_area(work->source->planes[0].width, y) + (size_t)part.x;
        FXB_KERNELS(fxb_normal_kernels)
            ->encode(work->params, scale, part.width, work->planes[0] + start, work->planes[1] + start,
                     work->planes[2] + start);
    }
}

static fxb_status bake_region(const void *user, int region, fxb_arena *scratch, fxb_error *error) {
    (void)scratch;
    (void)error;
    const relief *work = user;
    const fxb_rect part = fxb_placement_texels(work->source->record.placement, region);
    encode(work, part, find_slopes(work, part));
    return FXB_OK;
}

/* All frames have one scale, lest the loop flicker. */
static void bake_frames(const relief *work, cJSON *details) {
    const cJSON *from = work->source->record.details;
    const cJSON *grid = fxb_json_member(from, "grid");
    const fxb_field *whole = &work->source->planes[0];
    const fxb_size size = {whole->width / (grid ? (int)grid->child->valuedouble : 1),
                           whole->height / (grid ? (int)grid->child->next->valuedouble : 1)};
    float steepest = 0;
    for (int y = 0; y < whole->height; y += size.height) {
        for (int x = 0; x < whole->width; x += size.width) {
            steepest = fxb_maxf(steepest, find_slopes(work, (fxb_rect){x, y, size.width, size.height}));
        }
    }
    encode(work, (fxb_rect){0, 0, whole->width, whole->height}, steepest);
    if (grid) {
        fxb_json_add(details, "frames", cJSON_Duplicate(fxb_json_member(from, "frames"), true));
        fxb_json_add(details, "grid", cJSON_Duplicate(grid, true));
    }
}

static fxb_status bake(const void *values, const fxb_bake_job *job, fxb_texture *texture, fxb_error *error) {
    fxb_texture source;
    relief work = {values, &source, {NULL}};
    FXB_TRY(fxb_texture_of_source(job, &work.params->source, &source, error));
    FXB_TRY(fxb_field_store(source.planes, job->arena, error));
    texture->channels = FXB_COUNT(work.planes);
    for (int c = 0; c < texture->channels; c++) {
        FXB_TRY(fxb_field_new(source.planes[0].width, source.planes[0].height, job->arena,
                              &texture->planes[c], &work.planes[c], error));
    }
    memcpy(texture->wrap, source.wrap, sizeof source.wrap);
    texture->input = source.input;
    fxb_record *record = &texture->record;
    record->uv_scale = source.record.uv_scale;
    record->uv_offset = source.record.uv_offset;
    record->placement = source.record.placement;
    fxb_json_add_bool(record->details, "flow", work.params->flow);
    fxb_json_add_text(record->details, "green", work.params->green == FXB_GREEN_UP ? "up" : "down");
    if (!record->placement) {
        bake_frames(&work, record->details);
        return FXB_OK;
    }
    FXB_TRY(fxb_placement_each(record->placement, bake_region, &work, error));
    for (int c = 0; c < texture->channels; c++) {
        FXB_TRY(fxb_placement_fill_gaps(record->placement, work.planes[c], error));
    }
    return FXB_OK;
}

const fxb_texture_type fxb_normal_type = {.name = "normal",
                                          .help =
                                              "The slope of another texture, as a normal map or a flow map.",
                                          .params = &fxb_normal_params_group,
                                          .input = FXB_INPUT_UNUSED,
                                          .bake = bake,
                                          .several_channels = true};
