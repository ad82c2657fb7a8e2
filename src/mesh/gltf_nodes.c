/* glTF's tree of nodes: where each stands, which are shown, and how many triangles they come to. */
#include "mesh/gltf.h"

fxb_affine fxb_gltf_matrix(const float matrix[16]) {
    fxb_affine map;
    for (size_t i = 0; i < 4; i++) {
        map.column[i] = (fxb_vec3){matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]};
    }
    return map;
}

fxb_affine fxb_gltf_compose(const float translation[3], const float rotation[4], const float scale[3]) {
    const float x = rotation[0];
    const float y = rotation[1];
    const float z = rotation[2];
    const float w = rotation[3];
    fxb_affine map = {{{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                       {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                       {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)},
                       {translation[0], translation[1], translation[2]}}};
    for (int i = 0; i < 3; i++) {
        map.column[i] = fxb_scale3(map.column[i], scale[i]);
    }
    return map;
}

static fxb_affine own_map(const cJSON *node) {
    float matrix[16];
    if (fxb_gltf_floats(node, "matrix", matrix, 16)) {
        return fxb_gltf_matrix(matrix);
    }
    float translation[3] = {0, 0, 0};
    float rotation[4] = {0, 0, 0, 1};
    float scale[3] = {1, 1, 1};
    fxb_gltf_floats(node, "translation", translation, 3);
    fxb_gltf_floats(node, "rotation", rotation, 4);
    fxb_gltf_floats(node, "scale", scale, 3);
    return fxb_gltf_compose(translation, rotation, scale);
}

/* A node on the way down from a root, and the next of its children. */
typedef struct {
    const fxb_gltf_item *node;
    const cJSON *child;
} ancestor;

static const cJSON *first_of(const cJSON *object, const char *key) {
    const cJSON *array = fxb_json_member(object, key);
    return array ? array->child : NULL;
}

static fxb_status place(fxb_gltf *gltf, fxb_gltf_item *node, const fxb_gltf_item *parent, bool shown) {
    if (node->ready) {
        return FXB_BROKEN_MESH(gltf->error, "a node has two parents, or is its own ancestor");
    }
    node->ready = true;
    node->map = parent ? fxb_affine_compose(&parent->map, own_map(node->json)) : own_map(node->json);
    return shown && fxb_json_member(node->json, "mesh")
               ? fxb_list_add(&gltf->shown, (const void *)&node, sizeof(fxb_gltf_item *), gltf->scratch,
                              gltf->error)
               : FXB_OK;
}

/* Depth first, on a stack of its own, since a chain of nodes may be of any length. */
static fxb_status place_tree(fxb_gltf *gltf, fxb_gltf_item *root, bool shown, ancestor *stack) {
    FXB_TRY(place(gltf, root, NULL, shown));
    stack[0] = (ancestor){root, first_of(root->json, "children")};
    for (size_t depth = 1; depth > 0;) {
        ancestor *top = &stack[depth - 1];
        if (!top->child) {
            depth--;
            continue;
        }
        fxb_gltf_item *node = NULL;
        FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_NODES, top->child, &node));
        FXB_TRY(place(gltf, node, top->node, shown));
        top->child = top->child->next;
        stack[depth++] = (ancestor){node, first_of(node->json, "children")};
    }
    return FXB_OK;
}

/* Joints may lie outside the scene. A file that has no scene shows all its nodes. */
static fxb_status place_other_trees(fxb_gltf *gltf, bool shown, ancestor *stack) {
    fxb_gltf_item *nodes = gltf->arrays[FXB_GLTF_NODES].items;
    const size_t count = gltf->arrays[FXB_GLTF_NODES].count;
    bool *is_child = FXB_NEW(gltf->scratch, bool, count);
    if (!is_child) {
        return FXB_NO_MEMORY(gltf->error);
    }
    for (size_t i = 0; i < count; i++) {
        for (const cJSON *number = first_of(nodes[i].json, "children"); number; number = number->next) {
            fxb_gltf_item *child = NULL;
            FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_NODES, number, &child));
            is_child[child - nodes] = true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const fxb_status status =
            is_child[i] || nodes[i].ready ? FXB_OK : place_tree(gltf, &nodes[i], shown, stack);
        /* Some exporters leave a spare parent of the scene's nodes lying about. */
        FXB_TRY(shown ? status : FXB_OK);
    }
    return FXB_OK;
}

