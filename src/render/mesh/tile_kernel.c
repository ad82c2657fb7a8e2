/*
 * Shades a tile's layers front to back, a patch of samples side by side. The effect is sampled first, so that
 * what has gone is not lit.
 */
#include "render/mesh/facet.h"

/* Layers beyond so many holes or veils are left out, which bounds the time that a tile can take. */
enum { MOST_LAYERS = 256 };

enum {
    LANES = FXB_PATCH_AREA,
    PATCHES_ACROSS = FXB_TILE / FXB_PATCH,
    PATCHES = FXB_TILE_AREA / LANES,
    KEPT_FACETS = 64
};

/* The values that are the same all over a triangle. SOLID is 0 where nothing is, and else 1. */
enum { SOLID, MATERIAL, TINT, SMOOTHNESS = TINT + 3, INSIDE, FLAT_VALUES };

/* A triangle as a pass sees it. */
typedef struct {
    fxb_slopes slopes;
    float second_nearness, third_nearness;
    float flat[FLAT_VALUES];
    fxb_gradient values[FXB_FACET_VALUES];
} facet;

/* Patches of one layer on their way through the kernels. */
typedef struct {
    _Alignas(64) float values[FXB_FACET_VALUES][FXB_BATCH];
    float flat[FLAT_VALUES][FXB_BATCH];
    float nearness[FXB_BATCH], depth[FXB_BATCH];
    _Alignas(64) fxb_surface_points surface;
    _Alignas(64) fxb_fragments fragments;
    int patches[FXB_BATCH / LANES];
    int count; /* of samples */
    const fxb_stage *stage;
    const fxb_mesh_pass *pass;
    fxb_mesh_tile *tile;
    int x, y;     /* of the tile */
    bool is_seen; /* the eye's pass */
    bool shows;   /* something has been blended into the tile */
    bool has_pictures;
    int kept[KEPT_FACETS]; /* the triangle of each facet, or -1 */
    facet facets[KEPT_FACETS];
} batch;

static const facet *facet_of(batch *b, int triangle) {
    const unsigned place = (unsigned)triangle % KEPT_FACETS;
    facet *f = &b->facets[place];
    if (b->kept[place] == triangle) {
        return f;
    }
    const int index = b->stage->mesh->material_of[triangle];
    const fxb_textured_material *own = &b->stage->materials[index];
    b->kept[place] = triangle;
    b->has_pictures |= own->picture.pixels && (b->is_seen || own->material.cutout);
    f->slopes = fxb_raster_slopes(&b->pass->raster, triangle);
    f->second_nearness = fxb_raster_corner(&b->pass->raster, triangle, 1)->nearness;
    f->third_nearness = fxb_raster_corner(&b->pass->raster, triangle, 2)->nearness;
    f->flat[SOLID] = 1;
    f->flat[MATERIAL] = (float)index;
    f->flat[TINT] = own->material.color.r;
    f->flat[TINT + 1] = own->material.color.g;
    f->flat[TINT + 2] = own->material.color.b;
    f->flat[SMOOTHNESS] = own->material.smoothness;
    f->flat[INSIDE] = f->slopes.clockwise;
    fxb_facet_values(b->stage->mesh, triangle, f->slopes.clockwise ? -1.0f : 1.0f, f->values);
    return f;
}

FXB_INLINE int patch_left(const batch *b, int patch) {
    return b->x + patch % PATCHES_ACROSS * FXB_PATCH;
}

FXB_INLINE int patch_top(const batch *b, int patch) {
    return b->y + patch / PATCHES_ACROSS * FXB_PATCH;
}

