/* Choosing how finely a drawing is drawn. */
#include "job/drawing.h"

#include "bake/dissolve/dissolve.h"
#include "bake/pack/pack.h"
#include "base/hash.h"
#include "codec/picture.h"

/* An icon is shown at many times its own size, where a front from so few texels would have straight sides. */
enum { LEAST_MAP_SIDE = 256 };

static bool is_enlarged(const fxb_preset *preset, const fxb_preset_texture *texture) {
    return texture->type == &fxb_dissolve_type && texture->unsized && preset->effect &&
           !fxb_preset_snaps(preset);
}

static float enlargement(fxb_size own) {
    return (float)fxb_ceil_div(LEAST_MAP_SIDE, fxb_maxi(own.width, own.height));
}

static fxb_sizing sizing_of(const fxb_preset_texture *texture) {
    if (texture->type->sizing) {
        return texture->type->sizing(texture->params);
    }
    const bool packs_input = texture->type == &fxb_pack_type && texture->per_picture;
    return (fxb_sizing){.scale = 1,
                        .size = packs_input ? ((const fxb_pack_params *)texture->params)->size
                                            : (fxb_size){0, 0}};
}

uint64_t fxb_drawing_hash(const fxb_preset *preset, uint64_t hash) {
    for (int i = 0; i < preset->texture_count; i++) {
        const fxb_sizing keys = sizing_of(&preset->textures[i]);
        hash = is_enlarged(preset, &preset->textures[i]) ? fxb_hash_number(hash, LEAST_MAP_SIDE) : hash;
        if (keys.size.width || keys.scale > 1 || keys.pad) {
            hash = fxb_hash_bytes(hash, &keys.scale, sizeof keys.scale);
            hash = fxb_hash_number(fxb_hash_bytes(hash, &keys.size, sizeof keys.size), (uint64_t)keys.pad);
        }
    }
    return hash;
}

static double larger_ratio(fxb_size size, fxb_size own, int pad) {
    return fmax((double)size.width / (own.width + 2 * pad), (double)size.height / (own.height + 2 * pad));
}

/* The most texels that any texture has along one of the drawing's pixels, and at least 1. */
static double finest_texture(const fxb_preset *preset, fxb_size own) {
    double finest = 1;
    for (int i = 0; i < preset->texture_count; i++) {
        const fxb_sizing keys = sizing_of(&preset->textures[i]);
        finest = fmax(finest, keys.size.width ? larger_ratio(keys.size, own, keys.pad) : keys.scale);
        finest = fmax(finest, is_enlarged(preset, &preset->textures[i]) ? enlargement(own) : 1);
    }
    return finest;
}

/* The drawing, with the padding of any texture, must stay within the limit on size. */
static int most_density(const fxb_preset *preset, fxb_size own) {
    int pad = 0;
    for (int i = 0; i < preset->texture_count; i++) {
        pad = fxb_maxi(pad, sizing_of(&preset->textures[i]).pad);
    }
    return fxb_maxi(FXB_MAX_SIDE / (fxb_maxi(own.width, own.height) + 2 * pad), 1);
}

static fxb_status draw(fxb_bytes bytes, fxb_size own, double scale, fxb_arena *arena, fxb_image *image,
                       fxb_error *error) {
    const fxb_size size = {(int)(own.width * scale + 0.5), (int)(own.height * scale + 0.5)};
    return fxb_picture_decode_at(bytes, size, arena, image, error);
}

fxb_status fxb_drawing_for_textures(const fxb_preset *preset, fxb_bytes bytes, fxb_arena *arena,
                                    fxb_image *image, int *density, fxb_error *error) {
    fxb_size own;
    FXB_TRY(fxb_picture_natural_size(bytes, &own, error));
    *density = fxb_mini((int)ceil(finest_texture(preset, own)), most_density(preset, own));
    return draw(bytes, own, *density, arena, image, error);
}

fxb_sizing fxb_drawing_sizing(const fxb_preset *preset, const fxb_preset_texture *texture,
                              const fxb_mask *mask) {
    fxb_sizing sizing = sizing_of(texture);
    if (mask && texture->implied && !texture->storage.write && sizing.scale == 1) {
        sizing.scale = (float)fxb_mask_density(mask);
    } else if (mask && is_enlarged(preset, texture)) {
        sizing.scale = fxb_minf(enlargement(fxb_mask_input_size(mask)), (float)fxb_mask_density(mask));
    }
    return sizing;
}

fxb_status fxb_drawing_for_frame(const fxb_preset *preset, fxb_bytes bytes, fxb_size frame, fxb_arena *arena,
                                 fxb_image *image, fxb_error *error) {
    fxb_size own;
    FXB_TRY(fxb_picture_natural_size(bytes, &own, error));
    /* A screen covers the frame, and a sprite fits in it. */
    const double scale = !frame.width             ? finest_texture(preset, own)
                         : preset->effect->screen ? larger_ratio(frame, own, 0)
                                                  : 1 / larger_ratio(own, frame, 0);
    return draw(bytes, own, fmin(fmax(scale, 1), (double)FXB_MAX_SIDE / fxb_maxi(own.width, own.height)),
                arena, image, error);
}

static fxb_status enlarge(fxb_image *picture, fxb_size size, fxb_arena *arena, fxb_error *error) {
    const fxb_image small = *picture;
    fxb_texture_file large = {.channels = small.channels, .depth = small.depth};
    for (int c = 0; c < small.channels; c++) {
        FXB_TRY(fxb_field_of_image(&small, c, arena, &large.planes[c], error));
        FXB_TRY(
            fxb_field_resample(&large.planes[c], FXB_WHOLE, FXB_CLAMP, size, arena, &large.planes[c], error));
    }
    return fxb_texture_quantize(&large, arena, picture, error);
}

fxb_status fxb_drawing_match(const fxb_mask *mask, fxb_bytes bytes, fxb_arena *arena, fxb_image *picture,
                             fxb_error *error) {
    const fxb_size own = fxb_mask_input_size(mask);
    const fxb_size size = {mask->width, mask->height};
    if (picture->width != own.width || picture->height != own.height) {
        return FXB_OK;
    }
    return fxb_picture_is_vector(bytes) ? fxb_picture_decode_at(bytes, size, arena, picture, error)
                                        : enlarge(picture, size, arena, error);
}
