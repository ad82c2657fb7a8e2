#ifndef FXBAKE_CORE_OS_THREADS_H
#define FXBAKE_CORE_OS_THREADS_H

/* Starts OpenMP's team, spread over the processors. */
void fxb_os_start_threads(void);

#endif
