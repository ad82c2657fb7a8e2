/* Which rules match an input, and what they make of the preset. */
#include "preset/rules.h"

#include "base/path.h"
#include "preset/loader.h"
#include "preset/search.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAME_BYTES = 1024 };

static const fxb_rule_params *rule_at(const fxb_preset *preset, int index) {
    return (const fxb_rule_params *)preset->keys.rules.items + index;
}

/* Each begins with its slash. A name matches itself, even if it looks like a pattern. As in a search, "*.png"
 * matches "A.PNG". */
static bool name_matches(const char *pattern, size_t pattern_length, const char *name, size_t length) {
    if (pattern_length == length && memcmp(pattern, name, length) == 0) {
        return true;
    }
    if (strcspn(pattern, "*?[") >= pattern_length) {
        return false;
    }
    char texts[2][MOST_NAME_BYTES];
    snprintf(texts[0], sizeof texts[0], "%.*s", (int)pattern_length - 1, pattern + 1);
    snprintf(texts[1], sizeof texts[1], "%.*s", (int)length - 1, name + 1);
    return fxb_name_matches(texts[0], texts[1]);
}

/*
 * Both paths are whole and tidy. "**" stands for any number of folders; only the latest one is ever widened,
 * so the cost is at most the product of their depths. A pattern that ends in a plain name takes all below
 * that.
 */
static bool path_matches(const char *pattern, const char *path) {
    const bool takes_below = !strpbrk(fxb_path_name(pattern), "*?");
    const char *retry_pattern = NULL;
    const char *retry_path = NULL;
    while (*path && (*pattern || !takes_below)) {
        const size_t wanted = *pattern ? strcspn(pattern + 1, "/") + 1 : 0;
        const size_t length = strcspn(path + 1, "/") + 1;
        if (wanted == 3 && strncmp(pattern, "/**", 3) == 0) {
            retry_pattern = pattern += wanted;
            retry_path = path;
        } else if (wanted && name_matches(pattern, wanted, path, length)) {
            pattern += wanted;
            path += length;
        } else if (retry_pattern) {
            pattern = retry_pattern;
            path = retry_path += strcspn(retry_path + 1, "/") + 1;
        } else {
            return false;
        }
    }
    return !*pattern;
}

/* A path as it is spelt and as its links lead, either of which may be the one that a pattern means. */
static fxb_status spell_both(const char *path, fxb_arena *arena, const char **both, fxb_error *error) {
    FXB_TRY(fxb_absolute_path(path, arena, &both[0], error));
    return fxb_resolve_path(path, arena, &both[1], error);
}

fxb_status fxb_rules_match(const fxb_preset *preset, const char *path, fxb_arena *arena, fxb_ruling *ruling,
                           fxb_error *error) {
    *ruling = (fxb_ruling){.changes = preset->placeholders.used};
    const char *spellings[2];
    FXB_TRY(preset->keys.rules.count ? spell_both(path, arena, spellings, error) : FXB_OK);
    for (int index = 0; index < preset->keys.rules.count; index++) {
        const fxb_rule_params *rule = rule_at(preset, index);
        bool matches = false;
        for (int i = 0; i < rule->match.count && !matches; i++) {
            matches = path_matches(((const char **)rule->match.items)[i], spellings[i % 2]);
        }
        if (matches) {
            ruling->skip = rule->skip == FXB_SKIP_UNSAID ? ruling->skip : rule->skip == FXB_SKIP_TRUE;
            ruling->changes = ruling->changes || rule->set;
            FXB_TRY(fxb_list_add(&ruling->rules, &index, sizeof index, arena, error));
        }
    }
    return FXB_OK;
}

static fxb_status set_key(cJSON *object, const char *key, const cJSON *value, fxb_arena *arena,
                          fxb_error *error) {
    cJSON *node = NULL;
    FXB_TRY(fxb_override_find(object, key, arena, &node, error));
    return fxb_override_merge(node, value, error);
}

static fxb_status set_in_each_texture(const fxb_preset *preset, cJSON *tree, const cJSON *value,
                                      fxb_arena *arena, fxb_error *error) {
    const char *key = value->string + strlen(FXB_EACH_TEXTURE);
    bool used = false;
    for (const fxb_preset_texture *texture = preset->textures;
         texture < preset->textures + preset->texture_count; texture++) {
        if (fxb_texture_has_key(texture->type, key)) {
            const char *whole = fxb_arena_printf(arena, "textures.%s.%s", texture->name, key);
            FXB_TRY(whole ? set_key(tree, whole, value, arena, error) : FXB_NO_MEMORY(error));
            used = true;
        }
    }
    return used ? FXB_OK : FXB_REFUSE(error, "no texture here has the key \"%.200s\"", key);
}