/* A patch's first triangle sets every sample, so that those without a hit have harmless values. */
FXB_INLINE void interpolate(batch *restrict b, int patch, const int *triangles, int triangle, bool is_first) {
    const facet *f = facet_of(b, triangle);
    const int x = patch_left(b, patch);
    const int y = patch_top(b, patch);
    const ptrdiff_t at = b->count;
    const int value_count = fxb_facet_value_count(b->stage->mesh);
    float second[LANES];
    float third[LANES];
    /* Shares on the screen become shares on the triangle when weighed by nearness (Heckbert, 1991). */
    FXB_EACH(i, LANES) {
        const int column = x + fxb_patch_x(i);
        const int row = y + fxb_patch_y(i);
        const float of_second = fxb_slopes_share(f->slopes.origin, f->slopes.second, column, row);
        const float of_third = fxb_slopes_share(f->slopes.origin, f->slopes.third, column, row);
        second[i] = fxb_at_most(of_second * f->second_nearness * b->depth[at + i], 1);
        third[i] = fxb_at_most(of_third * f->third_nearness * b->depth[at + i], 1);
    }
    for (int v = 0; v < value_count; v++) {
        const fxb_gradient gradient = f->values[v];
        float *values = b->values[v] + at;
        FXB_EACH(i, LANES) {
            const float value = fxb_gradient_at(gradient, second[i], third[i]);
            values[i] = is_first ? value : fxb_select(triangles[i] == triangle, value, values[i]);
        }
    }
    for (int v = 0; v < FLAT_VALUES; v++) {
        const float value = f->flat[v];
        float *values = b->flat[v] + at;
        FXB_EACH(i, LANES) {
            const float other = v == SOLID ? 0 : value;
            values[i] = fxb_select(triangles[i] == triangle, value, is_first ? other : values[i]);
        }
    }
}

static void find_surface(batch *restrict b) {
    const fx_mesh m = b->stage->shading.model;
    const int channel = b->stage->setup.mesh.vertex_height;
    fxb_surface_points *s = &b->surface;
    s->count = b->count;
    s->only_drawn = true;
    s->has_backs = b->is_seen && fxb_any_above(b->flat[INSIDE], b->count, 0);
    FXB_EACH(i, b->count) {
        s->x[i] = mesh_x(m, b->values[FXB_FACET_POINT][i]);
        s->y[i] = mesh_y(m, b->values[FXB_FACET_POINT + 1][i]);
        s->z[i] = mesh_z(m, b->values[FXB_FACET_POINT + 2][i]);
        s->u[i] = b->values[FXB_FACET_UV][i];
        s->v[i] = b->values[FXB_FACET_UV + 1][i];
    }
    FXB_EACH(i, channel >= 0 ? b->count : 0) {
        s->vertex_height[i] = b->values[FXB_FACET_COLOR + channel][i] * FXB_FACET_COLOR_UNIT;
    }
}

static void apply_pictures(batch *b) {
    const int uv = fxb_facet_picture_uv(b->stage->mesh);
    FXB_KERNELS(fxb_mesh_picture_kernels)
        ->apply(b->stage->materials, (fxb_pictured_samples){b->flat[MATERIAL], b->values[uv],
                                                            b->values[uv + 1], b->surface.effect.alpha,
                                                            b->is_seen ? b->flat + TINT : NULL, b->count});
}

FXB_INLINE void set_place(fxb_fragments *f, ptrdiff_t i, const fxb_lens *lens, float x, float y,
                          float depth) {
    const fxb_vec3 world = fxb_lens_along(lens, fxb_lens_ray(lens, x, y), depth);
    f->x[i] = world.x;
    f->y[i] = world.y;
    f->z[i] = world.z;
}

static void find_fragments(batch *restrict b) {
    const fxb_lens lens = b->pass->lens;
    const bool tinted = fxb_facet_is_tinted(b->stage);
    fxb_fragments *f = &b->fragments;
    f->count = b->count;
    for (ptrdiff_t at = 0; at < b->count; at += LANES) {
        const int x = patch_left(b, b->patches[at / LANES]);
        const int y = patch_top(b, b->patches[at / LANES]);
        FXB_EACH(i, LANES) {
            const float column = (float)(x + fxb_patch_x(i)) + 0.5f;
            const float row = (float)(y + fxb_patch_y(i)) + 0.5f;
            set_place(f, at + i, &lens, column, row, b->depth[at + i]);
        }
    }
    for (int c = 0; c < 3; c++) {
        memcpy(f->normal[c], b->values[FXB_FACET_NORMAL + c], sizeof f->normal[c]);
        memcpy(f->color[c], b->flat[TINT + c], sizeof f->color[c]);
        FXB_EACH(i, tinted ? b->count : 0) {
            f->color[c][i] *= b->values[FXB_FACET_COLOR + c][i] * FXB_FACET_COLOR_UNIT;
        }
    }
    memcpy(f->front, b->surface.effect.front, sizeof f->front);
    memcpy(f->fine, b->surface.effect.fine, sizeof f->fine);
    memcpy(f->inside, b->flat[INSIDE], sizeof f->inside);
}

