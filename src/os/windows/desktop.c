/* Random bytes and the user's browser, on Windows. */
#include "os/desktop.h"

#include "os/windows/names.h"

#include <ntsecapi.h>

/* ShellExecute gives a failure as a number up to this. */
enum { LAST_FAILURE = 32 };

fxb_status fxb_os_random(void *bytes, size_t size, fxb_error *error) {
    return RtlGenRandom(bytes, (ULONG)size) ? FXB_OK
                                            : FXB_FAIL(error, FXB_SYSTEM, "Windows gave no random bytes");
}

typedef HINSTANCE(WINAPI *shell_execute)(HWND, const char *verb, const char *file, const char *, const char *,
                                         int show);

/* An address is ASCII. To link to the shell would make every run load it, and the windowing system too. */
fxb_status fxb_os_open_address(const char *address, fxb_error *error) {
    const shell_execute execute = (shell_execute)fxb_windows_function(L"shell32", "ShellExecuteA");
    return execute && (INT_PTR)execute(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL) > LAST_FAILURE
               ? FXB_OK
               : FXB_FAIL(error, FXB_SYSTEM, "Windows found no browser");
}
