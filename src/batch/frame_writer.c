/* The layouts of rendered frames. */
#include "batch/frame_writer.h"
#include "codec/checksum.h"
#include "codec/png/png.h"
#include "image/draw.h"
#include "os/process.h"

#include <stdio.h>
#include <string.h>

/* A sheet's measures, in pixels. */
enum { LARGEST_CELL = 480, GAP = 8, CHECKER = 12, WIDE_LABELS_FROM = 200 };

#define LONGEST_LABEL "100% 00.00s"

/* One of the two pictures, on its way out. */
typedef struct {
    const fxb_frame_writer *writer;
    const char *path;
    const char *record;
    fxb_size grid, cell, pitch;
    int label_scale;
    fxb_image page;
    fxb_png_animation animation;
} track;

/* The squarest grid, unless one a little wider has no empty cells. */
static fxb_size choose_grid(const fxb_frame_writer *writer) {
    int columns = writer->columns;
    if (columns == 0) {
        columns = 1;
        while (columns * columns < writer->frames) {
            columns++;
        }
        for (int wider = columns; wider <= 3 * columns / 2; wider++) {
            if (writer->frames % wider == 0) {
                return (fxb_size){wider, writer->frames / wider};
            }
        }
    }
    return (fxb_size){columns, fxb_ceil_div(writer->frames, columns)};
}

static void add_size(cJSON *details, const char *key, fxb_size size) {
    fxb_json_add_floats(details, key, (const float[]){(float)size.width, (float)size.height}, 2);
}

static fxb_status describe(track *t, bool is_strength, float duration, fxb_arena *arena, fxb_error *error) {
    const fxb_frame_writer *writer = t->writer;
    cJSON *details = fxb_json_object(arena);
    if (!details) {
        return FXB_NO_MEMORY(error);
    }
    fxb_json_add_text(details, "effect", writer->effect);
    if (writer->progress >= 0) {
        fxb_json_add_float(details, "progress", writer->progress);
    } else {
        fxb_json_add_number(details, "frames", writer->frames);
        fxb_json_add_float(details, "duration", duration);
    }
    if (t->grid.width) {
        add_size(details, "grid", t->grid);
        add_size(details, "frame_size", t->cell);
    }
    const fxb_word layout = fxb_word_of(FXB_LAYOUT_WORDS, writer->layout);
    const fxb_record record = {
        .type = layout.text, .linear = is_strength, .maker = writer->maker, .details = details};
    return fxb_record_print(&record, arena, &t->record, error);
}