/* Puts the batch's patch that begins at `at` behind what the tile has. */
FXB_INLINE void blend_patch(const batch *b, ptrdiff_t at, fxb_mesh_tile *restrict tile) {
    const ptrdiff_t to = b->patches[at / LANES] * LANES;
    float weights[LANES];
    FXB_EACH(i, LANES) {
        const float before = tile->planes[FXB_LIGHT_ALPHA][to + i];
        weights[i] = (1 - before) * b->surface.effect.alpha[at + i];
        const float covered = before + weights[i];
        tile->planes[FXB_LIGHT_ALPHA][to + i] = covered;
        tile->planes[FXB_TILE_NEARNESS][to + i] =
            fxb_select((before < 0.5f) & (covered >= 0.5f), b->nearness[at + i],
                       tile->planes[FXB_TILE_NEARNESS][to + i]);
        tile->behind[to + i] &= (fxb_hit)(int64_t)((covered > 0.999f) - 1);
    }
    if (!b->is_seen) {
        return;
    }
    FXB_EACH(i, LANES) {
        tile->planes[0][to + i] += weights[i] * b->fragments.color[0][at + i];
        tile->planes[1][to + i] += weights[i] * b->fragments.color[1][at + i];
        tile->planes[2][to + i] += weights[i] * b->fragments.color[2][at + i];
        tile->planes[FXB_LIGHT_STRENGTH][to + i] += weights[i] * b->surface.effect.strength[at + i];
    }
}

static void blend_batch(batch *b) {
    const fxb_stage *stage = b->stage;
    find_surface(b);
    stage->kernels->sample(&stage->shading, &b->surface);
    FXB_EACH(i, b->count) {
        b->surface.effect.alpha[i] *= b->flat[SOLID][i];
    }
    if (!fxb_any_above(b->surface.effect.alpha, b->count, 0)) {
        return;
    }
    if (!b->shows) {
        memset(b->tile->planes, 0, sizeof b->tile->planes);
        b->shows = true;
    }
    if (b->has_pictures) {
        apply_pictures(b);
    }
    if (b->is_seen) {
        find_fragments(b);
        stage->kernels->shade(&stage->shading, &b->surface, b->flat[SMOOTHNESS], &b->fragments);
    }
    for (ptrdiff_t at = 0; at < b->count; at += LANES) {
        blend_patch(b, at, b->tile);
    }
}

/* The greatest of a patch's triangles that is less than `limit`, or -1. */
FXB_INLINE int next_triangle(const int *triangles, int limit) {
    int next = -1;
#pragma omp simd reduction(max : next)
    for (int i = 0; i < LANES; i++) {
        next = fxb_maxi(next, triangles[i] | -(triangles[i] >= limit));
    }
    return next;
}

/* `triangle` is the greatest of `triangles`, and `hits` are the patch's too. */
FXB_INLINE void add_patch(batch *restrict b, int patch, const fxb_hit *hits, const int *triangles,
                          int triangle) {
    const ptrdiff_t at = b->count;
    FXB_EACH(i, LANES) {
        b->nearness[at + i] = fxb_select(triangles[i] >= 0, fxb_hit_nearness(hits[i]), 1);
        b->depth[at + i] = 1 / b->nearness[at + i];
    }
    int next = next_triangle(triangles, triangle);
    interpolate(b, patch, triangles, triangle, true);
    while (next >= 0) {
        triangle = next;
        next = next_triangle(triangles, triangle);
        interpolate(b, patch, triangles, triangle, false);
    }
    b->patches[at / LANES] = patch;
    b->count += LANES;
}

/* The patches that may still show something further back. */
typedef struct {
    int patches[PATCHES];
    int count;
} open_patches;

/* Takes each open sample on to its hit in a layer, and closes the patches that have none. */
static void step_back(const fxb_hit *restrict hits, fxb_hit *restrict behind, open_patches *open,
                      int (*restrict triangles)[LANES], int *restrict greatest) {
    int left = 0;
    for (int n = 0; n < open->count; n++) {
        const int patch = open->patches[n];
        const ptrdiff_t first = patch * LANES;
        FXB_EACH(i, LANES) {
            const fxb_hit hit = hits[first + i] & (fxb_hit) - (int64_t)(behind[first + i] != 0);
            behind[first + i] = hit;
            triangles[patch][i] = fxb_hit_triangle(hit) | -(fxb_hit_nearness(hit) == 0);
        }
        greatest[patch] = next_triangle(triangles[patch], INT32_MAX);
        open->patches[left] = patch;
        left += greatest[patch] >= 0;
    }
    open->count = left;
}

