#include "bake/surface_texels.h"

#include <omp.h>

/* In texels: the farthest centre that a bilinear sample on an island's edge can touch, and a little more. */
#define FILTER_REACH 1.5f

fxb_chart fxb_chart_of(const fxb_mesh *mesh, int triangle, fxb_size size) {
    fxb_chart chart = {.triangle = triangle};
    fxb_vec2 *p = chart.corner;
    for (int i = 0; i < 3; i++) {
        const fxb_vec2 uv = mesh->corners[3 * triangle + i].uv;
        p[i] = (fxb_vec2){uv.x * (float)size.width, (1 - uv.y) * (float)size.height};
    }
    chart.area = (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x);
    return chart;
}

/* Returns the squared distance to the triangle's outline. */
static float nearest_on_outline(const fxb_chart *chart, fxb_vec2 at, fxb_vec2 *shares) {
    float least = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        const fxb_vec2 from = chart->corner[i];
        const fxb_vec2 edge = {chart->corner[(i + 1) % 3].x - from.x, chart->corner[(i + 1) % 3].y - from.y};
        const fxb_vec2 to = {at.x - from.x, at.y - from.y};
        const float t = fxb_saturate((to.x * edge.x + to.y * edge.y) /
                                     fxb_maxf(edge.x * edge.x + edge.y * edge.y, 1e-12f));
        const fxb_vec2 miss = {to.x - t * edge.x, to.y - t * edge.y};
        if (miss.x * miss.x + miss.y * miss.y < least) {
            least = miss.x * miss.x + miss.y * miss.y;
            *shares = i == 0 ? (fxb_vec2){t, 0} : i == 1 ? (fxb_vec2){1 - t, t} : (fxb_vec2){0, 1 - t};
        }
    }
    return least;
}

fxb_vec2 fxb_chart_shares(const fxb_chart *chart, int x, int y) {
    const fxb_vec2 *p = chart->corner;
    const fxb_vec2 at = {(float)x + 0.5f, (float)y + 0.5f};
    const fxb_vec2 to = {at.x - p[0].x, at.y - p[0].y};
    const bool flat = fabsf(chart->area) < 1e-9f;
    const float scale = flat ? 0 : 1 / chart->area;
    const fxb_vec2 shares = {(to.x * (p[2].y - p[0].y) - to.y * (p[2].x - p[0].x)) * scale,
                             (to.y * (p[1].x - p[0].x) - to.x * (p[1].y - p[0].y)) * scale};
    if (!flat && shares.x >= 0 && shares.y >= 0 && shares.x + shares.y <= 1) {
        return shares;
    }
    fxb_vec2 edge = {0, 0};
    const float distance = sqrtf(nearest_on_outline(chart, at, &edge));
    /* A sliver's plane is not to be trusted further than a few of its own widths. */
    const float widths = fxb_maxf(fabsf(shares.x - edge.x), fabsf(shares.y - edge.y));
    const float kept = flat ? 0 : 1 / fxb_maxf(1, fxb_maxf(distance / FILTER_REACH, widths / 4));
    return (fxb_vec2){fxb_lerp(edge.x, shares.x, kept), fxb_lerp(edge.y, shares.y, kept)};
}

/* Further than any texel, and small enough to square. */
enum { NO_ROW = 30000 };

/* Pads along columns, noting how far each texel looked. */
static void pad_columns(int *triangles, fxb_size size, int left, int right, int *gaps) {
    for (int y = 0; y < size.height; y++) {
        for (size_t i = fxb_area(size.width, y) + (size_t)left, end = i + (size_t)(right - left); i < end;
             i++) {
            const bool takes = triangles[i] < 0 && y > 0 && gaps[i - (size_t)size.width] < NO_ROW;
            gaps[i] = triangles[i] >= 0 ? 0 : takes ? gaps[i - (size_t)size.width] + 1 : NO_ROW;
            triangles[i] = triangles[takes ? i - (size_t)size.width : i];
        }
    }
    for (int y = size.height - 2; y >= 0; y--) {
        for (size_t i = fxb_area(size.width, y) + (size_t)left, end = i + (size_t)(right - left); i < end;
             i++) {
            if (gaps[i + (size_t)size.width] + 1 < gaps[i]) {
                gaps[i] = gaps[i + (size_t)size.width] + 1;
                triangles[i] = triangles[i + (size_t)size.width];
            }
        }
    }
}

/* A column that is the nearest for a row's texels from `start` on. */
typedef struct {
    int column, start, triangle;
} stretch;

/* The lower envelope of parabolas (Meijster, Roerdink and Hesselink, 2000). */
static void pad_row(int *triangles, const int *gaps, int width, stretch *stack) {
    int count = 0;
    for (int x = 0; x < width; x++) {
        if (gaps[x] == NO_ROW) {
            continue;
        }
        int start = 0;
        for (; count > 0; count--) {
            const int old = stack[count - 1].column;
            const int lead = x * x - old * old + gaps[x] * gaps[x] - gaps[old] * gaps[old];
            start = lead < 0 ? 0 : lead / (2 * (x - old)) + 1;
            if (start > stack[count - 1].start) {
                break;
            }
        }
        stack[count] = (stretch){x, count ? start : 0, triangles[x]};
        count++;
    }
    for (int x = width - 1; x >= 0 && count > 0; x--) {
        while (count > 1 && stack[count - 1].start > x) {
            count--;
        }
        triangles[x] = stack[count - 1].triangle;
    }
}

fxb_status fxb_surface_pad(int *triangles, fxb_size size, fxb_arena *scratch, fxb_error *error) {
    enum { STRIP = 256 };
    const int threads = fxb_threads_for(size.width, size.height);
    int *gaps = FXB_NEW_UNSET(scratch, int, fxb_area(size.width, size.height));
    stretch *stacks = FXB_NEW_UNSET(scratch, stretch, fxb_area(size.width, threads));
    if (!gaps || !stacks) {
        return FXB_NO_MEMORY(error);
    }
#pragma omp parallel num_threads(threads)
    {
#pragma omp for
        for (int left = 0; left < size.width; left += STRIP) {
            pad_columns(triangles, size, left, fxb_mini(left + STRIP, size.width), gaps);
        }
#pragma omp for
        for (int y = 0; y < size.height; y++) {
            const size_t row = fxb_area(size.width, y);
            pad_row(triangles + row, gaps + row, size.width,
                    stacks + fxb_area(size.width, omp_get_thread_num()));
        }
    }
    return FXB_OK;
}
