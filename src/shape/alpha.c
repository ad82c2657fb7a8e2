/* Whether a picture's alpha is its shape, or an accident of the way that it was saved. */
#include "shape/mask_kernel.h"
#include "shape/reading.h"

static int alpha_at(const fxb_image *image, int x, int y) {
    float alpha = 0;
    fxb_image_read(image, image->channels - 1, x, y, 1, &alpha);
    return fxb_quantize(alpha, 65535.0f);
}

/* Pixels whose alpha is below `level`, which is on the 16-bit scale. It may stop once past `enough`. */
static int64_t count_clear(const fxb_image *image, fxb_rect rect, int level, int64_t enough) {
    int64_t clear = 0;
    for (int y = rect.y; y < rect.y + rect.height && clear <= enough; y++) {
        clear += FXB_KERNELS(fxb_mask_kernels)->count_clear(image, rect.x, y, rect.width, level);
    }
    return clear;
}

static int usual_opacity(const fxb_image *image) {
    enum { LINES = 8 };
    uint16_t alphas[LINES * LINES];
    for (int i = 0; i < LINES * LINES; i++) {
        alphas[i] = (uint16_t)alpha_at(image, (2 * (i % LINES) + 1) * image->width / (2 * LINES),
                                       (2 * (i / LINES) + 1) * image->height / (2 * LINES));
    }
    return fxb_quantile(alphas, LINES * LINES, 0.9f);
}

/* An export that is off by a pixel or two leaves a clear line. */
static fxb_rect without_clear_sides(const fxb_image *image, int level) {
    fxb_rect rect = {0, 0, image->width, image->height};
    for (fxb_side side = 0; side < FXB_SIDES; side++) {
        const int span = fxb_side_span(rect, side);
        for (int left = span < 16 ? 0 : fxb_clampi(span / 64, 1, 4); left > 0; left--) {
            const fxb_rect line = fxb_side_line(rect, side, 0);
            const int length = line.width * line.height;
            if (alpha_at(image, line.x, line.y) >= level ||
                count_clear(image, line, level, length) < length) {
                break;
            }
            rect = fxb_side_trim(rect, side, 1);
        }
    }
    return rect;
}

bool fxb_alpha_is_shape(const fxb_image *image, fxb_rect *opaque) {
    *opaque = (fxb_rect){0, 0, image->width, image->height};
    if (image->channels % 2) {
        return false;
    }
    /* Clear is relative to the rest, so that a picture which is translucent all over has no clear part. */
    const int opacity = usual_opacity(image);
    const int level = (opacity + 1) / 2;
    int corners = 0;
    for (int i = 0; i < 4; i++) {
        corners += alpha_at(image, i % 2 * (image->width - 1), i / 2 * (image->height - 1)) < level;
    }
    /* Rounded corners and a margin all round are meant, however little they take. */
    if (opacity < 8 * FXB_LEVEL || corners == 4) {
        return true;
    }
    const fxb_rect rect = without_clear_sides(image, level);
    const int64_t area = (int64_t)rect.width * rect.height;
    const int64_t strays = area < 512 ? area / 32 : area < 6400 ? 16 : area / 400;
    if (count_clear(image, rect, level, strays) > strays) {
        return true;
    }
    *opaque = rect;
    return false;
}
