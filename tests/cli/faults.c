/*
 * A library for LD_PRELOAD that makes one call go wrong. FAULT="CALL N ACTION" acts on the Nth call,
 * counted from 1, of alloc, open (of a new file), write (to a file), rename, mkdir or thread. ACTION is an
 * errno to fail with, or minus a signal to raise. It writes "fault injected" to stderr when it acts.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for RTLD_NEXT */
/* With either of these, the headers would rename or wrap the functions that this file defines. */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved */

static const char *fault;
static atomic_long countdown;
static long action;

/* Calls are counted from here on, which may be before the constructors of other libraries. */
__attribute__((constructor)) static void read_fault(void) {
    char *rest = getenv("FAULT");
    fault = rest;
    if (rest) {
        countdown = strtol(rest + strcspn(rest, " "), &rest, 10);
        action = strtol(rest, NULL, 10);
    }
}

static bool fails(const char *call) {
    if (!fault || strncmp(fault, call, strlen(call)) != 0 || --countdown != 0) {
        return false;
    }
    syscall(SYS_write, STDERR_FILENO, "fault injected\n", strlen("fault injected\n"));
    if (action < 0) {
        kill(getpid(), (int)-action);
    }
    errno = (int)action;
    return action > 0;
}

/* dlsym gives an object pointer, which ISO C lets only memcpy turn into a function pointer. */
#define NEXT(name) \
    __typeof__(name) *next = NULL; \
    memcpy(&next, &(void *){dlsym(RTLD_NEXT, #name)}, sizeof next)

void *malloc(size_t size) {
    NEXT(malloc);
    return fails("alloc") ? NULL : next(size);
}

void *calloc(size_t count, size_t size) {
    NEXT(calloc);
    return fails("alloc") ? NULL : next(count, size);
}

void *realloc(void *memory, size_t size) {
    NEXT(realloc);
    return fails("alloc") ? NULL : next(memory, size);
}

void *memalign(size_t alignment, size_t size);
void *memalign(size_t alignment, size_t size) {
    NEXT(memalign);
    return fails("alloc") ? NULL : next(alignment, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
    NEXT(posix_memalign);
    return fails("alloc") ? ENOMEM : next(memory, alignment, size);
}

void *mmap(void *address, size_t size, int protection, int flags, int descriptor, off_t offset) {
    return mmap64(address, size, protection, flags, descriptor, offset);
}

void *mmap64(void *address, size_t size, int protection, int flags, int descriptor, off64_t offset) {
    NEXT(mmap64);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the system's own constant */
    return fails("alloc") ? MAP_FAILED : next(address, size, protection, flags, descriptor, offset);
}

static int open_in(int folder, const char *path, int flags) {
    return (flags & O_CREAT) && fails("open") ? -1 : (int)syscall(SYS_openat, folder, path, flags, 0666);
}

/* Which of these names a program calls depends on its feature macros and on the C library's version. */
int open(const char *path, int flags, ...) {
    return open_in(AT_FDCWD, path, flags);
}

int openat(int folder, const char *path, int flags, ...) {
    return open_in(folder, path, flags);
}

int creat(const char *path, mode_t mode) {
    (void)mode;
    return open_in(AT_FDCWD, path, O_WRONLY | O_CREAT | O_TRUNC);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));
int openat64(int folder, const char *path, int flags, ...) __attribute__((alias("openat")));
int creat64(const char *path, mode_t mode) __attribute__((alias("creat")));

ssize_t write(int descriptor, const void *bytes, size_t size) {
    return descriptor > STDERR_FILENO && fails("write") ? -1 : syscall(SYS_write, descriptor, bytes, size);
}

int rename(const char *from, const char *to) {
    return fails("rename") ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int mkdir(const char *path, mode_t mode) {
    return fails("mkdir") ? -1 : mkdirat(AT_FDCWD, path, mode);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument) {
    NEXT(pthread_create);
    return fails("thread") ? EAGAIN : next(thread, attributes, start, argument);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
