/* One page on a bake: the shape found, the textures, frames of the effect, the pace and what failed. */
#include "batch/scene.h"
#include "codec/checksum.h"
#include "codec/png/png.h"
#include "verify/page.h"

#include <string.h>

static const fxb_check *check_at(const fxb_result *result, int index) {
    const fxb_report *report = fxb_report_of(result);
    return report && index < report->checks.count ? (const fxb_check *)report->checks.items + index : NULL;
}

static bool file_passed(const fxb_result *result, const char *path) {
    const fxb_check *check = NULL;
    for (int i = 0; (check = check_at(result, i)) != NULL; i++) {
        if (fxb_check_failed(check) && fxb_begins_with(check->path, path)) {
            return false;
        }
    }
    return true;
}

/* Each channel's values as they are stored, side by side if there are several. */
static fxb_status draw_texture(const page *sheet, const fxb_image *image, fxb_rect cell, fxb_arena *scratch) {
    const int side = image->channels > 1 ? TILE / 2 : TILE;
    const fxb_size size = fxb_draw_fit((fxb_size){image->width, image->height}, (fxb_size){side, side});
    for (int c = 0; c < image->channels; c++) {
        const int left = cell.x + c % 2 * side + (side - size.width) / 2;
        const int top = cell.y + c / 2 * side + (side - size.height) / 2;
        fxb_field field;
        FXB_TRY(fxb_field_of_image(image, c, scratch, &field, sheet->error));
        FXB_TRY(fxb_field_resample(&field, FXB_WHOLE, FXB_CLAMP, size, scratch, &field, sheet->error));
        for (int y = 0; y < size.height; y++) {
            uint8_t *pixels = (uint8_t *)fxb_image_row(&sheet->canvas, top + y) + 4 * left;
            float values[TILE];
            fxb_field_read(&field, 0, y, size.width, values);
            for (int x = 0; x < size.width; x++) {
                memset(pixels + 4 * x, fxb_quantize(values[x], UINT8_MAX), 3);
            }
        }
    }
    return FXB_OK;
}

static fxb_status draw_textures(const page *sheet, int index) {
    for (int r = 0; r < 2; r++) {
        for (int i = 0; sheet->shown[r] && i < sheet->shown[r]->file_count; i++, index++) {
            const fxb_result_file *file = &sheet->shown[r]->files[i];
            label(sheet, cell_at(index), file_passed(sheet->shown[r], file->path) ? ink : bad,
                  (r ? &sheet->own : sheet->plan)->preset->textures[file->texture].name);
            fxb_arena scratch = {0};
            fxb_image image;
            fxb_status status = fxb_entry_at(file->path).kind == FXB_ENTRY_FILE
                                    ? fxb_picture_read(file->path, &scratch, &image, sheet->error)
                                    : FXB_BAD_INPUT;
            status = status == FXB_OK ? draw_texture(sheet, &image, cell_at(index), &scratch) : status;
            fxb_arena_free(&scratch);
            if (status == FXB_SYSTEM) {
                return status;
            }
        }
    }
    return FXB_OK;
}

static fxb_status draw_frames(const page *sheet, int first_cell) {
    fxb_loaded_scene loaded;
    fxb_renderer renderer;
    const fxb_input *input = sheet->shown[1] ? sheet->shown[1]->input : NULL;
    if (!input) {
        return FXB_REFUSE(sheet->error, "there is no input");
    }
    const fxb_view view = {.size = {TILE, TILE}};
    FXB_TRY(fxb_scene_read(&sheet->own, input, false, view.size, sheet->arena, &loaded, sheet->error));
    FXB_TRY(fxb_render_open(&loaded.scene, &view, sheet->arena, &renderer, sheet->error));
    for (int i = 0; i < COLUMNS; i++) {
        const fxb_rect cell = cell_at(first_cell + i);
        const float progress = (float)i / COLUMNS;
        char text[32];
        snprintf(text, sizeof text, "progress %.2f", (double)progress);
        label(sheet, cell, ink, text);
        fxb_render_draw(&renderer, fxb_effect_moment(&renderer.setup, progress));
        fxb_draw_over(&sheet->canvas, cell.x, cell.y, &renderer.frame.color);
    }
    return FXB_OK;
}

static void draw_pace(const page *sheet, fxb_rect cell) {
    _Static_assert((int)FXB_PACE_POINTS == (int)TILE, "the curve has a point for each column");
    const fxb_report *report = fxb_report_of(sheet->shown[1]);
    if (!report || !report->has_pace) {
        label(sheet, cell, faint, "no dissolve map");
        return;
    }
    label(sheet, cell, ink, "gone against progress");
    const fxb_color color = report->pace_error <= sheet->own.preset->keys.verify.pace_error ? good : bad;
    for (int x = 0, last = 0; x < TILE; x++) {
        const int height = fxb_quantize(report->pace[x], TILE - 1);
        fxb_draw_fill(&sheet->canvas, (fxb_rect){cell.x + x, cell.y + TILE - 1 - x, 1, 1}, faint);
        fxb_draw_fill(&sheet->canvas,
                      (fxb_rect){cell.x + x, cell.y + TILE - 2 - height, 1, height - last + 2}, color);
        last = height;
    }
}

