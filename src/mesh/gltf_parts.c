/* Turning the primitives of each glTF node into parts, with their skins and instances. */
#include "mesh/gltf.h"

/* Each JOINTS_n and WEIGHTS_n holds four of a vertex's influences. */
enum { INFLUENCE_SETS = 4, MOST_INFLUENCES = 4 * INFLUENCE_SETS };

typedef struct {
    const fxb_gltf_item *skin;
    fxb_attribute joints[INFLUENCE_SETS], weights[INFLUENCE_SETS];
} skeleton;

typedef struct {
    uint32_t joint;
    float weight;
} influence;

/* They are summed in the order of their joints, so that the order in which they are stored is moot. */
static fxb_skinning blend_at(const void *of, uint32_t vertex) {
    const skeleton *bones = of;
    influence sorted[MOST_INFLUENCES];
    int count = 0;
    for (int i = 0; i < MOST_INFLUENCES && bones->joints[i / 4].data && bones->weights[i / 4].data; i++) {
        const influence next = {fxb_attribute_bits(&bones->joints[i / 4], vertex, i % 4),
                                fxb_attribute_value(&bones->weights[i / 4], vertex, i % 4)};
        if (next.weight > 0 && next.joint < bones->skin->joints.count) {
            int at = count++;
            for (; at > 0 && sorted[at - 1].joint > next.joint; at--) {
                sorted[at] = sorted[at - 1];
            }
            sorted[at] = next;
        }
    }
    fxb_skinning sum = {0};
    for (int i = 0; i < count; i++) {
        fxb_skinning_add(&sum, &bones->skin->joints.maps[sorted[i].joint], sorted[i].weight);
    }
    return sum;
}

/* Leaves `values` alone if there is no such attribute. */
static void read_element(const fxb_attribute *attribute, size_t element, float *values, int count) {
    for (int i = 0; attribute->data && i < count; i++) {
        values[i] = fxb_attribute_value(attribute, element, i);
    }
}

static fxb_status load_skin(fxb_gltf *gltf, fxb_gltf_item *skin) {
    const cJSON *joints = fxb_json_member(skin->json, "joints");
    const size_t count = (size_t)cJSON_GetArraySize(joints);
    fxb_affine *maps = FXB_NEW_UNSET(gltf->scratch, fxb_affine, count);
    if (!maps) {
        return FXB_NO_MEMORY(gltf->error);
    }
    fxb_attribute unbind;
    FXB_TRY(fxb_gltf_accessor(gltf, fxb_json_member(skin->json, "inverseBindMatrices"), count, 16, &unbind));
    skin->joints.maps = maps;
    skin->joints.count = 0;
    const cJSON *number = NULL;
    cJSON_ArrayForEach(number, joints) {
        fxb_gltf_item *joint = NULL;
        float matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
        FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_NODES, number, &joint));
        if (!joint->ready) {
            return FXB_BROKEN_MESH(gltf->error, "a joint has no place in the tree of nodes");
        }
        read_element(&unbind, skin->joints.count, matrix, 16);
        maps[skin->joints.count++] = fxb_affine_compose(&joint->map, fxb_gltf_matrix(matrix));
    }
    skin->ready = true;
    return FXB_OK;
}

/* The set of an attribute called `stem`_n, if it is one of the first `sets`; else -1. */
static int set_of(const char *name, const char *stem, int sets) {
    const size_t length = strlen(stem);
    const bool matches = strncmp(name, stem, length) == 0 && name[length] == '_' && name[length + 1] >= '0' &&
                         name[length + 1] < '0' + sets && !name[length + 2];
    return matches ? name[length + 1] - '0' : -1;
}

static fxb_status read_attribute(fxb_gltf *gltf, const cJSON *number, fxb_part *part, skeleton *bones) {
    const char *name = number->string;
    const size_t count = part->position.count;
    const int uvs = set_of(name, "TEXCOORD", FXB_UV_SETS);
    const int joints = bones->skin ? set_of(name, "JOINTS", INFLUENCE_SETS) : -1;
    const int weights = bones->skin ? set_of(name, "WEIGHTS", INFLUENCE_SETS) : -1;
    if (uvs >= 0) {
        return fxb_gltf_accessor(gltf, number, count, 2, &part->uvs[uvs].stored);
    }
    if (joints >= 0 || weights >= 0) {
        return fxb_gltf_accessor(gltf, number, count, 4,
                                 joints >= 0 ? &bones->joints[joints] : &bones->weights[weights]);
    }
    if (strcmp(name, "COLOR_0") == 0) {
        FXB_TRY(fxb_gltf_accessor(gltf, number, count, 3, &part->color));
        part->color.normalized = true; /* some exporters forget to say so */
    }
    return strcmp(name, "NORMAL") == 0 ? fxb_gltf_accessor(gltf, number, count, 3, &part->normal) : FXB_OK;
}

