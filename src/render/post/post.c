/*
 * The halo that drives bloom and shimmer is blurred on a grid of cells that grow with its radius, so its cost
 * does not. It is the sum of a tight and a wide Gaussian, which gives a hot core and a long tail.
 */
#include "render/post/post.h"

#include "image/draw.h"
#include "image/draw_kernel.h"
#include "render/post/post_kernel.h"

#include <string.h>

/* The wide Gaussian's deviation is about this many cells, and under one and a half times as many. */
#define WIDE_CELLS 5

/* Empty cells round the grid: the most that a blur reaches. */
#define BORDER 24

/* Heat under this moves nothing by a visible amount. */
#define FAINT_HEAT 0.002f

typedef struct {
    int radius;
    float weights[BORDER + 1];
} gaussian;

struct fxb_post {
    fxb_post_params params;
    fxb_color background; /* linear */
    bool blooms, shimmers, grades;
    fxb_glare glare;
    fxb_ripple ripple;
    fxb_image still;

    int cell; /* pixels a side */
    fxb_size cells;
    ptrdiff_t stride;               /* floats */
    float *emitted, *across, *halo; /* each at its first cell inside the border */
    gaussian blurs[2];
};

/* It sums to `total`, and falls smoothly to 0 at its radius. */
static gaussian make_gaussian(float deviation, float total) {
    gaussian g = {.radius = fxb_clampi(fxb_roundi(3 * deviation), 1, BORDER)};
    const float rate = -0.7213475f / (deviation * deviation);
    const float end = fxb_exp2(rate * (float)((g.radius + 1) * (g.radius + 1)));
    float sum = 0;
    for (int i = 0; i <= g.radius; i++) {
        g.weights[i] = fxb_maxf(fxb_exp2(rate * (float)(i * i)) - end, 0);
        sum += i ? 2 * g.weights[i] : g.weights[i];
    }
    for (int i = 0; i <= g.radius; i++) {
        g.weights[i] *= total / sum;
    }
    return g;
}

static fxb_status open_halo(fxb_post *post, fxb_size size, float reach, fxb_arena *arena, fxb_error *error) {
    const float deviation = 0.6f * reach;
    post->cell = fxb_maxi(fxb_roundi(deviation / WIDE_CELLS), 1);
    post->cells = (fxb_size){fxb_ceil_div(size.width, post->cell), fxb_ceil_div(size.height, post->cell)};
    post->stride = FXB_HALO_CHANNELS * (post->cells.width + 2 * BORDER);
    /* Each is applied twice and takes half the light; dividing by the cell turns the cells' sums into means.
     */
    const float total = sqrtf(0.5f) / (float)post->cell;
    post->blurs[0] = make_gaussian(deviation / (float)post->cell, total);
    post->blurs[1] = make_gaussian(0.3f * deviation / (float)post->cell, total);
    const ptrdiff_t plane = post->stride * (post->cells.height + 2 * BORDER);
    float *planes = FXB_NEW(arena, float, 3 * plane);
    if (!planes) {
        return FXB_NO_MEMORY(error);
    }
    post->emitted = planes + BORDER * (post->stride + FXB_HALO_CHANNELS);
    post->across = post->emitted + plane;
    post->halo = post->across + plane;
    return FXB_OK;
}

static bool changes_colors(const fxb_grade_params *grade) {
    return grade->exposure != 0 || grade->contrast != 1 || grade->saturation != 1 || grade->tint.r != 1 ||
           grade->tint.g != 1 || grade->tint.b != 1;
}

