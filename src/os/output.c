/* Replacing files. */
#include "base/path.h"
#include "os/private.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { BUFFER_BYTES = 1024 };

/* After the temporary's: where a replaced file waits until its fellows are replaced too. */
#define BACKUP_NAME "%s.old"

struct fxb_output {
    const char *path;   /* as the user knows it */
    const char *target; /* the same, or where a link of that name leads */
    fxb_temporary temporary;
    bool staged;        /* the temporary is closed, and stays listed until the arena is freed */
    int failure;        /* the first errno */
    unsigned old_mode;  /* of the file that it replaces, or 0 */
    fxb_output_tap tap; /* optional */
    size_t written, buffered;
    char buffer[BUFFER_BYTES]; /* gathers the small pieces of a header into one system call */
};

static void discard(void *object) {
    fxb_output *output = object;
    if (output->temporary.descriptor != FXB_CLOSED) {
        fxb_system_close(output->temporary.descriptor);
    }
    if (output->temporary.descriptor != FXB_CLOSED || output->staged) {
        fxb_temporary_end(&output->temporary, true);
    }
}

/* A rename would replace a link or a device itself, so follow the one and refuse the other. */
static fxb_status find_target(fxb_output *output, fxb_arena *arena, fxb_error *error) {
    const char *objection = fxb_system_objection(output->path);
    fxb_entry entry;
    output->target = output->path;
    if (objection) {
        return FXB_REFUSE(error, "%s: cannot write there: %s", output->path, objection);
    }
    if (fxb_system_examine(output->path, false, &entry, &output->old_mode) != 0 ||
        entry.kind == FXB_ENTRY_FILE) {
        return FXB_OK;
    }
    fxb_system_examine(output->path, true, &entry, &output->old_mode);
    if (entry.kind == FXB_ENTRY_FOLDER || entry.kind == FXB_ENTRY_SPECIAL) {
        return FXB_REFUSE(error, "%s: cannot write there: it is %s", output->path,
                          entry.kind == FXB_ENTRY_FOLDER ? "a folder" : "not an ordinary file");
    }
    char resolved[FXB_PATH_BYTES];
    if (entry.kind == FXB_ENTRY_FILE) {
        const int failure = fxb_system_real_path(output->path, resolved);
        if (failure) {
            return fxb_os_failure(failure, output->path, FXB_SYSTEM, error);
        }
        output->target = fxb_arena_printf(arena, "%s", resolved);
    }
    return output->target ? FXB_OK : FXB_NO_MEMORY(error);
}

static int make_folders_above(char *path) {
    int failure = 0;
    for (char *slash = strchr(path + fxb_path_root_length(path), '/'); slash && !failure;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const fxb_entry_kind kind = fxb_entry_at(path).kind;
        if (kind == FXB_ENTRY_MISSING) {
            failure = fxb_system_make_folder(path);
            failure = failure == EEXIST ? 0 : failure; /* another process may make it first */
        } else if (kind == FXB_ENTRY_FILE) {
            failure = ENOTDIR; /* Windows calls such a path missing */
        }
        *slash = '/';
    }
    return failure;
}

/* The name begins with a dot, which hides it from engines that watch the folder. */
static int create_temporary(fxb_output *output, fxb_arena *arena) {
    static atomic_uint serial;
    const int folder_length = (int)(fxb_path_name(output->target) - output->target);
    int failure = EEXIST;
    while (failure == EEXIST) { /* left by a hard kill, or in use on another machine */
        char *path = fxb_arena_printf(arena, "%.*s.fxbake-%lu-%u.tmp", folder_length, output->target,
                                      fxb_system_process(), serial++);
        output->temporary.path = path;
        failure = path ? fxb_temporary_create(&output->temporary) : ENOMEM;
        if (failure == ENOENT) {
            failure = make_folders_above(path);
            failure = failure ? failure : fxb_temporary_create(&output->temporary);
        }
    }
    return failure;
}

fxb_status fxb_output_open(const char *path, fxb_arena *arena, fxb_output **output, fxb_error *error) {
    fxb_output *file = FXB_NEW(arena, fxb_output, 1);
    if (!file) {
        return FXB_NO_MEMORY(error);
    }
    file->path = path;
    FXB_TRY(find_target(file, arena, error));
    int failure = create_temporary(file, arena);
    if (!failure && file->old_mode) {
        fxb_system_set_mode(file->temporary.descriptor, file->old_mode);
    }
    if (!failure) {
        *output = fxb_arena_adopt(arena, file, discard);
        failure = *output ? 0 : ENOMEM;
    }
    return failure ? fxb_os_failure(failure, path, failure == ENOTDIR ? FXB_BAD_INPUT : FXB_SYSTEM, error)
                   : FXB_OK;
}

static void write_through(fxb_output *output, const void *bytes, size_t size) {
    for (size_t done = 0, put = 0; done < size && !output->failure; done += put) {
        output->failure =
            fxb_system_write(output->temporary.descriptor, (const char *)bytes + done, size - done, &put);
    }
}

void fxb_output_attach(fxb_output *output, fxb_output_tap tap) {
    output->tap = tap;
}

static void show_to_tap(fxb_output *output, const uint8_t *bytes, size_t size) {
    const fxb_output_tap *tap = &output->tap;
    if (output->written < tap->head_size) {
        const size_t room = tap->head_size - output->written;
        memcpy(tap->head + output->written, bytes, size < room ? size : room);
    }
    tap->see(tap->state, bytes, size);
    output->written += size;
}

