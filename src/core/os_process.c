/* The terminal, the clock and names, on POSIX. */
#include "fxbake/os.h"

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

int fxb_os_terminal_width(FILE *stream) {
    struct winsize size;
    if (!isatty(fileno(stream))) {
        return 0;
    }
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

double fxb_os_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void fxb_os_sleep(int milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

bool fxb_os_name_matches(const char *pattern, const char *name) {
    return fnmatch(pattern, name, FNM_NOESCAPE) == 0;
}

/* Folds the letters beyond ASCII whose lower case is as long in UTF-8, which is nearly all of them. */
static void fold_wide_letters(char *text) {
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8) {
        return;
    }
    const locale_t before = uselocale(utf8);
    for (char *at = text; *at; at++) {
        mbstate_t state = {0};
        wchar_t letter = 0;
        char lower[MB_LEN_MAX];
        const size_t length = mbrtowc(&letter, at, strlen(at), &state);
        if (length <= sizeof lower && wcrtomb(lower, (wchar_t)towlower((wint_t)letter), &state) == length) {
            memcpy(at, lower, length);
        }
    }
    uselocale(before);
    freelocale(utf8);
}

char *fxb_os_fold_case(const char *text, fxb_arena *arena) {
    char *folded = fxb_arena_printf(arena, "%s", text);
    bool wide = false;
    for (char *at = folded; at && *at; at++) {
        wide = wide || (unsigned char)*at > 127;
        *at = (char)tolower((unsigned char)*at);
    }
    if (wide) {
        fold_wide_letters(folded);
    }
    return folded;
}
