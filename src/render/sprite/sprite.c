/* Places a sprite or screen in the frame, and draws it a block of pixels at a time. */
#include "render/sprite/sprite.h"

#include "image/draw.h"

/* Rows that a thread takes at once: few, as the front's rows cost far more than the others. */
#define ROWS_AT_ONCE 8

void fxb_sprite_set_moment(fxb_sprite *sprite, fxb_moment moment) {
    fxb_shading_set_moment(&sprite->shading, sprite->effect, &sprite->measured, moment);
}

static void clear_span(const fxb_frame *frame, int x, int y, int count) {
    fxb_block_clear(&(fxb_block){.count = count,
                                 .color = fxb_pixel_row(&frame->color, y) + x,
                                 .strength = (uint8_t *)fxb_image_row(&frame->strength, y) + x});
}

static void draw_row(const fxb_sprite *sprite, const fxb_frame *frame, int frame_y) {
    const fxb_rect rect = sprite->rect;
    const int row = frame_y - rect.y;
    if (row < 0 || row >= rect.height) {
        clear_span(frame, 0, frame_y, frame->color.width);
        return;
    }
    clear_span(frame, 0, frame_y, rect.x);
    clear_span(frame, rect.x + rect.width, frame_y, frame->color.width - rect.x - rect.width);
    float y[FXB_BLOCK];
    for (int i = 0; i < FXB_BLOCK; i++) {
        y[i] = 1 - ((float)row + 0.5f) / (float)rect.height;
    }
    const uint32_t *picture = fxb_pixel_row(&sprite->picture, row);
    uint32_t *color = fxb_pixel_row(&frame->color, frame_y) + rect.x;
    uint8_t *strength = (uint8_t *)fxb_image_row(&frame->strength, frame_y) + rect.x;
    for (int x = 0; x < rect.width; x += FXB_BLOCK) {
        const int count = fxb_mini(FXB_BLOCK, rect.width - x);
        sprite->shading.kernels->shade_picture(
            &sprite->shading,
            &(fxb_block){count, sprite->columns + x, y, picture + x, color + x, strength + x});
    }
}

/* Particles move in a space whose unit is the sprite's longer side, from its bottom left corner. */
static fxb_projected project(const void *state, fxb_vec3 point) {
    const fxb_rect *rect = state;
    const float scale = (float)fxb_maxi(rect->width, rect->height);
    return (fxb_projected){
        {(float)rect->x + point.x * scale, (float)(rect->y + rect->height) - point.y * scale}, scale};
}

/* Shading drops the colours that lie under alpha 0. A frame in which nothing has changed gets them back. */
static bool is_at_rest(const fxb_sprite *sprite, fxb_moment moment) {
    return moment.progress == 0 || (moment.progress == 1 && sprite->effect.type->screen);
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
    fxb_sprite_set_moment(sprite, moment);
    const fxb_size size = {frame->color.width, frame->color.height};
#pragma omp parallel for schedule(dynamic, ROWS_AT_ONCE) num_threads(fxb_threads_for(size.width, size.height))
    for (int y = 0; y < size.height; y++) {
        draw_row(sprite, frame, y);
        if (is_at_rest(sprite, moment)) {
            restore_hidden(sprite, frame, y);
        }
    }
    const fxb_projection projection = {project, &sprite->rect};
    fxb_emitter_draw(&sprite->ash, moment.progress, projection, frame);
    fxb_emitter_draw(&sprite->embers, moment.progress, projection, frame);
}

static fxb_rect centred(fxb_size part, fxb_size whole) {
    return (fxb_rect){(whole.width - part.width) / 2, (whole.height - part.height) / 2, part.width,
                      part.height};
}

static fxb_rect place_sprite(fxb_size own, const fxb_view *view, fxb_size *size) {
    const int margin = fxb_roundi(view->margin * (float)fxb_maxi(own.width, own.height));
    const fxb_size padded = {own.width + 2 * margin, own.height + 2 * margin};
    *size = view->size.width ? view->size : padded;
    const fxb_size fitted = fxb_draw_fit(padded, *size);
    const int inset = (int)((int64_t)margin * fxb_maxi(fitted.width, fitted.height) /
                            fxb_maxi(padded.width, padded.height));
    return centred((fxb_size){fxb_maxi(fitted.width - 2 * inset, 1), fxb_maxi(fitted.height - 2 * inset, 1)},
                   *size);
}

/* The middle of a screen that has the frame's shape. */
static fxb_window crop_screen(fxb_size own, fxb_size size) {
    const double wider = (double)own.width * size.height / ((double)own.height * size.width);
    const float width = wider > 1 ? (float)(1 / wider) : 1;
    const float height = wider < 1 ? (float)wider : 1;
    return (fxb_window){(1 - width) / 2, (1 - height) / 2, width, height};
}

static fxb_status place(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena, fxb_sprite *sprite,
                        fxb_size *size, fxb_error *error) {
    const fxb_size own = {scene->picture.width, scene->picture.height};
    fxb_window window = FXB_WHOLE;
    if (scene->effect.type->screen) {
        *size = view->size.width ? view->size : own;
        sprite->rect = centred(*size, *size);
        window = crop_screen(own, *size);
    } else {
        sprite->rect = place_sprite(own, view, size);
    }
    FXB_TRY(fxb_image_check_size(size->width, size->height, error));
    const fxb_size placed = {sprite->rect.width, sprite->rect.height};
    const fxb_size shape = scene->effect.type->screen ? placed : own;
    sprite->measured.aspect = (float)shape.width / (float)shape.height;
    sprite->columns = FXB_NEW_UNSET(arena, float, placed.width);
    if (!sprite->columns) {
        return FXB_NO_MEMORY(error);
    }
    for (int x = 0; x < placed.width; x++) {
        sprite->columns[x] = ((float)x + 0.5f) / (float)placed.width;
    }
    return fxb_draw_resize(&scene->picture, window, placed, arena, &sprite->picture, error);
}

fxb_status fxb_sprite_open(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                           fxb_renderer *renderer, fxb_size *size, fxb_error *error) {
    fxb_sprite *sprite = FXB_NEW(arena, fxb_sprite, 1);
    if (!sprite) {
        return FXB_NO_MEMORY(error);
    }
    *sprite = (fxb_sprite){.effect = scene->effect,
                           .setup = renderer->setup,
                           .measured = renderer->measured,
                           .shading = {.kernels = scene->effect.type->kernels(),
                                       .sampling = FXB_KERNELS(fxb_sampler_kernels),
                                       .fetch = FXB_KERNELS(fxb_sprite_fetch_kernels)}};
    FXB_TRY(place(scene, view, arena, sprite, size, error));
    FXB_TRY(fxb_samplers_open(scene->slots, arena, sprite->shading.slots, error));
    FXB_TRY(fxb_emitter_open(&sprite->setup.ash, FXB_ASH, arena, &sprite->ash, error));
    FXB_TRY(fxb_emitter_open(&sprite->setup.embers, FXB_EMBERS, arena, &sprite->embers, error));
    if (sprite->setup.displaces) {
        FXB_TRY(fxb_color_sampler_open(&sprite->picture, arena, &sprite->shading.picture, error));
    }
    if (!scene->effect.type->screen) {
        FXB_TRY(fxb_sprite_measure(sprite, &scene->picture, scene->slots[FXB_SLOT_SDF].inside_high, error));
    }
    renderer->measured = sprite->measured;
    renderer->picture = sprite->picture;
    renderer->source = (fxb_frame_source){draw, sprite};
    return FXB_OK;
}
