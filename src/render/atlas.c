/* Frames of a whole atlas, in its own layout. */
#include "base/limits.h"
#include "image/draw.h"
#include "render/regions.h"
#include "render/sprite/sprite.h"

#include <omp.h>

/* A region of more pixels is drawn by all threads together. */
enum { LARGE_REGION = 512 * 512 };

typedef struct {
    fxb_region shown;        /* where it lies in the frame */
    fxb_frame_source source; /* zeroed if another region owns its place */
} region_source;

typedef struct {
    fxb_image picture; /* at its size in the frame */
    fxb_rect rect;     /* where it lies there */
    region_source *regions;
    int count;
    fxb_frame *rooms; /* for each thread, one that holds any region that it draws */
    int threads;
} atlas_source;

/* What the regions' sources are made from. */
typedef struct {
    const fxb_scene *scene;
    const fxb_view *view;
    const fxb_renderer *renderer;
    region_source *regions;
    fxb_arena *arena;
} opening;

static fxb_status open_region(const void *user, int index, fxb_arena *scratch, fxb_error *error) {
    (void)scratch;
    const opening *o = user;
    region_source *region = &o->regions[index];
    fxb_scene sprite;
    FXB_TRY(fxb_scene_cut(o->scene, index, o->arena, &sprite, error));
    fxb_view view = *o->view;
    view.size = region->shown.frame;
    view.margin = 0;
    /* A look that snaps needs the art's own pixels, which its renderer then scales. */
    if (o->renderer->setup.snap) {
        const fxb_image *whole = &o->scene->picture;
        const fxb_atlas *atlas = &o->scene->atlas;
        const fxb_region own = fxb_region_stretched(&atlas->regions[index], atlas->size,
                                                    (fxb_size){whole->width, whole->height});
        sprite.kept = fxb_region_trimmed(&own);
    } else {
        FXB_TRY(fxb_draw_resize_in(&sprite.picture, FXB_WHOLE, view.size, view.blend, o->arena,
                                   &sprite.picture, error));
        sprite.kept = fxb_region_trimmed(&region->shown);
    }
    fxb_renderer own = *o->renderer;
    fxb_size size;
    FXB_TRY(fxb_sprite_open(&sprite, &view, o->arena, &own, &size, error));
    region->source = own.source;
    return FXB_OK;
}

static size_t area_of(const region_source *region) {
    return fxb_area(region->shown.frame.width, region->shown.frame.height);
}

/* Regions that have shrunk to a line of pixels may share it, so those are drawn in order too. */
static bool is_drawn_in_turn(const region_source *region) {
    return area_of(region) > LARGE_REGION || region->shown.stored.width == 1 ||
           region->shown.stored.height == 1;
}

static void draw_region(const region_source *region, fxb_moment moment, fxb_frame room,
                        const fxb_frame *frame) {
    if (!region->source.draw) {
        return;
    }
    room.color.width = room.strength.width = region->shown.frame.width;
    room.color.height = room.strength.height = region->shown.frame.height;
    region->source.draw(region->source.state, moment, &room);
    fxb_region_paste(&region->shown, &room.color, &frame->color);
    fxb_region_paste(&region->shown, &room.strength, &frame->strength);
}

/* What lies between the regions, such as their extruded edges, is there only until the effect begins. */
static void draw_gaps(const atlas_source *source, fxb_moment moment, const fxb_frame *frame) {
#pragma omp parallel for num_threads(fxb_threads_for(frame->color.width, frame->color.height))
    for (int y = 0; y < frame->color.height; y++) {
        fxb_frame_clear(frame, 0, y, frame->color.width);
    }
    if (moment.progress == 0) {
        fxb_draw_paste(&frame->color, source->rect.x, source->rect.y, &source->picture);
    }
}

static void draw(void *state, fxb_moment moment, const fxb_frame *frame) {
    const atlas_source *source = state;
    draw_gaps(source, moment, frame);
#pragma omp parallel for schedule(dynamic) num_threads(source->threads)
    for (int i = 0; i < source->count; i++) {
        if (!is_drawn_in_turn(&source->regions[i])) {
            draw_region(&source->regions[i], moment, source->rooms[omp_get_thread_num()], frame);
        }
    }
    for (int i = 0; i < source->count; i++) {
        if (is_drawn_in_turn(&source->regions[i])) {
            draw_region(&source->regions[i], moment, source->rooms[0], frame);
        }
    }
}

static fxb_status open_rooms(atlas_source *source, fxb_arena *arena, fxb_error *error) {
    size_t largest = 1;
    for (int i = 0; i < source->count; i++) {
        largest = area_of(&source->regions[i]) > largest ? area_of(&source->regions[i]) : largest;
    }
    source->threads = fxb_threads();
    source->rooms = FXB_NEW(arena, fxb_frame, source->threads);
    FXB_TRY(source->rooms ? FXB_OK : FXB_NO_MEMORY(error));
    for (int i = 0; i < source->threads; i++) {
        const int pixels = i > 0 && largest > LARGE_REGION ? LARGE_REGION : (int)largest;
        const int width = fxb_mini(pixels, FXB_MAX_SIDE);
        FXB_TRY(
            fxb_frame_new((fxb_size){width, fxb_ceil_div(pixels, width)}, arena, &source->rooms[i], error));
    }
    return FXB_OK;
}

fxb_status fxb_render_open_atlas(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                                 fxb_renderer *renderer, fxb_size *size, fxb_error *error) {
    const fxb_atlas *atlas = &scene->atlas;
    atlas_source *source = FXB_NEW(arena, atlas_source, 1);
    region_source *regions = FXB_NEW(arena, region_source, atlas->count);
    FXB_TRY(source && regions ? FXB_OK : FXB_NO_MEMORY(error));
    const fxb_rect rect = fxb_view_place(view, (fxb_size){scene->picture.width, scene->picture.height}, size);
    const fxb_size placed = {rect.width, rect.height};
    *source = (atlas_source){.rect = rect, .regions = regions, .count = atlas->count};
    FXB_TRY(fxb_image_check_size(size->width, size->height, error));
    FXB_TRY(
        fxb_draw_resize_in(&scene->picture, FXB_WHOLE, placed, view->blend, arena, &source->picture, error));
    for (int i = 0; i < atlas->count; i++) {
        regions[i].shown = fxb_region_stretched(&atlas->regions[i], atlas->size, placed);
        regions[i].shown.stored.x += rect.x;
        regions[i].shown.stored.y += rect.y;
    }
    fxb_placement layout;
    FXB_TRY(fxb_placement_plan(atlas, 0, arena, &layout, error));
    FXB_TRY(
        fxb_placement_each(&layout, open_region, &(opening){scene, view, renderer, regions, arena}, error));
    renderer->source = (fxb_frame_source){draw, source};
    return open_rooms(source, arena, error);
}
