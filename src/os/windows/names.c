/* Paths, patterns and failures, on Windows. */
#include "os/windows/names.h"

#include "base/maths.h"
#include "base/path.h"
#include "os/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* In UTF-16 units: room for a root or a pattern, and the longest name that a file can have. */
enum { MOST_NAME = 1024, LONGEST_FILE_NAME = 255 };

#define DELETE_PENDING ((LONG)0xC0000056)

fxb_function fxb_windows_function(const wchar_t *library, const char *name) {
    HMODULE module = GetModuleHandleW(library);
    module = module ? module : LoadLibraryExW(library, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    return module ? (fxb_function)GetProcAddress(module, name) : NULL;
}

/* A file that is being replaced or removed is "denied" too. Only the kernel's own code tells them apart. */
static bool is_on_its_way_out(void) {
    LONG(NTAPI * last_status)
    (void) = (LONG(NTAPI *)(void))fxb_windows_function(L"ntdll", "RtlGetLastNtStatus");
    return last_status && last_status() == DELETE_PENDING;
}

int fxb_windows_failure(bool succeeded) {
    static const struct {
        DWORD code;
        int failure;
    } known[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                 {ERROR_PATH_NOT_FOUND, ENOENT},
                 {ERROR_INVALID_NAME, ENOENT},
                 {ERROR_INVALID_DRIVE, ENOENT},
                 {ERROR_BAD_NETPATH, ENOENT},
                 {ERROR_BAD_NET_NAME, ENOENT},
                 {ERROR_BAD_PATHNAME, ENOENT},
                 {ERROR_NOT_READY, ENOENT},
                 {ERROR_CANT_RESOLVE_FILENAME, ELOOP},
                 {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
                 {ERROR_ACCESS_DENIED, EACCES},
                 {ERROR_WRITE_PROTECT, EROFS},
                 {ERROR_SHARING_VIOLATION, EBUSY},
                 {ERROR_LOCK_VIOLATION, EBUSY},
                 {ERROR_USER_MAPPED_FILE, EBUSY},
                 {ERROR_FILE_EXISTS, EEXIST},
                 {ERROR_ALREADY_EXISTS, EEXIST},
                 {ERROR_DIRECTORY, ENOTDIR},
                 {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
                 {ERROR_DISK_FULL, ENOSPC},
                 {ERROR_HANDLE_DISK_FULL, ENOSPC},
                 {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
                 {ERROR_OUTOFMEMORY, ENOMEM},
                 {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
                 {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
                 {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG}};
    const DWORD code = GetLastError();
    if (!succeeded && code == ERROR_ACCESS_DENIED && is_on_its_way_out()) {
        return EBUSY;
    }
    for (int i = 0; !succeeded && i < FXB_COUNT(known); i++) {
        if (known[i].code == code) {
            return known[i].failure;
        }
    }
    return succeeded ? 0 : EIO;
}

bool fxb_windows_narrow(const wchar_t *wide, char *text, int size) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL) > 0;
}

/* Appends `length` bytes, with Windows's slashes. Gives errno. */
static int append(const char *text, size_t length, wchar_t *wide, int room, int *used) {
    const int count = length == 0 ? 0
                                  : MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, (int)length,
                                                        wide + *used, fxb_maxi(room - *used - 2, 1));
    const int failure = fxb_windows_failure(count > 0 || length == 0);
    for (int end = *used + count; *used < end; ++*used) {
        wide[*used] = wide[*used] == L'/' ? L'\\' : wide[*used];
    }
    wide[*used] = 0;
    return failure ? failure : *used + 4 > room ? ENAMETOOLONG : 0;
}

/* The root that a path begins with, or else the working folder, as UTF-8 with forward slashes. */
static int find_start(const char *path, size_t root, char *start) {
    wchar_t given[MOST_NAME] = L".";
    fxb_wide_path full;
    const int failure = root ? append(path, root, given, MOST_NAME, &(int){0}) : 0;
    if (failure) {
        return failure;
    }
    const DWORD length = GetFullPathNameW(given, FXB_COUNT(full.text), full.text, NULL);
    if (length == 0 || !fxb_windows_narrow(full.text, start, FXB_PATH_BYTES)) {
        return fxb_windows_failure(false);
    }
    fxb_path_tidy_typed(start);
    return 0;
}

/* `floor` is where the root ends, above which no ".." climbs. */
static int append_names(const char *names, int floor, fxb_wide_path *wide, int *used) {
    int failure = 0;
    for (size_t length = 0; *names && !failure; names += length + (names[length] != 0)) {
        length = strcspn(names, "/\\");
        if (length == 2 && strncmp(names, "..", 2) == 0) {
            *used = *used > floor ? (int)(wcsrchr(wide->text, L'\\') - wide->text) : *used;
            wide->text[*used] = 0;
        } else if (length > 1 || (length == 1 && names[0] != '.')) {
            wide->text[(*used)++] = L'\\';
            const int start = *used;
            failure = append(names, length, wide->text, FXB_COUNT(wide->text), used);
            failure = *used - start > LONGEST_FILE_NAME ? ENAMETOOLONG : failure;
        }
    }
    return failure;
}

int fxb_windows_path(const char *path, fxb_wide_path *wide) {
    const int room = FXB_COUNT(wide->text);
    int used = 0;
    if (strncmp(path, "//./", 4) == 0) { /* a pipe or another device */
        return append(path, strlen(path), wide->text, room, &used);
    }
    const size_t root = fxb_path_root_length(path);
    char start[FXB_PATH_BYTES];
    start[0] = 0;
    int failure = find_start(path, root, start);
    if (failure) {
        return failure;
    }
    const size_t top = fxb_path_root_length(start);
    const bool shared = start[0] == '/';
    append("//?/UNC", shared ? 7 : 4, wide->text, room, &used);
    failure = append(start + shared, top - shared - (start[top - 1] == '/'), wide->text, room, &used);
    const int floor = used;
    failure = failure ? failure : append_names(start + top, floor, wide, &used);
    failure = failure ? failure : append_names(path + root, floor, wide, &used);
    return failure || used > floor ? failure : append("/", 1, wide->text, room, &used);
}

static bool is_device(const char *name, size_t length) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    size_t stem = strcspn(name, "./");
    stem = stem < length ? stem : length;
    while (stem > 0 && name[stem - 1] == ' ') {
        stem--;
    }
    for (int i = 0; i < FXB_COUNT(devices); i++) {
        if (stem == strlen(devices[i]) && _strnicmp(name, devices[i], stem) == 0) {
            return true;
        }
    }
    return stem == 4 && (_strnicmp(name, "com", 3) == 0 || _strnicmp(name, "lpt", 3) == 0) &&
           name[3] >= '1' && name[3] <= '9';
}

const char *fxb_system_objection(const char *path) {
    path += fxb_path_root_length(path);
    for (size_t length = 0; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (is_device(path, length)) {
            return "Windows keeps names such as con, nul, aux and com1 for devices";
        }
        if (strspn(path, ".") < length && strchr(". ", path[length - 1])) {
            return "on Windows a name cannot end in a dot or a space";
        }
        for (size_t i = 0; i < length; i++) {
            if ((unsigned char)path[i] < ' ' || strchr("<>:\"|?*", path[i])) {
                return "on Windows a name cannot hold any of < > : \" | ? *";
            }
        }
    }
    return NULL;
}

/* Where the pattern goes on if its first item takes the letter, else NULL. */
static const wchar_t *take_letter(const wchar_t *pattern, wchar_t letter) {
    const bool negated = pattern[0] == L'[' && (pattern[1] == L'!' || pattern[1] == L'^');
    const wchar_t *first = pattern + 1 + negated;
    const wchar_t *end = pattern[0] == L'[' && *first ? wcschr(first + 1, L']') : NULL;
    if (!end) {
        return *pattern == L'?' || *pattern == letter ? pattern + 1 : NULL;
    }
    bool found = false;
    for (const wchar_t *at = first; at < end; at++) {
        const bool range = at[1] == L'-' && at + 2 < end;
        found = found || (letter >= at[0] && letter <= at[range ? 2 : 0]);
        at += range ? 2 : 0;
    }
    return found != negated ? end + 1 : NULL;
}

static bool widen_in_lower_case(const char *text, wchar_t wide[MOST_NAME]) {
    return append(text, strlen(text), wide, MOST_NAME, &(int){0}) == 0 &&
           LCMapStringW(LOCALE_INVARIANT, LCMAP_LOWERCASE, wide, -1, wide, MOST_NAME) > 0;
}

/* Windows has no call that knows brackets. As everywhere there, letter case does not count. */
bool fxb_os_name_matches(const char *pattern, const char *name) {
    wchar_t texts[2][MOST_NAME];
    if (!widen_in_lower_case(pattern, texts[0]) || !widen_in_lower_case(name, texts[1])) {
        return false;
    }
    const wchar_t *wanted = texts[0];
    const wchar_t *after_star = NULL;
    for (const wchar_t *at = texts[1], *retry = NULL; *at;) {
        const wchar_t *next = *wanted == L'*' ? NULL : take_letter(wanted, *at);
        if (*wanted == L'*') {
            after_star = ++wanted;
            retry = at;
        } else if (!next && !after_star) {
            return false;
        } else {
            wanted = next ? next : after_star;
            at = next ? at + 1 : ++retry;
        }
    }
    return wanted[wcsspn(wanted, L"*")] == 0;
}
