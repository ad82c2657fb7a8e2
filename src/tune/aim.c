/* A click's ray is met with each triangle (Möller and Trumbore, 1997), which is quick enough for one ray. */
#include "tune/aim.h"

#include "bake/dissolve/dissolve.h"
#include "bake/surface/surface.h"
#include "render/mesh/stage.h"

/* The free field's origin is given from a corner of a cube round the model, and not from its middle. */
static const fxb_vec3 middle = {0.5f, 0.5f, 0.5f};

static const fxb_list *origins_of_map(const fxb_job *job, const fxb_binding *map) {
    const bool is_baked = map->image.pixels && map->texture >= 0;
    const int filler = is_baked ? fxb_preset_filler(job->preset, map->texture, map->channel) : -1;
    const fxb_preset_texture *settings = filler < 0 ? NULL : &job->preset->textures[filler];
    return settings && settings->type == &fxb_dissolve_type
               ? &((const fxb_dissolve_params *)settings->params)->origin
               : NULL;
}

void fxb_aim_find(const fxb_job *job, const fxb_scene *scene, const fxb_renderer *renderer, fxb_aim *aim) {
    const fxb_list *given = &renderer->setup.free.origin;
    aim->count = 0;
    if (renderer->setup.field == FXB_FIELD_FREE && given->count) {
        const float *at = given->items;
        aim->points[aim->count++] =
            fxb_sub3((fxb_vec3){at[0], at[1], given->count > 2 ? at[2] : middle.z}, middle);
        return;
    }
    given = origins_of_map(job, &scene->slots[FXB_SLOT_DISSOLVE]);
    for (; given && aim->count < given->count; aim->count++) {
        const fxb_vec3 picked = fxb_surface_pick(scene->mesh, ((const fxb_vec2 *)given->items)[aim->count]);
        aim->points[aim->count] = fxb_stage_place(renderer->source.state, picked);
    }
}

void fxb_aim_add_marks(const fxb_aim *aim, const fxb_renderer *renderer, fxb_moment moment, cJSON *info) {
    const fxb_stage *stage = renderer->source.state;
    const fxb_image *frame = &renderer->frame.color;
    cJSON *marks = fxb_json_add_array(info, "origins");
    for (int i = 0; i < aim->count; i++) {
        const fxb_vec3 shown = fxb_lens_project(&stage->shading.camera,
                                                fxb_turn3(aim->points[i], fxb_stage_turn(stage, moment)));
        fxb_json_add_floats(
            marks, NULL, (const float[]){shown.x / (float)frame->width, 1 - shown.y / (float)frame->height},
            2);
    }
}

/* How many times `way` leads from `eye` to the triangle, or FLT_MAX. */
static float meet(const fxb_stage *stage, int triangle, fxb_vec3 eye, fxb_vec3 way) {
    fxb_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = fxb_stage_place(stage, fxb_mesh_position(stage->mesh, triangle, i));
    }
    const fxb_vec3 first = fxb_sub3(corners[1], corners[0]);
    const fxb_vec3 second = fxb_sub3(corners[2], corners[0]);
    const fxb_vec3 from = fxb_sub3(eye, corners[0]);
    const fxb_vec3 across = fxb_cross3(way, second);
    const fxb_vec3 up = fxb_cross3(from, first);
    const float volume = fxb_dot3(first, across);
    if (volume == 0) {
        return FLT_MAX;
    }
    const float u = fxb_dot3(from, across) / volume;
    const float v = fxb_dot3(way, up) / volume;
    const float depth = fxb_dot3(second, up) / volume;
    return u >= 0 && v >= 0 && u + v <= 1 && depth > 0 ? depth : FLT_MAX;
}

static float share_of(float value, float low, float high) {
    return high > low ? (value - low) / (high - low) : 0.5f;
}

void fxb_aim_add_origin(const fxb_renderer *renderer, fxb_moment moment, fxb_vec2 at, cJSON *info) {
    const fxb_stage *stage = renderer->source.state;
    const fxb_lens *camera = &stage->shading.camera;
    const fxb_image *frame = &renderer->frame.color;
    const fxb_vec2 turn = fxb_stage_turn(stage, moment);
    const fxb_vec2 back = {turn.x, -turn.y};
    const fxb_vec3 eye = fxb_turn3(fxb_scale3(camera->back, camera->distance), back);
    const fxb_vec3 way =
        fxb_turn3(fxb_lens_ray(camera, at.x * (float)frame->width, (1 - at.y) * (float)frame->height), back);
    float depth = FLT_MAX;
    for (int triangle = 0; triangle < stage->mesh->triangle_count; triangle++) {
        depth = fxb_minf(depth, meet(stage, triangle, eye, way));
    }
    if (depth == FLT_MAX) {
        return;
    }
    const fxb_vec3 met = fxb_step3(eye, way, depth);
    if (renderer->setup.field == FXB_FIELD_FREE) {
        const fxb_vec3 given = fxb_add3(met, middle);
        fxb_json_add_floats(info, "origin", (const float[]){given.x, given.y, given.z}, 3);
    } else {
        const fxb_vec3 low = fxb_stage_place(stage, stage->mesh->low);
        const fxb_vec3 high = fxb_stage_place(stage, stage->mesh->high);
        fxb_json_add_floats(info, "origin",
                            (const float[]){share_of(met.x, low.x, high.x), share_of(met.y, low.y, high.y)},
                            2);
    }
}
