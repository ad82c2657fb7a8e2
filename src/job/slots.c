/* Which texture or picture fills each of an effect's slots. */
#include "job/slots.h"

#include <string.h>

#define NONE (-1)

/* A channel of a texture's file, or of a picture. */
typedef struct {
    int texture; /* or NONE */
    int channel;
    const char *path; /* of the picture, or NULL */
} choice;

/* The texture in a channel of a pack, or NONE. */
static int packed_in(const fxb_preset *preset, int pack, int channel) {
    const int filler = fxb_preset_filler(preset, pack, channel);
    return filler == pack ? NONE : filler;
}

/* A texture suits a slot by its type, and best if it also bears the slot's name. */
static int suitability(const fxb_preset *preset, int texture, fxb_slot slot) {
    if (texture == NONE || strcmp(preset->textures[texture].type->name, fxb_slot_type(slot)) != 0) {
        return 0;
    }
    const char *name = preset->textures[texture].name;
    return 1 + (strcmp(name, fxb_slot_type(slot)) == 0) + (strcmp(name, fxb_slot_name(slot)) == 0);
}

/* A texture's own file, or for one that has none, its place in a pack. */
static choice home_of(const fxb_preset *preset, int texture) {
    for (int pack = 0; !preset->textures[texture].storage.write && pack < preset->texture_count; pack++) {
        for (int channel = 0; channel < 4; channel++) {
            if (preset->textures[pack].storage.write && packed_in(preset, pack, channel) == texture) {
                return (choice){pack, channel, NULL};
            }
        }
    }
    return (choice){texture, 0, NULL};
}

static choice choose_by_type(const fxb_preset *preset, fxb_slot slot) {
    choice best = {NONE, 0, NULL};
    for (int texture = 0, best_score = 0; texture < preset->texture_count; texture++) {
        const choice home = home_of(preset, texture);
        const int score =
            preset->textures[home.texture].storage.write ? suitability(preset, texture, slot) : 0;
        if (score > best_score) {
            best = home;
            best_score = score;
        }
    }
    return best;
}

static choice choose_named(const fxb_preset *preset, int texture, fxb_slot slot) {
    choice best = home_of(preset, texture);
    for (int channel = 0, best_score = 0; channel < 4; channel++) {
        const int score = suitability(preset, packed_in(preset, texture, channel), slot);
        if (score > best_score) {
            best.channel = channel;
            best_score = score;
        }
    }
    return best;
}

static fxb_status choose(const fxb_preset *preset, const fxb_slot_use *use, fxb_slot slot, choice *chosen,
                         fxb_error *error) {
    *chosen = (choice){NONE, 0, NULL};
    if (use->need == FXB_SLOT_UNUSED) {
        return FXB_OK;
    }
    if (use->source.kind == FXB_SOURCE_PICTURE) {
        chosen->path = use->source.path;
    } else if (use->source.kind == FXB_SOURCE_TEXTURE) {
        *chosen = choose_named(preset, use->source.index, slot);
    } else {
        *chosen = choose_by_type(preset, slot);
    }
    chosen->channel = use->channel < 0 ? chosen->channel : use->channel;
    if (chosen->texture == NONE && !chosen->path && use->need == FXB_SLOT_NEEDED) {
        return FXB_REFUSE(error,
                          "the %s effect needs a %s texture, and the preset writes none; add one, or name a "
                          "picture in effect.%s.texture",
                          preset->effect->name, fxb_slot_type(slot), use->key);
    }
    return FXB_OK;
}

static bool is_same(const choice *a, const choice *b) {
    return a->path && b->path ? strcmp(a->path, b->path) == 0
                              : a->texture != NONE && a->texture == b->texture;
}

static fxb_status fetch(fxb_job *job, const choice *chosen, const fxb_texture_store *store, fxb_arena *arena,
                        fxb_binding *binding, fxb_error *error) {
    binding->texture = NONE;
    if (chosen->path) {
        binding->path = chosen->path;
        return fxb_picture_read(chosen->path, arena, &binding->image, error);
    }
    FXB_TRY(store ? store->find(store->user, chosen->texture, binding, error) : FXB_OK);
    binding->texture = chosen->texture;
    return binding->image.pixels ? FXB_OK
                                 : fxb_job_image(job, chosen->texture, arena, &binding->image, error);
}

static bool has_same_regions(const fxb_atlas *a, const fxb_atlas *b) {
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++) {
        same = fxb_region_compare(&a->regions[i], &b->regions[i], true) == 0;
    }
    return same;
}

/* Noise is laid over each frame, and so is a picture that is no map of the sheet. */
static bool is_pattern(const fxb_atlas *atlas, fxb_slot slot, const fxb_record *record,
                       const fxb_image *image) {
    return strcmp(record->type ? record->type : fxb_slot_type(slot), "noise") == 0 ||
           (!record->type && !fxb_atlas_is_mapped_by(atlas, (fxb_size){image->width, image->height}));
}

