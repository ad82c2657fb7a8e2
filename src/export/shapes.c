/* What is measured of each region of a picture, or of a mesh: where it lies, its pace and its points. */
#include "export/exporter.h"
#include "render/measure.h"
#include "render/mesh/mesh.h"
#include "render/regions.h"

enum { LEAST_POINTS = 256, PIXELS_A_POINT = 16 };
enum { POINT_BYTES = 4 * sizeof(uint16_t) };

#define WINDOW_DIGITS 1e7

typedef struct {
    const fxb_scene *scene;
    fxb_measurer measurer;
    bool clipped;      /* what the effect carries past a region's stored pixels is not drawn */
    const cJSON *maps; /* the entry's */
    cJSON **regions;   /* for each region that owns its place */
    cJSON *values;     /* the look's, as the first shape has them */
    fxb_arena *arena;
} measuring;

/* Points are most of an atlas's data. A small region needs only its particles' and enough to pace it. */
static int points_needed(const fxb_scene *scene, const fxb_measurements *measured) {
    const int by_size = scene->mesh
                            ? FXB_MAX_POINTS
                            : (int)(fxb_area(scene->picture.width, scene->picture.height) / PIXELS_A_POINT);
    const int wanted = fxb_maxi(fxb_maxi(by_size, LEAST_POINTS), measured->ash_count + measured->ember_count);
    return fxb_mini(wanted, measured->point_count);
}

static void add_points(cJSON *shape, const fxb_measurements *measured, bool solid) {
    const float width = fxb_minf(measured->aspect, 1);
    const float height = fxb_minf(1 / measured->aspect, 1);
    uint8_t bytes[FXB_MAX_POINTS * POINT_BYTES];
    size_t size = 0;
    for (const fxb_point *p = measured->points; p < measured->points + measured->point_count; p++) {
        const float flat[] = {p->x / width + 0.5f, p->y / height + 0.5f, p->gone};
        const float deep[] = {p->x + 0.5f, p->y + 0.5f, p->z + 0.5f, p->gone};
        for (int i = 0; i < (solid ? FXB_COUNT(deep) : FXB_COUNT(flat)); i++) {
            const int value = fxb_quantize(solid ? deep[i] : flat[i], UINT16_MAX);
            bytes[size++] = (uint8_t)value;
            bytes[size++] = (uint8_t)(value >> 8);
        }
    }
    fxb_export_add_base64(shape, "points", (fxb_bytes){bytes, size});
}

/* `gain` is how much steeper the scene's distance field is than the exported one. */
static fxb_status measure(const measuring *work, const fxb_scene *scene, float gain, cJSON *shape,
                          cJSON *look_values, fxb_error *error) {
    fxb_measurements measured;
    float values[FXB_MAX_UNIFORMS];
    FXB_TRY(fxb_measure(&work->measurer, scene, &measured, error));
    if (gain != 1) {
        measured.sdf =
            (fxb_range){0.5f + (measured.sdf.low - 0.5f) / gain, 0.5f + (measured.sdf.high - 0.5f) / gain};
    }
    fxb_effect_fill(scene->effect, &measured, (fxb_moment){0, 0}, values);
    fxb_export_add_values(fxb_json_add_array(shape, "shape"), scene->effect.type, FXB_UNIFORM_SHAPE, values);
    fxb_export_add_track(shape, "clock", measured.clock, FXB_CLOCK_KNOTS - 1);
    fxb_json_add_number(shape, "ash", measured.ash_count);
    fxb_json_add_number(shape, "embers", measured.ember_count);
    measured.point_count = points_needed(scene, &measured);
    add_points(shape, &measured, scene->mesh);
    const fxb_effect_setup setup = fxb_effect_setup_of(scene->effect);
    if (setup.ash.color.a == FXB_COLOR_IS_WORD || setup.embers.color.a == FXB_COLOR_IS_WORD) {
        const size_t size = (size_t)measured.point_count * sizeof *measured.colors;
        fxb_export_add_base64(shape, "colors", (fxb_bytes){(uint8_t *)measured.colors, size});
    }
    if (look_values) {
        fxb_export_add_values(look_values, scene->effect.type, FXB_UNIFORM_LOOK, values);
    }
    return FXB_OK;
}

