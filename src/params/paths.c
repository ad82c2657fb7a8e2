/* Reading the values that name files. */
#include "base/limits.h"
#include "base/path.h"
#include "params/value.h"

#include <string.h>

#define INPUT_MARK "{input}"
#define FOLDER_MARK "{folder}"

fxb_status fxb_param_check_name(const char *text, size_t length, bool typed, fxb_error *error) {
    if (length == 0) {
        return FXB_REFUSE(error, "expected a name, in quotes and not empty");
    }
    for (size_t i = 0; !typed && i < length; i++) {
        if ((unsigned char)text[i] < ' ') {
            return FXB_REFUSE(error, "the text holds a control character; in a path write / or \\\\, not \\");
        }
    }
    return FXB_OK;
}

/* An input's name stays text, also within a pattern. */
static void append_name(fxb_text *path, const char *name, bool in_pattern) {
    for (; *name; name++) {
        fxb_text_printf(path, in_pattern && strchr("*?[", *name) ? "[%c]" : "%c", *name);
    }
}

/* A path in a preset may have been written on Windows; one from a command line is the system's own. */
static void append_path(fxb_text *path, const char *written, bool typed, const char *input) {
    const bool pattern = strpbrk(written, "*?") != NULL;
    while (*written) {
        const size_t plain = strcspn(written, "{\\");
        if (plain) {
            fxb_text_append(path, written, plain);
            written += plain;
        } else if (input && fxb_begins_with(written, INPUT_MARK)) {
            append_name(path, input, pattern);
            written += strlen(INPUT_MARK);
        } else {
            fxb_text_append(path, *written == '\\' && !typed ? "/" : written, 1);
            written++;
        }
    }
}

/* `text` is all of `value`, or one part of it. */
static fxb_status read_source(const cJSON *value, const char *text, size_t length,
                              const fxb_param_context *context, fxb_source *source, fxb_error *error) {
    FXB_TRY(fxb_param_check_name(text, length, cJSON_IsRaw(value), error));
    const char *root = fxb_path_foreign_root(text);
    if (root) {
        return FXB_REFUSE(error, "\"%.*s\" begins with %s; give a relative path, or one that begins with /",
                          fxb_mini((int)length, 200), text, root);
    }
    const char *name = fxb_arena_printf(context->arena, "%.*s", (int)length, text);
    if (!name) {
        return FXB_NO_MEMORY(error);
    }
    fxb_placeholders *input = context->placeholders ? context->placeholders : &(fxb_placeholders){0};
    const bool beside = fxb_begins_with(name, FOLDER_MARK "/") || fxb_begins_with(name, FOLDER_MARK "\\");
    const bool rooted = fxb_path_root_length(name) > 0 || name[0] == '\\';
    const char *folder = beside && input->name         ? input->folder
                         : context->folders && !rooted ? context->folders[value->valueint]
                                                       : "";
    fxb_text path = {.arena = context->arena};
    fxb_text_printf(&path, "%s%s", folder, folder[0] ? "/" : "");
    append_path(&path, name + (beside && input->name ? strlen(FOLDER_MARK "/") : 0), cJSON_IsRaw(value),
                input->name);
    FXB_TRY(fxb_text_finish(&path, error));
    fxb_path_tidy_typed(path.data);
    *source = (fxb_source){.kind = FXB_SOURCE_PICTURE,
                           .name = name,
                           .path = path.data,
                           .per_input = context->placeholders && (beside || strstr(name, INPUT_MARK))};
    input->used = input->used || source->per_input;
    return FXB_OK;
}

fxb_status fxb_param_read_path(const cJSON *value, const fxb_param_context *context, fxb_source *source,
                               fxb_error *error) {
    const char *text = fxb_param_text_of(value);
    return read_source(value, text ? text : "", text ? strlen(text) : 0, context, source, error);
}

fxb_status fxb_param_read_paths(const fxb_param *param, const cJSON *value, const fxb_param_context *context,
                                fxb_list *list, fxb_error *error) {
    const char *typed = cJSON_IsRaw(value) && param->kind == FXB_PARAM_FILES ? value->valuestring : NULL;
    int count = cJSON_IsArray(value) ? cJSON_GetArraySize(value) : 1;
    for (const char *at = typed; at && *at; at++) {
        count += *at == ',';
    }
    if (param->kind == FXB_PARAM_FILES && count > FXB_MAX_LIST) {
        return FXB_REFUSE(error, "%d files are past the limit of %d", count, FXB_MAX_LIST);
    }
    fxb_source *sources = FXB_NEW(context->arena, fxb_source, count);
    const char **paths = FXB_NEW(context->arena, const char *, count);
    if (!sources || !paths) {
        return FXB_NO_MEMORY(error);
    }
    const cJSON *item = cJSON_IsArray(value) ? value->child : value;
    for (int i = 0; i < count; i++) {
        if (typed) {
            const size_t length = strcspn(typed, ",");
            FXB_TRY(read_source(value, typed, length, context, &sources[i], error));
            typed += length + 1;
        } else {
            FXB_TRY(fxb_param_read_path(item, context, &sources[i], error));
            item = item->next;
        }
        paths[i] = sources[i].path;
    }
    *list = (fxb_list){param->kind == FXB_PARAM_FILES ? (void *)sources : (void *)paths, count};
    return FXB_OK;
}
