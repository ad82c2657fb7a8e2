/* Decoding with meshoptimizer. It asserts on sizes that the extension forbids, so those are checked first. */
#include "mesh/build.h"
#include "mesh/meshopt.h"
#include "os/module.h"

#include <meshoptimizer.h>
#include <string.h>

enum { WIDEST_VERTEX = 256 };

static bool decode_stream(const fxb_meshopt_view *view, uint8_t *plain) {
    const size_t stride = view->stride;
    const fxb_bytes packed = view->packed;
    if (strcmp(view->mode, "ATTRIBUTES") == 0) {
        return stride > 0 && stride <= WIDEST_VERTEX && stride % 4 == 0 &&
               meshopt_decodeVertexBuffer(plain, view->count, stride, packed.data, packed.size) == 0;
    }
    if (stride != 2 && stride != 4) {
        return false;
    }
    if (strcmp(view->mode, "TRIANGLES") == 0) {
        return view->count % 3 == 0 &&
               meshopt_decodeIndexBuffer(plain, view->count, stride, packed.data, packed.size) == 0;
    }
    return strcmp(view->mode, "INDICES") == 0 &&
           meshopt_decodeIndexSequence(plain, view->count, stride, packed.data, packed.size) == 0;
}

static fxb_status undo_filter(const fxb_meshopt_view *view, uint8_t *plain, fxb_error *error) {
    const size_t stride = view->stride;
    if (strcmp(view->filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(plain, view->count, stride);
    } else if (strcmp(view->filter, "QUATERNION") == 0 && stride == 8) {
        meshopt_decodeFilterQuat(plain, view->count, stride);
    } else if (strcmp(view->filter, "EXPONENTIAL") == 0 && stride % 4 == 0) {
        meshopt_decodeFilterExp(plain, view->count, stride);
#if MESHOPTIMIZER_VERSION >= 250
    } else if (strcmp(view->filter, "COLOR") == 0 && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterColor(plain, view->count, stride);
#endif
    } else if (strcmp(view->filter, "NONE") != 0) {
        return FXB_REFUSE(error, "this build's meshoptimizer has no filter %.20s for elements of %zu bytes",
                          view->filter, stride);
    }
    return FXB_OK;
}

static fxb_status decode(const fxb_meshopt_view *view, uint8_t *plain, fxb_error *error) {
    return decode_stream(view, plain)
               ? undo_filter(view, plain, error)
               : FXB_BROKEN_MESH(error,
                                 "its compressed data is damaged, or newer than this build's meshoptimizer");
}

FXB_MODULE const fxb_meshopt_module fxb_module = {decode};
