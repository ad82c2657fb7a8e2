/* The base colour and colour texture of each of a scene's materials. */
#include "config.h"

#include "mesh/assimp.h"

#ifdef HAVE_ASSIMP

#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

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

static bool exists(const char *path) {
    fxb_arena scratch = {0};
    fxb_bytes bytes;
    fxb_error ignored;
    const bool found = fxb_file_read(path, 0, &scratch, &bytes, &ignored) == FXB_OK;
    fxb_arena_free(&scratch);
    return found;
}

/* glTF names a file by URI, and FBX and OBJ often with backslashes. */
static void unescape(char *name) {
    char *to = name;
    for (const char *from = name; *from; from++) {
        if (*from == '%' && strspn(from + 1, "0123456789abcdefABCDEF") >= 2) {
            *to++ = (char)strtol((const char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *to++ = (char)(*from == '\\' ? '/' : *from);
        }
    }
    *to = '\0';
}

/* As written; else unescaped; else beside the mesh, since exporters keep paths of the artist's machine. */
static const char *find_external(const char *mesh_path, const char *name, fxb_arena *arena) {
    const int folder = (int)(file_name(mesh_path) - mesh_path);
    const int prefix = name[0] == '/' ? 0 : folder;
    char *path = fxb_arena_printf(arena, "%.*s%s", prefix, mesh_path, name);
    if (!path || exists(path)) {
        return path;
    }
    unescape(path + prefix);
    const char *beside = fxb_arena_printf(arena, "%.*s%s", folder, mesh_path, file_name(path));
    return !beside || (!exists(path) && exists(beside)) ? beside : path;
}

static bool take_texture(const struct aiScene *scene, const char *name, const char *mesh_path,
                         fxb_arena *arena, fxb_material *material) {
    const struct aiTexture *embedded = find_embedded(scene, name);
    if (!embedded) {
        material->path = find_external(mesh_path, name, arena);
        return material->path != NULL;
    }
    uint8_t *copy = FXB_NEW(arena, uint8_t, (size_t)embedded->mWidth + 1);
    if (copy) {
        material->embedded = (fxb_bytes){memcpy(copy, embedded->pcData, embedded->mWidth), embedded->mWidth};
    }
    return copy != NULL;
}

fxb_status fxb_mesh_take_materials(const struct aiScene *scene, const char *path, fxb_arena *arena,
                                   fxb_mesh *mesh, fxb_error *error) {
    if (scene->mNumMaterials > UINT16_MAX) {
        return FXB_REFUSE(error, "the mesh has more than %d materials", UINT16_MAX);
    }
    fxb_material *materials = FXB_NEW(arena, fxb_material, scene->mNumMaterials);
    if (!materials) {
        return FXB_NO_MEMORY(error);
    }
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        const struct aiMaterial *source = scene->mMaterials[i];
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
        materials[i] =
            (fxb_material){.color = {color[0], color[1], color[2], 1},
                           .uv_offset = {transform[0], transform[1]},
                           .uv_scale = {transform[2], transform[3]},
                           .cutout = alpha_mode && strcmp(alpha_mode + sizeof(uint32_t), "OPAQUE") != 0};
        if (name && !take_texture(scene, name + sizeof(uint32_t), path, arena, &materials[i])) {
            return FXB_NO_MEMORY(error);
        }
    }
    mesh->materials = materials;
    mesh->material_count = (int)scene->mNumMaterials;
    return FXB_OK;
}

#endif
