/* How the program ends. */
#ifndef FXBAKE_CLI_ENDING_H
#define FXBAKE_CLI_ENDING_H

/*
 * From now on a signal that ends the program first removes its temporary files. So does a library that
 * calls exit, as libgomp does when it cannot get memory or threads; the status is then FXB_SYSTEM.
 */
void fxb_ending_guard(void);

/* Says that the coming exit is the program's own. */
void fxb_ending_expect(void);

#endif
