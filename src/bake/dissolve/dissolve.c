/* Baking a dissolve map: its layers are blended, and the result is equalized or stretched over the sprite. */
#include "bake/dissolve/dissolve.h"

#include "bake/canvas.h"
#include "bake/dissolve/keys.h"
#include "bake/dissolve/pacing.h"
#include "bake/geodesic/geodesic.h"
#include "bake/pace.h"
#include "bake/value.h"

typedef struct {
    const fxb_dissolve_params *params;
    fxb_canvas canvas;
    fxb_texture *sources; /* for each layer that names a texture or picture */
    fxb_mask *keys;
    fxb_mask origin_mask; /* of no width if there is none */
} dissolve_job;

static fxb_status geodesic_on_mesh(const dissolve_job *job, fxb_field *field, fxb_error *error) {
    const fxb_list *origin = &job->params->origin;
    fxb_vec3 points[FXB_MAX_LIST];
    for (int i = 0; i < origin->count; i++) {
        points[i] = fxb_surface_pick(job->canvas.job->mesh, ((const fxb_vec2 *)origin->items)[i]);
    }
    return fxb_surface_distance(&job->canvas.surface, points, origin->count, job->canvas.job->arena, field,
                                error);
}

static fxb_status geodesic_in_sprite(const dissolve_job *job, fxb_field *field, fxb_error *error) {
    const fxb_mask *shape = job->canvas.job->mask;
    const fxb_vec2 size = {(float)shape->width, (float)shape->height};
    fxb_vec2 points[FXB_MAX_LIST];
    fxb_origins origins = {points, job->params->origin.count, NULL};
    for (int i = 0; i < origins.count; i++) {
        const fxb_vec2 uv = ((const fxb_vec2 *)job->params->origin.items)[i];
        points[i] = (fxb_vec2){uv.x * size.x, (1 - uv.y) * size.y};
    }
    /* An empty frame needs no origin painted in it. */
    origins.painted = job->origin_mask.width && !shape->empty ? &job->origin_mask : NULL;
    if (!origins.painted && !origins.count) {
        points[origins.count++] = (fxb_vec2){0, 0};
    }
    float *plane = NULL;
    FXB_TRY(fxb_field_new(shape->width, shape->height, job->canvas.job->arena, field, &plane, error));
    return fxb_geodesic(shape, &origins, plane, error);
}

static fxb_status from_origin(const dissolve_job *job, fxb_field *field, fxb_error *error) {
    FXB_TRY(job->canvas.job->mesh ? geodesic_on_mesh(job, field, error)
                                  : geodesic_in_sprite(job, field, error));
    fxb_field weight;
    FXB_TRY(fxb_canvas_weight(&job->canvas, (fxb_size){field->width, field->height}, &weight, error));
    return fxb_pace_fit(field, (fxb_interval){0, fxb_pace_range(field, &weight, 0).high},
                        job->canvas.job->arena, error);
}

static fxb_status from_keys(const dissolve_job *job, fxb_field *field, fxb_error *error) {
    const fxb_dissolve_params *params = job->params;
    fxb_key keys[FXB_MAX_LIST];
    const int last = params->keys.count - 1;
    const bool growing = job->keys[0].inside < job->keys[last].inside;
    for (int i = 0; i <= last; i++) {
        const int given = growing ? last - i : i;
        const float even = (float)(i + 1) / (float)(params->keys.count + 1);
        keys[i] =
            (fxb_key){job->keys[given], params->times.count ? ((const float *)params->times.items)[i] : even,
                      ((const fxb_source *)params->keys.items)[given].name};
    }
    return fxb_keys_interpolate(job->canvas.job->mask, keys, params->keys.count, job->canvas.job->arena,
                                field, error);
}

/* A pattern covers the frame with its texels kept square. Any other source maps the input. */
static fxb_window window_in(const fxb_texture *source, fxb_size frame) {
    if (!fxb_texture_is_pattern(source)) {
        return source->input;
    }
    const float across = (float)frame.width / (float)source->planes[0].width;
    const float down = (float)frame.height / (float)source->planes[0].height;
    const float most = fxb_maxf(across, down);
    return (fxb_window){0, 1 - down / most, across / most, down / most};
}

static fxb_status layer_field(const dissolve_job *job, int index, fxb_field *field, fxb_error *error) {
    const fxb_dissolve_layer *layer = (const fxb_dissolve_layer *)job->params->layers.items + index;
    const fxb_texture *source = &job->sources[index];
    fxb_arena *arena = job->canvas.job->arena;
    fxb_window window = FXB_WHOLE;
    if (layer->source.kind != FXB_SOURCE_WORD) {
        *field = source->planes[0];
        window = window_in(source, job->canvas.input);
    } else {
        FXB_TRY((layer->source.index == FXB_LAYER_KEYS ? from_keys : from_origin)(job, field, error));
    }
    const bool moved =
        layer->tiling.x != 1 || layer->tiling.y != 1 || layer->offset.x != 0 || layer->offset.y != 0;
    if (moved) {
        window = (fxb_window){window.x + layer->offset.x,
                              window.y + window.height * (1 - layer->tiling.y) - layer->offset.y,
                              window.width * layer->tiling.x, window.height * layer->tiling.y};
    }
    FXB_TRY(fxb_field_resample(field, window, moved ? FXB_REPEAT : source->wrap[0], job->canvas.job->size,
                               arena, field, error));
    if (layer->invert) {
        FXB_TRY(fxb_value_remap(field, (fxb_remap){0, -1, 1, 0}, arena, error));
    }
    return fxb_value_curve(field, &layer->curve, arena, error);
}

