/* Walks a scene's nodes and puts every triangle where it stands in the rest pose. */
#include "config.h"

#include "mesh/assimp.h"

#ifdef HAVE_ASSIMP

#include "base/limits.h"
#include "image/field.h"
#include "mesh/build.h"

#include <assimp/scene.h>
#include <string.h>

/* An affine map: where the three axes point, then where the origin goes. */
typedef struct {
    fxb_vec3 column[4];
} affine;

typedef struct {
    const struct aiScene *scene;
    affine upright;
    fxb_arena *scratch;
    fxb_mesh_builder builder;
} walk;

static affine affine_of(const struct aiMatrix4x4 *m) {
    return (affine){
        {{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}}};
}

static fxb_vec3 turn(const fxb_vec3 axes[3], fxb_vec3 v) {
    return fxb_step3(fxb_step3(fxb_scale3(axes[0], v.x), axes[1], v.y), axes[2], v.z);
}

static affine compose(const affine *outer, affine inner) {
    for (int i = 0; i < 4; i++) {
        inner.column[i] = turn(outer->column, inner.column[i]);
    }
    inner.column[3] = fxb_add3(inner.column[3], outer->column[3]);
    return inner;
}

static bool mirrors(const affine *map) {
    return fxb_dot3(fxb_cross3(map->column[0], map->column[1]), map->column[2]) < 0;
}

/* Normals follow the inverse transpose, which is the matrix of cofactors up to a factor. */
static fxb_vec3 turn_normal(const affine *map, fxb_vec3 normal) {
    const fxb_vec3 *axis = map->column;
    const fxb_vec3 cofactors[3] = {fxb_cross3(axis[1], axis[2]), fxb_cross3(axis[2], axis[0]),
                                   fxb_cross3(axis[0], axis[1])};
    return fxb_scale3(turn(cofactors, normal), mirrors(map) ? -1.0f : 1.0f);
}

