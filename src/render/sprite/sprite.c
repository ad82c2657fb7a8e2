/* Places a sprite or screen in the frame, and draws it a block of pixels at a time. */
#include "render/sprite/sprite.h"

#include "image/draw.h"

/* Rows that a thread takes at once: few, as the front's rows cost far more than the others. */
#define ROWS_AT_ONCE 8

static void draw_row(const fxb_sprite *sprite, const fxb_frame *frame, int frame_y) {
    const fxb_rect rect = sprite->rect;
    const int row = frame_y - rect.y;
    if (row < 0 || row >= rect.height) {
        fxb_frame_clear(frame, 0, frame_y, frame->color.width);
        return;
    }
    fxb_frame_clear(frame, 0, frame_y, rect.x);
    fxb_frame_clear(frame, rect.x + rect.width, frame_y, frame->color.width - rect.x - rect.width);
    float y[FXB_BLOCK];
    for (int i = 0; i < FXB_BLOCK; i++) {
        y[i] = sprite->rows[row];
    }
    const uint32_t *picture = fxb_pixel_row(&sprite->picture, row);
    uint32_t *color = fxb_pixel_row(&frame->color, frame_y) + rect.x;
    uint8_t *strength = fxb_strength_row(frame, frame_y) + rect.x;
    for (int x = 0; x < rect.width; x += FXB_BLOCK) {
        const int count = fxb_mini(FXB_BLOCK, rect.width - x);
        sprite->shading.kernels->shade_picture(
            &sprite->shading,
            &(fxb_block){count, sprite->columns + x, y, picture + x, color + x, strength + x});
    }
}

static fxb_projected project(const void *state, fxb_vec3 place) {
    const fxb_rect *rect = state;
    const float scale = (float)fxb_maxi(rect->width, rect->height);
    return (fxb_projected){{(float)rect->x + (float)rect->width / 2 + place.x * scale,
                            (float)rect->y + (float)rect->height / 2 - place.y * scale},
                           scale};
}

/* Shading drops the colours that lie under alpha 0. A frame in which nothing has changed gets them back. */
static bool is_at_rest(const fxb_sprite *sprite, fxb_moment moment) {
    return moment.progress == 0 || (moment.progress == 1 && sprite->shading.effect.type->screen);
}

static void restore_hidden(const fxb_sprite *sprite, const fxb_frame *frame, int frame_y) {
    const int row = frame_y - sprite->rect.y;
    if (row < 0 || row >= sprite->rect.height) {
        return;
    }
    const uint32_t *picture = fxb_pixel_row(&sprite->picture, row);
    uint32_t *color = fxb_pixel_row(&frame->color, frame_y) + sprite->rect.x;
    FXB_EACH(x, sprite->rect.width) {
        color[x] = picture[x] & FXB_PIXEL_ALPHA ? color[x] : picture[x];
    }
}

static void draw(void *state, fxb_moment moment, const fxb_frame *frame) {
    fxb_sprite *sprite = state;
    fxb_shading_set_moment(&sprite->shading, &sprite->measured, moment);
    const fxb_size size = {frame->color.width, frame->color.height};
#pragma omp parallel for schedule(dynamic, ROWS_AT_ONCE) num_threads(fxb_threads_for(size.width, size.height))
    for (int y = 0; y < size.height; y++) {
        draw_row(sprite, frame, y);
        if (is_at_rest(sprite, moment)) {
            restore_hidden(sprite, frame, y);
        }
    }
    fxb_emitter_draw(&sprite->particles, sprite->shading.uniforms,
                     (fxb_projection){project, &sprite->rect, sprite->blend}, frame);
}

/* The middle of a screen that has the frame's shape. */
static fxb_window crop_screen(fxb_size own, fxb_size size) {
    const double wider = (double)own.width * size.height / ((double)own.height * size.width);
    const float width = wider > 1 ? (float)(1 / wider) : 1;
    const float height = wider < 1 ? (float)wider : 1;
    return (fxb_window){(1 - width) / 2, (1 - height) / 2, width, height};
}

/* The centres of `count` pixels along a side, each moved to that of one of `cells`. */
static float *centres(int count, int cells, fxb_arena *arena) {
    float *list = FXB_NEW_UNSET(arena, float, count);
    for (int i = 0; list && i < count; i++) {
        const int64_t cell = (2 * (int64_t)i + 1) * cells / (2 * (int64_t)count);
        list[i] = ((float)cell + 0.5f) / (float)cells;
    }
    return list;
}

static fxb_status place(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena, fxb_sprite *sprite,
                        fxb_size *size, fxb_error *error) {
    const fxb_size own = {scene->picture.width, scene->picture.height};
    fxb_window window = FXB_WHOLE;
    if (scene->effect.type->screen) {
        *size = view->size.width ? view->size : own;
        sprite->rect = (fxb_rect){0, 0, size->width, size->height};
        window = crop_screen(own, *size);
    } else {
        sprite->rect = fxb_view_place(view, own, size);
    }
    FXB_TRY(fxb_image_check_size(size->width, size->height, error));
    const fxb_size placed = {sprite->rect.width, sprite->rect.height};
    const fxb_size shape = scene->effect.type->screen ? placed : own;
    sprite->measured.aspect = (float)shape.width / (float)shape.height;
    const bool snaps = fxb_effect_setup_of(scene->effect).snap;
    sprite->columns = centres(placed.width, snaps ? own.width : placed.width, arena);
    sprite->rows = centres(placed.height, snaps ? own.height : placed.height, arena);
    if (!sprite->columns || !sprite->rows) {
        return FXB_NO_MEMORY(error);
    }
    for (int y = 0; y < placed.height; y++) {
        sprite->rows[y] = 1 - sprite->rows[y];
    }
    if (snaps) {
        return fxb_draw_resize_nearest(&scene->picture, placed, arena, &sprite->picture, error);
    }
    return fxb_draw_resize_in(&scene->picture, window, placed, view->blend, arena, &sprite->picture, error);
}

fxb_status fxb_sprite_open(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                           fxb_renderer *renderer, fxb_size *size, fxb_error *error) {
    fxb_sprite *sprite = FXB_NEW(arena, fxb_sprite, 1);
    if (!sprite) {
        return FXB_NO_MEMORY(error);
    }
    sprite->measured = renderer->measured;
    sprite->blend = view->blend;
    FXB_TRY(place(scene, view, arena, sprite, size, error));
    FXB_TRY(fxb_shading_open(scene, FXB_KERNELS(fxb_sprite_fetch_kernels), arena, &sprite->shading, error));
    if (renderer->setup.displaces || renderer->setup.post.shimmer.amount > 0) {
        FXB_TRY(fxb_color_sampler_open(renderer->setup.snap ? &scene->picture : &sprite->picture, view->blend,
                                       arena, &sprite->shading.picture, error));
    }
    if (!scene->effect.type->screen) {
        FXB_TRY(fxb_sprite_measure(scene, &sprite->shading, &sprite->measured, error));
        FXB_TRY(fxb_emitter_open(view->particles ? view->particles : &sprite->measured, arena,
                                 &sprite->particles, error));
    }
    renderer->measured = sprite->measured;
    renderer->source = (fxb_frame_source){draw, sprite};
    return FXB_OK;
}
