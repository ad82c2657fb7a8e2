/* The program: parse the arguments, run one command, and turn its status into the exit status. */
#include "base/cpu.h"
#include "cli/ending.h"
#include "cli/flags.h"
#include "cli/threads.h"
#include "os/pages.h"
#include "os/process.h"
#include "os/program.h"

#include <omp.h>
#include <stdio.h>

#ifdef __GLIBC__
#include <malloc.h>

/* libgomp allocates, and may give up, before main. Only this runs earlier still. */
__attribute__((used, section(".preinit_array"))) static void (*const begin_early)(void) = fxb_ending_guard;
#endif

static fxb_status dispatch(int argc, char **argv, fxb_call *call, fxb_error *error) {
    FXB_TRY(fxb_call_parse(argc, argv, call, error));
    if (call->global.help) {
        return fxb_help_print(call->command, call->arena, error);
    }
    if (call->global.version) {
        return fxb_version_print(call, error);
    }
    FXB_TRY_IN(fxb_isa_select(call->global.isa, error), error, "--isa");
    omp_set_num_threads(call->global.threads ? call->global.threads
                                             : fxb_mini(omp_get_max_threads(), FXB_MAX_THREADS));
    /* Work inside a parallel job counts on having one thread, whatever the environment asks for. */
    omp_set_max_active_levels(1);
    fxb_threads_on_start(fxb_threads_start);
    const double start = fxb_os_seconds();
    const fxb_status status = call->command->run(call, error);
    if (call->global.verbose) {
        fxb_note(call, "%.1f ms with %s on %d threads", (fxb_os_seconds() - start) * 1000,
                 fxb_isa_name(fxb_isa_current()), omp_get_max_threads());
    }
    return status;
}

int main(int argc, char **argv) {
    fxb_ending_guard();
#ifdef __GLIBC__
    /* Left to itself, glibc gives the heap back after each small input of a batch, to fault it in again. */
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
    fxb_os_reuse_pages();
    fxb_arena arena = {0};
    fxb_call call = {.arena = &arena};
    fxb_error error = {""};
    fxb_status status =
        fxb_os_start(&argc, &argv, &arena) ? dispatch(argc, argv, &call, &error) : FXB_NO_MEMORY(&error);
    if (status != FXB_OK && error.message[0]) {
        fxb_say_failure(&call, status, error.message);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fxb_complain("cannot write the results to standard output");
        status = FXB_SYSTEM;
    }
    fxb_arena_free(&arena);
    fxb_ending_expect();
    return (int)status;
}
