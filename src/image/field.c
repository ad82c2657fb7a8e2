/* Stored fields, and the views that read a picture or resample another field. */
#include "image/field.h"

#include "image/field_kernel.h"

#include <string.h>

void fxb_field_read(const fxb_field *field, int x, int y, int count, float *values) {
    for (int done = 0; done < count; done += FXB_SPAN) {
        field->read(field->state, x + done, y, fxb_mini(FXB_SPAN, count - done), values + done);
    }
}

fxb_status fxb_field_view(fxb_field *field, fxb_field_reader read, const void *state, size_t size,
                          fxb_arena *arena, fxb_error *error) {
    void *copy = fxb_arena_alloc(arena, 1, size, false);
    if (!copy) {
        return FXB_NO_MEMORY(error);
    }
    *field = (fxb_field){field->width, field->height, read, memcpy(copy, state, size), NULL};
    return FXB_OK;
}

void fxb_image_read(const fxb_image *image, int channel, int x, int y, int count, float *values) {
    const size_t offset = (fxb_area(x, image->channels) + (size_t)channel) * fxb_depth_bytes(image->depth);
    const char *first = (const char *)fxb_image_row(image, y) + offset;
    FXB_KERNELS(fxb_field_kernels)->widen(first, image->depth, image->channels, count, values);
}

typedef struct {
    fxb_image image;
    int channel;
} image_view;

static void read_image(const void *state, int x, int y, int count, float *values) {
    const image_view *view = state;
    fxb_image_read(&view->image, view->channel, x, y, count, values);
}

fxb_status fxb_field_of_image(const fxb_image *image, int channel, fxb_arena *arena, fxb_field *field,
                              fxb_error *error) {
    *field = (fxb_field){.width = image->width, .height = image->height};
    FXB_TRY(FXB_FIELD_VIEW(field, read_image, ((image_view){*image, channel}), arena, error));
    field->plane = image->channels == 1 && image->depth >= FXB_HALF ? image->pixels : NULL;
    return FXB_OK;
}

fxb_status fxb_field_new(int width, int height, fxb_arena *arena, fxb_field *field, float **plane,
                         fxb_error *error) {
    fxb_image image;
    FXB_TRY(fxb_image_new(width, height, 1, FXB_FLOAT, arena, &image, error));
    *plane = image.pixels;
    return fxb_field_of_image(&image, 0, arena, field, error);
}

fxb_status fxb_field_copy(fxb_field *field, fxb_arena *arena, float **plane, fxb_error *error) {
    const fxb_field source = *field;
    FXB_TRY(fxb_field_new(source.width, source.height, arena, field, plane, error));
#pragma omp parallel for num_threads(fxb_threads_for(source.width, source.height))
    for (int y = 0; y < source.height; y++) {
        fxb_field_read(&source, 0, y, source.width, *plane + fxb_area(source.width, y));
    }
    return FXB_OK;
}

fxb_status fxb_field_store(fxb_field *field, fxb_arena *arena, fxb_error *error) {
    return field->plane ? FXB_OK : fxb_field_copy(field, arena, &(float *){NULL}, error);
}

typedef struct {
    fxb_field source;
    int x, y;
} cropped;

static void read_cropped(const void *state, int x, int y, int count, float *values) {
    const cropped *view = state;
    view->source.read(view->source.state, view->x + x, view->y + y, count, values);
}

fxb_status fxb_field_crop(const fxb_field *source, fxb_rect rect, fxb_arena *arena, fxb_field *result,
                          fxb_error *error) {
    const cropped view = {*source, rect.x, rect.y};
    if (rect.width == source->width && rect.height == source->height) {
        *result = view.source;
        return FXB_OK;
    }
    *result = (fxb_field){.width = rect.width, .height = rect.height};
    return FXB_FIELD_VIEW(result, read_cropped, view, arena, error);
}

/* Along one axis: for each new texel, the source texel before its centre, and the share of the next. */
typedef struct {
    int *before;
    float *share;
} axis_map;

typedef struct {
    fxb_field source;
    fxb_wrap wrap;
    axis_map columns, rows;
    int *starts; /* if it enlarges much: for each source column that it reads, the first new one after it */
} resampled;