/* An FBX file may declare z as up. Newer assimps turn the root node for that; older ones leave it. */
static affine upright_map(const struct aiScene *scene) {
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, "UpAxis") == 0 && data->mValues[i].mType == AI_INT32 &&
            *(const int32_t *)data->mValues[i].mData == 2 && scene->mRootNode->mTransformation.b3 == 0) {
            return (affine){{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
        }
    }
    return (affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

static affine placement(const walk *state, const struct aiNode *node) {
    const affine outer = node->mParent ? placement(state, node->mParent) : state->upright;
    return compose(&outer, affine_of(&node->mTransformation));
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name) {
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (unsigned i = 0; !found && i < node->mNumChildren; i++) {
        found = find_node(node->mChildren[i], name);
    }
    return found;
}

typedef struct {
    affine map;
    float weight;
} skin;

/* Blends, for each vertex, the maps of the bones that hold it. */
static void add_bones(const walk *state, const struct aiMesh *part, skin *skins) {
    for (unsigned b = 0; b < part->mNumBones; b++) {
        const struct aiBone *bone = part->mBones[b];
        const struct aiNode *node = find_node(state->scene->mRootNode, bone->mName.data);
        if (!node) {
            continue;
        }
        const affine joint = placement(state, node);
        const affine map = compose(&joint, affine_of(&bone->mOffsetMatrix));
        for (unsigned w = 0; w < bone->mNumWeights; w++) {
            const struct aiVertexWeight hold = bone->mWeights[w];
            if (hold.mVertexId < part->mNumVertices) {
                skin *sum = &skins[hold.mVertexId];
                sum->weight += hold.mWeight;
                for (int i = 0; i < 4; i++) {
                    sum->map.column[i] = fxb_step3(sum->map.column[i], map.column[i], hold.mWeight);
                }
            }
        }
    }
}

static fxb_vec3 vec3_of(struct aiVector3D v) {
    return (fxb_vec3){v.x, v.y, v.z};
}

static fxb_corner corner_of(const struct aiMesh *part, unsigned vertex, const affine *map) {
    fxb_corner corner = {0};
    if (part->mNormals) {
        corner.normal = turn_normal(map, vec3_of(part->mNormals[vertex]));
    }
    if (part->mTextureCoords[0]) {
        corner.uv = (fxb_vec2){part->mTextureCoords[0][vertex].x, part->mTextureCoords[0][vertex].y};
    }
    const struct aiColor4D color =
        part->mColors[0] ? part->mColors[0][vertex] : (struct aiColor4D){1, 1, 1, 1};
    const float channels[4] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++) {
        corner.color[i] = (uint16_t)fxb_quantize(channels[i], UINT16_MAX);
    }
    return corner;
}

static fxb_status add_face(walk *state, const struct aiMesh *part, const unsigned vertices[3],
                           const affine *node_map, const skin *skins, fxb_error *error) {
    fxb_vec3 positions[3];
    fxb_corner corners[3];
    for (int i = 0; i < 3; i++) {
        const unsigned vertex = vertices[mirrors(node_map) ? 2 - i : i];
        if (vertex >= part->mNumVertices || !part->mVertices) {
            return FXB_REFUSE(error, "broken mesh: a face names a vertex that does not exist");
        }
        const bool held = skins && skins[vertex].weight > 0;
        const affine *map = held ? &skins[vertex].map : node_map;
        const fxb_vec3 moved = fxb_add3(turn(map->column, vec3_of(part->mVertices[vertex])), map->column[3]);
        positions[i] = held ? fxb_scale3(moved, 1 / skins[vertex].weight) : moved;
        corners[i] = corner_of(part, vertex, map);
    }
    return fxb_mesh_add(&state->builder, positions, corners, (int)part->mMaterialIndex, error);
}

static fxb_status add_part(walk *state, const struct aiMesh *part, const affine *map, fxb_error *error) {
    fxb_mesh *mesh = state->builder.mesh;
    if (part->mMaterialIndex >= state->scene->mNumMaterials) {
        return FXB_REFUSE(error, "broken mesh: a part names a material that does not exist");
    }
    skin *skins = NULL;
    if (part->mNumBones) {
        skins = FXB_NEW(state->scratch, skin, part->mNumVertices);
        if (!skins) {
            return FXB_NO_MEMORY(error);
        }
        add_bones(state, part, skins);
    }
    for (unsigned i = 0; i < part->mNumFaces; i++) {
        if (part->mFaces[i].mNumIndices == 3) {
            FXB_TRY(add_face(state, part, part->mFaces[i].mIndices, map, skins, error));
            mesh->has_uvs &= part->mTextureCoords[0] != NULL;
            mesh->has_colors |= part->mColors[0] != NULL;
        }
    }
    return FXB_OK;
}

static fxb_status add_node(walk *state, const struct aiNode *node, const affine *outer, fxb_error *error) {
    const affine map = compose(outer, affine_of(&node->mTransformation));
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        FXB_TRY(add_part(state, state->scene->mMeshes[node->mMeshes[i]], &map, error));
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

fxb_status fxb_mesh_flatten(const struct aiScene *scene, fxb_arena *arena, fxb_arena *scratch, fxb_mesh *mesh,
                            fxb_error *error) {
    const uint64_t faces = scene->mRootNode ? count_faces(scene, scene->mRootNode) : 0;
    if (faces == 0) {
        return FXB_REFUSE(error, "the mesh has no triangles");
    }
    if (faces > FXB_MAX_TRIANGLES) {
        return FXB_REFUSE(error, "the mesh has %llu triangles, and the limit is %d",
                          (unsigned long long)faces, FXB_MAX_TRIANGLES);
    }
    walk state = {.scene = scene, .upright = upright_map(scene), .scratch = scratch};
    FXB_TRY(fxb_mesh_begin((int)faces, arena, scratch, mesh, &state.builder, error));
    mesh->has_uvs = true;
    FXB_TRY(add_node(&state, scene->mRootNode, &state.upright, error));
    return fxb_mesh_finish(&state.builder, error);
}

#endif
