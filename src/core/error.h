// Failures and warnings. Nothing below cli/ prints or exits: a failure fills in an lv_error, a warning goes to an
// lv_log.
#pragma once

#include <stdbool.h>

#if defined(__MINGW32__) && !defined(__clang__) // where plain printf means Microsoft's old one, which lacks %zu
#define LV_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#elif defined(__GNUC__)
#define LV_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define LV_PRINTF(format_at)
#endif

typedef enum lv_error_code {
    LV_OK,
    LV_ERROR_USAGE,       // the request itself is wrong
    LV_ERROR_IO,          // the system refused a read or a write
    LV_ERROR_MISSING,     // no such file, record or place
    LV_ERROR_WRONG_KIND,  // the file is something else
    LV_ERROR_CORRUPT,     // the right kind of file, but cut short or damaged
    LV_ERROR_UNSUPPORTED, // valid, but not something that we read
    LV_ERROR_LIMIT,       // past a stated size limit
    LV_ERROR_MEMORY,
    LV_ERROR_GRAPHICS, // no display, or GL would not do it
} lv_error_code;

enum { LV_MESSAGE_SIZE = 2048 };

typedef struct lv_error {
    lv_error_code code;
    char message[LV_MESSAGE_SIZE]; // "file: place: cause", with no full stop
} lv_error;

void lv_error_set(lv_error *err, lv_error_code code, const char *format, ...) LV_PRINTF(3);

// Puts "context: " before the message, so that each layer adds the part that only it knows.
void lv_error_prefix(lv_error *err, const char *format, ...) LV_PRINTF(2);

// Sets the error and is false, for `return LV_FAIL(err, code, format, ...)`.
#define LV_FAIL(...) (lv_error_set(__VA_ARGS__), false)

static inline bool lv_out_of_memory(lv_error *err) {
    return LV_FAIL(err, LV_ERROR_MEMORY, "out of memory");
}

// Where warnings go. Zero drops them. `warn` may be called from any thread.
typedef struct lv_log {
    void (*warn)(void *user, const char *message);
    void *user;
} lv_log;

void lv_warn(lv_log log, const char *format, ...) LV_PRINTF(2);
