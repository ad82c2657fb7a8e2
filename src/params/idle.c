/* Whether the other settings of a group leave one with nothing to do. */
#include "params/params.h"

#include <string.h>

/* Of a field, as far as the next one. Fields are zeroed before they are loaded, so they compare as bytes. */
static size_t size_of(const fxb_param_group *group, const fxb_param *param) {
    return (param + 1 < group->params + group->count ? param[1].offset : group->size) - param->offset;
}

/* `condition` is "key=value", or "key" for one that is set. */
static fxb_status explain(const fxb_param_group *group, char *condition, const void *values, fxb_text *reason,
                          fxb_error *error) {
    char *value = strchr(condition, '=');
    if (value) {
        *value++ = '\0';
    }
    const fxb_param *other = fxb_params_find(group, condition);
    void *wanted = fxb_arena_alloc(reason->arena, 1, size_of(group, other), true);
    if (!wanted) {
        return FXB_NO_MEMORY(error);
    }
    if (value) {
        FXB_TRY(fxb_param_load(other, &(cJSON){.type = cJSON_Raw, .valuestring = value}, condition,
                               &(fxb_param_context){.arena = reason->arena}, wanted, error));
    }
    const bool equal = memcmp((const char *)values + other->offset, wanted, size_of(group, other)) == 0;
    if (equal == (value != NULL)) {
        fxb_text_printf(reason, "%s is %s", condition, value ? value : "set");
    }
    return FXB_OK;
}

fxb_status fxb_param_explain_idle(const fxb_param_group *group, const fxb_param *param, const void *values,
                                  fxb_text *reason, fxb_error *error) {
    for (const char *rest = param->idle; rest && *rest && !reason->length; rest += strspn(rest, " ")) {
        const size_t length = strcspn(rest, " ");
        char *condition = fxb_arena_printf(reason->arena, "%.*s", (int)length, rest);
        FXB_TRY(condition ? explain(group, condition, values, reason, error) : FXB_NO_MEMORY(error));
        rest += length;
    }
    return reason->failed ? FXB_NO_MEMORY(error) : FXB_OK;
}
