/* The library's renderers, and drawing their frames. */
#include "image/draw.h"
#include "job/scene.h"
#include "library/handles.h"

struct fxbake_renderer {
    fxb_handle handle;
    fxb_scene scene;
    fxb_renderer renderer;
};

static fxb_status open_renderer(fxbake_renderer *made, fxbake_job *job, const fxb_view *view,
                                fxb_error *error) {
    if (!job || !job->loaded.input) {
        return FXB_REFUSE(error, "a renderer needs a job that has an input");
    }
    if (view->size.width || view->size.height) {
        FXB_TRY(fxb_image_check_size(view->size.width, view->size.height, error));
    }
    if (!(view->margin >= 0 && view->margin <= FXB_MAX_MARGIN)) {
        return FXB_REFUSE(error, "the margin is outside 0..%d", FXB_MAX_MARGIN);
    }
    fxb_handle_keep(&made->handle, job);
    const char *lost = NULL;
    FXB_TRY(fxb_scene_make(&job->job, NULL, view->size, &made->handle.arena, &made->scene, &lost, error));
    return fxb_render_open(&made->scene, view, &made->handle.arena, &made->renderer, error);
}

fxbake_status fxbake_renderer_new(fxbake_context *context, fxbake_job *job, int width, int height,
                                  float margin, unsigned flags, fxbake_renderer **renderer) {
    const fxb_view view = {.size = {width, height}, .margin = margin, .bare = flags & FXBAKE_BARE};
    fxbake_renderer *made = NULL;
    FXB_MAKE(context, renderer, made, open_renderer(made, job, &view, &context->error));
}

float fxbake_renderer_duration(const fxbake_renderer *renderer) {
    return renderer ? renderer->renderer.setup.duration : 0;
}

static fxb_status draw(fxbake_image *made, const fxb_renderer *renderer, fxb_moment moment,
                       fxb_error *error) {
    const fxb_image *color = &renderer->frame.color;
    fxb_arena *arena = &made->handle.arena;
    FXB_TRY(fxb_image_new(color->width, color->height, color->channels, color->depth, arena, &made->image,
                          error));
    fxb_render_draw(renderer, moment);
    fxb_draw_paste(&made->image, 0, 0, color);
    return fxb_record_print(&(fxb_record){.type = "frame"}, arena, &made->image.record, error);
}

static fxb_status draw_progress(fxbake_image *made, const fxbake_renderer *source, float progress,
                                fxb_error *error) {
    if (!source || !(progress >= 0 && progress <= 1)) {
        return FXB_REFUSE(error, "drawing needs a renderer, and a progress in 0..1");
    }
    return draw(made, &source->renderer, fxb_effect_moment(&source->renderer.setup, progress), error);
}

fxbake_status fxbake_renderer_draw(fxbake_context *context, fxbake_renderer *renderer, float progress,
                                   fxbake_image **frame) {
    fxbake_image *made = NULL;
    FXB_MAKE(context, frame, made, draw_progress(made, renderer, progress, &context->error));
}

static fxb_status draw_numbered(fxbake_image *made, const fxbake_renderer *source, int index, int count,
                                fxb_error *error) {
    if (!source || index < 0 || index >= count) {
        return FXB_REFUSE(error, "drawing needs a renderer, and an index from 0 to one below the count");
    }
    return draw(made, &source->renderer, fxb_effect_frame(&source->renderer.setup, index, count), error);
}

fxbake_status fxbake_renderer_draw_frame(fxbake_context *context, fxbake_renderer *renderer, int index,
                                         int count, fxbake_image **frame) {
    fxbake_image *made = NULL;
    FXB_MAKE(context, frame, made, draw_numbered(made, renderer, index, count, &context->error));
}

void fxbake_renderer_free(fxbake_renderer *renderer) {
    fxb_handle_release(renderer);
}
