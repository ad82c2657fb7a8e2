/* Affine maps of space, as nodes and joints have them. */
#ifndef FXBAKE_MESH_AFFINE_H
#define FXBAKE_MESH_AFFINE_H

#include "base/vec3.h"

/* Where the three axes point, then where the origin goes. */
typedef struct {
    fxb_vec3 column[4];
} fxb_affine;

FXB_INLINE fxb_affine fxb_affine_identity(void) {
    return (fxb_affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
}

FXB_INLINE fxb_vec3 fxb_affine_direction(const fxb_affine *map, fxb_vec3 v) {
    return fxb_step3(fxb_step3(fxb_scale3(map->column[0], v.x), map->column[1], v.y), map->column[2], v.z);
}

FXB_INLINE fxb_vec3 fxb_affine_point(const fxb_affine *map, fxb_vec3 v) {
    return fxb_add3(fxb_affine_direction(map, v), map->column[3]);
}

FXB_INLINE fxb_affine fxb_affine_compose(const fxb_affine *outer, fxb_affine inner) {
    for (int i = 0; i < 3; i++) {
        inner.column[i] = fxb_affine_direction(outer, inner.column[i]);
    }
    inner.column[3] = fxb_affine_point(outer, inner.column[3]);
    return inner;
}

FXB_INLINE bool fxb_affine_mirrors(const fxb_affine *map) {
    return fxb_dot3(fxb_cross3(map->column[0], map->column[1]), map->column[2]) < 0;
}

/* Normals follow the inverse transpose, which is the matrix of cofactors up to a factor. */
FXB_INLINE fxb_vec3 fxb_affine_normal(const fxb_affine *map, fxb_vec3 normal) {
    const fxb_vec3 *axis = map->column;
    const fxb_affine cofactors = {
        {fxb_cross3(axis[1], axis[2]), fxb_cross3(axis[2], axis[0]), fxb_cross3(axis[0], axis[1])}};
    return fxb_scale3(fxb_affine_direction(&cofactors, normal), fxb_affine_mirrors(map) ? -1.0f : 1.0f);
}

/* Linear blend skinning: the weighted sum of the maps of the joints that hold a vertex. */
typedef struct {
    fxb_affine map;
    float weight;
} fxb_skinning;

FXB_INLINE void fxb_skinning_add(fxb_skinning *sum, const fxb_affine *joint, float weight) {
    sum->weight += weight;
    for (int i = 0; i < 4; i++) {
        sum->map.column[i] = fxb_step3(sum->map.column[i], joint->column[i], weight);
    }
}

#endif
