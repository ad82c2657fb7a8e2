/* Follows the cracks of a mask's outline, on a copy that has one bit a pixel. */
#include "bake/sdf/contour.h"

#include "bake/sdf/hard_kernel.h"

/* The bitmap goes on for MARGIN pixels past the frame, as the border says. Each row has a word before it. */
enum { MARGIN = 2, WORD = 64 };

static int bit_at(const uint64_t *row, int x) {
    return (int)(row[x >> 6] >> (x & (WORD - 1)) & 1);
}

static int inside(const fxb_outline *outline, int x, int y) {
    return bit_at(outline->bits + y * outline->stride, x);
}

static void pack_row(const fxb_outline *outline, const fxb_mask *mask, int y) {
    const int source = fxb_border_index(outline->border, y, outline->height);
    uint64_t *row = outline->bits + y * outline->stride;
    if (source < 0) {
        return;
    }
    FXB_KERNELS(fxb_hard_kernels)->pack_row(mask, source, row);
    for (int i = 0; outline->border != FXB_BORDER_EMPTY && i < 2 * MARGIN; i++) {
        const int x = i < MARGIN ? i - MARGIN : outline->width + i - MARGIN;
        row[x >> 6] |= (uint64_t)bit_at(row, fxb_border_index(outline->border, x, outline->width))
                       << (x & (WORD - 1));
    }
}

/* Fills the bitmaps. Returns the number of cracks, with a few from the margins. */
static int pack(const fxb_outline *outline, const fxb_mask *mask) {
    int cracks = 0;
#pragma omp parallel num_threads(fxb_threads_for(outline->width, outline->height))
    {
#pragma omp for
        for (int y = -MARGIN; y < outline->height + MARGIN; y++) {
            pack_row(outline, mask, y);
        }
#pragma omp for reduction(+ : cracks)
        for (int y = 0; y <= outline->height; y++) {
            const uint64_t *row = outline->bits + y * outline->stride;
            cracks += FXB_KERNELS(fxb_hard_kernels)
                          ->find_cracks(row, row - outline->stride, outline->width / WORD + 1,
                                        outline->unvisited + y * outline->stride);
        }
    }
    return cracks;
}

/* Where two diagonals cross, the rarer side is the stroke, and stays joined (as in Selinger's Potrace). */
static bool joins_inside(const fxb_outline *outline, int x, int y) {
    int count = 0;
    for (int i = 0; i < 4 * MARGIN * MARGIN; i++) {
        count += inside(outline, x - MARGIN + i % (2 * MARGIN), y - MARGIN + i / (2 * MARGIN));
    }
    return count <= 2 * MARGIN * MARGIN;
}

/* The step that leaves a vertex, after `step` came to it. */
static int next_step(const fxb_outline *outline, int x, int y, int step) {
    enum { R = FXB_STEP_RIGHT, D = FXB_STEP_DOWN, L = FXB_STEP_LEFT, U = FXB_STEP_UP, SADDLE, NONE };
    static const uint8_t exits[16] = {NONE, L, U, L, D, D, SADDLE, D, R, SADDLE, U, L, R, R, U, NONE};
    const int exit = exits[inside(outline, x - 1, y - 1) | inside(outline, x, y - 1) << 1 |
                           inside(outline, x - 1, y) << 2 | inside(outline, x, y) << 3];
    return exit != SADDLE ? exit : (step + (joins_inside(outline, x, y) ? 3 : 1)) % 4;
}

static int wrap_once(int at, int size) {
    return at < 0 ? at + size : at >= size ? at - size : at;
}

static void follow(fxb_outline *outline, int x, int y, int first_step, bool closed) {
    const bool wraps = outline->border == FXB_BORDER_WRAP;
    const fxb_size period = {outline->width + !wraps, outline->height + !wraps};
    fxb_contour contour = {wrap_once(x, period.width), wrap_once(y, period.height),
                           outline->steps + outline->length, 0, closed};
    uint8_t *steps = outline->steps + outline->length;
    x = contour.x;
    y = contour.y;
    for (int step = first_step;;) {
        const int next_x = wrap_once(x + fxb_step_x(step), period.width);
        const int next_y = wrap_once(y + fxb_step_y(step), period.height);
        const int row = step == FXB_STEP_UP ? next_y : y;
        outline->unvisited[row * outline->stride + x / WORD] &= ~((uint64_t)(step & 1) << (x & (WORD - 1)));
        if ((step == FXB_STEP_LEFT ? next_x : x) == 0 && !(step & 1)) {
            outline->visited_at_left[y] = true;
        }
        steps[contour.length++] = (uint8_t)step;
        x = next_x;
        y = next_y;
        if (!closed && (x == 0 || y == 0 || x == outline->width || y == outline->height)) {
            break;
        }
        step = next_step(outline, x, y, step);
        if (x == contour.x && y == contour.y && step == first_step) {
            break;
        }
    }
    outline->contours[outline->count++] = contour;
    outline->length += contour.length;
}

