/* Pages of memory. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for mremap */
#include "os/pages.h"

#include <stdint.h>

#ifdef _WIN32

#include <windows.h>

void *fxb_os_map(size_t size, bool zeroed) {
    (void)zeroed;
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void fxb_os_unmap(void *memory, size_t size) {
    (void)size;
    VirtualFree(memory, 0, MEM_RELEASE);
}

void fxb_os_reuse_pages(void) {
}

#else

#include <pthread.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, MOST_SPARES = 64 };

/*
 * The system clears each fresh page, and a virtual machine may first have to ask its host for it, which takes
 * 40 times as long. Each new block uses up spare pages first, so keeping them does not raise the peak.
 */
static struct {
    pthread_mutex_t lock;
    void *pages[MOST_SPARES];
    int count, most;
} spares = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void *take_spare(void) {
    pthread_mutex_lock(&spares.lock);
    void *page = spares.count ? spares.pages[--spares.count] : NULL;
    pthread_mutex_unlock(&spares.lock);
    return page;
}

static bool keep_spare(void *page) {
    pthread_mutex_lock(&spares.lock);
    const bool has_room = spares.count < spares.most;
    if (has_room) {
        spares.pages[spares.count++] = page;
    }
    pthread_mutex_unlock(&spares.lock);
    return has_room;
}

static void drop_spares(size_t size) {
    void *page = NULL;
    for (size_t dropped = 0; dropped < size && (page = take_spare()); dropped += HUGE_PAGE) {
        munmap(page, HUGE_PAGE);
    }
}

#ifdef MREMAP_FIXED

void fxb_os_reuse_pages(void) {
    spares.most = MOST_SPARES;
}

/* A move that fails may have unmapped its target. */
static bool move_spares(char *block, size_t size) {
    void *page = NULL;
    for (size_t at = 0; at < size && (page = take_spare()); at += HUGE_PAGE) {
        if (mremap(page, HUGE_PAGE, HUGE_PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, block + at) != block + at) {
            munmap(page, HUGE_PAGE);
            return false;
        }
    }
    return true;
}

#else

void fxb_os_reuse_pages(void) {
}

static bool move_spares(char *block, size_t size) {
    (void)block;
    (void)size;
    return true;
}

#endif

static size_t whole_pages(size_t size) {
    return (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

/* Only aligned ranges get huge pages, so map one page more and trim both ends. */
static char *map_fresh(size_t size) {
    char *mapped = mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) { /* NOLINT(performance-no-int-to-ptr): the system's own constant */
        return NULL;
    }
    const size_t lead = whole_pages((uintptr_t)mapped) - (uintptr_t)mapped;
    if (lead) {
        munmap(mapped, lead);
    }
    munmap(mapped + lead + size, HUGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
    madvise(mapped + lead, size, MADV_HUGEPAGE);
#endif
    return mapped + lead;
}

void *fxb_os_map(size_t size, bool zeroed) {
    size = whole_pages(size);
    char *block = size == HUGE_PAGE && !zeroed ? take_spare() : NULL;
    if (block) {
        return block;
    }
    drop_spares(zeroed ? size : 0);
    block = map_fresh(size);
    if (block && (zeroed || move_spares(block, size))) {
        return block;
    }
    if (block) {
        munmap(block, size);
    }
    /* Spare pages count against a limit on address space. */
    drop_spares(SIZE_MAX);
    return map_fresh(size);
}

void fxb_os_unmap(void *memory, size_t size) {
    size = whole_pages(size);
    size_t kept = 0;
    while (kept < size && keep_spare((char *)memory + kept)) {
        kept += HUGE_PAGE;
    }
    if (kept < size) {
        munmap((char *)memory + kept, size - kept);
    }
}

#endif
