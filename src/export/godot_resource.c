/*
 * Export owns three properties of a look's resource: its script, its data and its textures. The uid and every
 * other property are the editor's and the user's, and are carried over as they are written.
 */
#include "export/godot_resource.h"

#include "base/unicode.h"
#include "export/template.h"

#define SCRIPT "/effect.gd"

enum { MOST_BYTES = 1 << 28 };

/* A heading or a property, without its line end. */
typedef struct {
    const char *at;
    int length;
} statement;

typedef struct {
    const char *whole;
    statement uid;       /* with the space before it */
    fxb_list externals;  /* statement */
    fxb_text parts;      /* sub-resources */
    fxb_text properties; /* the user's */
    fxb_text overridden; /* the settings in those, for a message */
} old_resource;

/* Just past the string that begins at `at`. */
static const char *skip_string(const char *at) {
    for (at++; *at && *at != '"'; at++) {
        at += at[0] == '\\' && at[1];
    }
    return at + (*at == '"');
}

/* A statement ends at the first line end outside its strings and brackets. */
static statement next_statement(const char *at) {
    const char *start = at += strspn(at, " \t\r\n");
    for (int depth = 0; *at && (depth > 0 || (*at != '\n' && *at != '\r'));) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        at = *start == ';' ? at + strcspn(at, "\r\n") : *at == '"' ? skip_string(at) : at + 1;
    }
    return (statement){start, (int)(at - start)};
}

/* One of a heading's fields, such as ` id="2"`, whose `start` is ` id=`. It is empty if there is none. */
static statement field_of(statement heading, const char *start) {
    for (const char *at = heading.at; at < heading.at + heading.length;
         at = *at == '"' ? skip_string(at) : at + 1) {
        if (fxb_begins_with(at, start) && at[strlen(start)] == '"') {
            return (statement){at, (int)(skip_string(at + strlen(start)) - at)};
        }
    }
    return (statement){"", 0};
}

static void list_keys(statement dictionary, fxb_text *keys) {
    for (const char *at = strchr(dictionary.at, '"'); at && at < dictionary.at + dictionary.length;
         at = strchr(at, '"')) {
        const char *start = at + 1;
        at = skip_string(at);
        if (*at == ':') {
            fxb_text_item(keys, ", ", "%.*s", (int)(at - start) - 1, start);
        }
    }
}

static fxb_status parse(old_resource *old, fxb_arena *arena, fxb_error *error) {
    bool in_resource = false;
    for (statement next = next_statement(old->whole); next.length;
         next = next_statement(next.at + next.length)) {
        if (fxb_begins_with(next.at, "[gd_resource ")) {
            old->uid = field_of(next, " uid=");
        } else if (fxb_begins_with(next.at, "[ext_resource ")) {
            FXB_TRY(fxb_list_add(&old->externals, &next, sizeof next, arena, error));
        } else if (fxb_begins_with(next.at, "[resource]")) {
            in_resource = true;
        } else if (!in_resource) {
            fxb_text_printf(&old->parts, "%.*s\n", next.length, next.at);
        } else if (!fxb_begins_with(next.at, "script =") && !fxb_begins_with(next.at, "data =") &&
                   !fxb_begins_with(next.at, "textures =")) {
            fxb_text_printf(&old->properties, "%.*s\n", next.length, next.at);
        }
        if (in_resource && fxb_begins_with(next.at, "overrides =")) {
            list_keys(next, &old->overridden);
        }
    }
    FXB_TRY(fxb_text_finish(&old->parts, error));
    FXB_TRY(fxb_text_finish(&old->properties, error));
    return fxb_text_finish(&old->overridden, error);
}

static bool is_own(fxb_bytes contents, const void *unused) {
    (void)unused;
    const char *text = (const char *)contents.data;
    return strlen(text) == contents.size && strstr(text, "[gd_resource ") &&
           strstr(text, "fxbake" SCRIPT "\"") && strstr(text, "/" FXB_LOOK_FILE "\"") &&
           !strstr(text, "\n<<<<<<<") && !fxb_begins_with(text, "<<<<<<<");
}

/* Of a file that is not a look's, which only force replaces, nothing but the uid is kept. */
static fxb_status read_old(const char *path, fxb_arena *arena, old_resource *old, fxb_error *error) {
    fxb_bytes bytes = fxb_bytes_of("");
    if (fxb_entry_at(path).kind == FXB_ENTRY_FILE) {
        FXB_TRY(fxb_file_read(path, MOST_BYTES, arena, &bytes, error));
    }
    const char *text = fxb_unicode_skip_mark((const char *)bytes.data);
    const bool own = is_own(bytes, NULL);
    *old = (old_resource){own ? text : "", field_of(next_statement(text), " uid="), .parts.arena = arena,
                          .properties.arena = arena, .overridden.arena = arena};
    return parse(old, arena, error);
}

