/* Opening, undoing, saving, and following the disk. Each step is a whole text, as a preset is small. */
#include "tune/document.h"

#include "base/path.h"
#include "base/unicode.h"
#include "tune/splice.h"

#include <string.h>

static void release(void *object) {
    fxb_document *document = object;
    fxb_arena_free(&document->draft_holder);
    fxb_arena_free(&document->saved_holder);
    for (int i = 0; i < FXB_MOST_UNDO; i++) {
        fxb_arena_free(&document->steps[i].arena);
    }
}

static fxb_status take(fxb_draft **own, fxb_arena *holder, fxb_draft *draft, fxb_error *error) {
    fxb_arena next = {0};
    FXB_TRY(fxb_hold(&next, draft, error));
    fxb_arena_free(holder);
    *holder = next;
    *own = draft;
    return FXB_OK;
}

static fxb_status take_draft(fxb_document *document, fxb_draft *draft, fxb_error *error) {
    return take(&document->draft, &document->draft_holder, draft, error);
}

static fxb_status take_saved(fxb_document *document, fxb_draft *draft, fxb_error *error) {
    return take(&document->saved, &document->saved_holder, draft, error);
}

fxb_status fxb_document_advance(fxb_document *document, fxb_draft *draft, int gesture, fxb_error *error) {
    if (document->draft && strcmp(document->draft->text, draft->text) == 0) {
        return FXB_OK;
    }
    fxb_step step = {0};
    step.text = fxb_arena_printf(&step.arena, "%s", draft->text);
    if (!step.text || take_draft(document, draft, error) != FXB_OK) {
        fxb_arena_free(&step.arena);
        return FXB_NO_MEMORY(error);
    }
    document->step += document->step_count && (!gesture || gesture != document->gesture);
    if (document->step == FXB_MOST_UNDO) {
        const fxb_step oldest = document->steps[0];
        memmove(document->steps, document->steps + 1, (FXB_MOST_UNDO - 1) * sizeof oldest);
        document->steps[--document->step] = oldest;
    }
    fxb_arena_free(&document->steps[document->step].arena);
    document->steps[document->step] = step;
    document->step_count = document->step + 1;
    document->gesture = gesture;
    return FXB_OK;
}

