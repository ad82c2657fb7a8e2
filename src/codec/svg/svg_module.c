/*
 * The SVG module, through librsvg and cairo. The library is given bytes with no base address, and then
 * follows no reference but to the document itself and to data: URLs.
 */
#include "codec/svg/svg_module.h"

#include "os/module.h"

#include <librsvg/rsvg.h>

/* A viewBox of so few units is not in pixels. Its longer side is given UNITLESS_SIDE of them. */
enum { FEWEST_UNITS = 8, UNITLESS_SIDE = 512 };

#define CSS_DPI 96.0

/* In pixels. cairo's own 0.1 leaves curves with facets that a distance field shows. */
#define CURVE_TOLERANCE 0.01

static fxb_status refuse(GError *fault, fxb_error *error) {
    const fxb_status status = fxb_svg_damaged(fault ? fault->message : "it cannot be drawn", error);
    g_clear_error(&fault);
    return status;
}

/* Or 0 for a length that is relative to something else. */
static double pixels_in(RsvgLength length) {
    static const double per_unit[] = {[RSVG_UNIT_PX] = 1,
                                      [RSVG_UNIT_IN] = CSS_DPI,
                                      [RSVG_UNIT_CM] = CSS_DPI / 2.54,
                                      [RSVG_UNIT_MM] = CSS_DPI / 25.4,
                                      [RSVG_UNIT_PT] = CSS_DPI / 72,
                                      [RSVG_UNIT_PC] = CSS_DPI / 6};
    return (int)length.unit < FXB_COUNT(per_unit) ? length.length * per_unit[length.unit] : 0;
}

/* For a drawing that states at most one of its sides. */
static double pixels_per_unit(RsvgRectangle box, double width, double height) {
    const double longer = fmax(box.width, box.height);
    return width > 0               ? width / box.width
           : height > 0            ? height / box.height
           : longer < FEWEST_UNITS ? UNITLESS_SIDE / longer
                                   : 1;
}

/* In pixels: by the width and height, or else the viewBox, or else as far as anything is drawn. */
static fxb_status find_page(RsvgHandle *svg, RsvgRectangle *page, fxb_error *error) {
    *page = (RsvgRectangle){0};
    if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &page->width, &page->height)) {
        return FXB_OK;
    }
    gboolean has_width = FALSE;
    gboolean has_height = FALSE;
    gboolean has_box = FALSE;
    RsvgLength width;
    RsvgLength height;
    RsvgRectangle box;
    rsvg_handle_get_intrinsic_dimensions(svg, &has_width, &width, &has_height, &height, &has_box, &box);
    if (has_box && box.width > 0 && box.height > 0) {
        const double scale =
            pixels_per_unit(box, has_width ? pixels_in(width) : 0, has_height ? pixels_in(height) : 0);
        *page = (RsvgRectangle){0, 0, box.width * scale, box.height * scale};
        return FXB_OK;
    }
    GError *fault = NULL;
    const RsvgRectangle trial = {0, 0, UNITLESS_SIDE, UNITLESS_SIDE};
    if (!rsvg_handle_get_geometry_for_layer(svg, NULL, &trial, &box, NULL, &fault)) {
        return refuse(fault, error);
    }
    *page = (RsvgRectangle){0, 0, ceil(box.x + box.width), ceil(box.y + box.height)};
    return FXB_OK;
}

static int64_t whole_pixels(double length) {
    return (int64_t)fmin(fmax(length + 0.5, 1), 1e15);
}

