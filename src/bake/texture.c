#include "fxbake/texture.h"

#include <string.h>

const fxb_texture_type *const fxb_texture_types[] = {NULL};

const fxb_texture_type *fxb_texture_type_find(const char *name) {
    const fxb_texture_type *const *type = fxb_texture_types;
    while (*type && strcmp((*type)->name, name) != 0) {
        type++;
    }
    return *type;
}

fxb_status fxb_texture_bake(const fxb_texture_type *type, const void *params, const fxb_bake_job *job,
                            fxb_texture *texture, fxb_error *error) {
    *texture = (fxb_texture){.channels = 1, .input = FXB_WHOLE, .record = fxb_json_object(job->arena)};
    return texture->record ? type->bake(params, job, texture, error) : FXB_NO_MEMORY(error);
}
