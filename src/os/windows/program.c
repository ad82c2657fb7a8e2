/* Starting and stopping a program, on Windows. */
#include "os/program.h"

#include "os/windows/names.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

/* The C library's own parser of the command line, which no header declares. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expand_patterns, int *new_mode);

static void (*before_the_end)(void);
static UINT console_code_page;

/* The console outlives the program. */
static void restore_console(void) {
    if (console_code_page) {
        SetConsoleOutputCP(console_code_page);
    }
}

static void open_console(void) {
    DWORD mode = 0;
    console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    if (GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode)) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    /* Lines end as they do everywhere else. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
}

/* main's own arguments are in the system's code page, which holds the letters of one script only. */
bool fxb_os_start(int *argc, char ***argv, fxb_arena *arena) {
    open_console();
    wchar_t **wide = NULL;
    __wgetmainargs(argc, &wide, &(wchar_t **){NULL}, false, &(int){0});
    *argv = wide ? FXB_NEW(arena, char *, *argc + 1) : NULL;
    bool made = *argv != NULL;
    for (int i = 0; made && i < *argc; i++) {
        const int size = 3 * (int)wcslen(wide[i]) + 1;
        (*argv)[i] = FXB_NEW(arena, char, size);
        made = (*argv)[i] && fxb_windows_narrow(wide[i], (*argv)[i], size);
    }
    return made;
}

/* It runs on a thread of its own. */
static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    before_the_end();
    restore_console();
    return TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT);
}

void fxb_os_on_interrupt(void (*clean_up)(void)) {
    before_the_end = clean_up;
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}
