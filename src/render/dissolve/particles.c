/* Finds where a frame's embers and ash are, and draws them in bands of rows. */
#include "render/dissolve/particles.h"

#include "base/vec3.h"
#include "render/dissolve/particles_kernel.h"

#define BAND_ROWS 32

/* Particles that are placed, and then drawn, at once. */
enum { MOST_STAMPS = 256 };

fxb_status fxb_emitter_open(const fxb_measurements *measured, fxb_arena *arena, fxb_emitter *emitter,
                            fxb_error *error) {
    *emitter = (fxb_emitter){FXB_NEW_UNSET(arena, fxb_point, measured->point_count), measured->colors,
                             measured->point_count, measured->ash_count,
                             measured->ash_count + measured->ember_count};
    if (!emitter->starts) {
        return FXB_NO_MEMORY(error);
    }
    memcpy(emitter->starts, measured->points, (size_t)measured->point_count * sizeof *emitter->starts);
    return FXB_OK;
}

/* 0 at the frame's sides and beyond them, where a particle would else be cut in half. */
static float room_in(const fxb_image *frame, fxb_projected at) {
    const float x = fxb_minf(at.pixel.x, (float)frame->width - at.pixel.x);
    const float y = fxb_minf(at.pixel.y, (float)frame->height - at.pixel.y);
    return at.scale > 0 ? fx_smooth(fxb_minf(x, y) / (0.04f * at.scale)) : 0;
}

static fxb_vec2 reciprocal(fxb_vec2 axis) {
    const float square = axis.x * axis.x + axis.y * axis.y;
    return (fxb_vec2){axis.x / square, axis.y / square};
}

static fxb_stamp stamp_of(fx_splat splat, fxb_projected at) {
    const fxb_vec2 along = {splat.along_x * at.scale, -splat.along_y * at.scale};
    const fxb_vec2 side = {splat.side_x * at.scale, -splat.side_y * at.scale};
    const int reach_x = 1 + (int)(fabsf(along.x) + fabsf(side.x));
    const int reach_y = 1 + (int)(fabsf(along.y) + fabsf(side.y));
    return (fxb_stamp){
        splat,
        at.pixel,
        reciprocal(along),
        reciprocal(side),
        {(int)at.pixel.x - reach_x, (int)at.pixel.y - reach_y, 2 * reach_x + 1, 2 * reach_y + 1}};
}

static bool find_stamp(const fxb_emitter *emitter, int i, const fx_effect *u, fxb_projection projection,
                       const fxb_image *frame, fxb_stamp *stamp) {
    const fxb_point start = emitter->starts[i % emitter->start_count];
    const float ember = (float)(i >= emitter->ash_count);
    if (!fxb_particle_is_alive(*u, (float)i, ember, start.gone)) {
        return false;
    }
    fx_particle p = fx_particle_of(*u, (float)i, ember, start.gone);
    const fxb_vec3 place = {start.x + p.x, start.y + p.y, start.z + p.z};
    const fxb_projected at = projection.project(projection.state, place);
    p.fade *= room_in(frame, at);
    if (p.fade == 0) {
        return false;
    }
    const fxb_vec2 next =
        projection.project(projection.state, fxb_add3(place, (fxb_vec3){p.dx, p.dy, p.dz})).pixel;
    const float pixel = 1 / at.scale;
    *stamp = stamp_of(fx_splat_of(*u, (float)i, ember, p, (next.x - at.pixel.x) * pixel,
                                  (at.pixel.y - next.y) * pixel, pixel),
                      at);
    const uint8_t *own = emitter->colors[i % emitter->start_count];
    stamp->splat.color = fx_splat_own_color(*u, stamp->splat.color, ember,
                                            fx_scaled(fx_rgb(own[0], own[1], own[2]), 1.0f / 255));
    return true;
}

static void draw_band(const fxb_stamp *stamps, int count, fxb_blend blend, int top, const fxb_frame *frame) {
    const fxb_particle_kernels *kernels = FXB_KERNELS(fxb_particle_kernels);
    const int bottom = fxb_mini(top + BAND_ROWS, frame->color.height);
    for (const fxb_stamp *stamp = stamps; stamp < stamps + count; stamp++) {
        const fxb_rect bounds = stamp->bounds;
        const int left = fxb_maxi(bounds.x, 0);
        const int width = fxb_mini(bounds.x + bounds.width, frame->color.width) - left;
        const int first = fxb_maxi(bounds.y, top);
        const int height = fxb_mini(bounds.y + bounds.height, bottom) - first;
        if (height > 0) {
            kernels->stamp(stamp, blend, (fxb_rect){left, first, width, height}, frame);
        }
    }
}

static void draw_stamps(const fxb_stamp *stamps, int count, fxb_blend blend, const fxb_frame *frame) {
    const int height = frame->color.height;
#pragma omp parallel for schedule(dynamic) num_threads(fxb_threads_for(frame->color.width, height))
    for (int top = 0; top < height; top += BAND_ROWS) {
        draw_band(stamps, count, blend, top, frame);
    }
}

void fxb_emitter_draw(const fxb_emitter *emitter, const float *uniforms, fxb_projection projection,
                      const fxb_frame *frame) {
    fxb_stamp stamps[MOST_STAMPS];
    for (int next = 0; next < emitter->count;) {
        int count = 0;
        for (; next < emitter->count && count < MOST_STAMPS; next++) {
            count += find_stamp(emitter, next, (const fx_effect *)uniforms, projection, &frame->color,
                                &stamps[count]);
        }
        if (count) {
            draw_stamps(stamps, count, projection.blend, frame);
        }
    }
}

void fxb_particles_weigh(const fxb_measurements *measured, const float *uniforms, int first,
                         fxb_weighed_particles *weighed) {
    FXB_KERNELS(fxb_particle_kernels)->weigh(measured, uniforms, first, weighed);
}
