/* Contexts, the bracket round each call, and the lifetime of handles. */
#include "config.h"
#include "library/handles.h"

#include <stdlib.h>

_Static_assert((int)FXBAKE_BAD_INPUT == (int)FXB_BAD_INPUT && (int)FXBAKE_SYSTEM == (int)FXB_SYSTEM,
               "statuses pass through unchanged");

const char *fxbake_version(void) {
    return PACKAGE_VERSION;
}

fxbake_context *fxbake_context_new(void) {
    fxbake_context *context = calloc(1, sizeof *context);
    if (context && !fxb_guest_open(&context->guest)) {
        free(context);
        return NULL;
    }
    return context;
}

void fxbake_context_set_threads(fxbake_context *context, int threads) {
    if (context) {
        context->threads = threads;
    }
}

const char *fxbake_context_error(const fxbake_context *context) {
    return context ? context->error.message : "there is no context";
}

void fxbake_context_free(fxbake_context *context) {
    if (context) {
        fxb_guest_close(&context->guest);
        free(context);
    }
}

void *fxb_call_begin(fxbake_context *context, size_t size) {
    if (!context) {
        return NULL;
    }
    fxb_guest_enter(&context->guest);
    /* OpenMP keeps this number for each calling thread. */
    context->host_threads = omp_get_max_threads();
    omp_set_num_threads(
        fxb_mini(context->threads > 0 ? context->threads : context->host_threads, FXB_MAX_THREADS));
    fxb_handle *handle = calloc(1, size);
    if (handle) {
        atomic_init(&handle->references, 1);
    } else {
        fxb_error_set(&context->error, "out of memory");
    }
    return handle;
}

void *fxb_call_end(fxbake_context *context, void *handle, fxb_status status) {
    if (!context) {
        return NULL;
    }
    if (status == FXB_OK) {
        context->error.message[0] = '\0';
    } else {
        fxb_handle_release(handle);
        handle = NULL;
    }
    omp_set_num_threads(context->host_threads);
    fxb_guest_leave(&context->guest);
    return handle;
}

void fxb_handle_keep(fxb_handle *handle, void *parent) {
    fxb_handle *kept = parent;
    if (kept) {
        kept->references++;
        handle->parents[handle->parents[0] != NULL] = kept;
    }
}

void fxb_handle_release(void *handle) {
    fxb_handle *self = handle;
    if (self && --self->references == 0) {
        fxb_arena_free(&self->arena);
        fxb_handle_release(self->parents[0]);
        fxb_handle_release(self->parents[1]);
        free(self);
    }
}
