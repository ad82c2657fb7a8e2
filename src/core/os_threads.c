/* Starting OpenMP's threads. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc's own switch \
                     */
#include "core/os_threads.h"

#include <stdlib.h>

/*
 * A waiting libgomp thread spins for milliseconds, which is a whole job here, and starves the thread that
 * it waits for whenever the two share a processor, as under make -j. libgomp reads this setting only as it
 * starts, so configure links it statically where it can, and this runs first. The user's own settings win.
 */
__attribute__((constructor(101))) static void spin_briefly(void) {
    if (!getenv("OMP_WAIT_POLICY")) {
        setenv("GOMP_SPINCOUNT", "5000", 0);
    }
}

#ifdef __GLIBC__

#include <omp.h>
#include <pthread.h>
#include <sched.h>

/*
 * In a virtual machine Linux tends to start a thread on its parent's processor, and takes milliseconds to
 * part the two. The team is therefore born on the other processors, and set free at once.
 */
void fxb_os_start_threads(void) {
    cpu_set_t allowed;
    pthread_attr_t usual;
    pthread_attr_t elsewhere;
    const int here = sched_getcpu();
    if (here < 0 || omp_get_proc_bind() != omp_proc_bind_false ||
        sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) < 2) {
        return;
    }
    cpu_set_t others = allowed;
    CPU_CLR((size_t)here, &others);
    pthread_getattr_default_np(&usual);
    pthread_getattr_default_np(&elsewhere);
    pthread_attr_setaffinity_np(&elsewhere, sizeof others, &others);
    pthread_setattr_default_np(&elsewhere);
#pragma omp parallel
    sched_setaffinity(0, sizeof allowed, &allowed);
    pthread_setattr_default_np(&usual);
    pthread_attr_destroy(&usual);
    pthread_attr_destroy(&elsewhere);
}

#else

void fxb_os_start_threads(void) {
}

#endif