static void add_four(cJSON *parent, const char *key, double a, double b, double c, double d) {
    const double numbers[] = {a, b, c, d};
    cJSON *array = fxb_json_add_array(parent, key);
    for (int i = 0; i < FXB_COUNT(numbers); i++) {
        fxb_json_add_number(array, NULL, floor(numbers[i] * WINDOW_DIGITS + 0.5) / WINDOW_DIGITS);
    }
}

/* The UV rectangle in which a map holds a region's stored pixels, and the texel centres that it may read. */
static void add_window(cJSON *windows, cJSON *limits, const char *slot, const fxb_binding *map, int region) {
    const fxb_placement *placement = map->placement;
    const double across = map->image.width;
    const double down = map->image.height;
    fxb_rect texels = {0, 0, map->image.width, map->image.height};
    if (placement) {
        const fxb_rect at = placement->padded[region];
        const double pad = placement->pad;
        const double width = placement->canvas.width;
        const double height = placement->canvas.height;
        add_four(windows, slot, (at.x + pad) / width, (at.y + pad) / height, (at.width - 2 * pad) / width,
                 (at.height - 2 * pad) / height);
        texels = fxb_placement_piece(placement, region, 0).texels.stored;
    } else {
        add_four(windows, slot, map->uv_offset.x, 1 - map->uv_offset.y - map->uv_scale.y, map->uv_scale.x,
                 map->uv_scale.y);
    }
    add_four(limits, slot, (texels.x + 0.5) / across, (texels.y + 0.5) / down,
             (texels.x + texels.width - 0.5) / across, (texels.y + texels.height - 0.5) / down);
}

static void add_place(const measuring *work, int index, cJSON *json) {
    const fxb_region *region = &work->scene->atlas.regions[index];
    const fxb_rect trimmed = fxb_region_trimmed(region);
    add_four(json, "rect", region->stored.x, region->stored.y, region->stored.width, region->stored.height);
    if (region->rotated) {
        fxb_json_add_bool(json, "rotated", true);
    }
    if (trimmed.width != region->frame.width || trimmed.height != region->frame.height) {
        add_four(json, "frame", region->frame.width, region->frame.height, region->x, region->y);
    }
    cJSON *windows = fxb_json_add_object(json, "windows");
    cJSON *limits = fxb_json_add_object(json, "limits");
    for (fxb_slot slot = 0; slot < FXB_SLOT_COUNT; slot++) {
        const fxb_binding *map = &work->scene->slots[slot];
        if (fxb_json_member(work->maps, fxb_slot_name(slot)) &&
            (map->placement || fxb_atlas_is_lone(&work->scene->atlas))) {
            add_window(windows, limits, fxb_slot_name(slot), map, index);
        }
    }
}

static fxb_status measure_region(const void *user, int region, fxb_arena *scratch, fxb_error *error) {
    const measuring *work = user;
    cJSON *json = work->regions[region] = fxb_json_object(work->arena);
    fxb_scene sprite;
    FXB_TRY(json ? fxb_scene_cut(work->scene, region, scratch, &sprite, error) : FXB_NO_MEMORY(error));
    if (work->clipped && !fxb_atlas_is_lone(&work->scene->atlas)) {
        const fxb_size size = {work->scene->picture.width, work->scene->picture.height};
        const fxb_region drawn =
            fxb_region_stretched(&work->scene->atlas.regions[region], work->scene->atlas.size, size);
        sprite.kept = fxb_region_trimmed(&drawn);
    }
    add_place(work, region, json);
    const float own = sprite.slots[FXB_SLOT_SDF].spread;
    const float gain = own > 0 ? work->scene->slots[FXB_SLOT_SDF].spread / own : 1;
    FXB_TRY(measure(work, &sprite, gain, json, region == 0 ? work->values : NULL, error));
    return fxb_json_check(json, error);
}

