/* The layouts of rendered frames. */
#include "fxbake/draw.h"
#include "fxbake/os.h"
#include "fxbake/path.h"
#include "fxbake/plan.h"
#include "fxbake/png.h"
#include "fxbake/reel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A sheet's measures, in pixels. */
enum { LARGEST_CELL = 480, GAP = 8, CHECKER = 12, WIDE_LABELS_FROM = 200 };

#define LONGEST_LABEL "100% 00.00s"

/* Where a file's name has its frame number. */
typedef struct {
    const char *start, *end; /* NULL if it has none */
    int digits;
} number_place;

/* One of the two pictures, on its way out. */
typedef struct {
    const fxb_reel *reel;
    const char *path;
    const char *record;
    fxb_size grid, cell, pitch;
    int label_scale;
    fxb_image page;
    fxb_png_animation animation;
} track;

static number_place find_number(const char *path) {
    number_place last = {0};
    for (const char *at = strchr(fxb_path_name(path), '%'); at; at = strchr(at + 1, '%')) {
        const size_t length = strspn(at + 1, "0123456789");
        const char *letter = at + 1 + length;
        /* In "100%done.png" the d begins a word. */
        if (*letter == 'd' && length <= 2 && (length > 0 || letter[1] < 'a' || letter[1] > 'z')) {
            last = (number_place){at, letter + 1, (int)strtol(at + 1, NULL, 10)};
        }
    }
    return last;
}

bool fxb_reel_is_pattern(const char *path) {
    return find_number(path).start != NULL;
}

static const char *path_of_frame(const fxb_reel *reel, const char *path, int frame, fxb_arena *arena) {
    if (reel->layout != FXB_LAYOUT_SEQUENCE) {
        return path;
    }
    const number_place place = find_number(path);
    return fxb_arena_printf(arena, "%.*s%0*d%s", (int)(place.start - path), path, place.digits, frame,
                            place.end);
}

fxb_status fxb_reel_list(const fxb_reel *reel, fxb_arena *arena, fxb_list *paths, fxb_error *error) {
    const int files = reel->layout == FXB_LAYOUT_SEQUENCE ? reel->frames : 1;
    *paths = (fxb_list){0};
    for (int picture = 0; picture < FXB_REEL_PICTURES; picture++) {
        for (int frame = 0; reel->paths[picture] && frame < files; frame++) {
            const char *path = path_of_frame(reel, reel->paths[picture], frame, arena);
            FXB_TRY(path ? fxb_list_add(paths, &path, sizeof path, arena, error) : FXB_NO_MEMORY(error));
        }
    }
    return FXB_OK;
}

/* The squarest grid, unless one a little wider has no empty cells. */
static fxb_size choose_grid(const fxb_reel *reel) {
    int columns = reel->columns;
    if (columns == 0) {
        columns = 1;
        while (columns * columns < reel->frames) {
            columns++;
        }
        for (int wider = columns; wider <= 3 * columns / 2; wider++) {
            if (reel->frames % wider == 0) {
                return (fxb_size){wider, reel->frames / wider};
            }
        }
    }
    return (fxb_size){columns, fxb_ceil_div(reel->frames, columns)};
}

static void add_size(cJSON *record, const char *key, fxb_size size) {
    fxb_json_add_floats(record, key, (const float[]){(float)size.width, (float)size.height}, 2);
}

static fxb_status describe(track *t, bool is_strength, float duration, fxb_arena *arena, fxb_error *error) {
    const fxb_reel *reel = t->reel;
    cJSON *record = fxb_json_object(arena);
    if (!record) {
        return FXB_NO_MEMORY(error);
    }
    cJSON_AddNumberToObject(record, "version", FXB_RECORD_VERSION);
    cJSON_AddStringToObject(record, "type", fxb_word_of(FXB_LAYOUT_WORDS, reel->layout).text);
    cJSON_AddStringToObject(record, "color_space", is_strength ? "linear" : "srgb");
    cJSON *wrap = cJSON_AddArrayToObject(record, "wrap");
    for (int axis = 0; wrap && axis < 2; axis++) {
        cJSON_AddItemToArray(wrap, cJSON_CreateString("clamp"));
    }
    cJSON_AddStringToObject(record, "filter", "bilinear");
    cJSON_AddStringToObject(record, "effect", reel->effect);
    if (reel->progress >= 0) {
        fxb_json_add_float(record, "progress", reel->progress);
    } else {
        cJSON_AddNumberToObject(record, "frames", reel->frames);
        fxb_json_add_float(record, "duration", duration);
    }
    if (t->grid.width) {
        add_size(record, "grid", t->grid);
        add_size(record, "frame_size", t->cell);
    }
    return fxb_json_print(record, false, arena, &t->record, error);
}

