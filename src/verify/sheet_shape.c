/* The sheet's two pictures of the input and the shape found in it. */
#include "verify/page.h"
#include <string.h>

/* The share of a thumbnail's pixel that is inside the shape. It counts at most 16 by 16 of the mask's. */
static float share_inside(const fxb_mask *mask, fxb_size size, int x, int y) {
    const int across = fxb_mini(fxb_ceil_div(mask->width, size.width), 16);
    const int down = fxb_mini(fxb_ceil_div(mask->height, size.height), 16);
    int inside = 0;
    for (int i = 0; i < across * down; i++) {
        const int u = (2 * (x * across + i % across) + 1) * mask->width / (2 * across * size.width);
        const int v = (2 * (y * down + i / across) + 1) * mask->height / (2 * down * size.height);
        inside += fxb_mask_sample(mask, u, v) >= mask->level;
    }
    return (float)inside / (float)(across * down);
}

static void tint(const page *sheet, int x, int y, fxb_color color, float strength) {
    uint8_t *pixel = (uint8_t *)fxb_image_row(&sheet->canvas, y) + 4 * x;
    const float channels[] = {color.r, color.g, color.b};
    for (int c = 0; c < 3; c++) {
        pixel[c] =
            (uint8_t)fxb_quantize(fxb_lerp((float)pixel[c] / UINT8_MAX, channels[c], strength), UINT8_MAX);
    }
}

/* Puts a region's own shape in the picture's, in which every sample that is not zero is inside. */
static fxb_status add_region_shape(const page *sheet, const fxb_loaded_input *loaded,
                                   const fxb_region *region, const fxb_image *shape, fxb_arena *scratch) {
    const fxb_region drawn = fxb_region_scaled(region, fxb_mask_density(&loaded->mask));
    fxb_mask mask;
    fxb_image sprite;
    FXB_TRY(fxb_mask_of_region(&loaded->mask, region, &sheet->own.preset->keys.mask, scratch, &mask,
                               sheet->error));
    FXB_TRY(fxb_image_new(mask.width, mask.height, 1, FXB_U8, scratch, &sprite, sheet->error));
    for (int y = 0; y < mask.height; y++) {
        for (int x = 0; x < mask.width; x++) {
            ((uint8_t *)fxb_image_row(&sprite, y))[x] = fxb_mask_sample(&mask, x, y) >= mask.level;
        }
    }
    fxb_region_paste(&drawn, &sprite, shape);
    return FXB_OK;
}

/* Each region has its own threshold, and nothing between them is shape. */
static fxb_status find_region_shapes(const page *sheet, fxb_loaded_input *loaded) {
    fxb_image shape;
    FXB_TRY(fxb_image_new(loaded->mask.width, loaded->mask.height, 1, FXB_U8, sheet->arena, &shape,
                          sheet->error));
    memset(shape.pixels, 0, fxb_area(shape.width, shape.height));
    for (int i = 0; i < loaded->atlas.count; i++) {
        fxb_arena scratch = {0};
        const fxb_status status =
            add_region_shape(sheet, loaded, &loaded->atlas.regions[i], &shape, &scratch);
        fxb_arena_free(&scratch);
        FXB_TRY(status);
    }
    loaded->mask = (fxb_mask){shape.width, shape.height, shape.pixels, (size_t)shape.width, .level = 1};
    return FXB_OK;
}

/* In a thumbnail at `place`. Regions too small for their sides to be told apart get none. */
static void outline_regions(const page *sheet, const fxb_atlas *atlas, fxb_rect place) {
    enum { LEAST_SIDE = 6 };
    for (int i = 0; i < atlas->count; i++) {
        const fxb_rect at = atlas->regions[i].stored;
        const int x = place.x + at.x * place.width / atlas->size.width;
        const int y = place.y + at.y * place.height / atlas->size.height;
        const int width = place.x + (at.x + at.width) * place.width / atlas->size.width - x;
        const int height = place.y + (at.y + at.height) * place.height / atlas->size.height - y;
        const fxb_rect sides[] = {{x, y, width, 1},
                                  {x, y + height - 1, width, 1},
                                  {x, y, 1, height},
                                  {x + width - 1, y, 1, height}};
        for (int side = 0; fxb_mini(width, height) >= LEAST_SIDE && side < FXB_COUNT(sides); side++) {
            fxb_draw_fill(&sheet->canvas, sides[side], faint);
        }
    }
}

fxb_status fxb_sheet_draw_shape(const page *sheet) {
    fxb_arena *scratch = sheet->arena;
    fxb_loaded_input loaded = {0};
    fxb_image picture;
    FXB_TRY(fxb_input_load(sheet->own.preset, sheet->shown[1]->input, scratch, &loaded, sheet->error));
    FXB_TRY(fxb_input_decode(sheet->own.preset, &loaded, scratch, sheet->error));
    const fxb_size size =
        fxb_draw_fit((fxb_size){loaded.mask.width, loaded.mask.height}, (fxb_size){TILE, TILE});
    FXB_TRY(fxb_draw_convert(&loaded.image, scratch, &picture, sheet->error));
    FXB_TRY(fxb_draw_resize(&picture, FXB_WHOLE, size, scratch, &picture, sheet->error));
    const bool is_lone = fxb_atlas_is_lone(&loaded.atlas);
    char title[TILE / LETTER + 1] = "shape found";
    if (!is_lone) {
        FXB_TRY(find_region_shapes(sheet, &loaded));
        snprintf(title, sizeof title, "%d region%s", loaded.atlas.count, loaded.atlas.count == 1 ? "" : "s");
    }
    fxb_rect place = {0};
    for (int i = 0; i < SHAPE_CELLS; i++) {
        place = cell_at(i);
        label(sheet, place, ink, i ? title : "input");
        place.x += (TILE - size.width) / 2;
        place.y += (TILE - size.height) / 2;
        fxb_draw_over(&sheet->canvas, place.x, place.y, &picture);
    }
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            const float inside = share_inside(&loaded.mask, size, x, y);
            tint(sheet, place.x + x, place.y + y, paper, 0.6f * (1 - inside));
            tint(sheet, place.x + x, place.y + y, found, 0.6f * inside);
        }
    }
    if (!is_lone) {
        outline_regions(sheet, &loaded.atlas, (fxb_rect){place.x, place.y, size.width, size.height});
    }
    return FXB_OK;
}