static fxb_status place_nodes(fxb_gltf *gltf) {
    ancestor *stack = FXB_NEW_UNSET(gltf->scratch, ancestor, gltf->arrays[FXB_GLTF_NODES].count);
    if (!stack) {
        return FXB_NO_MEMORY(gltf->error);
    }
    if (gltf->arrays[FXB_GLTF_SCENES].count == 0) {
        return place_other_trees(gltf, true, stack);
    }
    const cJSON *chosen = fxb_json_member(gltf->root, "scene");
    fxb_gltf_item *scene = gltf->arrays[FXB_GLTF_SCENES].items;
    FXB_TRY(chosen ? fxb_gltf_find(gltf, FXB_GLTF_SCENES, chosen, &scene) : FXB_OK);
    for (const cJSON *number = first_of(scene->json, "nodes"); number; number = number->next) {
        fxb_gltf_item *root = NULL;
        FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_NODES, number, &root));
        /* Some exporters list every node of the scene, and not only its roots. */
        FXB_TRY(root->ready ? FXB_OK : place_tree(gltf, root, true, stack));
    }
    return place_other_trees(gltf, false, stack);
}

bool fxb_gltf_is_surface(const cJSON *primitive, fxb_primitive_mode *topology) {
    const size_t mode = fxb_json_member(primitive, "mode") ? fxb_gltf_size(primitive, "mode") : FXB_TRIANGLES;
    const bool has_faces = mode >= FXB_TRIANGLES && mode <= FXB_TRIANGLE_FAN;
    *topology = has_faces ? (fxb_primitive_mode)mode : FXB_TRIANGLES;
    return has_faces && fxb_json_member(fxb_json_member(primitive, "attributes"), "POSITION");
}

static fxb_status count_elements(const fxb_gltf *gltf, const cJSON *number, size_t *count) {
    fxb_gltf_item *accessor = NULL;
    FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_ACCESSORS, number, &accessor));
    *count = fxb_gltf_size(accessor->json, "count");
    return FXB_OK;
}

static fxb_status count_mesh(const fxb_gltf *gltf, fxb_gltf_item *mesh) {
    mesh->triangles = 0;
    mesh->ready = true;
    for (const cJSON *primitive = first_of(mesh->json, "primitives");
         primitive && mesh->triangles <= FXB_MAX_TRIANGLES; primitive = primitive->next) {
        fxb_primitive_mode topology;
        if (fxb_gltf_is_surface(primitive, &topology)) {
            const cJSON *indices = fxb_json_member(primitive, "indices");
            const cJSON *positions = fxb_json_member(fxb_json_member(primitive, "attributes"), "POSITION");
            size_t count = 0;
            FXB_TRY(count_elements(gltf, indices ? indices : positions, &count));
            mesh->triangles += fxb_primitive_mode_triangles(topology, count);
        }
    }
    mesh->triangles = mesh->triangles > FXB_MAX_TRIANGLES ? FXB_MAX_TRIANGLES + 1 : mesh->triangles;
    return FXB_OK;
}

fxb_status fxb_gltf_instances(const fxb_gltf *gltf, const cJSON *node, const cJSON **attributes,
                              size_t *count) {
    *attributes = fxb_json_member(fxb_gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    *count = 1;
    return *attributes ? count_elements(gltf, (*attributes)->child, count) : FXB_OK;
}

fxb_status fxb_gltf_walk(fxb_gltf *gltf, uint64_t *triangles) {
    FXB_TRY(place_nodes(gltf));
    *triangles = 0;
    for (int i = 0; i < gltf->shown.count && *triangles <= FXB_MAX_TRIANGLES; i++) {
        const cJSON *node = ((fxb_gltf_item **)gltf->shown.items)[i]->json;
        fxb_gltf_item *mesh = NULL;
        const cJSON *attributes = NULL;
        size_t instances = 0;
        FXB_TRY(fxb_gltf_find(gltf, FXB_GLTF_MESHES, fxb_json_member(node, "mesh"), &mesh));
        FXB_TRY(mesh->ready ? FXB_OK : count_mesh(gltf, mesh));
        FXB_TRY(fxb_gltf_instances(gltf, node, &attributes, &instances));
        *triangles += mesh->triangles * instances;
    }
    return FXB_OK;
}