/* A map that was baked as one sprite has its padding round the whole picture. */
static fxb_status pad_as_one(fxb_vec2 uv_scale, fxb_arena *arena, fxb_placement *placement,
                             fxb_error *error) {
    const fxb_atlas *atlas = placement->atlas;
    const float width = (float)atlas->size.width;
    const int pad = fxb_roundi(fxb_clampf((width / uv_scale.x - width) / 2, 0, FXB_MAX_SIDE));
    fxb_rect *moved = FXB_NEW(arena, fxb_rect, atlas->count);
    for (int i = 0; moved && i < atlas->count; i++) {
        const fxb_rect at = atlas->regions[i].stored;
        moved[i] = (fxb_rect){at.x + pad, at.y + pad, at.width, at.height};
    }
    placement->padded = moved;
    placement->canvas = (fxb_size){atlas->size.width + 2 * pad, atlas->size.height + 2 * pad};
    return moved ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status place_regions(const fxb_atlas *atlas, fxb_slot slot, fxb_record record, fxb_arena *arena,
                                fxb_binding *binding, fxb_error *error) {
    const fxb_size size = {binding->image.width, binding->image.height};
    FXB_TRY(fxb_record_read_regions(&record, size, arena, error));
    const bool listed = record.placement && has_same_regions(record.placement->atlas, atlas);
    binding->placement = listed ? record.placement : NULL;
    binding->spreads = listed ? record.spreads : NULL;
    if (listed || is_pattern(atlas, slot, &record, &binding->image)) {
        return FXB_OK;
    }
    fxb_placement *plain = FXB_NEW(arena, fxb_placement, 1);
    FXB_TRY(plain ? fxb_placement_plan(atlas, 0, arena, plain, error) : FXB_NO_MEMORY(error));
    plain->size = size;
    binding->placement = plain;
    return record.placement ? FXB_OK : pad_as_one(binding->uv_scale, arena, plain, error);
}

/* An editor may have dropped or broken the record. The file is then taken as its slot's usual kind. */
static fxb_status set_sampling(const fxb_atlas *atlas, int channel, fxb_slot slot, fxb_arena *arena,
                               fxb_binding *binding, fxb_error *error) {
    fxb_record whole;
    FXB_TRY(fxb_record_salvage(binding->image.record, arena, &whole, error));
    const fxb_record *record = fxb_record_of_channel(&whole, channel);
    const fxb_wrap usual = strcmp(fxb_slot_type(slot), "noise") == 0 ? FXB_REPEAT : FXB_CLAMP;
    for (int axis = 0; axis < 2; axis++) {
        binding->wrap[axis] = record->has_wrap ? record->wrap[axis] : usual;
    }
    binding->uv_scale = record->uv_scale.x != 0 ? record->uv_scale : (fxb_vec2){1, 1};
    binding->uv_offset = record->uv_offset;
    binding->inside_high = record->inside_high;
    binding->spread = record->spread;
    FXB_TRY(fxb_atlas_is_lone(atlas) ? FXB_OK : place_regions(atlas, slot, *record, arena, binding, error));
    const int channels = binding->image.channels;
    if (channel == 3 && channels % 2) {
        return FXB_REFUSE(error, "%s: it has no alpha channel to read",
                          binding->path ? binding->path : fxb_slot_name(slot));
    }
    binding->channel = channels < 3 ? channel == 3 : channel;
    return FXB_OK;
}

fxb_status fxb_slots_fill(fxb_job *job, const fxb_slot_use *uses, const fxb_texture_store *store,
                          fxb_arena *arena, fxb_binding *slots, fxb_error *error) {
    choice choices[FXB_SLOT_COUNT];
    for (fxb_slot slot = 0; slot < FXB_SLOT_COUNT; slot++) {
        const choice *chosen = &choices[slot];
        FXB_TRY(choose(job->preset, &uses[slot], slot, &choices[slot], error));
        if (chosen->texture == NONE && !chosen->path) {
            continue;
        }
        for (fxb_slot earlier = 0; earlier < slot; earlier++) {
            if (is_same(&choices[earlier], chosen)) {
                slots[slot] = slots[earlier];
            }
        }
        FXB_TRY(slots[slot].image.pixels ? FXB_OK : fetch(job, chosen, store, arena, &slots[slot], error));
        const bool in_alpha =
            chosen->path && uses[slot].channel < 0 && fxb_painting_is_in_alpha(&slots[slot].image);
        FXB_TRY(set_sampling(&job->loaded->atlas, in_alpha ? 3 : chosen->channel, slot, arena, &slots[slot],
                             error));
    }
    return FXB_OK;
}