static fxb_status blend_layers(const dissolve_job *job, fxb_field *field, fxb_error *error) {
    const fxb_dissolve_params *params = job->params;
    const fxb_dissolve_layer *layers = params->layers.items;
    fxb_arena *arena = job->canvas.job->arena;
    fxb_term *terms = FXB_NEW(arena, fxb_term, params->layers.count);
    if (!terms) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; i < params->layers.count; i++) {
        terms[i] = (fxb_term){.blend = (fxb_layer_blend)layers[i].blend, .weight = layers[i].weight};
        FXB_TRY(layer_field(job, i, &terms[i].field, error));
    }
    /* Keys alone are in units of progress already: stretching would move them off their times. */
    if (params->keys.count && params->layers.count == 1 && params->pace == FXB_PACE_RAW) {
        *field = terms[0].field;
        return FXB_OK;
    }
    fxb_field weight;
    FXB_TRY(fxb_value_blend(terms, params->layers.count, arena, field, error));
    FXB_TRY(fxb_canvas_weight(&job->canvas, job->canvas.job->size, &weight, error));
    return (params->pace == FXB_PACE_EVEN ? fxb_pace_equalize : fxb_pace_stretch)(field, &weight, arena,
                                                                                  error);
}

/* A mesh has no outline to measure from, so its height stands in for a distance field. */
static fxb_status model_height(const fxb_canvas *canvas, fxb_texture *texture, fxb_error *error) {
    const fxb_mesh *mesh = canvas->job->mesh;
    *texture = (fxb_texture){.channels = 1, .planes = {canvas->surface.position[1]}, .input = FXB_WHOLE};
    return fxb_pace_fit(&texture->planes[0], (fxb_interval){mesh->low.y, mesh->high.y}, canvas->job->arena,
                        error);
}

static fxb_status open_sources(dissolve_job *job, fxb_error *error) {
    const fxb_dissolve_params *params = job->params;
    const fxb_bake_job *input = job->canvas.job;
    job->sources = FXB_NEW(input->arena, fxb_texture, params->layers.count);
    job->keys = FXB_NEW(input->arena, fxb_mask, params->keys.count);
    if (!job->sources || !job->keys) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; i < params->layers.count; i++) {
        const fxb_source *source = &((const fxb_dissolve_layer *)params->layers.items)[i].source;
        if (input->mesh && source->kind == FXB_SOURCE_TEXTURE && !input->textures[source->index].channels) {
            FXB_TRY(model_height(&job->canvas, &job->sources[i], error));
        } else if (source->kind != FXB_SOURCE_WORD) {
            FXB_TRY(fxb_texture_of_source(input, source, &job->sources[i], error));
        }
    }
    FXB_TRY(fxb_texture_keys(input, params->keys, job->keys, error));
    const bool painted = params->origin_mask.kind != FXB_SOURCE_NONE;
    return painted ? fxb_texture_mask(input, &params->origin_mask, &job->origin_mask, error) : FXB_OK;
}

/* The map is even texel by texel. That is enough only if it is drawn at its own size. */
static fxb_status pace_as_sampled(const fxb_canvas *canvas, fxb_texture *texture, fxb_error *error) {
    fxb_arena *arena = canvas->job->arena;
    fxb_field weight;
    FXB_TRY(fxb_canvas_weight(canvas, canvas->input, &weight, error));
    texture->pacing[0] = fxb_pacing_new(weight, texture->record.placement, arena);
    return texture->pacing[0] ? fxb_pacing_apply(texture->pacing[0], &texture->planes[0], arena, error)
                              : FXB_NO_MEMORY(error);
}

static fxb_status complete(const fxb_dissolve_params *params, const fxb_canvas *canvas, fxb_texture *texture,
                           fxb_error *error) {
    texture->above_zero[0] = true;
    fxb_json_add_text(texture->record.details, "pace", params->pace == FXB_PACE_EVEN ? "even" : "raw");
    fxb_json_add_text(texture->record.details, "decode", "visible while value > progress");
    return params->pace == FXB_PACE_EVEN ? pace_as_sampled(canvas, texture, error) : FXB_OK;
}

static fxb_status bake(const void *values, const fxb_bake_job *input, fxb_texture *texture,
                       fxb_error *error) {
    dissolve_job job = {.params = values};
    FXB_TRY(fxb_canvas_open(input, &job.canvas, error));
    FXB_TRY(open_sources(&job, error));
    FXB_TRY(blend_layers(&job, &texture->planes[0], error));
    return complete(values, &job.canvas, texture, error);
}

static fxb_status join(const void *values, const fxb_bake_job *job, fxb_texture *texture, fxb_error *error) {
    fxb_canvas canvas;
    FXB_TRY(fxb_canvas_open(job, &canvas, error));
    return complete(values, &canvas, texture, error);
}

static fxb_sizing sizing(const void *values) {
    return FXB_SIZING_OF((const fxb_dissolve_params *)values);
}

const fxb_texture_type fxb_dissolve_type = {.name = "dissolve",
                                            .help = "The progress at which each texel vanishes.",
                                            .params = &fxb_dissolve_params_group,
                                            .input = FXB_INPUT_NEEDED,
                                            .bake = bake,
                                            .sizing = sizing,
                                            .join = join};