static void follow_from_frame(fxb_outline *outline) {
    for (int x = 1; x < outline->width; x++) {
        if (inside(outline, x - 1, 0) > inside(outline, x, 0)) {
            follow(outline, x, 0, FXB_STEP_DOWN, false);
        }
        if (inside(outline, x, outline->height - 1) > inside(outline, x - 1, outline->height - 1)) {
            follow(outline, x, outline->height, FXB_STEP_UP, false);
        }
    }
    for (int y = 1; y < outline->height; y++) {
        if (inside(outline, 0, y) > inside(outline, 0, y - 1)) {
            follow(outline, 0, y, FXB_STEP_RIGHT, false);
        }
        if (inside(outline, outline->width - 1, y - 1) > inside(outline, outline->width - 1, y)) {
            follow(outline, outline->width, y, FXB_STEP_LEFT, false);
        }
    }
}

static void follow_loops(fxb_outline *outline, int y) {
    const int last = outline->width - (outline->border != FXB_BORDER_EMPTY);
    uint64_t *row = outline->unvisited + y * outline->stride;
    for (int i = 0; i <= last / WORD; i++) {
        while (row[i] && i * WORD + __builtin_ctzll(row[i]) <= last) {
            const int x = i * WORD + __builtin_ctzll(row[i]);
            const int rises = inside(outline, x, y);
            follow(outline, x, y + rises, rises ? FXB_STEP_UP : FXB_STEP_DOWN, true);
        }
    }
}

/* Only a level line round a wrapping mask has no upright crack to be found by. */
static void follow_level_lines(fxb_outline *outline) {
    for (int y = 0; y < outline->height; y++) {
        if (!outline->visited_at_left[y] && inside(outline, 0, y) != inside(outline, 0, y - 1)) {
            follow(outline, 0, y, inside(outline, 0, y) ? FXB_STEP_RIGHT : FXB_STEP_LEFT, true);
        }
    }
}

void fxb_outline_follow(fxb_outline *outline, int y) {
    if (y == 0 && outline->border == FXB_BORDER_EXTEND) {
        follow_from_frame(outline);
    }
    follow_loops(outline, y);
    if (y == outline->height - 1 && outline->border == FXB_BORDER_WRAP) {
        follow_level_lines(outline);
    }
}

fxb_status fxb_outline_open(const fxb_mask *mask, fxb_border border, int most, fxb_arena *arena,
                            fxb_outline *outline, fxb_error *error) {
    const ptrdiff_t stride = 1 + fxb_ceil_div(mask->width + MARGIN, WORD);
    const ptrdiff_t words = stride * (mask->height + 2 * MARGIN);
    uint64_t *planes = FXB_NEW(arena, uint64_t, 2 * words);
    bool *visited = FXB_NEW(arena, bool, mask->height + 1);
    if (!planes || !visited) {
        return FXB_NO_MEMORY(error);
    }
    uint64_t *origin = planes + MARGIN * stride + 1;
    *outline = (fxb_outline){mask->width,
                             mask->height,
                             border,
                             .stride = stride,
                             .bits = origin,
                             .unvisited = origin + words,
                             .visited_at_left = visited};
    const int cracks = pack(outline, mask);
    if (cracks > most) {
        return FXB_OK;
    }
    /* A contour has four cracks or more, unless it meets the frame. */
    outline->contours = FXB_NEW_UNSET(arena, fxb_contour, cracks / 4 + mask->width + mask->height);
    outline->steps = FXB_NEW_UNSET(arena, uint8_t, cracks);
    return outline->contours && outline->steps ? FXB_OK : FXB_NO_MEMORY(error);
}
