/* The program's own tuning of OpenMP. */
#ifndef FXBAKE_CLI_THREADS_H
#define FXBAKE_CLI_THREADS_H

/* Starts OpenMP's team, spread over the processors. */
void fxb_threads_start(void);

#endif