typedef struct {
    fxb_gltf *gltf;
    fxb_material *materials;
    fxb_mesh_builder *builder;
    const fxb_gltf_item *node;
    fxb_gltf_item *skin; /* or NULL */
    size_t instances;
    fxb_attribute translations, rotations, scales; /* of those */
} placement;

static fxb_status read_material(const placement *at, const cJSON *primitive, fxb_part *part) {
    fxb_gltf *gltf = at->gltf;
    const cJSON *number = fxb_json_member(primitive, "material");
    fxb_gltf_item *material = NULL;
    part->material = (int)gltf->arrays[FXB_GLTF_MATERIALS].count;
    if (number) {
        FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_MATERIALS, number, &material));
        part->material = (int)(material - gltf->arrays[FXB_GLTF_MATERIALS].items);
        FXB_TRY(material->ready ? FXB_OK
                                : fxb_gltf_material(gltf, material->json, &at->materials[part->material]));
        material->ready = true;
    }
    for (int set = 0; set < FXB_UV_SETS; set++) {
        if (part->uvs[set].stored.data) {
            at->builder->mesh->quantized_uvs |=
                fxb_gltf_map_uvs(gltf, material ? material->json : NULL, set, &part->uvs[set]);
        }
    }
    return FXB_OK;
}

static fxb_affine instance_map(const placement *at, size_t instance) {
    float translation[3] = {0, 0, 0};
    float rotation[4] = {0, 0, 0, 1};
    float scale[3] = {1, 1, 1};
    read_element(&at->translations, instance, translation, 3);
    read_element(&at->rotations, instance, rotation, 4);
    read_element(&at->scales, instance, scale, 3);
    return fxb_affine_compose(&at->node->map, fxb_gltf_compose(translation, rotation, scale));
}

static fxb_status add_primitive(const placement *at, const cJSON *primitive) {
    fxb_gltf *gltf = at->gltf;
    skeleton bones = {.skin = at->skin};
    fxb_part part = {.blend = at->skin ? blend_at : NULL, .skeleton = &bones};
    if (!fxb_gltf_is_surface(primitive, &part.topology)) {
        return FXB_OK;
    }
    const cJSON *attributes = fxb_json_member(primitive, "attributes");
    FXB_TRY(fxb_gltf_accessor(gltf, fxb_json_member(attributes, "POSITION"), 0, 3, &part.position));
    FXB_TRY(fxb_gltf_accessor(gltf, fxb_json_member(primitive, "indices"), 0, 1, &part.indices));
    if (fxb_part_triangles(&part) == 0) {
        return FXB_OK;
    }
    const cJSON *number = NULL;
    cJSON_ArrayForEach(number, attributes) {
        FXB_TRY(read_attribute(gltf, number, &part, &bones));
    }
    FXB_TRY(read_material(at, primitive, &part));
    for (size_t instance = 0; instance < at->instances; instance++) {
        part.map = instance_map(at, instance);
        FXB_TRY(fxb_mesh_add_part(at->builder, &part, gltf->error));
    }
    return FXB_OK;
}

static fxb_status add_node(placement *at) {
    fxb_gltf *gltf = at->gltf;
    const cJSON *node = at->node->json;
    const cJSON *instanced = NULL;
    FXB_TRY(fxb_gltf_instances(gltf, node, &instanced, &at->instances));
    FXB_TRY(fxb_gltf_accessor(gltf, fxb_json_member(instanced, "TRANSLATION"), at->instances, 3,
                              &at->translations));
    FXB_TRY(
        fxb_gltf_accessor(gltf, fxb_json_member(instanced, "ROTATION"), at->instances, 4, &at->rotations));
    FXB_TRY(fxb_gltf_accessor(gltf, fxb_json_member(instanced, "SCALE"), at->instances, 3, &at->scales));
    if (fxb_json_member(node, "skin")) {
        FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_SKINS, fxb_json_member(node, "skin"), &at->skin));
        FXB_TRY(at->skin->ready ? FXB_OK : load_skin(gltf, at->skin));
    }
    fxb_gltf_item *mesh = NULL;
    FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_MESHES, fxb_json_member(node, "mesh"), &mesh));
    const cJSON *primitive = NULL;
    cJSON_ArrayForEach(primitive, fxb_json_member(mesh->json, "primitives")) {
        FXB_TRY(add_primitive(at, primitive));
    }
    return FXB_OK;
}

fxb_status fxb_gltf_add_parts(fxb_gltf *gltf, fxb_material *materials, fxb_mesh_builder *builder) {
    for (int i = 0; i < gltf->shown.count; i++) {
        placement at = {.gltf = gltf,
                        .materials = materials,
                        .builder = builder,
                        .node = ((fxb_gltf_item **)gltf->shown.items)[i]};
        FXB_TRY(add_node(&at));
    }
    return FXB_OK;
}
