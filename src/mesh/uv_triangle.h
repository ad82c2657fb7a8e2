/* A triangle as it lies in a texture, and where on it a texel is. */
#ifndef FXBAKE_MESH_UV_TRIANGLE_H
#define FXBAKE_MESH_UV_TRIANGLE_H

#include "mesh/mesh.h"

/* In texels: the farthest centre that a bilinear sample on an island's edge can touch, and a little more. */
#define FXB_FILTER_REACH 1.5f

typedef struct {
    int triangle;
    fxb_vec2 corner[3]; /* in texels from the top left */
    float area;         /* twice the area, signed */
    float per_area;     /* its inverse, or 0 if the triangle is flat */
} fxb_uv_triangle;

fxb_uv_triangle fxb_uv_triangle_of(const fxb_mesh *mesh, int triangle, fxb_size size);

/* A point of a triangle's outline, as the barycentric weights of the second and third corner. */
typedef struct {
    fxb_vec2 weights;
    float square; /* of the distance to it */
} fxb_outline_point;

FXB_INLINE fxb_outline_point fxb_nearer_on_side(fxb_outline_point best, const fxb_uv_triangle *face, int side,
                                                fxb_vec2 at) {
    const fxb_vec2 from = face->corner[side];
    const fxb_vec2 end = face->corner[(side + 1) % 3];
    const fxb_vec2 edge = {end.x - from.x, end.y - from.y};
    const fxb_vec2 to = {at.x - from.x, at.y - from.y};
    const float t =
        fxb_saturate((to.x * edge.x + to.y * edge.y) / fxb_maxf(edge.x * edge.x + edge.y * edge.y, 1e-12f));
    const fxb_vec2 miss = {to.x - t * edge.x, to.y - t * edge.y};
    const float square = miss.x * miss.x + miss.y * miss.y;
    const float second[] = {t, 1 - t, 0};
    const float third[] = {0, t, 1 - t};
    const int nearer = square < best.square;
    return (fxb_outline_point){
        {nearer ? second[side] : best.weights.x, nearer ? third[side] : best.weights.y},
        nearer ? square : best.square};
}

/*
 * The barycentric weights of the second and third corner at a texel's centre. Outside the triangle its plane
 * carries on as far as bilinear filtering reaches, and then holds. It has no branches, so that rows of it
 * vectorise.
 */
FXB_INLINE fxb_vec2 fxb_barycentrics(const fxb_uv_triangle *face, int x, int y) {
    const fxb_vec2 *p = face->corner;
    const fxb_vec2 at = {(float)x + 0.5f, (float)y + 0.5f};
    const fxb_vec2 to = {at.x - p[0].x, at.y - p[0].y};
    const fxb_vec2 weights = {(to.x * (p[2].y - p[0].y) - to.y * (p[2].x - p[0].x)) * face->per_area,
                              (to.y * (p[1].x - p[0].x) - to.x * (p[1].y - p[0].y)) * face->per_area};
    fxb_outline_point edge = fxb_nearer_on_side((fxb_outline_point){{0, 0}, FLT_MAX}, face, 0, at);
    edge = fxb_nearer_on_side(fxb_nearer_on_side(edge, face, 1, at), face, 2, at);
    /* A sliver's plane is not to be trusted further than a few of its own widths. */
    const float widths = fxb_maxf(fabsf(weights.x - edge.weights.x), fabsf(weights.y - edge.weights.y));
    const float solid = face->per_area != 0 ? 1.0f : 0.0f;
    const float kept = solid / fxb_maxf(1, fxb_maxf(sqrtf(edge.square) / FXB_FILTER_REACH, widths / 4));
    const int inside = (weights.x >= 0) & (weights.y >= 0) & (weights.x + weights.y <= 1) & (solid > 0);
    return (fxb_vec2){inside ? weights.x : fxb_lerp(edge.weights.x, weights.x, kept),
                      inside ? weights.y : fxb_lerp(edge.weights.y, weights.y, kept)};
}

/* The surface's area for each texel of the triangle. */
FXB_INLINE float fxb_uv_triangle_density(const fxb_mesh *mesh, const fxb_uv_triangle *face) {
    return fxb_length3(fxb_mesh_face(mesh, face->triangle)) / fxb_maxf(fabsf(face->area), 1e-9f);
}

#endif
