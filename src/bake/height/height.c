/* Each texel's place along a gradient, stretched over the shape or the model. */
#include "bake/height/height.h"

#include "bake/canvas.h"
#include "bake/value_kernel.h"

static fxb_status finish(void *values, fxb_arena *arena, fxb_error *error) {
    fxb_vec3 *axis = &((fxb_height_params *)values)->axis;
    (void)arena;
    (void)error;
    const int word = (int)axis->x;
    if (word >= FXB_AXIS_X) {
        *axis =
            (fxb_vec3){(float)(word == FXB_AXIS_X), (float)(word == FXB_AXIS_Y), (float)(word == FXB_AXIS_Z)};
    }
    return FXB_OK;
}

FXB_DEFINE_PARAMS(fxb_height_params, FXB_HEIGHT_PARAMS, .finish = finish);

typedef struct {
    const fxb_height_params *params;
    fxb_canvas canvas;
} height_job;

typedef struct {
    fxb_gradient gradient;
    fxb_field position[3];
} measured;

static void read_measured(const void *state, int x, int y, int count, float *values) {
    const measured *view = state;
    float up[FXB_SPAN];
    float depth[FXB_SPAN];
    fxb_field_read(&view->position[0], x, y, count, values);
    fxb_field_read(&view->position[1], x, y, count, up);
    fxb_field_read(&view->position[2], x, y, count, depth);
    FXB_KERNELS(fxb_value_kernels)->gradient(&view->gradient, up, depth, count, values);
}

/* Each texel's place along the gradient, in model units or input pixels, for a cell shown at `size`. */
static fxb_status measure(const height_job *job, const fxb_cell *cell, fxb_size size, fxb_field *field,
                          fxb_error *error) {
    const fxb_height_params *params = job->params;
    const fxb_mesh *mesh = job->canvas.job->mesh;
    fxb_arena *arena = cell->arena;
    const fxb_vec3 low = mesh ? mesh->low : (fxb_vec3){0, 0, 0};
    const fxb_vec3 high =
        mesh ? mesh->high : (fxb_vec3){(float)cell->input.width, (float)cell->input.height, 0};
    const float turns = params->direction / 360;
    measured view = {.gradient = {(fxb_height_shape)params->shape,
                                  {fxb_lerp(low.x, high.x, params->center.x),
                                   fxb_lerp(low.y, high.y, params->center.y), (low.z + high.z) / 2},
                                  {fxb_cos_turns(turns), fxb_sin_turns(turns), 0}}};
    if (mesh) {
        const bool has_axis = params->shape == FXB_HEIGHT_LINEAR && fxb_length3(params->axis) > 0;
        view.gradient.way = has_axis ? fxb_unit3(params->axis) : view.gradient.way;
        for (int i = 0; i < 3; i++) {
            view.position[i] = job->canvas.surface.position[i];
        }
    } else {
        const fxb_vec2 step = {high.x / (float)size.width, high.y / (float)size.height};
        FXB_TRY(fxb_value_ramp(size, step.x / 2, step.x, 0, arena, &view.position[0], error));
        FXB_TRY(fxb_value_ramp(size, high.y - step.y / 2, 0, -step.y, arena, &view.position[1], error));
        FXB_TRY(fxb_value_ramp(size, 0, 0, 0, arena, &view.position[2], error));
    }
    *field = view.position[0];
    return FXB_FIELD_VIEW(field, read_measured, view, arena, error);
}

/* A straight gradient is least and most at the ends of the shape's rows. */
static fxb_interval range_at_ends(const fxb_field *field, const fxb_mask *mask, float haze) {
    const int floor = (int)(haze * (float)fxb_mask_top(mask));
    float low = FLT_MAX;
    float high = -FLT_MAX;
#pragma omp parallel num_threads(fxb_threads_for(mask->width, mask->height))
#pragma omp for reduction(min : low) reduction(max : high)
    for (int y = 0; y < mask->height; y++) {
        for (int end = 0, x = 0; end < 2 && (x = fxb_mask_row_end(mask, y, floor, end)) >= 0; end++) {
            float value = 0;
            fxb_field_read(field, x, y, 1, &value);
            low = fxb_minf(low, value);
            high = fxb_maxf(high, value);
        }
    }
    return (fxb_interval){low, high};
}

/* The range of a field over the bulk of a cell's shape. Any alpha shows, however faint. */
static fxb_interval range_in_shape(const height_job *job, const fxb_cell *cell, const fxb_field *field) {
    const fxb_mask bulk = fxb_mask_bulk(job->canvas.job->mask);
    const fxb_mask mask = fxb_mask_crop(&bulk, cell->input);
    const fxb_field coverage = fxb_mask_field(&mask);
    const float haze = mask.channel == FXB_CHANNEL_ALPHA ? 0 : mask.haze;
    return job->params->shape == FXB_HEIGHT_LINEAR ? range_at_ends(field, &mask, haze)
                                                   : fxb_pace_range(field, &coverage, haze);
}

static fxb_status bake_cell(const void *user, const fxb_cell *cell, fxb_field *field, fxb_error *error) {
    const height_job *job = user;
    const fxb_bake_job *input = job->canvas.job;
    const fxb_size full = {cell->input.width, cell->input.height};
    fxb_field weight;
    FXB_TRY(fxb_canvas_weight(&job->canvas, cell, full, &weight, error));
    FXB_TRY(measure(job, cell, full, field, error));
    fxb_interval range = input->mask ? range_in_shape(job, cell, field) : fxb_pace_range(field, &weight, 0);
    if (range.low > range.high) {
        range = fxb_pace_range(field, NULL, 0);
    }
    FXB_TRY(measure(job, cell, cell->size, field, error));
    FXB_TRY(fxb_pace_fit(field, range, cell->arena, error));
    return fxb_value_curve(field, &job->params->curve, cell->arena, error);
}

static fxb_status bake(const void *values, const fxb_bake_job *input, fxb_texture *texture,
                       fxb_error *error) {
    const fxb_height_params *params = values;
    height_job job = {.params = params};
    FXB_TRY(fxb_canvas_open(input, params->scale, params->size, params->cells, &job.canvas, error));
    fxb_json_add_text(texture->record.details, "decode", "0 where the shape begins, 1 where it ends");
    fxb_cells_record(params->cells, texture->record.details);
    return fxb_cells_bake(&job.canvas.sheet, bake_cell, &job, input->arena, &texture->planes[0], error);
}

const fxb_texture_type fxb_height_type = {.name = "height",
                                          .help =
                                              "A gradient from 0 where the shape begins to 1 where it ends.",
                                          .params = &fxb_height_params_group,
                                          .input = FXB_INPUT_OPTIONAL,
                                          .bake = bake};
