/* Temporary files, and their removal however the program ends, on POSIX. */
#include "core/os_private.h"
#include "fxbake/maths.h"
#include "fxbake/path.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A signal handler may not read a folder, so what is written in a temporary one is listed too. */
typedef struct {
    fxb_temporary self;
    fxb_temporary *contents;
    fxb_arena arena;
} temporary_folder;

static fxb_temporary *newest;
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_int folders, threads_inside;
static atomic_bool dying, ended;

/* Between enter and leave this thread takes no signal, and the handler on any other thread waits. */
static sigset_t enter(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    threads_inside++;
    if (dying) {
        threads_inside--;
        for (;;) {
            pause();
        }
    }
    return before;
}

static void leave(const sigset_t *before) {
    threads_inside--;
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

static void remove_from_disk(const fxb_temporary *temporary) {
    if (!temporary->is_folder) {
        unlink(temporary->path);
        return;
    }
    for (const fxb_temporary *item = ((const temporary_folder *)temporary)->contents; item;
         item = item->older) {
        if (unlink(item->path) != 0) {
            rmdir(item->path);
        }
    }
    rmdir(temporary->path);
}

int fxb_temporary_create(fxb_temporary *temporary) {
    const sigset_t before = enter();
    int failure = 0;
    if (temporary->is_folder) {
        failure = mkdtemp(temporary->path) ? 0 : errno;
    } else {
        temporary->descriptor = open(temporary->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        failure = temporary->descriptor >= 0 ? 0 : errno;
    }
    if (!failure) {
        pthread_mutex_lock(&list_lock);
        temporary->older = newest;
        newest = temporary;
        folders += temporary->is_folder;
        pthread_mutex_unlock(&list_lock);
    }
    leave(&before);
    return failure;
}

void fxb_temporary_end(fxb_temporary *temporary, bool remove) {
    const sigset_t before = enter();
    if (remove) {
        remove_from_disk(temporary);
    }
    pthread_mutex_lock(&list_lock);
    fxb_temporary **link = &newest;
    while (*link != temporary) {
        link = &(*link)->older;
    }
    *link = temporary->older;
    folders -= temporary->is_folder;
    pthread_mutex_unlock(&list_lock);
    leave(&before);
}

static int add_content(temporary_folder *folder, const char *path) {
    fxb_temporary *item = FXB_NEW(&folder->arena, fxb_temporary, 1);
    char *copy = fxb_arena_printf(&folder->arena, "%s", path);
    if (!item || !copy) {
        return ENOMEM;
    }
    *item = (fxb_temporary){.older = folder->contents, .path = copy};
    folder->contents = item;
    return 0;
}

int fxb_temporary_expect(const char *path) {
    if (!folders) {
        return 0;
    }
    int failure = 0;
    const sigset_t before = enter();
    pthread_mutex_lock(&list_lock);
    for (fxb_temporary *item = newest; item && !failure; item = item->older) {
        const size_t length = strlen(item->path);
        if (item->is_folder && strncmp(path, item->path, length) == 0 && path[length] == '/') {
            failure = add_content((temporary_folder *)item, path);
        }
    }
    pthread_mutex_unlock(&list_lock);
    leave(&before);
    return failure;
}

static void release_folder(void *object) {
    temporary_folder *folder = object;
    fxb_temporary_end(&folder->self, true);
    fxb_arena_free(&folder->arena);
}

fxb_status fxb_folder_temporary(fxb_arena *arena, const char **path, fxb_error *error) {
    const char *root = getenv("TMPDIR");
    temporary_folder *folder = FXB_NEW(arena, temporary_folder, 1);
    char *name = fxb_path_join(root && root[0] ? root : "/tmp", "fxbake-XXXXXX", arena);
    if (!folder || !name) {
        return FXB_NO_MEMORY(error);
    }
    folder->self = (fxb_temporary){.path = name, .is_folder = true};
    const int failure = fxb_temporary_create(&folder->self);
    if (failure) {
        return fxb_os_failure(failure, name, FXB_SYSTEM, error);
    }
    *path = name;
    return fxb_arena_adopt(arena, folder, release_folder) ? FXB_OK : FXB_NO_MEMORY(error);
}

static void remove_all(void) {
    dying = true;
    while (threads_inside > 0) {
    }
    for (const fxb_temporary *item = newest; item; item = item->older) {
        remove_from_disk(item);
    }
}

static void on_signal(int number) {
    remove_all();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_exit_call(void) {
    if (!ended) {
        remove_all();
        _exit(FXB_SYSTEM);
    }
}

void fxb_os_begin(void) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU, SIGABRT};
    static bool begun;
    if (begun) {
        return;
    }
    begun = true;
    struct sigaction handler = {.sa_handler = on_signal};
    sigfillset(&handler.sa_mask);
    for (int i = 0; i < FXB_COUNT(fatal); i++) {
        /* A signal that the caller ignores, as nohup does, stays ignored. */
        struct sigaction old;
        if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) {
            sigaction(fatal[i], &handler, NULL);
        }
    }
    /* A write past the limit on file size then fails as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    atexit(on_exit_call);
}

void fxb_os_end(void) {
    ended = true;
}
