/* Composing the message of a failure. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void fxb_error_set(fxb_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void fxb_error_prefix(fxb_error *error, const char *format, ...) {
    const fxb_error cause = *error;
    /* Half the room at most, so that a long path cannot push the cause out. */
    char context[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    if (context[0] != '\0') {
        fxb_error_set(error, "%s: %s", context, cause.message);
    }
}