fxb_status fxb_post_open(const fxb_post_params *params, fxb_color background, fxb_size size, int subject,
                         fxb_arena *arena, fxb_post **post, fxb_error *error) {
    fxb_post *p = *post = FXB_NEW(arena, fxb_post, 1);
    if (!p) {
        return FXB_NO_MEMORY(error);
    }
    p->background = fxb_color_to_linear(background);
    if (!params) {
        return FXB_OK;
    }
    const float unit = (float)subject;
    const float gain = params->bloom.intensity;
    const fxb_color tint = fxb_color_to_linear(params->bloom.tint);
    p->params = *params;
    p->blooms = gain > 0;
    p->shimmers = params->shimmer.amount > 0;
    p->grades = changes_colors(&params->grade);
    p->glare = (fxb_glare){{gain * tint.r, gain * tint.g, gain * tint.b, gain},
                           size,
                           params->radius * unit,
                           params->bloom.spill};
    p->ripple = (fxb_ripple){&p->still, params->shimmer.amount * unit, params->shimmer.frequency / unit, 0};
    if (p->shimmers) {
        FXB_TRY(fxb_image_new(size.width, size.height, 4, FXB_U8, arena, &p->still, error));
    }
    return p->blooms || p->shimmers ? open_halo(p, size, params->radius * unit, arena, error) : FXB_OK;
}

static fxb_post_block block_at(const fxb_frame *frame, int x, int y) {
    return (fxb_post_block){x, y, fxb_mini(FXB_BLOCK, frame->color.width - x),
                            fxb_pixel_row(&frame->color, y) + x,
                            (const uint8_t *)frame->strength.pixels + fxb_area(frame->color.width, y) + x};
}

static float *clear_cells(const fxb_post *post, float *plane, int row) {
    float *cells = plane + row * post->stride;
    return memset(cells, 0, FXB_HALO_CHANNELS * (size_t)post->cells.width * sizeof *cells);
}

static void add_to_cells(const fxb_halo_block *sums, int x, int count, int cell_size, float *cells) {
    float *cell = cells + FXB_HALO_CHANNELS * (x / cell_size);
    for (int i = 0, within = x % cell_size; i < count; i++) {
        for (int c = 0; c < FXB_HALO_CHANNELS; c++) {
            cell[c] += sums->channel[c][i];
        }
        if (++within == cell_size) {
            within = 0;
            cell += FXB_HALO_CHANNELS;
        }
    }
}

static void emit_row(const fxb_post *post, const fxb_frame *frame, int row) {
    const fxb_post_kernels *kernels = FXB_KERNELS(fxb_post_kernels);
    const int bottom = fxb_mini((row + 1) * post->cell, frame->color.height);
    float *cells = clear_cells(post, post->emitted, row);
    fxb_halo_block sums = {0};
    for (int x = 0; x < frame->color.width; x += FXB_BLOCK) {
        bool lit = false;
        for (int y = row * post->cell; y < bottom; y++) {
            const fxb_post_block block = block_at(frame, x, y);
            lit |= kernels->emit(&block, &sums);
        }
        if (lit) {
            add_to_cells(&sums, x, fxb_mini(FXB_BLOCK, frame->color.width - x), post->cell, cells);
            sums = (fxb_halo_block){0};
        }
    }
}

static void blur_halo(const fxb_post *post, const gaussian *g) {
    const fxb_post_kernels *kernels = FXB_KERNELS(fxb_post_kernels);
    const int count = FXB_HALO_CHANNELS * post->cells.width;
#pragma omp for
    for (int row = 0; row < post->cells.height; row++) {
        kernels->blur(post->emitted + row * post->stride, FXB_HALO_CHANNELS, g->weights, g->radius, count,
                      clear_cells(post, post->across, row));
    }
#pragma omp for
    for (int row = 0; row < post->cells.height; row++) {
        kernels->blur(post->across + row * post->stride, post->stride, g->weights, g->radius, count,
                      post->halo + row * post->stride);
    }
}

static void find_halo(const fxb_post *post, const fxb_frame *frame) {
#pragma omp parallel num_threads(fxb_threads_for(frame->color.width, frame->color.height))
    {
#pragma omp for schedule(dynamic, 4)
        for (int row = 0; row < post->cells.height; row++) {
            emit_row(post, frame, row);
            clear_cells(post, post->halo, row);
        }
        blur_halo(post, &post->blurs[0]);
        blur_halo(post, &post->blurs[1]);
    }
}

