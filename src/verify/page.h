/* The sheet's measures, colours and cells, for the files that draw it. */
#ifndef FXBAKE_VERIFY_PAGE_H
#define FXBAKE_VERIFY_PAGE_H

#include "image/draw.h"
#include "verify/verify.h"

#include <stdio.h>

enum { COLUMNS = 6, TILE = 256, GAP = 16, TEXT = 2, LINE = (FXB_LETTER_HEIGHT + 4) * TEXT };
enum {
    CELL_WIDTH = TILE + GAP,
    CELL_HEIGHT = TILE + LINE + GAP,
    WIDTH = COLUMNS * CELL_WIDTH + GAP,
    TOP = LINE + 2 * GAP
};
enum { LETTER = FXB_LETTER_WIDTH * TEXT, SHAPE_CELLS = 2 };

static const fxb_color paper = {0.09f, 0.1f, 0.12f, 1};
static const fxb_color panel = {0.2f, 0.24f, 0.3f, 1};
static const fxb_color faint = {0.45f, 0.5f, 0.56f, 1};
static const fxb_color ink = {0.88f, 0.9f, 0.92f, 1};
static const fxb_color found = {1, 0.2f, 0.8f, 1};
static const fxb_color good = {0.4f, 0.85f, 0.5f, 1};
static const fxb_color bad = {1, 0.42f, 0.38f, 1};

typedef struct {
    const fxb_plan *plan;
    fxb_plan own;               /* that of the input that is shown */
    const fxb_result *shown[2]; /* the textures that are baked once, and one input's; either may be NULL */
    fxb_image canvas;
    fxb_arena *arena;
    fxb_error *error;
} page;

FXB_INLINE fxb_rect cell_at(int index) {
    return (fxb_rect){GAP + index % COLUMNS * CELL_WIDTH, TOP + index / COLUMNS * CELL_HEIGHT + LINE, TILE,
                      TILE};
}

FXB_INLINE void label(const page *sheet, fxb_rect cell, fxb_color color, const char *text) {
    char fitted[TILE / LETTER + 1];
    snprintf(fitted, sizeof fitted, "%.*s", TILE / LETTER, text);
    fxb_draw_fill(&sheet->canvas, cell, panel);
    fxb_draw_text(&sheet->canvas, cell.x, cell.y - LINE, TEXT, color, fitted);
}

/* The input as it is, and beside it the same with the shape tinted and the rest dimmed. */
FXB_MUST_USE fxb_status fxb_sheet_draw_shape(const page *sheet);

#endif