/* Adds a line to the list of faults, wrapped at the page's side, as far as there is room. */
static void add_line(const page *sheet, fxb_rect *room, fxb_color color, const char *text) {
    const int letters = (WIDTH - GAP - room->x) / LETTER;
    while (*text && room->height >= LINE) {
        char part[WIDTH / LETTER];
        snprintf(part, sizeof part, "%.*s", letters, text);
        char *space = strrchr(part, ' ');
        if (space && text[strlen(part)]) {
            space[1] = '\0';
        }
        text += strlen(part);
        fxb_draw_text(&sheet->canvas, room->x, room->y, TEXT, color, part);
        room->y += LINE;
        room->height -= LINE;
    }
}

static void draw_verdict(const page *sheet, fxb_rect cell) {
    const fxb_report *report = fxb_report_of(sheet->shown[1]);
    fxb_rect room = cell;
    int measured = 0;
    int unmeasured = 0;
    int failed = 0;
    fxb_error line;
    if (report && report->warning) {
        add_line(sheet, &room, found, report->warning);
    }
    for (int r = 0; r < 2; r++) {
        const fxb_check *check = NULL;
        for (int i = 0; (check = check_at(sheet->shown[r], i)) != NULL; i++) {
            ++*(check->unmeasured ? &unmeasured : &measured);
            if (fxb_check_failed(check)) {
                failed++;
                line = fxb_check_describe(check);
                if (check->level) {
                    fxb_error_prefix(&line, "mip %d", check->level);
                }
                fxb_error_prefix(&line, "%s", check->texture);
                add_line(sheet, &room, ink, line.message);
            }
        }
    }
    fxb_error_set(&line, "%d of %d checks %s, %d not measured", failed ? failed : measured,
                  measured + unmeasured, failed ? "failed" : "passed", unmeasured);
    fxb_draw_text(&sheet->canvas, cell.x, cell.y - LINE, TEXT, failed ? bad : good, line.message);
}

static void choose(page *sheet, fxb_list results) {
    bool has_failure = false;
    for (int i = 0; i < results.count && !has_failure; i++) {
        const fxb_result *result = (const fxb_result *)results.items + i;
        const fxb_report *report = fxb_report_of(result);
        has_failure = result->input && report && report->failed;
        if (report && (has_failure || !sheet->shown[result->input != NULL])) {
            sheet->shown[result->input != NULL] = result;
        }
    }
}

static fxb_status write_page(page *sheet, const char *path) {
    const fxb_record record = {.type = "report", .maker = fxb_sheet_maker(sheet->plan)};
    fxb_output *output = NULL;
    FXB_TRY(fxb_record_print(&record, sheet->arena, &sheet->canvas.record, sheet->error));
    FXB_TRY(fxb_checksum_open(path, &sheet->canvas.record, sheet->arena, &output, sheet->error));
    FXB_TRY(fxb_png_write_image(output, &sheet->canvas, sheet->error));
    return fxb_output_commit(output, sheet->error);
}

fxb_status fxb_verify_sheet(const fxb_plan *plan, fxb_list results, const char *path, fxb_arena *arena,
                            fxb_error *error) {
    page sheet = {.plan = plan, .arena = arena, .error = error};
    choose(&sheet, results);
    sheet.own = sheet.shown[1] ? fxb_plan_for(plan, sheet.shown[1]->input) : *plan;
    const int files =
        (sheet.shown[0] ? sheet.shown[0]->file_count : 0) + (sheet.shown[1] ? sheet.shown[1]->file_count : 0);
    const int first_file = sheet.shown[1] && !sheet.shown[1]->input->is_mesh ? SHAPE_CELLS : 0;
    const int frames_row = fxb_ceil_div(first_file + files, COLUMNS);
    const int pace_row = frames_row + (sheet.own.preset->effect != NULL);
    const int height = TOP + (pace_row + 1) * CELL_HEIGHT;
    FXB_TRY(fxb_image_new(WIDTH, height, 4, FXB_U8, arena, &sheet.canvas, error));
    fxb_draw_fill(&sheet.canvas, (fxb_rect){0, 0, WIDTH, height}, paper);
    char title[256];
    snprintf(title, sizeof title, "%s%s%s", plan->preset->name, sheet.shown[1] ? ": " : "",
             sheet.shown[1] ? sheet.shown[1]->input->name : "");
    fxb_draw_text(&sheet.canvas, GAP, GAP, TEXT + 1, ink, title);
    FXB_TRY(first_file ? fxb_sheet_draw_shape(&sheet) : FXB_OK);
    FXB_TRY(draw_textures(&sheet, first_file));
    const fxb_status drawn = sheet.own.preset->effect ? draw_frames(&sheet, frames_row * COLUMNS) : FXB_OK;
    if (drawn == FXB_SYSTEM) {
        return drawn;
    }
    if (drawn != FXB_OK) {
        fxb_error_prefix(error, "no frames");
        fxb_draw_text(&sheet.canvas, GAP, cell_at(frames_row * COLUMNS).y, TEXT, faint, error->message);
    }
    draw_pace(&sheet, cell_at(pace_row * COLUMNS));
    draw_verdict(&sheet, cell_at(pace_row * COLUMNS + 1));
    return write_page(&sheet, path);
}
