#include "cli/progress.h"

#include "os/thread.h"

// Seconds.
#define SHOW_AFTER 0.5
#define REDRAW_INTERVAL 0.2

static void erase_line(lv_progress *p) {
    if (p->line_width)
        fprintf(p->stream, "\r%*s\r", p->line_width, "");
    p->line_width = 0;
}

static void redraw_until_ended(void *context) {
    lv_progress *p = context;
    const double start = lv_seconds_now();
    lv_mutex_lock(p->lock);
    for (; p->task; lv_mutex_wait_for(p->lock, REDRAW_INTERVAL)) {
        const double seconds = lv_seconds_now() - start;
        if (seconds < SHOW_AFTER)
            continue;
        erase_line(p);
        p->line_width = p->fraction < 0 ? fprintf(p->stream, "%s: %.0f s", p->task, seconds)
                                        : fprintf(p->stream, "%s: %.0f%%", p->task, 100 * p->fraction);
        fflush(p->stream);
    }
    erase_line(p);
    fflush(p->stream);
    lv_mutex_unlock(p->lock);
}

void lv_progress_init(lv_progress *p, FILE *stream, bool is_terminal) {
    *p = (lv_progress){.stream = stream, .is_terminal = is_terminal};
}

void lv_progress_begin(lv_progress *p, const char *task) {
    lv_progress_end(p);
    if (p->is_terminal && !p->lock)
        p->lock = lv_mutex_new();
    if (!p->lock)
        return;
    p->task = task;
    p->fraction = -1;
    p->thread = lv_thread_start(redraw_until_ended, p);
}

void lv_progress_set(void *progress, double fraction) {
    lv_progress *p = progress;
    if (!p->thread)
        return;
    lv_mutex_lock(p->lock);
    p->fraction = fraction;
    lv_mutex_unlock(p->lock);
}

void lv_progress_end(lv_progress *p) {
    if (!p->thread)
        return;
    lv_mutex_lock(p->lock);
    p->task = NULL;
    lv_mutex_notify(p->lock);
    lv_mutex_unlock(p->lock);
    lv_thread_join(p->thread);
    p->thread = NULL;
}

void lv_progress_print(lv_progress *p, const char *line) {
    if (p->lock)
        lv_mutex_lock(p->lock);
    erase_line(p);
    fprintf(p->stream, "%s\n", line);
    fflush(p->stream);
    if (p->lock)
        lv_mutex_unlock(p->lock);
}

void lv_progress_free(lv_progress *p) {
    lv_progress_end(p);
    lv_mutex_free(p->lock);
    p->lock = NULL;
}
