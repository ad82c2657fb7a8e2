/* Frames of one of an atlas's animations, which plays in a loop as it dissolves. */
#include "render/measure.h"
#include "render/regions.h"
#include "render/sprite/sprite.h"

/* Seconds, so that a moment that falls on a change of frame shows the later one however it was rounded. */
#define SLACK 1e-4

typedef struct {
    fxb_scene scene;
    fxb_frame_source *sources; /* for each region; one that is not reached stays zeroed */
    double period;             /* seconds */
    int steps;                 /* that are reached before the effect ends */
} animation_source;

static double seconds_of(const fxb_scene *scene, int step) {
    const float given = scene->atlas.regions[scene->playing.regions[step]].duration;
    return given > 0 ? given : FXB_USUAL_FRAME_SECONDS;
}

/* How far the animation has got by `time`, if it does not loop. */
static int step_at(const fxb_scene *scene, double time) {
    int step = 0;
    while (step + 1 < scene->playing.count && time >= seconds_of(scene, step)) {
        time -= seconds_of(scene, step++);
    }
    return step;
}

static fxb_frame_source *source_at(const animation_source *source, int step) {
    return &source->sources[source->scene.atlas.regions[source->scene.playing.regions[step]].original];
}

static void draw(void *state, fxb_moment moment, const fxb_frame *frame) {
    const animation_source *source = state;
    const double time = fmod(moment.time + SLACK, source->period);
    const fxb_frame_source *current =
        source_at(source, fxb_mini(step_at(&source->scene, time), source->steps - 1));
    current->draw(current->state, moment, frame);
}

static fxb_status open_step(const animation_source *source, int step, fxb_size canvas, const fxb_view *view,
                            fxb_arena *arena, fxb_renderer *renderer, fxb_size *size, fxb_error *error) {
    fxb_scene sprite;
    FXB_TRY(fxb_scene_cut_onto(&source->scene, source->scene.playing.regions[step], canvas, arena, &sprite,
                               error));
    fxb_measure_nothing(&sprite, &renderer->measured);
    FXB_TRY(fxb_sprite_open(&sprite, view, arena, renderer, size, error));
    *source_at(source, step) = renderer->source;
    return FXB_OK;
}

fxb_status fxb_render_open_animation(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                                     fxb_renderer *renderer, fxb_size *size, fxb_error *error) {
    animation_source *source = FXB_NEW(arena, animation_source, 1);
    fxb_frame_source *sources = FXB_NEW(arena, fxb_frame_source, scene->atlas.count);
    FXB_TRY(source && sources ? FXB_OK : FXB_NO_MEMORY(error));
    *source = (animation_source){*scene, sources, 0, step_at(scene, renderer->setup.duration + SLACK) + 1};
    fxb_size canvas = {0, 0};
    for (int step = 0; step < scene->playing.count; step++) {
        const fxb_size frame = scene->atlas.regions[scene->playing.regions[step]].frame;
        canvas = (fxb_size){fxb_maxi(canvas.width, frame.width), fxb_maxi(canvas.height, frame.height)};
        source->period += seconds_of(scene, step);
    }
    FXB_TRY(open_step(source, 0, canvas, view, arena, renderer, size, error));
    /* Later steps take the first one's size, as a drawing's frames may differ by a pixel. */
    fxb_view later = *view;
    later.size = *size;
    later.particles = &renderer->measured;
    fxb_renderer own = *renderer;
    for (int step = 1; step < source->steps; step++) {
        FXB_TRY(source_at(source, step)->draw
                    ? FXB_OK
                    : open_step(source, step, canvas, &later, arena, &own, size, error));
    }
    renderer->source = (fxb_frame_source){draw, source};
    return FXB_OK;
}
