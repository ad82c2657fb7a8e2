/* Turns the table, and places the camera, the light and the ground round a model. */
#include "render/mesh/stage.h"

/* The key light: degrees to the camera's left and up, and far enough for its rays to be nearly parallel. */
#define SUN_AZIMUTH (-53.13f)
#define SUN_ELEVATION 53.13f
#define SUN_DISTANCE 100.0f

/* No point of a model lies further from its centre. */
#define RADIUS 0.87f

/* Shares of the frame, and of the shadow map, that the model may span. */
#define FRAME_FILL 0.9f
#define SHADOW_FILL 0.9f

enum { VIEWS_PER_TURN = 24, RIM_POINTS = 16 };

fxb_vec2 fxb_stage_turn(const fxb_stage *stage, fxb_moment moment) {
    const fxb_mesh_params *params = &stage->setup.mesh;
    return fxb_turn_of(params->camera.yaw / 360 + params->turns * moment.time / stage->setup.duration);
}

void fxb_stage_set_moment(fxb_stage *stage, fxb_moment moment) {
    fxb_shading_set_moment(&stage->shading.effect, &stage->measured, moment);
    stage->shading.turn = fxb_stage_turn(stage, moment);
}

/* Bounds all that the turntable and the wind will show. Returns the model's reach from its axis. */
static float bound_model(const fxb_stage *stage, fxb_lens_bounds *seen, fxb_lens_bounds *lit) {
    const fxb_mesh_shading *shading = &stage->shading;
    const fxb_vec3 wind = {stage->setup.drift.x, stage->setup.drift.y, 0};
    const float turns = fxb_clampf(stage->setup.mesh.turns, -1, 1);
    const int steps = -fxb_floori(-fabsf(turns) * VIEWS_PER_TURN);
    float reach = 0;
    for (int step = 0; step <= steps; step++) {
        const fxb_vec2 turn =
            fxb_turn_of(stage->setup.mesh.camera.yaw / 360 + turns * (float)step / (float)fxb_maxi(steps, 1));
        for (int i = 0; i < stage->mesh->point_count; i++) {
            const fxb_vec3 rest = fxb_stage_place(stage, stage->mesh->points[i]);
            const fxb_vec3 world = fxb_turn3(rest, turn);
            reach = fxb_maxf(reach, rest.x * rest.x + rest.z * rest.z);
            for (int blown = 0; blown <= stage->setup.displaces; blown++) {
                fxb_lens_include(&shading->camera, fxb_step3(world, wind, 1.2f * (float)blown), seen);
                fxb_lens_include(&shading->light, fxb_step3(world, wind, 2 * (float)blown), lit);
            }
        }
    }
    return sqrtf(reach);
}

void fxb_stage_frame(fxb_stage *stage, float margin) {
    const fxb_size size = stage->size;
    fxb_mesh_shading *shading = &stage->shading;
    const fxb_mesh_camera_params *camera = &stage->setup.mesh.camera;
    shading->camera = fxb_lens_from(0, camera->pitch, RADIUS / fxb_sin_turns(camera->fov / 720));
    shading->light = fxb_lens_from(SUN_AZIMUTH, SUN_ELEVATION, SUN_DISTANCE);
    fxb_lens_bounds seen = FXB_NO_BOUNDS;
    fxb_lens_bounds lit = FXB_NO_BOUNDS;
    const float reach = bound_model(stage, &seen, &lit);
    shading->ground_level = fxb_stage_place(stage, stage->mesh->low).y;
    shading->ground_radius = fxb_maxf(1.35f * reach, -1.4f * shading->ground_level);
    shading->ground_color = fxb_color_to_linear(stage->setup.mesh.ground_color);
    for (int i = 0; stage->setup.ground && i < RIM_POINTS; i++) {
        const fxb_vec3 rim = {0.85f * shading->ground_radius, shading->ground_level, 0};
        fxb_lens_include(&shading->camera, fxb_turn3(rim, fxb_turn_of((float)i / RIM_POINTS)), &seen);
    }
    fxb_lens_fit(&shading->camera, seen, size, FRAME_FILL * camera->zoom / (1 + 2 * margin));
    fxb_lens_fit(&shading->light, lit, (fxb_size){FXB_SHADOW_SIDE, FXB_SHADOW_SIDE}, SHADOW_FILL);
    stage->eye.lens = fxb_lens_scaled(shading->camera, (float)stage->antialias);
    stage->sun.lens = shading->light;
}