static fxb_status apply_rule(const fxb_preset *preset, const fxb_rule_params *rule, cJSON *tree,
                             fxb_arena *arena, fxb_error *error) {
    for (const cJSON *value = rule->set ? rule->set->child : NULL; value; value = value->next) {
        if (fxb_json_member(rule->set, value->string) != value) {
            return FXB_REFUSE(error, "%.200s: this key is given twice", value->string);
        }
        FXB_TRY(fxb_begins_with(value->string, FXB_EACH_TEXTURE)
                    ? set_in_each_texture(preset, tree, value, arena, error)
                    : set_key(tree, value->string, value, arena, error));
    }
    return fxb_json_member(tree, "inputs") || fxb_json_member(tree, "rules")
               ? FXB_REFUSE(error, "a rule cannot set the inputs or the rules")
               : FXB_OK;
}

static fxb_status load_variant(const fxb_preset *preset, fxb_list rules, fxb_placeholders input,
                               fxb_arena *arena, fxb_preset *variant, fxb_error *error) {
    *variant = (fxb_preset){.name = preset->name,
                            .path = preset->path,
                            .file = preset->file,
                            .placeholders = input,
                            .origin = preset->origin};
    cJSON *tree = fxb_json_copy(preset->origin->tree, arena);
    if (!tree) {
        return FXB_NO_MEMORY(error);
    }
    fxb_loader loader = {.request = &preset->origin->request,
                         .preset = variant,
                         .arena = arena,
                         .error = error,
                         .own_textures = cJSON_GetArraySize(fxb_json_member(tree, "textures"))};
    FXB_TRY(fxb_loader_lift_regions(&loader, tree));
    for (int i = 0; i < rules.count; i++) {
        FXB_TRY(apply_rule(preset, rule_at(preset, ((const int *)rules.items)[i]), tree, arena, error));
    }
    return fxb_loader_read_tree(&loader, tree);
}

fxb_status fxb_preset_variant(const fxb_preset *preset, const fxb_ruling *ruling, const char *path,
                              fxb_arena *arena, fxb_preset *variant, fxb_error *error) {
    const fxb_placeholders input = {fxb_path_stem(path, arena), fxb_path_folder(path, arena), false};
    FXB_TRY_IN(input.name && input.folder ? load_variant(preset, ruling->rules, input, arena, variant, error)
                                          : FXB_NO_MEMORY(error),
               error, "%s", path);
    return FXB_OK;
}

static fxb_status try_rules(fxb_preset *preset, const int *rules, int count, fxb_error *error) {
    fxb_arena scratch = {0};
    fxb_preset variant;
    const fxb_status status = load_variant(preset, (fxb_list){(void *)rules, count}, (fxb_placeholders){0},
                                           &scratch, &variant, error);
    preset->may_name_inputs = preset->may_name_inputs || variant.placeholders.used;
    fxb_arena_free(&scratch);
    return status;
}

/* A rule may rest on one before it, which gave a texture its type. */
static fxb_status check_settings(fxb_preset *preset, int index, fxb_error *error) {
    fxb_status status = try_rules(preset, &index, 1, error);
    for (int earlier = 0; status == FXB_BAD_INPUT && earlier < index; earlier++) {
        status = try_rules(preset, (const int[]){earlier, index}, 2, &(fxb_error){""}) ? status : FXB_OK;
    }
    return status;
}

/* Puts the two spellings of each pattern in its place. */
static fxb_status spell_patterns(fxb_list *patterns, fxb_arena *arena, fxb_error *error) {
    const char **both = FXB_NEW(arena, const char *, 2 * patterns->count);
    for (int i = 0; both && i < patterns->count; i++) {
        FXB_TRY(spell_both(((const char **)patterns->items)[i], arena, both + 2 * (size_t)i, error));
    }
    *patterns = (fxb_list){both, 2 * patterns->count};
    return both ? FXB_OK : FXB_NO_MEMORY(error);
}

fxb_status fxb_loader_check_rules(fxb_loader *loader) {
    const fxb_list rules = loader->preset->keys.rules;
    loader->preset->may_name_inputs = loader->preset->placeholders.used;
    for (int i = 0; i < rules.count; i++) {
        fxb_rule_params *rule = (fxb_rule_params *)rules.items + i;
        if (!rule->set && rule->skip == FXB_SKIP_UNSAID) {
            return FXB_REFUSE(loader->error, "rules.%d: a rule needs \"set\" or \"skip\"", i);
        }
        FXB_TRY(spell_patterns(&rule->match, loader->arena, loader->error));
        FXB_TRY_IN(rule->set ? check_settings(loader->preset, i, loader->error) : FXB_OK, loader->error,
                   "rules.%d.set", i);
    }
    return FXB_OK;
}