static fxb_status add_regions(measuring *work, cJSON *entry, fxb_error *error) {
    const fxb_atlas *atlas = &work->scene->atlas;
    fxb_placement placement;
    work->regions = FXB_NEW(work->arena, cJSON *, atlas->count);
    FXB_TRY(work->regions ? fxb_placement_plan(atlas, 0, work->arena, &placement, error)
                          : FXB_NO_MEMORY(error));
    FXB_TRY(fxb_placement_each(&placement, measure_region, work, error));
    fxb_json_add_floats(entry, "size", (const float[]){(float)atlas->size.width, (float)atlas->size.height},
                        2);
    cJSON *regions = fxb_json_add_array(entry, "regions");
    for (int i = 0; i < atlas->count; i++) {
        if (work->regions[i]) {
            fxb_json_add(regions, NULL, cJSON_Duplicate(work->regions[i], true));
        }
    }
    return FXB_OK;
}

static float determinant(const fxb_material *material) {
    return material->uv_scale.x * material->uv_scale.y - material->uv_shear.x * material->uv_shear.y;
}

static bool is_reversible(const fxb_material *material) {
    return material->uv_scale.x * material->uv_scale.y != 0 && determinant(material) != 0;
}

/* A quantizer folds its scale and offset into each picture's transform, so they are known for that set alone.
 */
static fxb_status add_uv_windows(const fxb_scene *scene, cJSON *json, fxb_error *error) {
    const fxb_mesh *mesh = scene->mesh;
    const fxb_effect_setup setup = fxb_effect_setup_of(scene->effect);
    if (!mesh->quantized_uvs || !fxb_mesh_reads_uvs(&setup.mesh, scene->slots)) {
        return FXB_OK;
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        const fxb_material *own = &mesh->materials[mesh->material_of[i]];
        if (own->uv_set != mesh->uv_set || !is_reversible(own)) {
            return FXB_REFUSE(error,
                              "its UVs are quantized in a way that a shader cannot undo; export for the "
                              "model with plain UVs, such as gltfpack -noq writes");
        }
    }
    cJSON *windows = fxb_json_add_array(json, "uv_windows");
    for (const fxb_material *own = mesh->materials; own < mesh->materials + mesh->material_count; own++) {
        const fxb_vec2 shift = {own->stored_offset.x - own->uv_offset.x,
                                own->stored_offset.y - own->uv_offset.y};
        if (is_reversible(own)) {
            const float window[] = {
                (own->uv_scale.y * shift.x - own->uv_shear.x * shift.y) / determinant(own),
                (own->uv_scale.x * shift.y - own->uv_shear.y * shift.x) / determinant(own),
                own->stored_scale.x / own->uv_scale.x, own->stored_scale.y / own->uv_scale.y};
            fxb_json_add_floats(windows, NULL, window, FXB_COUNT(window));
        } else {
            add_four(windows, NULL, 0, 0, 1, 1);
        }
    }
    return FXB_OK;
}

static fxb_status add_mesh(const measuring *work, cJSON *json, fxb_error *error) {
    const fxb_scene *scene = work->scene;
    fxb_export_add_mesh_values(fxb_json_add_object(json, "values"), scene->mesh, scene);
    fxb_json_add_number(json, "uv_set", scene->mesh->uv_set);
    FXB_TRY(add_uv_windows(scene, json, error));
    return measure(work, scene, 1, json, work->values, error);
}

fxb_status fxb_export_shapes(const fxb_exporter *exporter, const fxb_scene *scene, cJSON *entry, cJSON *look,
                             fxb_arena *scratch, fxb_error *error) {
    cJSON_DeleteItemFromObjectCaseSensitive(look, "values");
    measuring work = {scene, .maps = fxb_json_member(entry, "maps"),
                      .values = fxb_json_add_object(look, "values"), .arena = scratch};
    /* An engine draws a trimmed quad, and the GLSL export the whole frame. */
    work.clipped = exporter->engine != &fxb_export_glsl && fxb_effect_setup_of(scene->effect).displaces;
    FXB_TRY(fxb_measurer_open(scene, scratch, &work.measurer, error));
    return scene->mesh ? add_mesh(&work, fxb_json_add_object(entry, "mesh"), error)
                       : add_regions(&work, entry, error);
}
