#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

void lv_error_set(lv_error *err, lv_error_code code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    err->code = code;
    vsnprintf(err->message, sizeof err->message, format, args);
    va_end(args);
}

void lv_error_prefix(lv_error *err, const char *format, ...) {
    char context[LV_MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(context, sizeof context, format, args);
    va_end(args);
    const lv_error cause = *err;
    lv_error_set(err, cause.code, "%s: %s", context, cause.message);
}

void lv_warn(lv_log log, const char *format, ...) {
    if (!log.warn)
        return;
    char message[LV_MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    log.warn(log.user, message);
}
