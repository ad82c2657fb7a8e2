/* Reads materials' pictures at a batch of a mesh's samples: bilinear, repeating, and in linear light. */
#include "render/mesh/tile.h"

enum { LANES = FXB_PATCH_AREA, CORNERS = 4 };

/* The four texels round each sample, and the shares of the right and the lower ones. */
typedef struct {
    uint32_t texels[CORNERS][FXB_BATCH];
    float right[FXB_BATCH], down[FXB_BATCH];
    int materials[FXB_BATCH]; /* -1 where nothing is to be read, or it has been */
} footprints;

/* The two texels on either side of a coordinate that repeats, and the share of the second. */
typedef struct {
    int first, second;
    float share;
} straddle;

FXB_INLINE straddle straddle_of(float coordinate, int size) {
    const float bounded = fxb_clampf(coordinate, -1e6f, 1e6f);
    const float at = (bounded - (float)fxb_floori(bounded)) * (float)size + 0.5f;
    const int next = (int)at;
    return (straddle){next > 0 ? next - 1 : size - 1, next < size ? next : 0, at - (float)next};
}

/* Reads one material's picture for its samples in the patch that begins at `first`. */
FXB_INLINE void read_patch(const fxb_textured_material *own, int index, const float *u, const float *v,
                           ptrdiff_t first, footprints *restrict f) {
    const fxb_material material = own->material;
    const fxb_image picture = own->picture;
    const uint32_t *pixels = picture.pixels;
    int at[CORNERS][LANES];
    FXB_EACH(i, LANES) {
        const fxb_vec2 uv = fxb_material_uv(&material, (fxb_vec2){u[first + i], v[first + i]});
        const straddle across = straddle_of(uv.x, picture.width);
        const straddle down = straddle_of(1 - uv.y, picture.height);
        const bool is_own = f->materials[first + i] == index;
        at[0][i] = down.first * picture.width + across.first;
        at[1][i] = down.first * picture.width + across.second;
        at[2][i] = down.second * picture.width + across.first;
        at[3][i] = down.second * picture.width + across.second;
        f->right[first + i] = fxb_select(is_own, across.share, f->right[first + i]);
        f->down[first + i] = fxb_select(is_own, down.share, f->down[first + i]);
    }
    const uint32_t opaque = material.cutout ? 0 : FXB_PIXEL_ALPHA;
    for (int corner = 0; corner < CORNERS; corner++) {
        FXB_EACH(i, LANES) {
            const uint32_t keep = -(uint32_t)(f->materials[first + i] != index);
            f->texels[corner][first + i] =
                (f->texels[corner][first + i] & keep) | ((pixels[at[corner][i]] | opaque) & ~keep);
        }
    }
}

/* Any of the patch's materials that is still to be read, or -1. */
FXB_INLINE int next_material(const int *materials) {
    int next = -1;
#pragma omp simd reduction(max : next)
    for (int i = 0; i < LANES; i++) {
        next = fxb_maxi(next, materials[i]);
    }
    return next;
}

FXB_INLINE float filter(float upper_left, float upper_right, float lower_left, float lower_right, float right,
                        float down) {
    return fxb_lerp(fxb_lerp(upper_left, upper_right, right), fxb_lerp(lower_left, lower_right, right), down);
}

FXB_INLINE float light_of(uint32_t texel, int channel) {
    return fxb_srgb_to_linear(fxb_pixel_channel(texel, channel));
}

static void apply(const fxb_textured_material *materials, fxb_pictured_samples s) {
    _Alignas(64) footprints f;
    FXB_EACH(i, s.count) {
        f.texels[0][i] = f.texels[1][i] = f.texels[2][i] = f.texels[3][i] = UINT32_MAX;
        f.right[i] = f.down[i] = 0;
        f.materials[i] = (int)s.materials[i] | -(s.alpha[i] <= 0);
    }
    for (ptrdiff_t first = 0; first < s.count; first += LANES) {
        for (int index = 0; (index = next_material(f.materials + first)) >= 0;) {
            const fxb_textured_material *own = &materials[index];
            if (own->picture.pixels && (s.tints || own->material.cutout)) {
                read_patch(own, index, s.u, s.v, first, &f);
            }
            FXB_EACH(i, LANES) {
                f.materials[first + i] |= -(f.materials[first + i] == index);
            }
        }
    }
    FXB_EACH(i, s.count) {
        const float alpha = filter(fxb_pixel_channel(f.texels[0][i], 3), fxb_pixel_channel(f.texels[1][i], 3),
                                   fxb_pixel_channel(f.texels[2][i], 3), fxb_pixel_channel(f.texels[3][i], 3),
                                   f.right[i], f.down[i]);
        s.alpha[i] = fxb_select(alpha < 0.5f, 0, s.alpha[i]);
    }
    for (int c = 0; s.tints && c < 3; c++) {
        FXB_EACH(i, s.count) {
            s.tints[c][i] *=
                filter(light_of(f.texels[0][i], c), light_of(f.texels[1][i], c), light_of(f.texels[2][i], c),
                       light_of(f.texels[3][i], c), f.right[i], f.down[i]);
        }
    }
}

FXB_DEFINE_KERNELS(fxb_mesh_picture_kernels) = {apply};