/* The most heat that a block can get from two rows of cells. No channel of light exceeds it. */
static float peak_heat(const fxb_post *post, const float *cells, int x) {
    const int last = fxb_mini((x + FXB_BLOCK) / post->cell + 1, post->cells.width);
    float peak = 0;
    for (int cell = x / post->cell - 1; cell <= last; cell++) {
        const float *heat = cells + FXB_HALO_CHANNELS * cell + FXB_HALO_HEAT;
        peak = fxb_maxf(peak, fxb_maxf(heat[0], heat[post->stride]));
    }
    return peak;
}

/* One block's width of the pixel rows that lie between the centres of cell rows `row` and `row + 1`. */
static void apply_halo(const fxb_post *post, const fxb_ripple *ripple, const fxb_frame *frame, int row,
                       int x) {
    const fxb_post_kernels *kernels = FXB_KERNELS(fxb_post_kernels);
    const float *cells = post->halo + row * post->stride;
    const float peak = peak_heat(post, cells, x);
    const bool shimmers = post->shimmers && peak > FAINT_HEAT;
    const bool blooms = peak * post->glare.gain.a > FXB_FAINT_LIGHT;
    if (!shimmers && !blooms) {
        return;
    }
    const int count = fxb_mini(FXB_BLOCK, frame->color.width - x);
    const int top = row * post->cell + post->cell / 2;
    fxb_halo_pair halo;
    kernels->stretch(cells, post->cell, x, count, &halo.upper);
    kernels->stretch(cells + post->stride, post->cell, x, count, &halo.lower);
    for (int y = fxb_maxi(top, 0); y < fxb_mini(top + post->cell, frame->color.height); y++) {
        const fxb_post_block block = block_at(frame, x, y);
        halo.share = ((float)y + 0.5f) / (float)post->cell - 0.5f - (float)row;
        if (shimmers) {
            kernels->shimmer(&block, &halo, ripple);
        }
        if (blooms) {
            kernels->bloom(&block, &halo, &post->glare);
        }
    }
}

static void add_halo(const fxb_post *post, float time, const fxb_frame *frame) {
    fxb_ripple ripple = post->ripple;
    ripple.phase = time * post->params.shimmer.speed;
    if (post->shimmers) {
        fxb_draw_paste(&post->still, 0, 0, &frame->color);
    }
    const fxb_image *color = &frame->color;
#pragma omp parallel for schedule(dynamic, 2) num_threads(fxb_threads_for(color->width, color->height))
    for (int row = -1; row < post->cells.height; row++) {
        for (int x = 0; x < color->width; x += FXB_BLOCK) {
            apply_halo(post, &ripple, frame, row, x);
        }
    }
}

static void grade(const fxb_post *post, const fxb_frame *frame) {
    const fxb_image *color = &frame->color;
#pragma omp parallel for schedule(dynamic, 8) num_threads(fxb_threads_for(color->width, color->height))
    for (int y = 0; y < color->height; y++) {
        for (int x = 0; x < color->width; x += FXB_BLOCK) {
            const fxb_post_block block = block_at(frame, x, y);
            FXB_KERNELS(fxb_post_kernels)->grade(&block, &post->params.grade);
        }
    }
}

static void add_background(const fxb_post *post, const fxb_image *color) {
#pragma omp parallel for schedule(dynamic, 8) num_threads(fxb_threads_for(color->width, color->height))
    for (int y = 0; y < color->height; y++) {
        FXB_KERNELS(fxb_draw_kernels)->back(fxb_pixel_row(color, y), color->width, post->background);
    }
}

/* The background goes in before the halo, whose faint rim would band if it passed through 8-bit alpha. */
void fxb_post_apply(const fxb_post *post, float time, const fxb_frame *frame) {
    const bool has_halo = post->blooms || post->shimmers;
    if (post->grades) {
        grade(post, frame);
    }
    if (has_halo) {
        find_halo(post, frame);
    }
    if (post->background.a > 0) {
        add_background(post, &frame->color);
    }
    if (has_halo) {
        add_halo(post, time, frame);
    }
}
