/* The loops that move, light and resolve a mesh. Each works on a batch of points or a row of pixels. */
#ifndef FXBAKE_RENDER_MESH_MESH_KERNEL_H
#define FXBAKE_RENDER_MESH_MESH_KERNEL_H

#include "render/mesh/camera.h"
#include "render/mesh/mesh.h"
#include "render/shade.h"

enum { FXB_SHADOW_SIDE = 480 };

/* All that shading needs to know of one moment. */
typedef struct fxb_mesh_shading {
    fxb_shading effect;
    fx_mesh model;
    bool is_lit; /* else surfaces show their own colours, as an exported shader hands them to its engine */
    fxb_vec2 turn;
    fxb_lens camera, light; /* in pixels, and in the shadow map's texels */
    const float *shadow;    /* how much of the sun the model hides; blurred */
    fxb_color ground_color; /* linear */
    float ground_level, ground_radius;
} fxb_mesh_shading;

/* Where a row of the picture meets the ground's disc. `half_width` is 0 if it does not. */
typedef struct {
    float depth, half_width;
} fxb_ground_cut;

FXB_INLINE fxb_ground_cut fxb_ground_cut_at(const fxb_mesh_shading *shading, float y) {
    const fxb_lens *camera = &shading->camera;
    const fxb_vec3 ray = fxb_lens_ray(camera, 0, y);
    const float above = camera->back.y * camera->distance - shading->ground_level;
    const float depth = above / fxb_maxf(-ray.y, 1e-9f);
    const float z = fxb_lens_along(camera, ray, depth).z;
    const float square = shading->ground_radius * shading->ground_radius - z * z;
    return (fxb_ground_cut){depth, above > 0 ? sqrtf(fxb_maxf(square, 0)) : 0};
}

/* Points of the undisplaced surface, and what the effect does there. */
typedef struct fxb_surface_points {
    float x[FXB_BATCH], y[FXB_BATCH], z[FXB_BATCH]; /* as mesh.inc takes them */
    float u[FXB_BATCH], v[FXB_BATCH];
    float vertex_height[FXB_BATCH]; /* the vertex colour that gives height */
    fxb_front_samples effect;
    int count;
    bool only_drawn; /* detail may be left out where it cannot show */
    bool has_backs;  /* then: some are back faces, on which the front shows from further away */
} fxb_surface_points;

/* Once their field is sampled: whether the effect leaves all the points as they are. */
FXB_INLINE bool fxb_surface_is_whole(const fxb_shading *shading, const fxb_surface_points *s) {
    return !s->has_backs && fxb_field_is_whole(shading, s->effect.field, s->count);
}

/* One row of a tile: linear light times alpha, then alpha, then strength. */
enum { FXB_LIGHT_ALPHA = 3, FXB_LIGHT_STRENGTH, FXB_LIGHT_CHANNELS };

typedef struct {
    float channel[FXB_LIGHT_CHANNELS][FXB_BLOCK];
    int x, y, count;
} fxb_light_row;

typedef struct {
    /* Sets what the effect does at the points. */
    void (*sample)(const fxb_mesh_shading *shading, fxb_surface_points *points);
    /* After `sample`: where the effect moves the points to, in the world, and their field's bound. */
    void (*displace)(const fxb_mesh_shading *shading, const fxb_surface_points *points,
                     const fxb_vec3 *outward, fxb_vec3 *moved, float *most);
    void (*shade)(const fxb_mesh_shading *shading, const fxb_surface_points *points, const float *smoothness,
                  fxb_fragments *fragments);
    /* Adds a symmetric filter of 2 * radius + 1 taps, `step` floats apart. */
    void (*blur)(const float *source, ptrdiff_t step, const float *weights, int radius, int count,
                 float *sums);
    /* For a row that cuts the ground. */
    void (*add_ground)(const fxb_mesh_shading *shading, fxb_size frame, fxb_light_row *row);
    void (*encode)(const fxb_light_row *row, const fxb_frame *frame);
} fxb_mesh_kernels;

FXB_DECLARE_KERNELS(fxb_mesh_kernels);

typedef fxb_fetch_kernels fxb_mesh_fetch_kernels;
FXB_DECLARE_KERNELS(fxb_mesh_fetch_kernels);

#endif
