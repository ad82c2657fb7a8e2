/* A vertex attribute or a list of indices, read where it lies, in any of glTF's number formats. */
#ifndef FXBAKE_MESH_ATTRIBUTE_H
#define FXBAKE_MESH_ATTRIBUTE_H

#include "base/maths.h"

#include <string.h>

/* The values are OpenGL's, which glTF uses. */
typedef enum {
    FXB_COMPONENT_I8 = 5120,
    FXB_COMPONENT_U8 = 5121,
    FXB_COMPONENT_I16 = 5122,
    FXB_COMPONENT_U16 = 5123,
    FXB_COMPONENT_U32 = 5125,
    FXB_COMPONENT_F32 = 5126
} fxb_component;

typedef struct {
    const uint8_t *data; /* NULL if there is no such attribute */
    size_t stride, count;
    int width; /* components in an element */
    fxb_component type;
    bool normalized; /* its integers stand for 0..1, or -1..1 */
} fxb_attribute;

FXB_INLINE size_t fxb_component_size(fxb_component type) {
    return type <= FXB_COMPONENT_U8 ? 1 : type <= FXB_COMPONENT_U16 ? 2 : 4;
}

/* A component's bits, which for an unsigned type are its value. */
FXB_INLINE uint32_t fxb_attribute_bits(const fxb_attribute *attribute, size_t element, int component) {
    const size_t size = fxb_component_size(attribute->type);
    const uint8_t *at = attribute->data + element * attribute->stride + (size_t)component * size;
    if (size == 4) {
        uint32_t wide;
        memcpy(&wide, at, sizeof wide);
        return wide;
    }
    return size == 2 ? (uint32_t)(at[0] | at[1] << 8) : at[0];
}

FXB_INLINE float fxb_attribute_value(const fxb_attribute *attribute, size_t element, int component) {
    const uint32_t bits = fxb_attribute_bits(attribute, element, component);
    const bool normalized = attribute->normalized;
    switch (attribute->type) {
    case FXB_COMPONENT_F32:
        return (fxb_float_bits){.bits = (int32_t)bits}.value;
    case FXB_COMPONENT_I8:
        return normalized ? fxb_maxf((float)(int8_t)bits / INT8_MAX, -1) : (float)(int8_t)bits;
    case FXB_COMPONENT_I16:
        return normalized ? fxb_maxf((float)(int16_t)bits / INT16_MAX, -1) : (float)(int16_t)bits;
    case FXB_COMPONENT_U8:
        return (float)bits / (normalized ? UINT8_MAX : 1.0f);
    default:
        return (float)bits / (normalized ? UINT16_MAX : 1.0f);
    }
}

FXB_INLINE fxb_vec3 fxb_attribute_vec3(const fxb_attribute *attribute, size_t element) {
    return (fxb_vec3){fxb_attribute_value(attribute, element, 0), fxb_attribute_value(attribute, element, 1),
                      fxb_attribute_value(attribute, element, 2)};
}

#endif
