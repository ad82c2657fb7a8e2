/* Reading and writing a folder's manifest, and putting files into that folder. */
#include "export/manifest.h"

#include "base/hash.h"
#include "base/path.h"
#include "config.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 30 };

/* The manifest's keys, by fxb_file_kind. */
static const char *const kind_keys[] = {"texts", "pictures", "copies", "art"};

static fxb_plan_hash digits_of(uint64_t number) {
    fxb_plan_hash hash;
    snprintf(hash.text, sizeof hash.text, "%016" PRIx64, number);
    return hash;
}

/* Version control may change a text's line ends, so they do not count. */
static fxb_plan_hash hash_of(fxb_bytes bytes) {
    uint64_t hash = 0;
    for (const uint8_t *at = bytes.data, *end = at + bytes.size; at < end;) {
        const uint8_t *newline = memchr(at, '\n', (size_t)(end - at));
        const uint8_t *stop = newline ? newline : end;
        hash = fxb_hash_bytes(hash, at, (size_t)(stop - at - (stop > at && stop[-1] == '\r')));
        at = stop + (stop < end);
    }
    return digits_of(hash);
}

static bool has_hash(fxb_bytes contents, const void *listed) {
    return listed && strcmp(hash_of(contents).text, ((const fxb_listed_file *)listed)->hash.text) == 0;
}

static bool is_picture(fxb_file_kind kind) {
    return kind == FXB_FILE_PICTURE || kind == FXB_FILE_ART;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const fxb_listed_file *)a)->name, ((const fxb_listed_file *)b)->name);
}

static void sort(fxb_list files) {
    if (files.count) {
        qsort(files.items, (size_t)files.count, sizeof(fxb_listed_file), compare_names);
    }
}

static const fxb_listed_file *find(fxb_list files, const char *name) {
    const fxb_listed_file wanted = {.name = name};
    return files.count && name
               ? bsearch(&wanted, files.items, (size_t)files.count, sizeof wanted, compare_names)
               : NULL;
}

static fxb_status locate(const fxb_manifest *manifest, const char *name, const char **path,
                         fxb_error *error) {
    *path = fxb_path_join(manifest->folder, name, manifest->transaction->arena);
    return *path ? FXB_OK : FXB_NO_MEMORY(error);
}

/* NULL data for anything but a file. */
static fxb_status read_file(const char *path, fxb_arena *arena, fxb_bytes *bytes, fxb_error *error) {
    *bytes = (fxb_bytes){0};
    return fxb_entry_at(path).kind == FXB_ENTRY_FILE ? fxb_file_read(path, MOST_BYTES, arena, bytes, error)
                                                     : FXB_OK;
}

static fxb_status read_listed(fxb_manifest *manifest, fxb_error *error) {
    for (int kind = 0; kind < FXB_COUNT(kind_keys); kind++) {
        const cJSON *item = NULL;
        cJSON_ArrayForEach(item, fxb_json_member(manifest->old, kind_keys[kind])) {
            fxb_listed_file file = {item->string, .kind = (fxb_file_kind)kind};
            if (file.name && cJSON_IsString(item) && !fxb_begins_with(file.name, "../") &&
                !strstr(file.name, "/../")) {
                snprintf(file.hash.text, sizeof file.hash.text, "%s", item->valuestring);
                FXB_TRY(
                    fxb_list_add(&manifest->listed, &file, sizeof file, manifest->transaction->arena, error));
            }
        }
    }
    sort(manifest->listed);
    return FXB_OK;
}

fxb_status fxb_manifest_open(fxb_transaction *transaction, const char *folder, fxb_maker maker,
                             fxb_manifest *manifest, fxb_error *error) {
    fxb_arena *arena = transaction->arena;
    *manifest = (fxb_manifest){transaction, folder, maker, .json = fxb_json_object(arena)};
    fxb_json_add_text(manifest->json, "fxbake", PACKAGE_VERSION);
    const char *path = NULL;
    fxb_bytes text;
    cJSON *old = NULL;
    FXB_TRY(fxb_transaction_hold(transaction, folder, error));
    FXB_TRY(locate(manifest, FXB_MANIFEST_NAME, &path, error));
    FXB_TRY(read_file(path, arena, &text, error));
    const fxb_status parsed =
        text.size ? fxb_json_parse((const char *)text.data, text.size, arena, &old, error) : FXB_OK;
    FXB_TRY(parsed == FXB_SYSTEM ? parsed : FXB_OK);
    const char *release = parsed == FXB_OK ? cJSON_GetStringValue(fxb_json_member(old, "fxbake")) : NULL;
    if (text.size && !release && !transaction->force) {
        return FXB_REFUSE(error, "%s: this is damaged, perhaps by a merge; --force replaces it and its files",
                          path);
    }
    if (release && fxb_path_compare_natural(release, PACKAGE_VERSION) > 0 && !transaction->force) {
        return FXB_REFUSE(error, "%s: fxbake %.20s wrote this, and this is only %s; --force replaces it",
                          folder, release, PACKAGE_VERSION);
    }
    manifest->old = release ? old : NULL;
    return read_listed(manifest, error);
}

