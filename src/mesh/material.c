/* Finding each material's colour texture, and which materials have the same one. */
#include "base/hash.h"
#include "mesh/read.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t key;
    int material;
} keyed;

static int compare_keyed(const void *left, const void *right) {
    const keyed *a = left;
    const keyed *b = right;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->material - b->material;
}

/* Of the materials that so far have a picture of their own, makes those with equal keys share the first's. */
static void share(fxb_material *materials, int count, uint64_t (*key_of)(const fxb_material *), keyed *keys) {
    size_t used = 0;
    for (int i = 0; i < count; i++) {
        if (materials[i].picture_of == i && (materials[i].path || materials[i].embedded.data)) {
            keys[used++] = (keyed){key_of(&materials[i]), i};
        }
    }
    qsort(keys, used, sizeof *keys, compare_keyed);
    for (size_t i = 1; i < used; i++) {
        if (keys[i].key == keys[i - 1].key) {
            materials[keys[i].material].picture_of = materials[keys[i - 1].material].picture_of;
        }
    }
}

/* This goes first, so that a large picture is hashed once. */
static uint64_t address_of(const fxb_material *material) {
    return material->path ? fxb_hash_text(0, material->path)
                          : fxb_hash_number(fxb_hash_number(0, (uintptr_t)material->embedded.data),
                                            material->embedded.size);
}

static uint64_t identity_of(const fxb_material *material) {
    if (!material->path) {
        return fxb_hash_bytes(1, material->embedded.data, material->embedded.size);
    }
    const fxb_entry entry = fxb_entry_at(material->path);
    return entry.inode ? fxb_hash_number(fxb_hash_number(2, entry.device), entry.inode)
                       : address_of(material);
}

static fxb_status keep_embedded(fxb_material *materials, int index, fxb_arena *arena, fxb_error *error) {
    fxb_material *material = &materials[index];
    const fxb_bytes bytes = material->embedded;
    material->picture_of = materials[material->picture_of].picture_of;
    if (material->picture_of < index) {
        material->embedded = materials[material->picture_of].embedded;
    } else if (bytes.data) {
        uint8_t *copy = FXB_NEW(arena, uint8_t, bytes.size + 1);
        if (!copy) {
            return FXB_NO_MEMORY(error);
        }
        material->embedded.data = memcpy(copy, bytes.data, bytes.size);
    }
    return FXB_OK;
}

fxb_status fxb_mesh_check_materials(size_t count, fxb_error *error) {
    return count > FXB_MAX_MATERIALS
               ? FXB_REFUSE(error, "the mesh has more than %d materials", FXB_MAX_MATERIALS)
               : FXB_OK;
}

fxb_status fxb_mesh_take_materials(fxb_mesh_files *files, const fxb_material *read, int count,
                                   fxb_error *error) {
    FXB_TRY(fxb_mesh_check_materials((size_t)count, error));
    fxb_material *materials = FXB_NEW(files->arena, fxb_material, count);
    keyed *keys = FXB_NEW_UNSET(files->scratch, keyed, count);
    if (!materials || !keys) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; i < count; i++) {
        materials[i] = read[i];
        materials[i].picture_of = i;
        if (read[i].path) {
            materials[i].path = fxb_mesh_files_find(files->mesh->files[0], read[i].path, files->arena);
            FXB_TRY(materials[i].path ? FXB_OK : FXB_NO_MEMORY(error));
        }
    }
    share(materials, count, address_of, keys);
    share(materials, count, identity_of, keys);
    for (int i = 0; i < count; i++) {
        FXB_TRY(keep_embedded(materials, i, files->arena, error));
    }
    files->mesh->materials = materials;
    files->mesh->material_count = count;
    return FXB_OK;
}
