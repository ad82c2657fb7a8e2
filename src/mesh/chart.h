/* A triangle as it lies in a texture, and where on it a texel is. */
#ifndef FXBAKE_MESH_CHART_H
#define FXBAKE_MESH_CHART_H

#include "mesh/mesh.h"

/* In texels: the farthest centre that a bilinear sample on an island's edge can touch, and a little more. */
#define FXB_FILTER_REACH 1.5f

typedef struct {
    int triangle;
    fxb_vec2 corner[3]; /* in texels from the top left */
    float area;         /* twice the area, signed */
    float per_area;     /* its inverse, or 0 if the triangle is flat */
} fxb_chart;

fxb_chart fxb_chart_of(const fxb_mesh *mesh, int triangle, fxb_size size);

/* A point of a triangle's outline, as the shares of the second and third corner in it. */
typedef struct {
    fxb_vec2 shares;
    float square; /* of the distance to it */
} fxb_outline_point;

FXB_INLINE fxb_outline_point fxb_chart_nearer(fxb_outline_point best, const fxb_chart *chart, int side,
                                              fxb_vec2 at) {
    const fxb_vec2 from = chart->corner[side];
    const fxb_vec2 end = chart->corner[(side + 1) % 3];
    const fxb_vec2 edge = {end.x - from.x, end.y - from.y};
    const fxb_vec2 to = {at.x - from.x, at.y - from.y};
    const float t =
        fxb_saturate((to.x * edge.x + to.y * edge.y) / fxb_maxf(edge.x * edge.x + edge.y * edge.y, 1e-12f));
    const fxb_vec2 miss = {to.x - t * edge.x, to.y - t * edge.y};
    const float square = miss.x * miss.x + miss.y * miss.y;
    const float second[] = {t, 1 - t, 0};
    const float third[] = {0, t, 1 - t};
    const int nearer = square < best.square;
    return (fxb_outline_point){{nearer ? second[side] : best.shares.x, nearer ? third[side] : best.shares.y},
                               nearer ? square : best.square};
}

/*
 * The shares of the second and third corner in a texel's centre. Outside the triangle its plane carries on
 * as far as bilinear filtering reaches, and then holds. It has no branches, so that rows of it vectorise.
 */
FXB_INLINE fxb_vec2 fxb_chart_shares(const fxb_chart *chart, int x, int y) {
    const fxb_vec2 *p = chart->corner;
    const fxb_vec2 at = {(float)x + 0.5f, (float)y + 0.5f};
    const fxb_vec2 to = {at.x - p[0].x, at.y - p[0].y};
    const fxb_vec2 shares = {(to.x * (p[2].y - p[0].y) - to.y * (p[2].x - p[0].x)) * chart->per_area,
                             (to.y * (p[1].x - p[0].x) - to.x * (p[1].y - p[0].y)) * chart->per_area};
    fxb_outline_point edge = fxb_chart_nearer((fxb_outline_point){{0, 0}, FLT_MAX}, chart, 0, at);
    edge = fxb_chart_nearer(fxb_chart_nearer(edge, chart, 1, at), chart, 2, at);
    /* A sliver's plane is not to be trusted further than a few of its own widths. */
    const float widths = fxb_maxf(fabsf(shares.x - edge.shares.x), fabsf(shares.y - edge.shares.y));
    const float solid = chart->per_area != 0 ? 1.0f : 0.0f;
    const float kept = solid / fxb_maxf(1, fxb_maxf(sqrtf(edge.square) / FXB_FILTER_REACH, widths / 4));
    const int inside = (shares.x >= 0) & (shares.y >= 0) & (shares.x + shares.y <= 1) & (solid > 0);
    return (fxb_vec2){inside ? shares.x : fxb_lerp(edge.shares.x, shares.x, kept),
                      inside ? shares.y : fxb_lerp(edge.shares.y, shares.y, kept)};
}

/* The surface's area for each texel of the chart. */
FXB_INLINE float fxb_chart_density(const fxb_mesh *mesh, const fxb_chart *chart) {
    return fxb_length3(fxb_mesh_face(mesh, chart->triangle)) / fxb_maxf(fabsf(chart->area), 1e-9f);
}

#endif