static bool is_texture(const fxb_listed_file *file) {
    return file->kind == FXB_FILE_PICTURE;
}

/* The editor writes paths in full, and keeps their order. */
static bool is_current(const fxb_exporter *exporter, const old_resource *old, const char *runtime) {
    const fxb_listed_file *files = exporter->files.files.items;
    const char *at =
        *old->whole && (!exporter->project.root || strstr(old->whole, runtime)) ? old->whole : NULL;
    int count = 0;
    for (int i = 0; at && i < exporter->files.files.count; i++) {
        at = is_texture(&files[i]) ? strstr(at, files[i].name) : at;
        count += is_texture(&files[i]);
    }
    const char *list = at ? strstr(old->whole, "\ntextures =") : NULL;
    const statement textures = list ? next_statement(list) : (statement){"", 0};
    for (int i = 0; i < textures.length; i++) {
        count -= fxb_begins_with(textures.at + i, "ExtResource");
    }
    return at && count == 0;
}

static void add_external(const fxb_exporter *exporter, const char *type, const char *name, const char *id,
                         int number, fxb_text *text) {
    const char *path = fxb_arena_printf(text->arena, "%s/%s", exporter->name, name);
    text->failed |= !path;
    fxb_text_printf(text, "[ext_resource type=\"%s\" path=", type);
    fxb_template_quote(text, path ? path : "");
    fxb_text_printf(text, " id=\"%s%.0d\"]\n", id, number);
}

static void add_users_externals(const old_resource *old, fxb_text *text) {
    for (int i = 0; i < old->externals.count; i++) {
        const statement external = ((const statement *)old->externals.items)[i];
        const statement id = field_of(external, " id=");
        const int start = id.length ? (int)strlen(" id=") : 0;
        const char *use =
            fxb_arena_printf(text->arena, "ExtResource(%.*s)", id.length - start, id.at + start);
        text->failed |= !use;
        if (use && (strstr(old->parts.data, use) || strstr(old->properties.data, use))) {
            fxb_text_printf(text, "%.*s\n", external.length, external.at);
        }
    }
}

static void compose(const fxb_exporter *exporter, const old_resource *old, const char *runtime,
                    fxb_text *text) {
    const fxb_listed_file *files = exporter->files.files.items;
    int count = 0;
    fxb_text_printf(text, "[gd_resource type=\"Resource\"%s format=3%.*s]\n\n",
                    exporter->project.root ? " script_class=\"FxbakeEffect\"" : "", old->uid.length,
                    old->uid.at);
    fxb_text_printf(text, "[ext_resource type=\"Script\" path=\"%s" SCRIPT "\" id=\"script\"]\n", runtime);
    add_external(exporter, "JSON", FXB_LOOK_FILE, "data", 0, text);
    for (int i = 0; i < exporter->files.files.count; i++) {
        if (is_texture(&files[i])) {
            add_external(exporter, "Texture2D", files[i].name, "map_", ++count, text);
        }
    }
    add_users_externals(old, text);
    fxb_text_printf(text, "\n%s[resource]\nscript = ExtResource(\"script\")\ndata = ExtResource(\"data\")\n",
                    old->parts.data);
    fxb_text_printf(text, "textures = Array[Texture2D]([");
    for (int i = 1; i <= count; i++) {
        fxb_text_printf(text, "%sExtResource(\"map_%d\")", i > 1 ? ", " : "", i);
    }
    fxb_text_printf(text, "])\n%s", old->properties.data);
}

fxb_status fxb_godot_put_resource(fxb_exporter *exporter, const char *runtime, fxb_error *error) {
    old_resource old;
    FXB_TRY(read_old(exporter->resource, exporter->arena, &old, error));
    if (old.overridden.length) {
        FXB_TRY(
            fxb_transaction_note(&exporter->transaction, error,
                                 "%s keeps these settings from the Inspector, in place of the preset's: %s",
                                 exporter->resource, old.overridden.data));
    }
    if (!exporter->request->force && is_current(exporter, &old, runtime)) {
        return FXB_OK;
    }
    fxb_text text = {.arena = exporter->arena};
    compose(exporter, &old, runtime, &text);
    FXB_TRY(fxb_text_finish(&text, error));
    return fxb_transaction_write(&exporter->transaction, &(fxb_claim){exporter->resource, .is_own = is_own},
                                 fxb_bytes_of(text.data), error);
}
