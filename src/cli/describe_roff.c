/* The reference parts of the two manual pages, in man(7) macros. */
#include "cli/describe.h"

#include <stdio.h>
#include <string.h>

enum { LINE_BYTES = 64 }; /* before escapes, which keeps lines under the 80 that mandoc asks for */

static void append_escaped(fxb_text *text, const char *plain, size_t length) {
    fxb_text_append(text, "\\&", plain[0] == '.' || plain[0] == '\'' ? 2 : 0);
    for (size_t i = 0; i < length; i++) {
        if (plain[i] == '-' || plain[i] == '\\') {
            fxb_text_printf(text, plain[i] == '-' ? "\\-" : "\\e");
        } else {
            fxb_text_append(text, plain + i, 1);
        }
    }
}

static void append_paragraph(fxb_text *text, const char *plain) {
    while (*plain) {
        size_t length = strcspn(plain, " ");
        while (plain[length] && length + 1 + strcspn(plain + length + 1, " ") <= LINE_BYTES) {
            length += 1 + strcspn(plain + length + 1, " ");
        }
        append_escaped(text, plain, length);
        fxb_text_printf(text, "\n");
        plain += length + strspn(plain + length, " ");
    }
}

static void append_entry(fxb_text *text, const char *name, const fxb_param *param, bool with_value) {
    fxb_text value = {.arena = text->arena};
    fxb_text sentences = {.arena = text->arena};
    fxb_help_value(param, &value);
    fxb_help_sentences(param, &sentences);
    if (value.failed || sentences.failed) {
        text->failed = true;
        return;
    }
    fxb_text_printf(text, with_value ? ".TP\n.BI \"" : ".TP\n.B \"");
    append_escaped(text, name, strlen(name));
    if (with_value) {
        fxb_text_printf(text, " \" \"");
        append_escaped(text, value.data, value.length);
    }
    fxb_text_printf(text, "\"\n");
    append_paragraph(text, sentences.data);
}

static void append_flags(fxb_text *text, const fxb_param_group *group) {
    for (const fxb_param *param = group->params; param < group->params + group->count; param++) {
        char name[sizeof(fxb_flag_name) + sizeof "-o, "];
        const char letter[] = {'-', fxb_flag_letter(param), ',', ' ', '\0'};
        snprintf(name, sizeof name, "%s%s", letter[1] ? letter : "", fxb_flag_name_of(param->name).text);
        append_entry(text, name, param, param->kind != FXB_PARAM_BOOL);
    }
}

void fxb_describe_commands(fxb_text *text) {
    fxb_text_printf(text, ".SS Everywhere\n");
    append_flags(text, &fxb_global_flags_group);
    for (const fxb_command *const *each = fxb_commands; *each; each++) {
        const fxb_command *command = *each;
        fxb_text_printf(text, ".SS \"fxbake %s ", command->name);
        append_escaped(text, command->usage, strlen(command->usage));
        fxb_text_printf(text, "\"\n");
        append_paragraph(text, command->help);
        if (command->keys) {
            fxb_text_printf(text, "Takes \\-\\-set, and as flags the keys of:\n%s%s%s%s%s.\n",
                            command->texture ? command->texture : "", command->texture ? ", " : "",
                            command->keys & FXB_KEYS_EFFECT ? "the effect, " : "",
                            command->keys & FXB_KEYS_VERIFY ? "verify, " : "",
                            command->keys & FXB_KEYS_BAKE ? "mask, output and each texture" : "nothing else");
        }
        const fxb_command *first = NULL;
        for (const fxb_command *const *other = fxb_commands; !first; other++) {
            first = (*other)->flags == command->flags ? *other : NULL;
        }
        if (command->flags && first != command) {
            fxb_text_printf(text, "Its own flags are those of %s.\n", first->name);
        } else if (command->flags) {
            append_flags(text, command->flags);
        }
    }
}

static void append_keys(fxb_text *text, const fxb_param_group *group, const char *prefix) {
    for (const fxb_param *param = group->params; param < group->params + group->count; param++) {
        char name[200];
        snprintf(name, sizeof name, "%.128s%.64s", prefix, param->name);
        append_entry(text, name, param, true);
        if (param->group) {
            char inner[sizeof name + sizeof ".N."];
            snprintf(inner, sizeof inner, "%s.%s", name, param->kind == FXB_PARAM_LIST ? "N." : "");
            append_keys(text, param->group, inner);
        }
    }
}

static void append_type(fxb_text *text, const char *noun, const char *name, const char *help,
                        const fxb_param_group *group) {
    fxb_text_printf(text, ".SS %s type %s\n", noun, name);
    append_paragraph(text, help);
    append_keys(text, group, "");
}

void fxb_describe_keys(fxb_text *text) {
    fxb_text_printf(text, ".SS Top level\n");
    append_keys(text, &fxb_preset_params_group, "");
    fxb_text_printf(text, ".SS Every texture\n");
    append_keys(text, &fxb_storage_params_group, "");
    for (const fxb_texture_type *const *type = fxb_texture_types; *type; type++) {
        append_type(text, "Texture", (*type)->name, (*type)->help, (*type)->params);
    }
    for (const fxb_effect_type *const *type = fxb_effect_types; *type; type++) {
        append_type(text, "Effect", (*type)->name, (*type)->help, (*type)->params);
    }
}
