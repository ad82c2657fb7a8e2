/* Mipmaps through a tent filter, which reaches past a side as the sampler will: round, or held at the edge.
 */
#include "codec/mipmaps.h"

#include "codec/codec.h"

#include <omp.h>
#include <string.h>

/* The widest tent, from three texels to one, covers five; from an odd count to half of it, five too. */
enum { TAPS = 5 };

typedef struct {
    int from[TAPS];
    float weight[TAPS];
} tent;

static tent *new_tents(int old, int count, fxb_wrap wrap, fxb_arena *arena) {
    tent *tents = FXB_NEW(arena, tent, count);
    const double radius = (double)old / count;
    for (int i = 0; tents && i < count; i++) {
        const double centre = (i + 0.5) * radius - 0.5;
        const int first = (int)floor(centre - radius) + 1;
        double weights[TAPS];
        double total = 0;
        for (int k = 0; k < TAPS; k++) {
            weights[k] = fmax(radius - fabs(first + k - centre), 0);
            total += weights[k];
        }
        for (int k = 0; k < TAPS; k++) {
            tents[i].from[k] = fxb_wrap_index(wrap, first + k, old);
            tents[i].weight[k] = (float)(weights[k] / total);
        }
    }
    return tents;
}

static fxb_status halve(const fxb_field *old, const fxb_wrap wrap[2], fxb_arena *arena, fxb_field *field,
                        fxb_error *error) {
    const int width = fxb_maxi(old->width / 2, 1);
    const int height = fxb_maxi(old->height / 2, 1);
    const int threads = fxb_threads_for(old->width, old->height);
    const tent *columns = new_tents(old->width, width, wrap[0], arena);
    const tent *rows = new_tents(old->height, height, wrap[1], arena);
    float *lines = FXB_NEW_UNSET(arena, float, fxb_area(old->width, threads));
    float *plane = NULL;
    if (!columns || !rows || !lines) {
        return FXB_NO_MEMORY(error);
    }
    FXB_TRY(fxb_field_new(width, height, arena, field, &plane, error));
#pragma omp parallel for num_threads(threads)
    for (int y = 0; y < height; y++) {
        float *line = lines + fxb_area(old->width, omp_get_thread_num());
        memset(line, 0, (size_t)old->width * sizeof *line);
        for (int k = 0; k < TAPS && rows[y].weight[k] > 0; k++) {
            const float *row = old->plane + fxb_area(old->width, rows[y].from[k]);
            FXB_KERNELS(fxb_sample_kernels)->add_weighted(row, rows[y].weight[k], old->width, line);
        }
        for (int x = 0; x < width; x++) {
            float sum = 0;
            for (int k = 0; k < TAPS; k++) {
                sum += columns[x].weight[k] * line[columns[x].from[k]];
            }
            plane[fxb_area(width, y) + (size_t)x] = sum;
        }
    }
    return FXB_OK;
}

static fxb_status correct(const fxb_mip_hook *hook, int channel, fxb_arena *arena, fxb_levels *levels,
                          fxb_error *error) {
    fxb_field planes[FXB_MAX_LEVELS];
    for (int i = 1; i < levels->count; i++) {
        planes[i] = levels->levels[i].planes[channel];
    }
    FXB_TRY(hook->correct(hook, planes + 1, levels->count - 1, levels->levels[0].depth, arena, error));
    for (int i = 1; i < levels->count; i++) {
        levels->levels[i].planes[channel] = planes[i];
    }
    return FXB_OK;
}

fxb_status fxb_levels_build(const fxb_texture_file *texture, fxb_arena *arena, fxb_levels *levels,
                            fxb_error *error) {
    fxb_texture_file *level = levels->levels;
    *level = *texture;
    for (; texture->mipmaps && (level->planes[0].width > 1 || level->planes[0].height > 1); level++) {
        level[1] = *texture;
        for (int c = 0; c < texture->channels; c++) {
            FXB_TRY(fxb_field_store(&level->planes[c], arena, error));
            FXB_TRY(halve(&level->planes[c], texture->wrap, arena, &level[1].planes[c], error));
        }
    }
    levels->count = (int)(level - levels->levels) + 1;
    for (int c = 0; levels->count > 1 && c < texture->channels; c++) {
        FXB_TRY(texture->mip_hooks[c] ? correct(texture->mip_hooks[c], c, arena, levels, error) : FXB_OK);
    }
    return FXB_OK;
}

fxb_status fxb_level_decode(fxb_bytes bytes, int level, fxb_arena *arena, fxb_image *image,
                            fxb_error *error) {
    if (fxb_ktx2_matches(bytes)) {
        return fxb_ktx2_decode_level(bytes, level, arena, image, error);
    }
    if (fxb_dds_matches(bytes)) {
        return fxb_dds_decode_level(bytes, level, arena, image, error);
    }
    return fxb_exr_matches(bytes) ? fxb_exr_decode_level(bytes, level, arena, image, error)
                                  : FXB_NO_LEVEL(error);
}