static void blend_layer(batch *b, int layer, open_patches *open) {
    _Alignas(64) int triangles[PATCHES][LANES];
    int greatest[PATCHES];
    const fxb_hit *hits = b->tile->hits[layer];
    step_back(hits, b->tile->behind, open, triangles, greatest);
    for (int n = 0; n < open->count; n++) {
        const int patch = open->patches[n];
        add_patch(b, patch, hits + patch * LANES, triangles[patch], greatest[patch]);
        if (b->count == FXB_BATCH || n == open->count - 1) {
            blend_batch(b);
            b->count = 0;
        }
    }
}

static bool any_open(const fxb_hit *behind) {
    fxb_hit any = 0;
    for (int i = 0; i < FXB_TILE_AREA; i++) {
        any |= behind[i];
    }
    return any;
}

static void blend_layers(batch *b, int tile) {
    open_patches open = {.count = PATCHES};
    for (int i = 0; i < PATCHES; i++) {
        open.patches[i] = i;
    }
    memset(b->tile->behind, 0xff, sizeof b->tile->behind);
    for (int first = 0; first < MOST_LAYERS && open.count && any_open(b->tile->behind);
         first += FXB_TILE_LAYERS) {
        fxb_raster_peel(&b->pass->raster, tile, b->tile->behind, b->tile->hits);
        for (int layer = 0; layer < FXB_TILE_LAYERS; layer++) {
            blend_layer(b, layer, &open);
        }
    }
}

static void lay_in_rows(const float *restrict patches, float *restrict rows) {
    for (int top = 0; top < FXB_TILE; top += FXB_PATCH) {
        for (int left = 0; left < FXB_TILE; left += FXB_PATCH) {
            for (int y = top; y < top + FXB_PATCH; y++, patches += FXB_PATCH) {
                memcpy(rows + y * FXB_TILE + left, patches, FXB_PATCH * sizeof *rows);
            }
        }
    }
}

static bool blend(const fxb_stage *stage, const fxb_mesh_pass *pass, int tile, fxb_mesh_tile *samples) {
    if (fxb_raster_is_blank(&pass->raster, tile)) {
        return false;
    }
    batch b; /* too large to clear for each tile */
    b.stage = stage;
    b.pass = pass;
    b.tile = samples;
    b.x = tile % pass->raster.columns * FXB_TILE;
    b.y = tile / pass->raster.columns * FXB_TILE;
    b.is_seen = pass == &stage->eye;
    b.shows = b.has_pictures = false;
    b.count = 0;
    memset(b.kept, 0xff, sizeof b.kept);
    blend_layers(&b, tile);
    for (int plane = 0; b.shows && plane < FXB_TILE_PLANES; plane++) {
        if (b.is_seen || plane == FXB_LIGHT_ALPHA) {
            lay_in_rows(samples->planes[plane], samples->rows[plane]);
        }
    }
    return b.shows;
}

/* `side` is a constant, so that the loops over one pixel's samples unroll. */
FXB_INLINE void average_by(const fxb_mesh_tile *samples, int side, int y, fxb_light_row *restrict row,
                           float *restrict nearness) {
    for (int c = 0; c < FXB_LIGHT_CHANNELS; c++) {
        const float *first = samples->rows[c] + y * side * FXB_TILE;
        for (int i = 0; i < FXB_TILE / side; i++) {
            float sum = 0;
            for (int across = 0; across < side; across++) {
                float column = 0;
                for (int down = 0; down < side; down++) {
                    column += first[down * FXB_TILE + i * side + across];
                }
                sum += column;
            }
            row->channel[c][i] = sum / (float)(side * side);
        }
    }
    for (int i = 0; i < row->count; i++) {
        nearness[i] = samples->rows[FXB_TILE_NEARNESS][(y * FXB_TILE + i) * side];
    }
}

static void average(const fxb_mesh_tile *samples, int side, int y, fxb_light_row *row, float *nearness) {
    if (side == 1) {
        average_by(samples, 1, y, row, nearness);
    } else if (side == 2) {
        average_by(samples, 2, y, row, nearness);
    } else if (side == 3) {
        average_by(samples, 3, y, row, nearness);
    } else {
        average_by(samples, 4, y, row, nearness);
    }
}

FXB_DEFINE_KERNELS(fxb_tile_kernels) = {blend, average};