static fxb_status open_page(track *t, int border, int channels, fxb_arena *arena, fxb_error *error) {
    t->grid = choose_grid(t->reel);
    const int64_t width = (int64_t)t->grid.width * t->pitch.width + border;
    const int64_t height = (int64_t)t->grid.height * t->pitch.height + border;
    FXB_TRY_IN(fxb_image_check_size(width, height, error), error, "%d frames of %dx%d on one page",
               t->reel->frames, t->cell.width, t->cell.height);
    const size_t bytes = fxb_area((int)width, (int)height) * (size_t)channels;
    t->page = (fxb_image){(int)width, (int)height, channels, FXB_U8, FXB_NEW(arena, uint8_t, bytes), NULL};
    return t->page.pixels ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status open_sheet(track *t, fxb_arena *arena, fxb_error *error) {
    if (!t->reel->full_size && fxb_maxi(t->cell.width, t->cell.height) > LARGEST_CELL) {
        t->cell = fxb_draw_fit(t->cell, (fxb_size){LARGEST_CELL, LARGEST_CELL});
    }
    t->label_scale = t->cell.width < WIDE_LABELS_FROM ? 1 : 2;
    const int label_width = (int)strlen(LONGEST_LABEL) * FXB_LETTER_WIDTH * t->label_scale;
    t->pitch = (fxb_size){fxb_maxi(t->cell.width, label_width) + GAP,
                          t->cell.height + FXB_LETTER_HEIGHT * t->label_scale + 2 * GAP};
    FXB_TRY(open_page(t, GAP, 4, arena, error));
    fxb_draw_fill(&t->page, (fxb_rect){0, 0, t->page.width, t->page.height},
                  (fxb_color){0.07f, 0.07f, 0.09f, 1});
    return FXB_OK;
}

static fxb_status open_track(track *t, const fxb_image *picture, float duration, fxb_arena *arena,
                             fxb_error *error) {
    const fxb_reel *reel = t->reel;
    t->cell = t->pitch = (fxb_size){picture->width, picture->height};
    if (reel->layout == FXB_LAYOUT_SHEET) {
        FXB_TRY(open_sheet(t, arena, error));
    } else if (reel->layout == FXB_LAYOUT_ATLAS) {
        FXB_TRY(open_page(t, 0, picture->channels, arena, error));
    } else if (reel->layout == FXB_LAYOUT_ANIMATION) {
        t->animation.frames = reel->frames;
        t->animation.seconds_per_frame = duration / (float)fxb_maxi(reel->frames - 1, 1);
        FXB_TRY(fxb_output_open(t->path, arena, &t->animation.output, error));
    }
    return describe(t, picture->channels == 1, duration, arena, error);
}

static fxb_status write_picture(const char *path, fxb_image picture, const char *record, fxb_arena *scratch,
                                fxb_error *error) {
    fxb_output *output = NULL;
    picture.record = record;
    FXB_TRY(path ? fxb_output_open(path, scratch, &output, error) : FXB_NO_MEMORY(error));
    FXB_TRY(fxb_png_write_image(output, &picture, error));
    return fxb_output_commit(output, error);
}

static void draw_checkers(const fxb_image *page, fxb_rect cell) {
    for (int y = 0; y < cell.height; y += CHECKER) {
        for (int x = 0; x < cell.width; x += CHECKER) {
            const float grey = (x + y) / CHECKER % 2 ? 0.15f : 0.17f;
            const fxb_rect square = {cell.x + x, cell.y + y, fxb_mini(CHECKER, cell.width - x),
                                     fxb_mini(CHECKER, cell.height - y)};
            fxb_draw_fill(page, square, (fxb_color){grey, grey, grey + 0.03f, 1});
        }
    }
}

static fxb_status add_to_sheet(const track *t, fxb_image picture, fxb_rect cell, fxb_moment moment,
                               fxb_arena *scratch, fxb_error *error) {
    FXB_TRY(fxb_draw_convert(&picture, scratch, &picture, error));
    FXB_TRY(fxb_draw_resize(&picture, FXB_WHOLE, t->cell, scratch, &picture, error));
    draw_checkers(&t->page, cell);
    fxb_draw_over(&t->page, cell.x, cell.y, &picture);
    char label[40];
    const int hundredths = fxb_roundi(100 * moment.time);
    snprintf(label, sizeof label, "%d%% %d.%02ds", fxb_roundi(100 * moment.progress), hundredths / 100,
             hundredths % 100);
    fxb_draw_text(&t->page, cell.x, cell.y + cell.height + GAP / 2, t->label_scale,
                  (fxb_color){0.75f, 0.77f, 0.82f, 1}, label);
    return FXB_OK;
}

static fxb_rect cell_of(const track *t, int frame, int border) {
    return (fxb_rect){border + frame % t->grid.width * t->pitch.width,
                      border + frame / t->grid.width * t->pitch.height, t->cell.width, t->cell.height};
}

static fxb_status add_frame(track *t, fxb_image picture, int frame, fxb_moment moment, fxb_arena *scratch,
                            fxb_error *error) {
    switch (t->reel->layout) {
    case FXB_LAYOUT_SHEET:
        return add_to_sheet(t, picture, cell_of(t, frame, GAP), moment, scratch, error);
    case FXB_LAYOUT_ATLAS:
        fxb_draw_paste(&t->page, cell_of(t, frame, 0).x, cell_of(t, frame, 0).y, &picture);
        return FXB_OK;
    case FXB_LAYOUT_ANIMATION:
        picture.record = t->record;
        return fxb_png_write_frame(&t->animation, &picture, error);
    default:
        return write_picture(path_of_frame(t->reel, t->path, frame, scratch), picture, t->record, scratch,
                             error);
    }
}

static fxb_status close_track(const track *t, fxb_arena *arena, fxb_error *error) {
    if (t->reel->layout == FXB_LAYOUT_ATLAS && t->page.channels == 4) {
        fxb_draw_bleed(&t->page);
    }
    if (t->page.pixels) {
        return write_picture(t->path, t->page, t->record, arena, error);
    }
    return t->animation.output ? fxb_output_commit(t->animation.output, error) : FXB_OK;
}

static fxb_status write_all(const fxb_reel *reel, const fxb_renderer *renderer, fxb_arena *arena,
                            double *drawing, fxb_error *error) {
    const fxb_effect_setup *setup = &renderer->setup;
    const fxb_image pictures[FXB_REEL_PICTURES] = {renderer->frame.color, renderer->frame.strength};
    track tracks[FXB_REEL_PICTURES];
    for (int i = 0; i < FXB_REEL_PICTURES; i++) {
        tracks[i] = (track){.reel = reel, .path = reel->paths[i]};
        FXB_TRY(tracks[i].path ? open_track(&tracks[i], &pictures[i], setup->duration, arena, error)
                               : FXB_OK);
    }
    for (int frame = 0; frame < reel->frames; frame++) {
        const fxb_moment moment = reel->progress >= 0 ? fxb_effect_moment(setup, reel->progress)
                                                      : fxb_effect_frame(setup, frame, reel->frames);
        const double start = fxb_os_seconds();
        fxb_render_draw(renderer, moment);
        *drawing += fxb_os_seconds() - start;
        for (int i = 0; i < FXB_REEL_PICTURES; i++) {
            fxb_arena scratch = {0};
            const fxb_status status =
                tracks[i].path ? add_frame(&tracks[i], pictures[i], frame, moment, &scratch, error) : FXB_OK;
            fxb_arena_free(&scratch);
            FXB_TRY(status);
        }
        if (reel->report) {
            reel->report(frame + 1, reel->frames, reel->user);
        }
    }
    for (int i = 0; i < FXB_REEL_PICTURES; i++) {
        FXB_TRY(close_track(&tracks[i], arena, error));
    }
    return FXB_OK;
}

fxb_status fxb_reel_write(const fxb_reel *reel, const fxb_renderer *renderer, fxb_reel_times *times,
                          fxb_error *error) {
    const double start = fxb_os_seconds();
    fxb_arena arena = {0};
    times->draw = 0;
    const fxb_status status = write_all(reel, renderer, &arena, &times->draw, error);
    fxb_arena_free(&arena);
    times->encode = fxb_os_seconds() - start - times->draw;
    return status;
}