fxb_status fxb_manifest_read(const fxb_manifest *manifest, const char *name, fxb_arena *arena,
                             fxb_bytes *bytes, fxb_error *error) {
    const char *path = NULL;
    FXB_TRY(locate(manifest, name, &path, error));
    FXB_TRY(read_file(path, arena, bytes, error));
    *bytes = bytes->data && has_hash(*bytes, find(manifest->listed, name)) ? *bytes : (fxb_bytes){0};
    return FXB_OK;
}

static fxb_status list(fxb_manifest *manifest, fxb_listed_file file, fxb_error *error) {
    fxb_status status = FXB_OK;
    file.name = fxb_arena_printf(manifest->transaction->arena, "%s", file.name);
#pragma omp critical(fxb_manifest)
    status = file.name
                 ? fxb_list_add(&manifest->files, &file, sizeof file, manifest->transaction->arena, error)
                 : FXB_NO_MEMORY(error);
    return status;
}

static fxb_status replace(fxb_manifest *manifest, const fxb_listed_file *file, fxb_bytes bytes,
                          fxb_arena *scratch, fxb_error *error) {
    const fxb_listed_file *before = find(manifest->listed, file->name);
    fxb_claim claim = {.is_own = has_hash, .user = before};
    fxb_bytes present;
    FXB_TRY(locate(manifest, file->name, &claim.path, error));
    FXB_TRY(read_file(claim.path, scratch, &present, error));
    if (present.data && has_hash(present, file)) {
        return FXB_OK;
    }
    if (present.size && before && strcmp(before->hash.text, file->hash.text) == 0 &&
        !manifest->transaction->force) {
        return fxb_transaction_note(manifest->transaction, error,
                                    "%s was edited, and stays so; --force restores it", claim.path);
    }
    return fxb_transaction_write(manifest->transaction, &claim, bytes, error);
}

fxb_status fxb_manifest_put(fxb_manifest *manifest, const char *name, fxb_file_kind kind, fxb_bytes bytes,
                            fxb_error *error) {
    const fxb_listed_file file = {name, hash_of(bytes), kind, false};
    fxb_arena scratch = {0};
    const fxb_status status = replace(manifest, &file, bytes, &scratch, error);
    fxb_arena_free(&scratch);
    return status == FXB_OK ? list(manifest, file, error) : status;
}

fxb_status fxb_manifest_put_text(fxb_manifest *manifest, const char *name, fxb_text *text, fxb_error *error) {
    FXB_TRY(name ? fxb_text_finish(text, error) : FXB_NO_MEMORY(error));
    return fxb_manifest_put(manifest, name, FXB_FILE_TEXT, fxb_bytes_of(text->data), error);
}

fxb_status fxb_manifest_put_picture(fxb_manifest *manifest, const char *name, fxb_file_kind kind,
                                    uint64_t hash, const fxb_staged_picture *picture, fxb_error *error) {
    const fxb_listed_file file = {name, digits_of(hash), kind, false};
    fxb_staged_picture signed_picture = *picture;
    signed_picture.record.maker = manifest->maker;
    signed_picture.record.hash = file.hash.text;
    const char *path = NULL;
    FXB_TRY(locate(manifest, name, &path, error));
    FXB_TRY(fxb_transaction_write_picture(manifest->transaction, path, &signed_picture, error));
    return list(manifest, file, error);
}

