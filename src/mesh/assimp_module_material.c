/* The base colour and the textures of each material in an assimp scene. */
#include "mesh/assimp.h"

#include <assimp/scene.h>
#include <stdlib.h>

/* The data of a property that holds at least `size` bytes, or NULL. */
static const char *property(const struct aiMaterial *material, const char *key, unsigned texture_type,
                            size_t size) {
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *entry = material->mProperties[i];
        if (strcmp(entry->mKey.data, key) == 0 && entry->mSemantic == texture_type && entry->mIndex == 0 &&
            entry->mDataLength >= size) {
            return entry->mData;
        }
    }
    return NULL;
}

/* Leaves `values` alone unless the property is there and sane. */
static void read_floats(const struct aiMaterial *material, const char *key, unsigned texture_type,
                        float *values, size_t count) {
    const char *data = property(material, key, texture_type, count * sizeof(float));
    for (size_t i = 0; data && i < count; i++) {
        float value;
        memcpy(&value, data + i * sizeof value, sizeof value);
        values[i] = fabsf(value) < 1e6f ? value : values[i];
    }
}

/* Unlike fxb_path_name, it takes a backslash as a separator. */
static const char *file_name(const char *path) {
    for (const char *at = path; *at; at++) {
        path = *at == '/' || *at == '\\' ? at + 1 : path;
    }
    return path;
}

/* glTF refers to one as "*0"; FBX by the name that it had on the artist's disk. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        const bool named = name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                                          : strcmp(file_name(texture->mFilename.data), file_name(name)) == 0;
        if (named && texture->mHeight == 0) {
            return texture;
        }
    }
    return NULL;
}

static int uv_set_of(const struct aiMaterial *material) {
    const char *data = property(material, "$tex.uvwsrc", aiTextureType_DIFFUSE, sizeof(int));
    int set = 0;
    if (data) {
        memcpy(&set, data, sizeof set);
    }
    return set > 0 && set < FXB_UV_SETS ? set : 0;
}

static fxb_material material_of(const struct aiScene *scene, const struct aiMaterial *source) {
    /* A string property is its 32-bit length, its text and a NUL. */
    const char *name = property(source, "$tex.file", aiTextureType_DIFFUSE, sizeof(uint32_t) + 2);
    const char *alpha_mode = property(source, "$mat.gltf.alphaMode", 0, sizeof(uint32_t) + 1);
    float color[3] = {1, 1, 1};
    float transform[4] = {0, 0, 1, 1};
    /* Only glTF tints a texture; elsewhere the texture replaces the colour. */
    if (!name || alpha_mode) {
        read_floats(source, "$clr.diffuse", 0, color, 3);
    }
    read_floats(source, "$tex.uvtrafo", aiTextureType_DIFFUSE, transform, 4);
    fxb_material material = {.color = {color[0], color[1], color[2], 1},
                             .uv_set = uv_set_of(source),
                             .cutout = alpha_mode && strcmp(alpha_mode + sizeof(uint32_t), "OPAQUE") != 0};
    material.uv_offset = material.stored_offset = (fxb_vec2){transform[0], transform[1]};
    material.uv_scale = material.stored_scale = (fxb_vec2){transform[2], transform[3]};
    const struct aiTexture *embedded = name ? find_embedded(scene, name + sizeof(uint32_t)) : NULL;
    if (embedded) {
        material.embedded = (fxb_bytes){(const uint8_t *)embedded->pcData, embedded->mWidth};
    } else if (name) {
        material.path = name + sizeof(uint32_t);
    }
    return material;
}

const fxb_material *fxb_assimp_materials(const struct aiScene *scene, fxb_arena *scratch) {
    fxb_material *materials = FXB_NEW(scratch, fxb_material, scene->mNumMaterials);
    for (unsigned i = 0; materials && i < scene->mNumMaterials; i++) {
        materials[i] = material_of(scene, scene->mMaterials[i]);
    }
    return materials;
}

fxb_status fxb_assimp_pictures(const struct aiScene *scene, fxb_arena *scratch, fxb_list *names,
                               fxb_error *error) {
    for (unsigned m = 0; m < scene->mNumMaterials; m++) {
        for (unsigned i = 0; i < scene->mMaterials[m]->mNumProperties; i++) {
            const struct aiMaterialProperty *entry = scene->mMaterials[m]->mProperties[i];
            if (strcmp(entry->mKey.data, "$tex.file") == 0 && entry->mDataLength >= sizeof(uint32_t) + 2) {
                const char *name = entry->mData + sizeof(uint32_t);
                FXB_TRY(find_embedded(scene, name) ? FXB_OK
                                                   : fxb_list_add(names, &name, sizeof name, scratch, error));
            }
        }
    }
    return FXB_OK;
}
