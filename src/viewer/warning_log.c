#include "viewer/warning_log.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"

bool lv_warning_log_open(lv_warning_log *warning_log, lv_log onward, lv_error *err) {
    *warning_log = (lv_warning_log){onward, lv_mutex_new()};
    return warning_log->lock || lv_out_of_memory(err);
}

void lv_warning_log_close(lv_warning_log *warning_log) {
    lv_paths_free(&warning_log->lines);
    lv_mutex_free(warning_log->lock);
}

static void store(lv_warning_log *warning_log, const char *message) {
    lv_paths *lines = &warning_log->lines;
    for (size_t i = 0; i < lines->count; i++)
        if (strcmp(lines->items[i], message) == 0) // each reload repeats its warnings
            return;
    if (lines->count == LV_WARNING_LOG_LINES) {
        free(lines->items[0]);
        memmove(lines->items, lines->items + 1, --lines->count * LV_ITEM_SIZE(lines));
    }
    lv_paths_add(lines, lv_text_copy(message));
    warning_log->count++;
}

static void on_warning(void *user, const char *message) {
    lv_warning_log *warning_log = user;
    lv_warn(warning_log->onward, "%s", message);
    lv_mutex_lock(warning_log->lock);
    store(warning_log, message);
    lv_mutex_unlock(warning_log->lock);
}

lv_log lv_warning_log_log(lv_warning_log *warning_log) {
    return (lv_log){on_warning, warning_log};
}

size_t lv_warning_log_count(lv_warning_log *warning_log) {
    lv_mutex_lock(warning_log->lock);
    const size_t count = warning_log->count;
    lv_mutex_unlock(warning_log->lock);
    return count;
}

void lv_warning_log_read(lv_warning_log *warning_log, void (*show)(const char *line)) {
    lv_mutex_lock(warning_log->lock);
    for (size_t i = warning_log->lines.count; i--;)
        show(warning_log->lines.items[i]);
    lv_mutex_unlock(warning_log->lock);
}

void lv_warning_log_clear(lv_warning_log *warning_log) {
    lv_mutex_lock(warning_log->lock);
    lv_paths_free(&warning_log->lines);
    warning_log->count = 0;
    lv_mutex_unlock(warning_log->lock);
}