/* Gives a new file that extends the preset a name that no file has. */
static fxb_status choose_path(const fxb_document_request *request, const fxb_preset *preset, fxb_arena *arena,
                              const char **path, fxb_error *error) {
    *path = request->output ? request->output : fxb_arena_printf(arena, "my-%s.json", preset->name);
    for (int number = 2; *path && fxb_entry_at(*path).kind != FXB_ENTRY_MISSING; number++) {
        if (request->output) {
            return FXB_REFUSE(error, "%s: this exists already; to change it, give it as the preset", *path);
        }
        *path = fxb_arena_printf(arena, "my-%s-%d.json", preset->name, number);
    }
    return *path ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status add_path(const fxb_home *home, const char *path, cJSON *parent, const char *key,
                           fxb_arena *arena, fxb_error *error) {
    const bool is_list = path[0] == '@' && fxb_entry_at(path).kind == FXB_ENTRY_MISSING;
    const char *spelt = NULL;
    FXB_TRY(fxb_home_spell(home, path + is_list, arena, &spelt, error));
    fxb_json_add_text(parent, key, is_list ? fxb_arena_printf(arena, "@%s", spelt) : spelt);
    return FXB_OK;
}

/* It lists the inputs that were named, so that a bake needs nothing but the file. */
static fxb_status write_first_text(const fxb_home *home, const fxb_preset *preset, fxb_arena *arena,
                                   const char **text, fxb_error *error) {
    cJSON *keys = fxb_json_object(arena);
    if (fxb_path_is_builtin(preset->path)) {
        fxb_json_add_text(keys, "extends", preset->name);
    } else {
        FXB_TRY(add_path(home, preset->path, keys, "extends", arena, error));
    }
    cJSON *inputs = home->inputs.count ? fxb_json_add_array(keys, "inputs") : NULL;
    for (int i = 0; i < home->inputs.count; i++) {
        FXB_TRY(add_path(home, ((const char **)home->inputs.items)[i], inputs, NULL, arena, error));
    }
    FXB_TRY(fxb_json_check(keys, error));
    fxb_text lines = {.arena = arena};
    for (const cJSON *key = keys->child; key; key = key->next) {
        FXB_TRY(fxb_splice_spell(key, arena, text, error));
        fxb_text_printf(&lines, "%s\n  \"%s\": %s%s", key == keys->child ? "{" : ",", key->string, *text,
                        key->next ? "" : "\n}\n");
    }
    *text = lines.data;
    return fxb_text_finish(&lines, error);
}

/* NULL for a file that is missing. */
static fxb_status read_file(const fxb_document *document, fxb_arena *arena, const char **text,
                            fxb_error *error) {
    fxb_bytes bytes = {0};
    const char *path = document->home.path;
    const fxb_entry_kind kind = fxb_entry_at(path).kind;
    if (kind != FXB_ENTRY_FILE && kind != FXB_ENTRY_MISSING) {
        return FXB_REFUSE(error, "%s: a preset to tune must be an ordinary file", path);
    }
    FXB_TRY(kind == FXB_ENTRY_FILE ? fxb_file_read(path, FXB_MAX_PRESET_BYTES + 1, arena, &bytes, error)
                                   : FXB_OK);
    FXB_TRY(fxb_unicode_to_utf8(&bytes, arena, error));
    *text = (const char *)bytes.data;
    return FXB_OK;
}

fxb_status fxb_document_open(const fxb_document_request *request, fxb_arena *arena, fxb_document **document,
                             fxb_error *error) {
    fxb_preset preset;
    const fxb_preset_request named = {.name = request->preset};
    FXB_TRY(fxb_preset_load(&named, arena, &preset, error));
    fxb_document *made = *document = fxb_arena_adopt(arena, FXB_NEW(arena, fxb_document, 1), release);
    if (!made) {
        return FXB_NO_MEMORY(error);
    }
    fxb_home *home = &made->home;
    *home = (fxb_home){preset.path, .inputs = request->inputs};
    made->exists = !request->output && !fxb_path_is_builtin(preset.path);
    FXB_TRY(made->exists ? FXB_OK : choose_path(request, &preset, arena, &home->path, error));
    home->folder = fxb_path_folder(home->path, arena);
    FXB_TRY(home->folder ? FXB_OK : FXB_NO_MEMORY(error));
    if (home->folder[0] && fxb_entry_at(home->folder).kind != FXB_ENTRY_FOLDER) {
        return FXB_REFUSE(error, "%s: there is no such folder to save in", home->folder);
    }
    const char *text = NULL;
    FXB_TRY(made->exists ? read_file(made, arena, &text, error)
                         : write_first_text(home, &preset, arena, &text, error));
    fxb_arena scratch = {0};
    fxb_draft *draft = NULL;
    fxb_status status = fxb_draft_load(home, text ? text : "", 0, NULL, &scratch, &draft, error);
    status = status ? status : take_saved(made, draft, error);
    status = status ? status : fxb_document_advance(made, draft, 0, error);
    fxb_arena_free(&scratch);
    return status;
}

bool fxb_document_is_changed(const fxb_document *document) {
    return strcmp(document->draft->text, document->saved->text) != 0;
}

static fxb_status load(const fxb_document *document, const char *text, fxb_arena *holder, fxb_draft **draft,
                       fxb_error *error) {
    return fxb_draft_load(&document->home, text, document->draft->generation, document->draft, holder, draft,
                          error);
}

fxb_status fxb_document_travel(fxb_document *document, int by, fxb_error *error) {
    const int step = fxb_clampi(document->step + by, 0, document->step_count - 1);
    fxb_arena scratch = {0};
    fxb_draft *draft = NULL;
    fxb_status status = load(document, document->steps[step].text, &scratch, &draft, error);
    status = status ? status : take_draft(document, draft, error);
    document->step = status ? document->step : step;
    document->gesture = 0;
    fxb_arena_free(&scratch);
    return status;
}

/* A file that is gone holds nothing to lose. One that cannot be read may. */
static void look_at_file(fxb_document *document) {
    fxb_arena scratch = {0};
    const char *text = NULL;
    document->conflict = read_file(document, &scratch, &text, &(fxb_error){""}) != FXB_OK ||
                         (text && strcmp(text, document->saved->text) != 0);
    document->exists = document->conflict || text;
    fxb_arena_free(&scratch);
}

fxb_status fxb_document_save(fxb_document *document, fxb_error *error) {
    const char *text = document->draft->text;
    look_at_file(document);
    if (document->conflict) {
        return FXB_REFUSE(error, "%s has changed on disk, so it was not saved", document->home.path);
    }
    FXB_TRY(fxb_file_write(document->home.path, text, strlen(text), error));
    document->exists = true;
    document->gesture = 0;
    return take_saved(document, document->draft, error);
}

static fxb_status reload(fxb_document *document, fxb_arena *scratch, fxb_error *error) {
    const char *text = NULL;
    fxb_draft *draft = NULL;
    FXB_TRY(read_file(document, scratch, &text, error));
    /* It may list other inputs, so it shares no listing. */
    FXB_TRY_IN(fxb_draft_load(&document->home, text ? text : document->saved->text,
                              document->draft->generation + 1, NULL, scratch, &draft, error),
               error, "%s", document->home.path);
    FXB_TRY(fxb_document_advance(document, draft, 0, error));
    document->conflict = false;
    return take_saved(document, draft, error);
}

fxb_status fxb_document_reload(fxb_document *document, fxb_error *error) {
    fxb_arena scratch = {0};
    const fxb_status status = reload(document, &scratch, error);
    fxb_arena_free(&scratch);
    return status;
}

static fxb_status read_again(fxb_document *document, fxb_arena *scratch, fxb_error *error) {
    const int generation = document->draft->generation + 1;
    fxb_draft *draft = NULL;
    fxb_draft *saved = NULL;
    FXB_TRY(fxb_draft_load(&document->home, document->draft->text, generation, NULL, scratch, &draft, error));
    FXB_TRY(take_draft(document, draft, error));
    /* The saved text is only compared with, so it may stay as it was if it no longer loads. */
    return load(document, document->saved->text, scratch, &saved, error) ? FXB_OK
                                                                         : take_saved(document, saved, error);
}

void fxb_document_follow(fxb_document *document, uint64_t stamp, bool stale) {
    fxb_arena scratch = {0};
    fxb_error error = {""};
    look_at_file(document);
    if (document->conflict && !fxb_document_is_changed(document)) {
        document->problem = reload(document, &scratch, &error) ? error : (fxb_error){""};
    } else if (!stale && stamp == document->draft->listing->stamp) {
        document->problem = error;
    } else if (stale || stamp != document->tried_stamp) {
        document->tried_stamp = stamp;
        document->problem = read_again(document, &scratch, &error) ? error : (fxb_error){""};
    }
    fxb_arena_free(&scratch);
}
