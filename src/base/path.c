/* Splitting and joining paths as text. */
#include "base/path.h"

#include "os/file.h"

#include <string.h>

const char *fxb_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *fxb_path_ending(const char *path) {
    const char *name = fxb_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *fxb_path_stem(const char *path, fxb_arena *arena) {
    const char *name = fxb_path_name(path);
    return fxb_arena_printf(arena, "%.*s", (int)(fxb_path_ending(path) - name), name);
}

char *fxb_path_folder(const char *path, fxb_arena *arena) {
    const int length = (int)(fxb_path_name(path) - path);
    return fxb_arena_printf(arena, "%.*s", length > 1 ? length - 1 : length, path);
}

char *fxb_path_join(const char *folder, const char *name, fxb_arena *arena) {
    if (!folder || !name) {
        return NULL;
    }
    const bool slash = folder[0] && name[0] && folder[strlen(folder) - 1] != '/';
    return fxb_arena_printf(arena, "%s%s%s", folder, slash ? "/" : "", name);
}

bool fxb_path_is_builtin(const char *path) {
    return strncmp(path, FXB_BUILTIN, strlen(FXB_BUILTIN)) == 0;
}

int fxb_path_compare_natural(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    while (*a && *b) {
        size_t length = 1;
        if (strchr(digits, *a) && strchr(digits, *b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, digits);
            if (length != strspn(b, digits)) {
                return length < strspn(b, digits) ? -1 : 1;
            }
        }
        const int order = memcmp(a, b, length);
        if (order) {
            return order;
        }
        a += length;
        b += length;
    }
    return (*a != 0) - (*b != 0);
}

const char *fxb_path_foreign_root(const char *path) {
    const size_t first = strcspn(path, "/\\");
    if (fxb_path_is_builtin(path) || !path[first]) {
        return NULL;
    }
    if (first > 0 && path[first - 1] == ':') {
        return first == 2 ? "a Windows drive" : "a scheme, as an address does";
    }
    if (strncmp(path, "\\\\", 2) == 0) {
        return "a Windows share";
    }
    return first == 1 && path[0] == '~' ? "~, which only a shell expands" : NULL;
}
