/* Opens a renderer on a sprite, a screen or a mesh, and puts the background behind its frames. */
#include "render/render.h"

#include "image/draw.h"
#include "render/measure.h"
#include "render/mesh/stage.h"
#include "render/regions.h"
#include "render/sprite/sprite.h"

fxb_rect fxb_view_place(const fxb_view *view, fxb_size own, fxb_size *size) {
    const int margin = fxb_roundi(view->margin * (float)fxb_maxi(own.width, own.height));
    const fxb_size padded = {own.width + 2 * margin, own.height + 2 * margin};
    *size = view->size.width ? view->size : padded;
    const fxb_size fitted = fxb_draw_fit(padded, *size);
    const int inset = (int)((int64_t)margin * fxb_maxi(fitted.width, fitted.height) /
                            fxb_maxi(padded.width, padded.height));
    const fxb_size part = {fxb_maxi(fitted.width - 2 * inset, 1), fxb_maxi(fitted.height - 2 * inset, 1)};
    return (fxb_rect){(size->width - part.width) / 2, (size->height - part.height) / 2, part.width,
                      part.height};
}

fxb_status fxb_frame_new(fxb_size size, fxb_arena *arena, fxb_frame *frame, fxb_error *error) {
    FXB_TRY(fxb_image_new(size.width, size.height, 4, FXB_U8, arena, &frame->color, error));
    return fxb_image_new(size.width, size.height, 1, FXB_U8, arena, &frame->strength, error);
}

static fxb_status open_source(fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                              fxb_renderer *renderer, fxb_size *size, fxb_error *error) {
    if (!scene->playing.count && (fxb_atlas_is_lone(&scene->atlas) || scene->effect.type->screen)) {
        return (scene->mesh ? fxb_stage_open : fxb_sprite_open)(scene, view, arena, renderer, size, error);
    }
    FXB_TRY(fxb_bindings_share_patterns(scene->slots, arena, error));
    return (scene->playing.count ? fxb_render_open_animation : fxb_render_open_atlas)(scene, view, arena,
                                                                                      renderer, size, error);
}

fxb_status fxb_render_open(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                           fxb_renderer *renderer, fxb_error *error) {
    fxb_scene shown = *scene;
    shown.effect.bare = view->bare;
    *renderer = (fxb_renderer){
        .setup = fxb_effect_setup_of(shown.effect), .background = view->background, .blend = view->blend};
    fxb_measure_nothing(scene, &renderer->measured);
    fxb_size size;
    FXB_TRY(open_source(&shown, view, arena, renderer, &size, error));
    return fxb_frame_new(size, arena, &renderer->frame, error);
}

void fxb_render_draw(const fxb_renderer *renderer, fxb_moment moment) {
    renderer->source.draw(renderer->source.state, moment, &renderer->frame);
    if (renderer->background.a > 0) {
        fxb_draw_back(&renderer->frame.color, renderer->background, renderer->blend);
    }
}
