/* Adding checks to a report. */
#include "check/checks.h"

#include <string.h>

static fxb_status add(const fxb_subject *subject, fxb_check *check, const char *format, va_list arguments)
    FXB_PRINTF(3, 0);

static fxb_status add(const fxb_subject *subject, fxb_check *check, const char *format, va_list arguments) {
    check->meaning = fxb_arena_vprintf(subject->arena, format, arguments);
    subject->report->failed += fxb_check_failed(check);
    return check->meaning
               ? fxb_list_add(&subject->report->checks, check, sizeof *check, subject->arena, subject->error)
               : FXB_NO_MEMORY(subject->error);
}

fxb_status fxb_subject_note(const fxb_subject *subject, const char *name, float figure, float limit,
                            const char *format, ...) {
    fxb_check check = subject->about;
    check.name = name;
    check.figure = figure;
    check.limit = limit;
    va_list arguments;
    va_start(arguments, format);
    const fxb_status status = add(subject, &check, format, arguments);
    va_end(arguments);
    return status;
}

fxb_status fxb_subject_note_unmeasured(const fxb_subject *subject, const char *name, const char *format,
                                       ...) {
    fxb_check check = subject->about;
    check.name = name;
    check.unmeasured = true;
    va_list arguments;
    va_start(arguments, format);
    const fxb_status status = add(subject, &check, format, arguments);
    va_end(arguments);
    return status;
}

fxb_status fxb_subject_note_faults(const fxb_subject *subject, const char *name, const char *faults,
                                   const char *if_none) {
    int count = *faults != '\0';
    for (const char *at = strstr(faults, "; "); at; at = strstr(at + 1, "; ")) {
        count++;
    }
    return fxb_subject_note(subject, name, (float)count, 0, "%s", count ? faults : if_none);
}

fxb_error fxb_check_describe(const fxb_check *check) {
    fxb_error line;
    if (check->unmeasured) {
        fxb_error_set(&line, "%s not measured: %s", check->name, check->meaning);
    } else {
        fxb_error_set(&line, "%s %.3g (limit %.3g): %s", check->name, (double)check->figure,
                      (double)check->limit, check->meaning);
    }
    return line;
}
