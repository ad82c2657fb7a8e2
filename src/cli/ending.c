/* Leaving no temporary file behind, however the program ends. */
#include "cli/ending.h"

#include "base/maths.h"
#include "os/process.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static atomic_bool ended;

static void on_signal(int number) {
    fxb_os_remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_exit_call(void) {
    if (!ended) {
        fxb_os_remove_temporaries();
        _exit(FXB_SYSTEM);
    }
}

void fxb_ending_guard(void) {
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

void fxb_ending_expect(void) {
    ended = true;
}