static fxb_status open_page(track *t, int border, int channels, fxb_arena *arena, fxb_error *error) {
    t->grid = choose_grid(t->writer);
    const int64_t width = (int64_t)t->grid.width * t->pitch.width + border;
    const int64_t height = (int64_t)t->grid.height * t->pitch.height + border;
    FXB_TRY_IN(fxb_image_check_size(width, height, error), error, "%d frames of %dx%d on one page",
               t->writer->frames, t->cell.width, t->cell.height);
    const size_t bytes = fxb_area((int)width, (int)height) * (size_t)channels;
    t->page = (fxb_image){(int)width, (int)height, channels, FXB_U8, FXB_NEW(arena, uint8_t, bytes), NULL};
    return t->page.pixels ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status open_sheet(track *t, fxb_arena *arena, fxb_error *error) {
    if (!t->writer->full_size && fxb_maxi(t->cell.width, t->cell.height) > LARGEST_CELL) {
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
    const fxb_frame_writer *writer = t->writer;
    t->cell = t->pitch = (fxb_size){picture->width, picture->height};
    if (writer->layout == FXB_LAYOUT_SHEET) {
        FXB_TRY(open_sheet(t, arena, error));
    } else if (writer->layout == FXB_LAYOUT_ATLAS) {
        FXB_TRY(open_page(t, 0, picture->channels, arena, error));
    } else if (writer->layout == FXB_LAYOUT_ANIMATION) {
        t->animation.frames = writer->frames;
        t->animation.seconds_per_frame = duration / (float)fxb_maxi(writer->frames - 1, 1);
    }
    FXB_TRY(describe(t, picture->channels == 1, duration, arena, error));
    return t->animation.frames ? fxb_checksum_open(t->path, &t->record, arena, &t->animation.output, error)
                               : FXB_OK;
}

static fxb_status write_picture(const char *path, fxb_image picture, const char *record, fxb_arena *scratch,
                                fxb_error *error) {
    fxb_output *output = NULL;
    picture.record = record;
    FXB_TRY(path ? fxb_checksum_open(path, &picture.record, scratch, &output, error) : FXB_NO_MEMORY(error));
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
    switch (t->writer->layout) {
    case FXB_LAYOUT_SHEET:
        return add_to_sheet(t, picture, cell_of(t, frame, GAP), moment, scratch, error);
    case FXB_LAYOUT_ATLAS:
        fxb_draw_paste(&t->page, cell_of(t, frame, 0).x, cell_of(t, frame, 0).y, &picture);
        return FXB_OK;
    case FXB_LAYOUT_ANIMATION:
        picture.record = t->record;
        return fxb_png_write_frame(&t->animation, &picture, error);
    default:
        return write_picture(fxb_frames_path(t->writer, t->path, frame, scratch), picture, t->record, scratch,
                             error);
    }
}

static fxb_status close_track(const track *t, fxb_arena *arena, fxb_error *error) {
    if (t->writer->layout == FXB_LAYOUT_ATLAS && t->page.channels == 4) {
        fxb_draw_bleed(&t->page);
    }
    if (t->page.pixels) {
        return write_picture(t->path, t->page, t->record, arena, error);
    }
    return t->animation.output ? fxb_output_commit(t->animation.output, error) : FXB_OK;
}

static fxb_status write_all(const fxb_frame_writer *writer, const fxb_renderer *renderer, fxb_arena *arena,
                            double *drawing, fxb_error *error) {
    const fxb_effect_setup *setup = &renderer->setup;
    const fxb_image pictures[FXB_FRAME_PICTURES] = {renderer->frame.color, renderer->frame.strength};
    track tracks[FXB_FRAME_PICTURES];
    for (int i = 0; i < FXB_FRAME_PICTURES; i++) {
        tracks[i] = (track){.writer = writer, .path = writer->paths[i]};
        FXB_TRY(tracks[i].path ? open_track(&tracks[i], &pictures[i], setup->duration, arena, error)
                               : FXB_OK);
    }
    for (int frame = 0; frame < writer->frames; frame++) {
        const fxb_moment moment = writer->progress >= 0 ? fxb_effect_moment(setup, writer->progress)
                                                        : fxb_effect_frame(setup, frame, writer->frames);
        const double start = fxb_os_seconds();
        fxb_render_draw(renderer, moment);
        *drawing += fxb_os_seconds() - start;
        for (int i = 0; i < FXB_FRAME_PICTURES; i++) {
            fxb_arena scratch = {0};
            const fxb_status status =
                tracks[i].path ? add_frame(&tracks[i], pictures[i], frame, moment, &scratch, error) : FXB_OK;
            fxb_arena_free(&scratch);
            FXB_TRY(status);
        }
        if (writer->report) {
            writer->report(frame + 1, writer->frames, writer->user);
        }
    }
    for (int i = 0; i < FXB_FRAME_PICTURES; i++) {
        FXB_TRY(close_track(&tracks[i], arena, error));
    }
    return FXB_OK;
}

fxb_status fxb_frames_write(const fxb_frame_writer *writer, const fxb_renderer *renderer,
                            fxb_frame_times *times, fxb_error *error) {
    const double start = fxb_os_seconds();
    fxb_arena arena = {0};
    times->draw = 0;
    const fxb_status status = write_all(writer, renderer, &arena, &times->draw, error);
    fxb_arena_free(&arena);
    times->encode = fxb_os_seconds() - start - times->draw;
    return status;
}
