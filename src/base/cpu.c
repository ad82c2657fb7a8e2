/* Choosing the instruction set, and the number of threads for a piece of work. */
#include "base/cpu.h"

#include "base/maths.h"

#include <omp.h>
#include <string.h>

static const char *const names[FXB_ISA_COUNT] = {"baseline", "avx2", "avx512"};
static fxb_isa current;
static void (*start_threads)(void);

const char *fxb_isa_name(fxb_isa isa) {
    return names[isa];
}

/* Every feature that Makefile.am enables for an instruction set is tested here. */
bool fxb_isa_supported(fxb_isa isa) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (isa == FXB_ISA_AVX2) {
        return __builtin_cpu_supports("avx2");
    }
    if (isa == FXB_ISA_AVX512) {
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    }
#endif
    return isa == FXB_ISA_BASELINE;
}

__attribute__((constructor)) static void select_widest(void) {
    for (fxb_isa isa = FXB_ISA_BASELINE; isa < FXB_ISA_COUNT; isa++) {
        current = fxb_isa_supported(isa) ? isa : current;
    }
}

fxb_isa fxb_isa_current(void) {
    return current;
}

fxb_status fxb_isa_select(const char *name, fxb_error *error) {
    if (strcmp(name, "auto") == 0) {
        select_widest();
        return FXB_OK;
    }
    for (fxb_isa isa = FXB_ISA_BASELINE; isa < FXB_ISA_COUNT; isa++) {
        if (strcmp(name, names[isa]) == 0) {
            if (!fxb_isa_supported(isa)) {
                return FXB_REFUSE(error, "this processor has no %s", name);
            }
            current = isa;
            return FXB_OK;
        }
    }
    return FXB_REFUSE(error, "\"%s\" is not one of auto, baseline, avx2, avx512", name);
}

void fxb_threads_on_start(void (*start)(void)) {
    start_threads = start;
}

int fxb_threads(void) {
    const int threads = omp_in_parallel() ? 1 : omp_get_max_threads();
    if (threads > 1 && start_threads) {
        void (*const start)(void) = start_threads;
        start_threads = NULL;
        start();
    }
    return threads;
}

int fxb_threads_for(int width, int height) {
    return fxb_area(width, height) <= fxb_area(256, 256) ? 1 : fxb_threads();
}

/* libgomp's barrier makes a system call even for a team of one, which a small sprite would feel. */
void fxb_wait_for_team(void) {
    if (omp_get_num_threads() > 1) {
#pragma omp barrier
    }
}
