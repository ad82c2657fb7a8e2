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

/* Reads one letter at the start of `text`, may change it in place, and returns its length. */
typedef size_t (*letter_editor)(char *text);

static void edit_wide_letters(char *text, letter_editor edit) {
    while (*text && (unsigned char)*text < 128) {
        text++;
    }
    const locale_t utf8 = *text ? newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0) : (locale_t)0;
    if (!utf8) {
        return;
    }
    const locale_t before = uselocale(utf8);
    while (*text) {
        text += edit(text);
    }
    uselocale(before);
    freelocale(utf8);
}

/* 0 for a byte that is not UTF-8. */
static size_t decode(const char *text, wchar_t *letter) {
    const size_t length = mbrtowc(letter, text, strnlen(text, 4), &(mbstate_t){0});
    return length <= 4 && *letter <= 0x10ffff ? length : 0;
}

/* Folds a letter whose lower case is as long in UTF-8, as nearly all are. */
static size_t fold_letter(char *text) {
    wchar_t letter = 0;
    char lower[MB_LEN_MAX];
    const size_t length = decode(text, &letter);
    if (length && wcrtomb(lower, (wchar_t)towlower((wint_t)letter), &(mbstate_t){0}) == length) {
        memcpy(text, lower, length);
    }
    return length ? length : 1;
}

static size_t mend_letter(char *text) {
    const size_t length = decode(text, &(wchar_t){0});
    if (!length) {
        *text = '?';
    }
    return length ? length : 1;
}

char *fxb_os_fold_case(const char *text, fxb_arena *arena) {
    char *folded = fxb_arena_printf(arena, "%s", text);
    for (char *at = folded; at && *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    if (folded) {
        edit_wide_letters(folded, fold_letter);
    }
    return folded;
}

void fxb_os_mend_text(char *text) {
    edit_wide_letters(text, mend_letter);
}
