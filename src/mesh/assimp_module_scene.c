/* Walks the nodes of an assimp scene, and hands over each mesh there as a part. */
#include "mesh/assimp.h"

#include <assimp/scene.h>

typedef struct {
    const struct aiScene *scene;
    fxb_affine upright;
    fxb_part_adder *add;
    fxb_mesh_builder *builder;
} walk;

static fxb_affine affine_of(const struct aiMatrix4x4 *m) {
    return (fxb_affine){
        {{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}}};
}

/* An FBX file may declare z as up. Newer assimps turn the root node for that; older ones leave it. */
static fxb_affine upright_map(const struct aiScene *scene) {
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, "UpAxis") == 0 && data->mValues[i].mType == AI_INT32 &&
            *(const int32_t *)data->mValues[i].mData == 2 && scene->mRootNode->mTransformation.b3 == 0) {
            return (fxb_affine){{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
        }
    }
    return fxb_affine_identity();
}

static fxb_affine placement(const walk *state, const struct aiNode *node) {
    const fxb_affine outer = node->mParent ? placement(state, node->mParent) : state->upright;
    return fxb_affine_compose(&outer, affine_of(&node->mTransformation));
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name) {
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (unsigned i = 0; !found && i < node->mNumChildren; i++) {
        found = find_node(node->mChildren[i], name);
    }
    return found;
}

static void add_bones(const walk *state, const struct aiMesh *mesh, fxb_skinning *blends) {
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        const struct aiNode *node = find_node(state->scene->mRootNode, bone->mName.data);
        if (!node) {
            continue;
        }
        const fxb_affine joint = placement(state, node);
        const fxb_affine map = fxb_affine_compose(&joint, affine_of(&bone->mOffsetMatrix));
        for (unsigned w = 0; w < bone->mNumWeights; w++) {
            const struct aiVertexWeight hold = bone->mWeights[w];
            if (hold.mVertexId < mesh->mNumVertices) {
                fxb_skinning_add(&blends[hold.mVertexId], &map, hold.mWeight);
            }
        }
    }
}

static fxb_skinning blend_at(const void *blends, uint32_t vertex) {
    return ((const fxb_skinning *)blends)[vertex];
}

static fxb_attribute floats_of(const struct aiMesh *mesh, const void *values, int width) {
    return (fxb_attribute){
        values, (size_t)width * sizeof(float), values ? mesh->mNumVertices : 0, width, FXB_COMPONENT_F32,
        false};
}

/* Lines and points are left out. */
static fxb_attribute indices_of(const struct aiMesh *mesh, fxb_arena *scratch) {
    uint32_t *indices = FXB_NEW_UNSET(scratch, uint32_t, 3 * (size_t)mesh->mNumFaces);
    size_t count = 0;
    for (unsigned i = 0; indices && i < mesh->mNumFaces; i++) {
        for (int corner = 0; mesh->mFaces[i].mNumIndices == 3 && corner < 3; corner++) {
            indices[count++] = mesh->mFaces[i].mIndices[corner];
        }
    }
    return (fxb_attribute){(const uint8_t *)indices, sizeof *indices, count, 1, FXB_COMPONENT_U32, false};
}

static fxb_status add_mesh(const walk *state, const struct aiMesh *mesh, const fxb_affine *map,
                           fxb_arena *scratch, fxb_error *error) {
    if (mesh->mMaterialIndex >= state->scene->mNumMaterials) {
        return FXB_BROKEN_MESH(error, "a part names a material that does not exist");
    }
    fxb_skinning *blends = FXB_NEW(scratch, fxb_skinning, mesh->mNumBones ? mesh->mNumVertices : 0);
    fxb_part part = {.position = floats_of(mesh, mesh->mVertices, 3),
                     .normal = floats_of(mesh, mesh->mNormals, 3),
                     .color = floats_of(mesh, mesh->mColors[0], 4),
                     .indices = indices_of(mesh, scratch),
                     .topology = FXB_TRIANGLES,
                     .material = (int)mesh->mMaterialIndex,
                     .map = *map,
                     .blend = mesh->mNumBones ? blend_at : NULL,
                     .skeleton = blends};
    if (!blends || !part.indices.data) {
        return FXB_NO_MEMORY(error);
    }
    for (int set = 0; set < fxb_mini(FXB_UV_SETS, AI_MAX_NUMBER_OF_TEXTURECOORDS); set++) {
        part.uvs[set] = (fxb_uv_attribute){floats_of(mesh, mesh->mTextureCoords[set], 3), {1, 1}, {0, 0}};
    }
    add_bones(state, mesh, blends);
    return state->add(state->builder, &part, error);
}

static fxb_status add_node(const walk *state, const struct aiNode *node, const fxb_affine *outer,
                           fxb_error *error) {
    const fxb_affine map = fxb_affine_compose(outer, affine_of(&node->mTransformation));
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        fxb_arena scratch = {0};
        const fxb_status status =
            add_mesh(state, state->scene->mMeshes[node->mMeshes[i]], &map, &scratch, error);
        fxb_arena_free(&scratch);
        FXB_TRY(status);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        FXB_TRY(add_node(state, node->mChildren[i], &map, error));
    }
    return FXB_OK;
}

static uint64_t count_faces(const struct aiScene *scene, const struct aiNode *node) {
    uint64_t count = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        count += scene->mMeshes[node->mMeshes[i]]->mNumFaces;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        count += count_faces(scene, node->mChildren[i]);
    }
    return count;
}

uint64_t fxb_assimp_triangles(const struct aiScene *scene) {
    return scene->mRootNode ? count_faces(scene, scene->mRootNode) : 0;
}

fxb_status fxb_assimp_add_parts(const struct aiScene *scene, fxb_part_adder *add, fxb_mesh_builder *builder,
                                fxb_error *error) {
    const walk state = {scene, upright_map(scene), add, builder};
    return add_node(&state, scene->mRootNode, &state.upright, error);
}
