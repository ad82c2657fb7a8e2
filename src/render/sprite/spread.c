/*
 * Stratified sampling along a Hilbert curve (Steigleder and McCool, "Generalized stratified sampling using
 * the Hilbert curve", 2003). Equal shares of the alpha along the curve are compact patches, whatever the
 * shape.
 */
#include "render/sprite/spread.h"

#include "image/pixel.h"

enum { MOST_SIDE = 128 };

typedef struct fxb_spread_cell {
    fxb_rect rect;
    int alpha, visible;
} cell;

typedef struct {
    uint8_t x, y;
} square;

/* The curve through `side` by `side` squares, a power of two. Each doubling is four turned copies of the
 * last. */
static void lay_curve(int side, square *curve) {
    curve[0] = (square){0, 0};
    for (int size = 1; size < side; size *= 2) {
        const int count = size * size;
        for (int i = 0; i < count; i++) {
            const int x = curve[i].x;
            const int y = curve[i].y;
            curve[i] = (square){(uint8_t)y, (uint8_t)x};
            curve[count + i] = (square){(uint8_t)x, (uint8_t)(y + size)};
            curve[2 * count + i] = (square){(uint8_t)(x + size), (uint8_t)(y + size)};
            curve[3 * count + i] = (square){(uint8_t)(2 * size - 1 - y), (uint8_t)(size - 1 - x)};
        }
    }
}

/* Lists the cells of `size` pixels that lie in the picture, along the curve. */
static void lay_cells(const fxb_image *picture, int side, int size, cell *cells) {
    square curve[MOST_SIDE * MOST_SIDE];
    lay_curve(side, curve);
    for (int i = 0; i < side * side; i++) {
        const int x = curve[i].x * size;
        const int y = curve[i].y * size;
        if (x < picture->width && y < picture->height) {
            cells++->rect =
                (fxb_rect){x, y, fxb_mini(size, picture->width - x), fxb_mini(size, picture->height - y)};
        }
    }
}

static void sum_cell(const fxb_image *picture, cell *c) {
    int alpha = 0;
    int visible = 0;
    for (int y = c->rect.y; y < c->rect.y + c->rect.height; y++) {
        const uint32_t *row = fxb_pixel_row(picture, y) + c->rect.x;
        for (int x = 0; x < c->rect.width; x++) {
            alpha += fxb_pixel_alpha(row[x]);
            visible += fxb_pixel_alpha(row[x]) > 0;
        }
    }
    c->alpha = alpha;
    c->visible = visible;
}

fxb_status fxb_spread_open(const fxb_image *picture, fxb_arena *arena, fxb_spread *spread, fxb_error *error) {
    const int longer = fxb_maxi(picture->width, picture->height);
    int side = 1;
    while (side < fxb_mini(longer, MOST_SIDE)) {
        side *= 2;
    }
    const int size = fxb_ceil_div(longer, side);
    const int count = fxb_ceil_div(picture->width, size) * fxb_ceil_div(picture->height, size);
    cell *cells = FXB_NEW_UNSET(arena, cell, count);
    if (!cells) {
        return FXB_NO_MEMORY(error);
    }
    lay_cells(picture, side, size, cells);
#pragma omp parallel for num_threads(fxb_threads_for(picture->width, picture->height))
    for (int i = 0; i < count; i++) {
        sum_cell(picture, &cells[i]);
    }
    *spread = (fxb_spread){.picture = picture, .cells = cells};
    for (int i = 0; i < count; i++) {
        spread->alpha += cells[i].alpha;
        spread->visible += cells[i].visible;
        cells[spread->count] = cells[i];
        spread->count += cells[i].alpha > 0;
    }
    return FXB_OK;
}

fxb_status fxb_samples_new(int count, fxb_arena *arena, fxb_samples *samples, fxb_error *error) {
    float *planes = FXB_NEW_UNSET(arena, float, 3 * count);
    if (!planes) {
        return FXB_NO_MEMORY(error);
    }
    *samples = (fxb_samples){planes, planes + count, planes + 2 * count, count};
    return FXB_OK;
}

static void set_sample(const fxb_image *picture, int x, int y, float weight, const fxb_samples *samples,
                       int i) {
    samples->x[i] = ((float)x + 0.5f) / (float)picture->width;
    samples->y[i] = 1 - ((float)y + 0.5f) / (float)picture->height;
    samples->weight[i] = weight;
}

/* Sets a sample at the cell's pixel that has `before` of the cell's alpha before it. */
static void pick(const fxb_image *picture, fxb_rect rect, int before, const fxb_samples *samples, int i) {
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint32_t *row = fxb_pixel_row(picture, y);
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            before -= fxb_pixel_alpha(row[x]);
            if (before < 0) {
                set_sample(picture, x, y, 1, samples, i);
                return;
            }
        }
    }
}

/* The place within each stratum steps on by the golden ratio, so that it cannot fall in step with the cells.
 */
void fxb_spread_strata(const fxb_spread *spread, const fxb_samples *samples) {
    enum { STEPS = 1597, GOLDEN_STEP = 987 };
    const cell *c = spread->cells;
    int64_t passed = 0;
    for (int i = 0; i < samples->count; i++) {
        const int64_t step = (int64_t)i * STEPS + (int64_t)i * GOLDEN_STEP % STEPS;
        const int64_t at = spread->alpha * step / ((int64_t)samples->count * STEPS);
        for (; passed + c->alpha <= at; c++) {
            passed += c->alpha;
        }
        pick(spread->picture, c->rect, (int)(at - passed), samples, i);
    }
}

void fxb_spread_all(const fxb_spread *spread, const fxb_samples *samples) {
    int count = 0;
    for (const cell *c = spread->cells; c < spread->cells + spread->count; c++) {
        for (int y = c->rect.y; y < c->rect.y + c->rect.height; y++) {
            for (int x = c->rect.x; x < c->rect.x + c->rect.width; x++) {
                const float alpha = fxb_pixel_channel(fxb_pixel_row(spread->picture, y)[x], 3);
                if (alpha > 0) {
                    set_sample(spread->picture, x, y, alpha, samples, count++);
                }
            }
        }
    }
}
