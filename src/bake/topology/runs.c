/*
 * The SDF is never enlarged to the mask's size. Along a row it is linear between texels, so each place where
 * it crosses 0.5 is solved for, and the cost is little more than that of reading the mask.
 */
#include "bake/topology/runs.h"

#include "bake/topology/runs_kernel.h"
#include "shape/mask_kernel.h"

#include <string.h>

enum { BAND_ROWS = 64 };

/* A pixel's place among the texels is start + step * pixel. */
typedef struct {
    double start, step;
} axis;

typedef struct {
    const fxb_drawn_shape *shape;
    fxb_size pixels, texels;
    axis across, down;
    fxb_arena *arena;
} sampling;

/* One thread's rows. The first two have one more texel at each end. */
typedef struct {
    float *distances;
    uint8_t *texel_sides, *sides;
} row_buffers;

static axis axis_of(float start, float length, int texels, int pixels) {
    const double step = (double)length * texels / pixels;
    return (axis){(double)start * texels + 0.5 * step - 0.5, step};
}

static const float *texel_row(const sampling *view, int y) {
    const fxb_field *sdf = &view->shape->sdf;
    return sdf->plane + fxb_area(sdf->width, fxb_wrap_index(view->shape->wrap, y, sdf->height));
}

/* The first byte after `begin` that differs from it, or `count`. */
static int run_end(const uint8_t *bytes, int begin, int count) {
    const uint64_t same = bytes[begin] * UINT64_C(0x0101010101010101);
    const uint64_t block[4] = {same, same, same, same};
    int end = begin + 1;
    while (end + (int)sizeof block <= count && memcmp(bytes + end, block, sizeof block) == 0) {
        end += (int)sizeof block;
    }
    for (uint64_t word = 0; end + (int)sizeof word <= count; end += (int)sizeof word) {
        memcpy(&word, bytes + end, sizeof word);
        if (word != same) {
            return end + __builtin_ctzll(word ^ same) / 8;
        }
    }
    while (end < count && bytes[end] == bytes[begin]) {
        end++;
    }
    return end;
}

static void mix_texels(const sampling *view, int y, const row_buffers *row) {
    const int width = view->texels.width;
    const double at = view->down.start + view->down.step * y;
    const int above = (int)at - (at < (int)at);
    FXB_KERNELS(fxb_runs_kernels)
        ->mix_rows(texel_row(view, above), texel_row(view, above + 1), (float)(at - above),
                   view->shape->inside_high ? -1.0f : 1.0f, width, row->distances + 1, row->texel_sides + 1);
    for (int x = -1; x <= width; x += width + 1) {
        row->distances[x + 1] = row->distances[fxb_wrap_index(view->shape->wrap, x, width) + 1];
        row->texel_sides[x + 1] = row->texel_sides[fxb_wrap_index(view->shape->wrap, x, width) + 1];
    }
}

/* The first pixel past the crossing that lies just before `next` in the buffer. */
static int crossing_before(const sampling *view, const float *distances, int next) {
    const double at = next - 2 + (double)(distances[next - 1] / (distances[next - 1] - distances[next]));
    const double pixel = (at - view->across.start) / view->across.step;
    return !(pixel > 0)                  ? 0
           : pixel >= view->pixels.width ? view->pixels.width
                                         : (int)pixel + (pixel > (int)pixel);
}

static void mark_row(const sampling *view, int y, const row_buffers *row) {
    const int count = view->texels.width + 2;
    mix_texels(view, y, row);
    for (int texel = 0, next = 0, x = 0; texel < count; texel = next) {
        next = run_end(row->texel_sides, texel, count);
        const int end =
            next < count ? fxb_maxi(crossing_before(view, row->distances, next), x) : view->pixels.width;
        memset(row->sides + x, row->texel_sides[texel] * FXB_IN_SDF, (size_t)(end - x));
        x = end;
    }
    for (int i = 0; i < view->shape->mask_count; i++) {
        FXB_KERNELS(fxb_mask_kernels)->mark_sides(&view->shape->masks[i], y, FXB_IN_MASK, 0, row->sides);
    }
}

static fxb_status list_band(const sampling *view, int band, const row_buffers *row, fxb_list *runs,
                            fxb_error *error) {
    for (int y = band * BAND_ROWS; y < fxb_mini((band + 1) * BAND_ROWS, view->pixels.height); y++) {
        mark_row(view, y, row);
        for (int x = 0, end = 0; x < view->pixels.width; x = end) {
            end = run_end(row->sides, x, view->pixels.width);
            const fxb_pixel_run run = {(uint16_t)y, (uint16_t)x, (uint16_t)end, row->sides[x]};
            FXB_TRY(fxb_list_add(runs, &run, sizeof run, view->arena, error));
        }
    }
    return FXB_OK;
}

/* Returns the count of runs, or some count above `most`, or -1 if memory runs out. */
static int list_bands(const sampling *view, int most, fxb_list *bands, int band_count) {
    int total = 0;
    bool failed = false;
#pragma omp parallel reduction(|| \
                               : failed) \
    num_threads(fxb_threads_for(view->pixels.width, view->pixels.height))
    {
        const row_buffers row = {FXB_NEW_UNSET(view->arena, float, view->texels.width + 2),
                                 FXB_NEW_UNSET(view->arena, uint8_t, view->texels.width + 2),
                                 FXB_NEW_UNSET(view->arena, uint8_t, view->pixels.width)};
        failed = !row.distances || !row.texel_sides || !row.sides;
#pragma omp for schedule(dynamic)
        for (int band = 0; band < band_count; band++) {
            int so_far = 0;
#pragma omp atomic read
            so_far = total;
            fxb_list runs = {0};
            fxb_error error;
            failed = failed || (so_far <= most && list_band(view, band, &row, &runs, &error) != FXB_OK);
            bands[band] = runs;
#pragma omp atomic
            total += runs.count;
        }
    }
    return failed ? -1 : total;
}

fxb_status fxb_runs_find(const fxb_drawn_shape *shape, int most, fxb_arena *arena, fxb_list *runs,
                         fxb_error *error) {
    const fxb_size pixels = {shape->masks->width, shape->masks->height};
    const fxb_size texels = {shape->sdf.width, shape->sdf.height};
    const sampling view = {shape,
                           pixels,
                           texels,
                           axis_of(shape->input.x, shape->input.width, texels.width, pixels.width),
                           axis_of(shape->input.y, shape->input.height, texels.height, pixels.height),
                           arena};
    const int band_count = fxb_ceil_div(pixels.height, BAND_ROWS);
    fxb_list *bands = FXB_NEW(arena, fxb_list, band_count);
    const int total = bands ? list_bands(&view, most, bands, band_count) : -1;
    *runs = (fxb_list){0};
    if (total > most) {
        return FXB_OK;
    }
    fxb_pixel_run *all = runs->items = total < 0 ? NULL : FXB_NEW_UNSET(arena, fxb_pixel_run, total);
    if (!all) {
        return FXB_NO_MEMORY(error);
    }
    for (int band = 0; band < band_count; band++) {
        memcpy(all + runs->count, bands[band].items, (size_t)bands[band].count * sizeof *all);
        runs->count += bands[band].count;
    }
    return FXB_OK;
}
