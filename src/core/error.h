// Errors and warnings. No code below cli/ prints or exits: a failure fills in an lv_error, and a warning goes to an
// lv_log.
//
//     static bool check_cell_size(const char *path, double size, lv_log log, lv_error *err) {
//         if (size > 1000)
//             lv_warn(log, "%s: the cell size is unusually large", path);
//         return size > 0 || LV_FAIL(err, LV_ERROR_CORRUPT, "%s: the cell size is %g", path, size);
//     }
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
    LV_ERROR_USAGE,       // invalid arguments or options
    LV_ERROR_IO,          // a read or write failed
    LV_ERROR_MISSING,     // no such file, record or place
    LV_ERROR_WRONG_KIND,  // the file is in another format
    LV_ERROR_CORRUPT,     // the right format, but truncated or damaged
    LV_ERROR_UNSUPPORTED, // valid, but uses a feature that landview does not support
    LV_ERROR_LIMIT,       // exceeds a documented size limit
    LV_ERROR_MEMORY,
    LV_ERROR_GRAPHICS, // no display, or a GL call failed
} lv_error_code;

enum { LV_MESSAGE_SIZE = 2048 };

typedef struct lv_error {
    lv_error_code code;
    char message[LV_MESSAGE_SIZE]; // "file: place: cause", with no full stop
} lv_error;

void lv_error_set(lv_error *err, lv_error_code code, const char *format, ...) LV_PRINTF(3);

// Prepends "context: " to the message, so that each caller can add the part that only it knows.
void lv_error_prefix(lv_error *err, const char *format, ...) LV_PRINTF(2);

// Sets the error and evaluates to false, for `return LV_FAIL(err, code, format, ...)`.
#define LV_FAIL(...) (lv_error_set(__VA_ARGS__), false)

static inline bool lv_out_of_memory(lv_error *err) {
    return LV_FAIL(err, LV_ERROR_MEMORY, "out of memory");
}

// A sink for warnings. A zeroed lv_log discards them. `warn` may be called from any thread.
typedef struct lv_log {
    void (*warn)(void *user, const char *message);
    void *user;
} lv_log;

void lv_warn(lv_log log, const char *format, ...) LV_PRINTF(2);