static fxb_status claim_of(const fxb_manifest *manifest, const fxb_listed_file *file, fxb_claim *claim,
                           fxb_error *error) {
    *claim = is_picture(file->kind) ? (fxb_claim){.maker = manifest->maker, .hash = file->hash.text}
                                    : (fxb_claim){.is_own = has_hash, .user = file};
    return locate(manifest, file->name, &claim->path, error);
}

/* A refusal is left for the attempt to write the file. */
static fxb_status is_current(const fxb_manifest *manifest, const fxb_listed_file *file, bool *current,
                             fxb_error *error) {
    fxb_claim claim;
    FXB_TRY(claim_of(manifest, file, &claim, error));
    *current = fxb_entry_at(claim.path).size > 0;
    const fxb_status status = is_picture(file->kind)
                                  ? fxb_claim_one(manifest->transaction->plan, false, &claim, current, error)
                                  : FXB_OK;
    return status == FXB_SYSTEM ? status : FXB_OK;
}

fxb_status fxb_manifest_keep(fxb_manifest *manifest, const cJSON *names, bool *kept, fxb_error *error) {
    const cJSON *name = NULL;
    *kept = !manifest->transaction->force;
    cJSON_ArrayForEach(name, names) {
        const fxb_listed_file *file = find(manifest->listed, cJSON_GetStringValue(name));
        *kept = *kept && file;
        FXB_TRY(*kept ? is_current(manifest, file, kept, error) : FXB_OK);
    }
    cJSON_ArrayForEach(name, (*kept ? names : NULL)) {
        fxb_listed_file file = *find(manifest->listed, name->valuestring);
        file.kept = true;
        FXB_TRY(list(manifest, file, error));
    }
    return FXB_OK;
}

void fxb_manifest_sort(fxb_manifest *manifest) {
    fxb_listed_file *files = manifest->files.items;
    int count = 0;
    sort(manifest->files);
    for (int i = 0; i < manifest->files.count; i++) {
        if (count == 0 || compare_names(&files[count - 1], &files[i]) != 0) {
            files[count++] = files[i];
        }
        files[count - 1].kept &= files[i].kept;
    }
    manifest->files.count = count;
}

static fxb_status remove_leftovers(const fxb_manifest *manifest, fxb_error *error) {
    for (int i = 0; i < manifest->listed.count; i++) {
        const fxb_listed_file *file = (const fxb_listed_file *)manifest->listed.items + i;
        if (file->kind < FXB_FILE_COPY && !find(manifest->files, file->name)) {
            fxb_claim claim;
            FXB_TRY(claim_of(manifest, file, &claim, error));
            FXB_TRY(fxb_transaction_remove(manifest->transaction, &claim, error));
        }
    }
    return FXB_OK;
}

static bool is_any(fxb_bytes contents, const void *unused) {
    (void)contents;
    (void)unused;
    return true;
}

fxb_status fxb_manifest_close(fxb_manifest *manifest, fxb_error *error) {
    fxb_manifest_sort(manifest);
    cJSON *kinds[FXB_COUNT(kind_keys)];
    for (int kind = 0; kind < FXB_COUNT(kind_keys); kind++) {
        kinds[kind] = fxb_json_add_object(manifest->json, kind_keys[kind]);
    }
    for (int i = 0; i < manifest->files.count; i++) {
        const fxb_listed_file *file = (const fxb_listed_file *)manifest->files.items + i;
        fxb_json_add_text(kinds[file->kind], file->name, file->hash.text);
        if (file->kept && is_picture(file->kind)) {
            const char *path = NULL;
            FXB_TRY(locate(manifest, file->name, &path, error));
            FXB_TRY(fxb_transaction_import(manifest->transaction, path, file->kind == FXB_FILE_ART, error));
        }
    }
    FXB_TRY(remove_leftovers(manifest, error));
    fxb_claim claim = {.is_own = is_any}; /* it was judged when it was opened */
    const char *text = NULL;
    fxb_bytes present;
    FXB_TRY(locate(manifest, FXB_MANIFEST_NAME, &claim.path, error));
    FXB_TRY(fxb_json_print(manifest->json, true, manifest->transaction->arena, &text, error));
    FXB_TRY(read_file(claim.path, manifest->transaction->arena, &present, error));
    return present.data && has_hash(present, &(fxb_listed_file){.hash = hash_of(fxb_bytes_of(text))})
               ? FXB_OK
               : fxb_transaction_write(manifest->transaction, &claim, fxb_bytes_of(text), error);
}
