/* The pictures of an input: its effect, its sprite, the shape found in it, and its textures. */
#include "tune/views.h"

#include "base/cpu.h"
#include "image/draw.h"
#include "render/regions.h"
#include "shape/sprite.h"

FXB_DEFINE_PARAMS(fxb_view_params, FXB_VIEW_PARAMS, .finish = NULL);

typedef struct {
    fxb_workshop *shop;
    const fxb_work *work;
    const fxb_view_params *params;
    fxb_arena *arena;
    cJSON *info;
    fxb_error *error;
} viewer;

static fxb_size shrunk(int width, int height, int room) {
    const fxb_size size = {width, height};
    return fxb_maxi(width, height) > room ? fxb_draw_fit(size, (fxb_size){room, room}) : size;
}

static void add_subject(cJSON *info, fxb_rect rect) {
    fxb_json_add_floats(info, "subject",
                        (const float[]){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height},
                        4);
}

static fxb_status open_stage(fxb_workshop *shop, const fxb_view_params *params, const fxb_stage_view **stage,
                             fxb_moment *moment, fxb_error *error) {
    FXB_TRY(fxb_workshop_stage(shop, (fxb_stage_request){params->region, params->room, params->background},
                               stage, error));
    *moment = fxb_effect_frame(&(*stage)->renderer.setup, params->tick, FXB_VIEW_LAST_TICK + 1);
    return FXB_OK;
}

fxb_status fxb_view_aim(fxb_workshop *shop, const fxb_work *work, const fxb_view_params *params, fxb_vec2 at,
                        cJSON *info, fxb_error *error) {
    if (!work->loaded->mesh || params->region >= 0) {
        return FXB_REFUSE(error, "only a whole mesh can be aimed at");
    }
    const fxb_stage_view *stage = NULL;
    fxb_moment moment;
    FXB_TRY(open_stage(shop, params, &stage, &moment, error));
    fxb_aim_add_origin(&stage->renderer, moment, at, info);
    return FXB_OK;
}

static fxb_status draw_effect(const viewer *state, fxb_image *picture) {
    const fxb_stage_view *stage = NULL;
    fxb_moment moment;
    FXB_TRY(open_stage(state->shop, state->params, &stage, &moment, state->error));
    fxb_render_draw(&stage->renderer, moment);
    *picture = stage->renderer.frame.color;
    fxb_json_add_float(state->info, "duration", stage->renderer.setup.duration);
    fxb_json_add_float(state->info, "progress", moment.progress);
    if (state->work->loaded->mesh) {
        fxb_aim_add_marks(&stage->aim, &stage->renderer, moment, state->info);
    } else {
        add_subject(state->info, stage->subject);
    }
    if (stage->lost) {
        fxb_json_add_text(state->info, "note",
                          fxb_arena_printf(state->arena, "%s: no such texture", stage->lost));
    }
    return FXB_OK;
}

/* Coverage is white within the shape, and blue where it is too faint to count. */
static fxb_status paint_shape(const fxb_mask *mask, fxb_arena *arena, fxb_image *picture, fxb_error *error) {
    FXB_TRY(fxb_image_new(mask->width, mask->height, 4, FXB_U8, arena, picture, error));
#pragma omp parallel for num_threads(fxb_threads_for(mask->width, mask->height))
    for (int y = 0; y < mask->height; y++) {
        uint8_t *pixel = fxb_image_row(picture, y);
        for (int x = 0; x < mask->width; x++, pixel += 4) {
            const int sample = fxb_mask_sample(mask, x, y);
            const int cover = mask->wide ? sample >> 8 : sample;
            const bool inside = sample >= mask->level;
            const uint8_t grey = (uint8_t)(160 + cover * 95 / 255);
            memcpy(pixel,
                   inside ? (const uint8_t[]){grey, grey, grey, 255}
                          : (const uint8_t[]){70, 130, 255, (uint8_t)cover},
                   4);
        }
    }
    return FXB_OK;
}

