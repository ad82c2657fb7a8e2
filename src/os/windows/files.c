/* Files and folders, on Windows. */
#include "base/maths.h"
#include "base/path.h"
#include "os/windows/names.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Other programs may read, replace or remove what fxbake has open, as they may on POSIX. */
#define SHARED (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
/* From 1601 to 1970, in Windows's ticks of 100 ns. */
#define EPOCH 116444736000000000

/* A virus scanner or an engine's importer holds a new file for a moment. */
enum { PATIENCE_MILLISECONDS = 2000, PAUSE_MILLISECONDS = 20, MOST_AT_ONCE = 1 << 24 };

static HANDLE handle_of(fxb_descriptor file) {
    return (HANDLE)file; /* NOLINT(performance-no-int-to-ptr): a handle is a number */
}

static int open_file(const char *path, DWORD access, DWORD disposition, DWORD flags, fxb_descriptor *file) {
    fxb_wide_path wide;
    int failure = fxb_windows_path(path, &wide);
    *file = FXB_CLOSED;
    for (int waited = 0; !failure || (failure == EBUSY && waited < PATIENCE_MILLISECONDS);
         waited += PAUSE_MILLISECONDS) {
        if (failure) {
            Sleep(PAUSE_MILLISECONDS);
        }
        *file = (fxb_descriptor)CreateFileW(wide.text, access, SHARED, NULL, disposition, flags, NULL);
        if (!(failure = fxb_windows_failure(*file != FXB_CLOSED))) {
            break;
        }
    }
    return failure;
}

int fxb_system_open(const char *path, fxb_descriptor *file) {
    const int failure = open_file(path, GENERIC_READ, OPEN_EXISTING, 0, file);
    return failure == EACCES && fxb_entry_at(path).kind == FXB_ENTRY_FOLDER ? EISDIR : failure;
}

int fxb_system_create(const char *path, fxb_descriptor *file) {
    return open_file(path, GENERIC_WRITE, CREATE_NEW, 0, file);
}

int fxb_system_close(fxb_descriptor file) {
    return fxb_windows_failure(CloseHandle(handle_of(file)));
}

static DWORD capped(size_t size) {
    return size < MOST_AT_ONCE ? (DWORD)size : MOST_AT_ONCE;
}

int fxb_system_read(fxb_descriptor file, void *bytes, size_t size, size_t *moved) {
    DWORD count = 0;
    const bool read = ReadFile(handle_of(file), bytes, capped(size), &count, NULL);
    *moved = count;
    return fxb_windows_failure(read || GetLastError() == ERROR_BROKEN_PIPE);
}

int fxb_system_write(fxb_descriptor file, const void *bytes, size_t size, size_t *moved) {
    DWORD count = 0;
    const bool written = WriteFile(handle_of(file), bytes, capped(size), &count, NULL);
    *moved = count;
    return fxb_windows_failure(written);
}