static void amend_head(fxb_output *output) {
    const fxb_output_tap *tap = &output->tap;
    const size_t size = output->written < tap->head_size ? output->written : tap->head_size;
    tap->amend(tap->state, tap->head, size);
    output->failure = output->failure ? output->failure : fxb_system_seek(output->temporary.descriptor, 0);
    write_through(output, tap->head, size);
}

void fxb_output_write(fxb_output *output, const void *bytes, size_t size) {
    if (output->tap.see && size) {
        show_to_tap(output, bytes, size);
    }
    if (size > BUFFER_BYTES - output->buffered) {
        write_through(output, output->buffer, output->buffered);
        write_through(output, bytes, size);
        output->buffered = 0;
    } else if (size) {
        memcpy(output->buffer + output->buffered, bytes, size);
        output->buffered += size;
    }
}

/* Gives errno. */
static int close_output(fxb_output *output) {
    write_through(output, output->buffer, output->buffered);
    if (output->tap.amend) {
        amend_head(output);
    }
    const int failure = fxb_system_close(output->temporary.descriptor);
    output->temporary.descriptor = FXB_CLOSED;
    return output->failure ? output->failure : failure;
}

static fxb_status outcome(const fxb_output *output, int failure, fxb_error *error) {
    return failure ? fxb_os_failure(failure, output->path,
                                    failure == ENAMETOOLONG ? FXB_BAD_INPUT : FXB_SYSTEM, error)
                   : FXB_OK;
}

fxb_status fxb_output_commit(fxb_output *output, fxb_error *error) {
    int failure = close_output(output);
    failure = failure ? failure : fxb_system_rename(output->temporary.path, output->target);
    fxb_temporary_end(&output->temporary, failure != 0);
    return outcome(output, failure, error);
}

fxb_status fxb_output_stage(fxb_output *output, const char **staged, fxb_error *error) {
    output->staged = true;
    *staged = output->temporary.path;
    return outcome(output, close_output(output), error);
}

/* Gives errno. Where it can have no second name, the old file steps aside instead. */
static int replace(fxb_output *output) {
    char backup[FXB_PATH_BYTES];
    snprintf(backup, sizeof backup, BACKUP_NAME, output->temporary.path);
    const bool must_move = output->old_mode && fxb_system_link(output->target, backup) != 0;
    const int failure = must_move ? fxb_system_rename(output->target, backup) : 0;
    /* Another run may have moved it first. */
    return failure && failure != ENOENT ? failure : fxb_system_rename(output->temporary.path, output->target);
}

static void settle(const fxb_output *output, bool undo, bool replaced) {
    char backup[FXB_PATH_BYTES];
    snprintf(backup, sizeof backup, BACKUP_NAME, output->temporary.path);
    if (!output->old_mode && undo && replaced) {
        fxb_system_remove(output->target);
    } else if (output->old_mode && (!undo || fxb_system_rename(backup, output->target) == 0)) {
        fxb_system_remove(backup); /* renaming does nothing where both are names of one file */
    }
}

typedef struct {
    fxb_output *const *outputs;
    int count, done, failure;
} renaming;

static void replace_all(void *state) {
    renaming *all = state;
    while (all->done < all->count && !all->failure) {
        all->failure = replace(all->outputs[all->done]);
        all->done += !all->failure;
    }
    for (int i = 0; i < all->done + (all->failure != 0); i++) {
        settle(all->outputs[i], all->failure != 0, i < all->done);
    }
}

fxb_status fxb_outputs_commit(fxb_output *const *outputs, int count, fxb_error *error) {
    renaming all = {outputs, count, 0, 0};
    fxb_without_signals(replace_all, &all);
    return all.failure ? outcome(outputs[all.done], all.failure, error) : FXB_OK;
}

fxb_status fxb_file_write(const char *path, const void *bytes, size_t size, fxb_error *error) {
    fxb_arena scratch = {0};
    fxb_bytes old = {0};
    fxb_output *output = NULL;
    const fxb_entry entry = fxb_entry_at(path);
    fxb_status status = FXB_OK;
    if (entry.kind != FXB_ENTRY_FILE || (size_t)entry.size != size ||
        fxb_file_read(path, size, &scratch, &old, error) != FXB_OK || old.size != size ||
        memcmp(old.data, bytes, size) != 0) {
        status = fxb_output_open(path, &scratch, &output, error);
    }
    if (output) {
        fxb_output_write(output, bytes, size);
        status = fxb_output_commit(output, error);
    }
    fxb_arena_free(&scratch);
    return status;
}

fxb_status fxb_file_touch(const char *path, fxb_error *error) {
    if (fxb_entry_at(path).kind != FXB_ENTRY_FILE) {
        FXB_TRY(fxb_file_write(path, "", 0, error));
    }
    /* Also for a new file, which would else be older than the folder that it was renamed in. */
    return fxb_file_set_time(path, -1, error);
}

fxb_status fxb_file_set_time(const char *path, int64_t changed, fxb_error *error) {
    const int failure = fxb_system_set_time(path, changed);
    return failure ? fxb_os_failure(failure, path, FXB_SYSTEM, error) : FXB_OK;
}

fxb_status fxb_file_remove(const char *path, fxb_error *error) {
    const int failure = fxb_system_remove(path);
    return failure && failure != ENOENT ? fxb_os_failure(failure, path, FXB_SYSTEM, error) : FXB_OK;
}

void fxb_folder_remove(const char *path) {
    fxb_system_remove_folder(path);
}