static bool map_axis(double start, double length, int count, fxb_arena *arena, axis_map *map) {
    *map = (axis_map){FXB_NEW(arena, int, count), FXB_NEW(arena, float, count)};
    if (!map->before || !map->share) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        /* Rounded to 1/4096 of a texel, so that a window of whole texels copies them exactly. */
        const double at = floor((start + (i + 0.5) * length / count - 0.5) * 4096 + 0.5) / 4096;
        map->before[i] = (int)floor(at);
        map->share[i] = (float)(at - floor(at));
    }
    return true;
}

static bool find_starts(resampled *view, int width, fxb_arena *arena) {
    enum { LEAST_ENLARGEMENT = 3 };
    const int *before = view->columns.before;
    const int texels = before[width - 1] + 1 - before[0];
    if (texels < 1 || texels > width / LEAST_ENLARGEMENT) {
        return true;
    }
    view->starts = FXB_NEW_UNSET(arena, int, texels + 1);
    for (int k = 0, i = 0; view->starts && k <= texels; k++) {
        while (i < width && before[i] - before[0] < k) {
            i++;
        }
        view->starts[k] = i;
    }
    return view->starts != NULL;
}

/* A run that may reach past the source's sides: where it is stored, or else read into `values`. */
static const float *read_wrapped(const resampled *view, int x, int y, int count, float *values) {
    const fxb_field *source = &view->source;
    y = fxb_wrap_index(view->wrap, y, source->height);
    if (source->plane && x >= 0 && x + count <= source->width) {
        return source->plane + fxb_area(source->width, y) + x;
    }
    for (int done = 0, run = 0; done < count; done += run) {
        const int at = fxb_wrap_index(view->wrap, x + done, source->width);
        run = view->wrap == FXB_CLAMP && x + done < 0 ? 1 : fxb_mini(count - done, source->width - at);
        source->read(source->state, at, y, run, values + done);
    }
    return values;
}

static void read_resampled(const void *state, int x, int y, int count, float *values) {
    const resampled *view = state;
    const fxb_field_kernels *kernels = FXB_KERNELS(fxb_field_kernels);
    const int *left = view->columns.before + x;
    for (int done = 0, run = 0; done < count; done += run) {
        for (run = count - done; left[done + run - 1] + 2 - left[done] > FXB_SPAN;) {
            run = (run + 1) / 2;
        }
        const int reach = left[done + run - 1] + 2 - left[done];
        _Alignas(64) float upper[FXB_SPAN];
        _Alignas(64) float lower[FXB_SPAN];
        const float *line = read_wrapped(view, left[done], view->rows.before[y], reach, upper);
        if (view->rows.share[y] > 0) {
            kernels->mix(line, read_wrapped(view, left[done], view->rows.before[y] + 1, reach, lower),
                         view->rows.share[y], reach, upper);
            line = upper;
        }
        const float *share = view->columns.share + x + done;
        if (view->starts) {
            kernels->enlarge(line, view->starts + (left[done] - view->columns.before[0]), x + done, share,
                             run, values + done);
        } else {
            kernels->stretch(line, left[done], left + done, share, run, values + done);
        }
    }
}

fxb_status fxb_field_resample(const fxb_field *source, fxb_window window, fxb_wrap wrap, fxb_size size,
                              fxb_arena *arena, fxb_field *result, fxb_error *error) {
    if (size.width == source->width && size.height == source->height && window.x == 0 && window.y == 0 &&
        window.width == 1 && window.height == 1) {
        *result = *source;
        return FXB_OK;
    }
    const double width = source->width;
    const double height = source->height;
    resampled *view = FXB_NEW(arena, resampled, 1);
    if (!view || !map_axis(window.x * width, window.width * width, size.width, arena, &view->columns) ||
        !map_axis(window.y * height, window.height * height, size.height, arena, &view->rows) ||
        !find_starts(view, size.width, arena)) {
        return FXB_NO_MEMORY(error);
    }
    view->source = *source;
    view->wrap = wrap;
    *result = (fxb_field){size.width, size.height, read_resampled, view, NULL};
    return FXB_OK;
}
