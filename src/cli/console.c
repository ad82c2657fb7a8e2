/* Results on stdout; messages and the progress bar on stderr. */
#include "cli/cli.h"
#include "os/process.h"

#include <stdio.h>

enum { BAR_WIDTH = 40, COUNTS_WIDTH = 20 };

static bool bar_is_drawn, json_is_printed;

static void remove_bar(void) {
    if (bar_is_drawn) {
        fputs("\r\033[K", stderr);
    }
    bar_is_drawn = false;
}

void fxb_say(const fxb_call *call, const char *format, ...) {
    if (call->global.quiet || call->global.json) {
        return;
    }
    remove_bar();
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}

void fxb_complain(const char *message) {
    remove_bar();
    /* Where both streams go to one log, they keep their order. */
    fflush(stdout);
    fprintf(stderr, "fxbake: %s\n", message);
}

void fxb_note(const fxb_call *call, const char *format, ...) {
    if (call->global.quiet) {
        return;
    }
    fxb_error note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    fxb_complain(note.message);
}

fxb_status fxb_say_json(const cJSON *tree, fxb_error *error) {
    fxb_arena scratch = {0};
    const char *text = NULL;
    const fxb_status status = fxb_json_print(tree, false, &scratch, &text, error);
    if (status == FXB_OK) {
        remove_bar();
        puts(text);
        json_is_printed = true;
    }
    fxb_arena_free(&scratch);
    return status;
}

void fxb_say_failure(const fxb_call *call, fxb_status status, const char *message) {
    fxb_complain(message);
    if (call->global.json && !json_is_printed) {
        fxb_arena scratch = {0};
        fxb_error error;
        cJSON *failure = fxb_json_object(&scratch);
        fxb_json_add_text(failure, "error", message);
        fxb_json_add_number(failure, "exit_status", status);
        if (fxb_say_json(failure, &error) != FXB_OK) {
            fxb_complain(error.message);
        }
        fxb_arena_free(&scratch);
    }
}

void fxb_show_progress(const fxb_call *call, int done, int total) {
    static int columns = -1;
    columns = columns < 0 ? fxb_os_terminal_width(stderr) : columns;
    if (done >= total || columns <= COUNTS_WIDTH || call->global.quiet) {
        remove_bar();
        return;
    }
    char bar[BAR_WIDTH + 1] = "";
    const int width = fxb_mini(BAR_WIDTH, columns - COUNTS_WIDTH);
    for (int i = 0; i < width; i++) {
        bar[i] = (int64_t)i * total < (int64_t)done * width ? '#' : '-';
    }
    fprintf(stderr, "\r[%s] %d/%d", bar, done, total);
    bar_is_drawn = true;
}