static fxb_status draw_input(const viewer *state, fxb_image *picture) {
    const fxb_loaded_input *loaded = state->work->loaded;
    fxb_arena *arena = state->arena;
    fxb_error *error = state->error;
    if (!loaded->mask.samples) {
        return FXB_REFUSE(error, "only a picture has a shape");
    }
    fxb_text summary = {.arena = arena};
    fxb_mask_summarize(&loaded->mask, &summary);
    fxb_json_add_text(state->info, "note", summary.data);
    fxb_image whole;
    FXB_TRY(state->params->view == FXB_VIEW_SHAPE
                ? paint_shape(&loaded->mask, arena, &whole, error)
                : fxb_mask_sprite(&loaded->mask, &loaded->image, NULL, arena, &whole, error));
    *picture = whole;
    if (state->params->region >= 0) {
        const fxb_region region =
            fxb_region_scaled(&loaded->atlas.regions[state->params->region], fxb_mask_density(&loaded->mask));
        FXB_TRY(fxb_region_cut(&region, &whole, arena, picture, error));
    }
    whole = *picture;
    FXB_TRY(fxb_draw_resize(&whole, FXB_WHOLE, shrunk(whole.width, whole.height, state->params->room), arena,
                            picture, error));
    add_subject(state->info, (fxb_rect){0, 0, picture->width, picture->height});
    return FXB_OK;
}

/* Values are data, so they are sampled as they are, and neither encoded nor weighed by alpha. */
static fxb_status copy_channel(const fxb_image *image, int channel, fxb_arena *arena,
                               const fxb_image *picture, fxb_error *error) {
    fxb_field field;
    float *row = FXB_NEW_UNSET(arena, float, picture->width);
    FXB_TRY(row ? fxb_field_of_image(image, channel, arena, &field, error) : FXB_NO_MEMORY(error));
    FXB_TRY(fxb_field_resample(&field, FXB_WHOLE, FXB_CLAMP, (fxb_size){picture->width, picture->height},
                               arena, &field, error));
    for (int y = 0; y < picture->height; y++) {
        uint8_t *pixels = fxb_image_row(picture, y);
        fxb_field_read(&field, 0, y, picture->width, row);
        for (int x = 0; x < picture->width; x++) {
            pixels[4 * x + channel] = (uint8_t)fxb_quantize(row[x], UINT8_MAX);
        }
    }
    return FXB_OK;
}

static fxb_status draw_texture(const viewer *state, fxb_image *picture) {
    const char *name = state->params->texture ? state->params->texture : "";
    const int index = fxb_preset_find(state->work->preset, name);
    const fxb_image *image = NULL;
    if (index < 0) {
        return FXB_REFUSE(state->error, "there is no texture \"%.200s\"", name);
    }
    FXB_TRY(fxb_workshop_texture(state->shop, index, &image, state->error));
    const fxb_size size = shrunk(image->width, image->height, state->params->room);
    FXB_TRY(fxb_image_new(size.width, size.height, 4, FXB_U8, state->arena, picture, state->error));
    memset(picture->pixels, 0, fxb_image_row_bytes(picture) * (size_t)size.height);
    for (int channel = 0; channel < image->channels; channel++) {
        FXB_TRY(copy_channel(image, channel, state->arena, picture, state->error));
    }
    fxb_json_add_number(state->info, "channels", image->channels);
    fxb_json_add_text(state->info, "note",
                      fxb_arena_printf(state->arena, "%dx%d, %s%s", image->width, image->height,
                                       fxb_word_of(FXB_DEPTH_WORDS, image->depth).text,
                                       image->depth <= FXB_U16 ? " bits" : ""));
    return FXB_OK;
}

fxb_status fxb_view_draw(fxb_workshop *shop, const fxb_work *work, const fxb_view_params *params,
                         fxb_arena *arena, fxb_image *picture, cJSON *info, fxb_error *error) {
    /* The change that is being drawn may have done away with the region. */
    fxb_view_params shown = *params;
    shown.region = params->region < work->loaded->atlas.count ? params->region : -1;
    const viewer state = {shop, work, &shown, arena, info, error};
    if (params->view != FXB_VIEW_TEXTURE && !work->loaded->input) {
        return FXB_REFUSE(error, "the effect needs an input, and none is named");
    }
    FXB_TRY(params->view == FXB_VIEW_EFFECT    ? draw_effect(&state, picture)
            : params->view == FXB_VIEW_TEXTURE ? draw_texture(&state, picture)
                                               : draw_input(&state, picture));
    fxb_json_add_number(info, "width", picture->width);
    fxb_json_add_number(info, "height", picture->height);
    return FXB_OK;
}
