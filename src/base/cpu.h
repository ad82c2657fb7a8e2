/*
 * Instruction sets and threads. Each *_kernel.c is compiled once per instruction set and exports one
 * table of functions. Kernels are plain loops: they never allocate, fail or start threads.
 *
 *   header:  typedef struct { ... } fxb_sdf_kernels;  FXB_DECLARE_KERNELS(fxb_sdf_kernels);
 *   kernel:  FXB_DEFINE_KERNELS(fxb_sdf_kernels) = { ... };
 *   caller:  FXB_KERNELS(fxb_sdf_kernels)->step(...);
 */
#ifndef FXBAKE_BASE_CPU_H
#define FXBAKE_BASE_CPU_H

#include "base/error.h"

#include <stdbool.h>

typedef enum { FXB_ISA_BASELINE, FXB_ISA_AVX2, FXB_ISA_AVX512, FXB_ISA_COUNT } fxb_isa;

const char *fxb_isa_name(fxb_isa isa);
bool fxb_isa_supported(fxb_isa isa);

/* The one in use: the widest that this processor has, until another is selected. */
fxb_isa fxb_isa_current(void);

/* Takes a name or "auto". Call it before starting work. */
FXB_MUST_USE fxb_status fxb_isa_select(const char *name, fxb_error *error);

/* How many threads a parallel region begun here would get: 1 inside another. Sizes per-thread scratch. */
int fxb_threads(void);

/* The same, but 1 for so few pixels that waking threads would cost more than it saves. */
int fxb_threads_for(int width, int height);

/* A barrier, which every thread of a parallel region must call. */
void fxb_wait_for_team(void);

/* Has `start` called once, when a second thread is first wanted. */
void fxb_threads_on_start(void (*start)(void));

#define FXB_PASTE_(a, b) a##_##b
#define FXB_PASTE(a, b) FXB_PASTE_(a, b)
#define FXB_DEFINE_KERNELS(table) const table FXB_PASTE(table, FXB_KERNEL_ISA)
#define FXB_DECLARE_KERNELS(table) extern const table table##_baseline, table##_avx2, table##_avx512

#ifdef __x86_64__
#define FXB_KERNELS(table) \
    ((const table *const[]){&table##_baseline, &table##_avx2, &table##_avx512}[fxb_isa_current()])
#else
#define FXB_KERNELS(table) (&table##_baseline)
#endif

/* For helpers called from vector loops, where a real call would leave the loop scalar. */
#define FXB_INLINE static inline __attribute__((always_inline, unused))

#endif