/* cairo's pixels are words of alpha, red, green and blue, with the colours multiplied by the alpha. */
static void straighten(const fxb_image *image) {
    uint8_t *pixel = image->pixels;
    for (size_t left = fxb_area(image->width, image->height); left > 0; left--, pixel += 4) {
        uint32_t word = 0;
        memcpy(&word, pixel, sizeof word);
        const uint32_t alpha = word >> 24;
        for (int c = 0; c < 3; c++) {
            const uint32_t value = word >> (16 - 8 * c) & UINT8_MAX;
            pixel[c] = (uint8_t)(alpha == UINT8_MAX || value == 0 ? value
                                 : value >= alpha                 ? UINT8_MAX
                                                                  : (value * UINT8_MAX + alpha / 2) / alpha);
        }
        pixel[3] = (uint8_t)alpha;
    }
}

static fxb_status draw(RsvgHandle *svg, RsvgRectangle page, const fxb_image *image, fxb_error *error) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height, (int)fxb_image_row_bytes(image));
    cairo_t *canvas = cairo_create(surface);
    cairo_set_tolerance(canvas, CURVE_TOLERANCE);
    cairo_scale(canvas, image->width / page.width, image->height / page.height);
    GError *fault = NULL;
    const fxb_status status = cairo_status(canvas) == CAIRO_STATUS_NO_MEMORY ? FXB_NO_MEMORY(error)
                              : cairo_status(canvas) == CAIRO_STATUS_SUCCESS &&
                                      rsvg_handle_render_document(svg, canvas, &page, &fault)
                                  ? FXB_OK
                                  : refuse(fault, error);
    cairo_destroy(canvas);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    return status;
}

/* librsvg would do this itself, but to any length. */
static fxb_status decompress(fxb_bytes *bytes, fxb_arena *arena, fxb_error *error) {
    uint8_t *text = FXB_NEW_UNSET(arena, uint8_t, FXB_LONGEST_DRAWING + 1);
    if (!text) {
        return FXB_NO_MEMORY(error);
    }
    GZlibDecompressor *gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    gsize taken = 0;
    gsize length = 0;
    const GConverterResult result =
        g_converter_convert((GConverter *)gzip, bytes->data, bytes->size, text, FXB_LONGEST_DRAWING + 1,
                            G_CONVERTER_INPUT_AT_END, &taken, &length, NULL);
    g_object_unref(gzip);
    *bytes = (fxb_bytes){text, length};
    FXB_TRY(fxb_drawing_check_length(*bytes, error));
    return result == G_CONVERTER_FINISHED ? FXB_OK : fxb_svg_damaged("it cannot be decompressed", error);
}

static fxb_status read_svg(fxb_reading *reading, fxb_image *image, fxb_error *error) {
    fxb_bytes text = reading->bytes;
    FXB_TRY(fxb_bytes_are_gzip(text) ? decompress(&text, reading->scratch, error) : FXB_OK);
    FXB_TRY(fxb_svg_check(text, error));
    GError *fault = NULL;
    RsvgHandle *svg = rsvg_handle_new_from_data(text.data, text.size, &fault);
    if (!svg) {
        return refuse(fault, error);
    }
    if (!fxb_arena_adopt(reading->scratch, svg, g_object_unref)) {
        return FXB_NO_MEMORY(error);
    }
    rsvg_handle_set_dpi(svg, CSS_DPI);
    RsvgRectangle page;
    FXB_TRY(find_page(svg, &page, error));
    if (!(page.width > 0 && page.height > 0)) {
        return FXB_REFUSE(error, "this SVG's page is empty; give it a width and a height, or a viewBox");
    }
    FXB_TRY(fxb_header_set(image, whole_pixels(page.width), whole_pixels(page.height), 4, FXB_U8, error));
    if (reading->header_only) {
        return FXB_OK;
    }
    if (reading->wanted.width || reading->wanted.height) {
        FXB_TRY(fxb_header_set(image, reading->wanted.width, reading->wanted.height, 4, FXB_U8, error));
    }
    FXB_TRY(fxb_pixels_allocate(image, true, reading->arena, error));
    FXB_TRY(draw(svg, page, image, error));
    straighten(image);
    return FXB_OK;
}

FXB_MODULE const fxb_picture_reader fxb_module = {read_svg};