int fxb_system_seek(fxb_descriptor file, uint64_t at) {
    return fxb_windows_failure(
        SetFilePointerEx(handle_of(file), (LARGE_INTEGER){.QuadPart = (LONGLONG)at}, NULL, FILE_BEGIN));
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

int fxb_system_examine_open(fxb_descriptor file, fxb_entry *entry) {
    BY_HANDLE_FILE_INFORMATION info;
    *entry = (fxb_entry){.kind = FXB_ENTRY_SPECIAL};
    if (GetFileType(handle_of(file)) != FILE_TYPE_DISK) {
        return 0;
    }
    if (!GetFileInformationByHandle(handle_of(file), &info)) {
        *entry = (fxb_entry){0};
        return fxb_windows_failure(false);
    }
    const uint64_t ticks = joined(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime);
    *entry =
        (fxb_entry){info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FXB_ENTRY_FOLDER : FXB_ENTRY_FILE,
                    info.dwVolumeSerialNumber, joined(info.nFileIndexHigh, info.nFileIndexLow),
                    (int64_t)joined(info.nFileSizeHigh, info.nFileSizeLow), (int64_t)((ticks - EPOCH) * 100)};
    return 0;
}

/*
 * A junction or a symbolic link. A file in a cloud folder is a reparse point too, but its tag says that it
 * stands for no other name. One that shows no tag, as under Wine, counts as a link.
 */
static bool is_link(const char *path, fxb_descriptor file) {
    fxb_wide_path wide;
    FILE_ATTRIBUTE_TAG_INFO info = {0};
    const DWORD marks =
        fxb_windows_path(path, &wide) ? INVALID_FILE_ATTRIBUTES : GetFileAttributesW(wide.text);
    if (marks == INVALID_FILE_ATTRIBUTES || !(marks & FILE_ATTRIBUTE_REPARSE_POINT)) {
        return false;
    }
    GetFileInformationByHandleEx(handle_of(file), FileAttributeTagInfo, &info, sizeof info);
    return !info.ReparseTag || IsReparseTagNameSurrogate(info.ReparseTag);
}

/* Of a file's permissions, only the mark "read-only" is not its folder's. */
static unsigned mode_of(fxb_descriptor file) {
    FILE_BASIC_INFO info = {0};
    GetFileInformationByHandleEx(handle_of(file), FileBasicInfo, &info, sizeof info);
    return FILE_ATTRIBUTE_ARCHIVE | (info.FileAttributes & FILE_ATTRIBUTE_READONLY);
}

int fxb_system_examine(const char *path, bool follow, fxb_entry *entry, unsigned *mode) {
    const DWORD flags = FILE_FLAG_BACKUP_SEMANTICS | (follow ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    fxb_descriptor file = FXB_CLOSED;
    *entry = (fxb_entry){0};
    int failure = open_file(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, flags, &file);
    if (mode) {
        *mode = failure ? 0 : mode_of(file);
    }
    if (!failure) {
        failure = fxb_system_examine_open(file, entry);
        *entry = !follow && is_link(path, file) ? (fxb_entry){.kind = FXB_ENTRY_SPECIAL} : *entry;
        fxb_system_close(file);
    }
    return failure;
}

void fxb_system_set_mode(fxb_descriptor file, unsigned mode) {
    FILE_BASIC_INFO info = {.FileAttributes = mode};
    if (mode & FILE_ATTRIBUTE_READONLY) {
        SetFileInformationByHandle(handle_of(file), FileBasicInfo, &info, sizeof info);
    }
}

int fxb_system_set_time(const char *path, int64_t changed) {
    const uint64_t ticks = (uint64_t)(changed / 100 + EPOCH);
    FILETIME time = {(DWORD)ticks, (DWORD)(ticks >> 32)};
    fxb_descriptor file = FXB_CLOSED;
    if (changed < 0) {
        GetSystemTimeAsFileTime(&time);
    }
    int failure = open_file(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &file);
    if (!failure) {
        failure = fxb_windows_failure(SetFileTime(handle_of(file), NULL, NULL, &time));
        fxb_system_close(file);
    }
    return failure;
}

int fxb_system_list(const char *folder, int (*see)(void *state, const char *name), void *state) {
    fxb_wide_path wide;
    WIN32_FIND_DATAW item;
    int failure = fxb_windows_path(folder, &wide);
    if (failure) {
        return failure;
    }
    const size_t length = wcslen(wide.text);
    memcpy(wide.text + length - (wide.text[length - 1] == L'\\'), L"\\*", sizeof L"\\*");
    HANDLE list = FindFirstFileExW(wide.text, FindExInfoBasic, &item, FindExSearchNameMatch, NULL, 0);
    if (list == INVALID_HANDLE_VALUE) { /* NOLINT(performance-no-int-to-ptr): the system's own constant */
        return fxb_windows_failure(GetLastError() == ERROR_FILE_NOT_FOUND);
    }
    do {
        char name[3 * MAX_PATH];
        if (!(item.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN) &&
            fxb_windows_narrow(item.cFileName, name, sizeof name)) {
            failure = see(state, name);
        }
    } while (!failure && FindNextFileW(list, &item));
    failure = failure ? failure : fxb_windows_failure(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(list);
    return failure;
}

int fxb_system_real_path(const char *path, char real[FXB_PATH_BYTES]) {
    fxb_descriptor file = FXB_CLOSED;
    fxb_wide_path wide;
    int failure = open_file(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &file);
    if (failure) {
        return failure;
    }
    /* Some drives, such as those in memory, cannot tell their final paths. */
    const DWORD length = GetFinalPathNameByHandleW(handle_of(file), wide.text, FXB_COUNT(wide.text), 0);
    failure = length > 0 && length < FXB_COUNT(wide.text) ? 0 : fxb_windows_path(path, &wide);
    fxb_system_close(file);
    failure = failure ? failure : fxb_windows_failure(fxb_windows_narrow(wide.text, real, FXB_PATH_BYTES));
    if (!failure) {
        fxb_path_tidy_typed(real);
    }
    return failure;
}

static BOOL move(const wchar_t *from, const wchar_t *to) {
    return from ? MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING) : DeleteFileW(to);
}

/*
 * Puts `from`, or if that is NULL nothing, in the place of `to`. Unlike POSIX, Windows refuses while that
 * file is read-only or open, and gives one code for both.
 */
static int displace(const wchar_t *from, const wchar_t *to) {
    const DWORD marks = GetFileAttributesW(to);
    const bool is_file = marks != INVALID_FILE_ATTRIBUTES && !(marks & FILE_ATTRIBUTE_DIRECTORY);
    const bool read_only = is_file && (marks & FILE_ATTRIBUTE_READONLY) &&
                           SetFileAttributesW(to, marks & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    int failure = fxb_windows_failure(move(from, to));
    for (int waited = 0; (failure == EBUSY || failure == EACCES) && waited < PATIENCE_MILLISECONDS;
         waited += PAUSE_MILLISECONDS) {
        Sleep(PAUSE_MILLISECONDS);
        failure = fxb_windows_failure(move(from, to));
    }
    if (read_only && failure) {
        SetFileAttributesW(to, marks);
    }
    /* Whoever could make a file beside it has the right to replace it. */
    return failure == EACCES && is_file && from ? EBUSY : failure;
}

static int widen_both(const char *from, const char *to, fxb_wide_path both[2]) {
    const int failure = fxb_windows_path(from, &both[0]);
    return failure ? failure : fxb_windows_path(to, &both[1]);
}

int fxb_system_rename(const char *from, const char *to) {
    fxb_wide_path both[2];
    const int failure = widen_both(from, to, both);
    return failure ? failure : displace(both[0].text, both[1].text);
}

static int check_unused(const wchar_t *path) {
    const fxb_descriptor alone =
        (fxb_descriptor)CreateFileW(path, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    return alone == FXB_CLOSED ? fxb_windows_failure(false) : fxb_system_close(alone);
}

/* A file that another program has open gets no second name, since that could not be removed again. */
int fxb_system_link(const char *from, const char *to) {
    fxb_wide_path both[2];
    int failure = widen_both(from, to, both);
    failure = failure ? failure : check_unused(both[0].text);
    return failure ? failure : fxb_windows_failure(CreateHardLinkW(both[1].text, both[0].text, NULL));
}

int fxb_system_remove(const char *path) {
    fxb_wide_path wide;
    const int failure = fxb_windows_path(path, &wide);
    return failure ? failure : displace(NULL, wide.text);
}

int fxb_system_make_folder(const char *path) {
    fxb_wide_path wide;
    const int failure = fxb_windows_path(path, &wide);
    return failure ? failure : fxb_windows_failure(CreateDirectoryW(wide.text, NULL));
}

int fxb_system_remove_folder(const char *path) {
    fxb_wide_path wide;
    const int failure = fxb_windows_path(path, &wide);
    return failure ? failure : fxb_windows_failure(RemoveDirectoryW(wide.text));
}

/* A folder cannot be locked here, so a mutex is named after it. */
int fxb_system_lock(const char *folder, fxb_descriptor *lock, fxb_entry *held) {
    char name[64];
    *held = fxb_entry_at(folder);
    snprintf(name, sizeof name, "fxbake-%" PRIx64 "-%" PRIx64, held->device, held->inode);
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    *lock = (fxb_descriptor)mutex;
    return fxb_windows_failure(mutex && WaitForSingleObject(mutex, INFINITE) != WAIT_FAILED);
}

void fxb_system_unlock(fxb_descriptor lock) {
    ReleaseMutex(handle_of(lock));
    CloseHandle(handle_of(lock));
}
