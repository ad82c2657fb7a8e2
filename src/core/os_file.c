/* Reading and replacing files, on POSIX. */
#include "fxbake/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct fxb_output {
    const char *path, *temporary;
    int descriptor;
    int failure; /* the first errno */
};

static fxb_status read_embedded(const char *path, fxb_bytes *bytes, fxb_error *error) {
    for (const fxb_embedded *file = fxb_embedded_files; file->path; file++) {
        if (strcmp(file->path, path + strlen(FXB_BUILTIN)) == 0) {
            *bytes = file->bytes;
            return FXB_OK;
        }
    }
    return FXB_REFUSE(error, "%s: no such built-in file", path);
}

static int read_all(int descriptor, size_t most, fxb_arena *arena, fxb_bytes *bytes) {
    struct stat info;
    if (fstat(descriptor, &info) != 0) {
        return errno;
    }
    const size_t wanted = (size_t)info.st_size < most ? (size_t)info.st_size : most;
    uint8_t *data = FXB_NEW_UNSET(arena, uint8_t, wanted + 1);
    if (!data) {
        return ENOMEM;
    }
    size_t size = 0;
    for (ssize_t got = 1; got > 0 && size < wanted; size += (size_t)got) {
        got = read(descriptor, data + size, wanted - size);
        if (got < 0) {
            return errno;
        }
    }
    data[size] = 0;
    *bytes = (fxb_bytes){data, size};
    return 0;
}

fxb_status fxb_file_read(const char *path, size_t most, fxb_arena *arena, fxb_bytes *bytes,
                         fxb_error *error) {
    if (strncmp(path, FXB_BUILTIN, strlen(FXB_BUILTIN)) == 0) {
        return read_embedded(path, bytes, error);
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const int failure = descriptor < 0 ? errno : read_all(descriptor, most, arena, bytes);
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (failure) {
        return FXB_FAIL(error, failure == ENOMEM ? FXB_SYSTEM : FXB_BAD_INPUT, "%s: %s", path,
                        strerror(failure));
    }
    return FXB_OK;
}

static void discard(void *object) {
    fxb_output *output = object;
    if (output->descriptor >= 0) {
        close(output->descriptor);
        unlink(output->temporary);
    }
}

fxb_status fxb_output_open(const char *path, fxb_arena *arena, fxb_output **output, fxb_error *error) {
    static atomic_uint serial;
    fxb_output *file = FXB_NEW(arena, fxb_output, 1);
    char *temporary = fxb_arena_printf(arena, "%s.%ld-%u.tmp", path, (long)getpid(), serial++);
    if (!file || !temporary) {
        return FXB_NO_MEMORY(error);
    }
    for (char *slash = strchr(temporary + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(temporary, 0777);
        *slash = '/';
    }
    *file = (fxb_output){path, temporary, open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), 0};
    if (file->descriptor < 0) {
        return FXB_FAIL(error, FXB_SYSTEM, "%s: %s", path, strerror(errno));
    }
    *output = fxb_arena_adopt(arena, file, discard);
    return *output ? FXB_OK : FXB_NO_MEMORY(error);
}

void fxb_output_write(fxb_output *output, const void *bytes, size_t size) {
    for (size_t done = 0; done < size && !output->failure;) {
        const ssize_t put = write(output->descriptor, (const char *)bytes + done, size - done);
        if (put >= 0) {
            done += (size_t)put;
        } else if (errno != EINTR) {
            output->failure = errno;
        }
    }
}

fxb_status fxb_output_commit(fxb_output *output, fxb_error *error) {
    if (close(output->descriptor) != 0 && !output->failure) {
        output->failure = errno;
    }
    output->descriptor = -1;
    if (!output->failure && rename(output->temporary, output->path) != 0) {
        output->failure = errno;
    }
    if (output->failure) {
        unlink(output->temporary);
        return FXB_FAIL(error, FXB_SYSTEM, "%s: %s", output->path, strerror(output->failure));
    }
    return FXB_OK;
}

fxb_status fxb_file_write(const char *path, const void *bytes, size_t size, fxb_error *error) {
    fxb_arena scratch = {0};
    fxb_bytes old = {0};
    fxb_output *output = NULL;
    fxb_status status = fxb_file_read(path, size + 1, &scratch, &old, error);
    if (status != FXB_OK || !old.data || old.size != size || memcmp(old.data, bytes, size) != 0) {
        status = fxb_output_open(path, &scratch, &output, error);
    }
    if (output) {
        fxb_output_write(output, bytes, size);
        status = fxb_output_commit(output, error);
    }
    fxb_arena_free(&scratch);
    return status;
}
