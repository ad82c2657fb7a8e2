/* The source of frames for a mesh. */
#ifndef FXBAKE_RENDER_MESH_STAGE_H
#define FXBAKE_RENDER_MESH_STAGE_H

#include "render/dissolve/particles.h"
#include "render/mesh/tile.h"

typedef struct fxb_stage {
    fxb_effect_setup setup;
    fxb_measurements measured;
    const fxb_mesh *mesh;
    const fxb_textured_material *materials; /* for each material */
    const fxb_mesh_kernels *kernels;
    fxb_mesh_shading shading;

    fxb_size size;
    int antialias;
    fxb_blend blend; /* of the particles */
    fxb_mesh_pass eye, sun;
    int *corner_at; /* one of each point's corners */
    float *shadow, *half_blurred;
    fxb_visible_span *ground; /* for each row of pixels, the columns that the ground may reach */
    bool *shows;              /* for each of the eye's tiles, whether the model shows there */
    float *nearness;          /* of the model at each pixel of such tiles, which hides particles */
    fxb_mesh_tile *tiles;     /* one for each thread */
    int threads;
    fxb_emitter particles;
} fxb_stage;

/* Sets the renderer's source and measurements, and gives the size of its frames. */
FXB_MUST_USE fxb_status fxb_stage_open(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                                       fxb_renderer *renderer, fxb_size *size, fxb_error *error);

fxb_vec2 fxb_stage_turn(const fxb_stage *stage, fxb_moment moment);

/* Fills the uniforms and turns the table. */
void fxb_stage_set_moment(fxb_stage *stage, fxb_moment moment);

/* Readies the effect on the scene's mesh, and adds to `measured`. It needs no frame. */
FXB_MUST_USE fxb_status fxb_stage_measure(const fxb_scene *scene, const fxb_measurements *measured,
                                          fxb_arena *arena, fxb_stage *stage, fxb_error *error);

/* Places the camera, the light and the ground. */
void fxb_stage_frame(fxb_stage *stage, float margin);

/* A point of the mesh as mesh.inc takes it. */
FXB_INLINE fxb_vec3 fxb_stage_place(const fxb_stage *stage, fxb_vec3 point) {
    const fx_mesh m = stage->shading.model;
    return (fxb_vec3){mesh_x(m, point.x), mesh_y(m, point.y), mesh_z(m, point.z)};
}

#endif
