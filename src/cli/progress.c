#include "cli/progress.h"

#include "os/process_stats.h"

// Seconds.
#define PATIENCE 0.5
#define STEP 0.2

static void wipe(lv_progress *p) {
    if (p->shown)
        fprintf(p->stream, "\r%*s\r", p->shown, "");
    p->shown = 0;
}

static void tick(void *context) {
    lv_progress *p = context;
    const double start = lv_seconds_now();
    lv_mutex_lock(p->lock);
    for (; p->task; lv_mutex_wait_for(p->lock, STEP)) {
        const double seconds = lv_seconds_now() - start;
        if (seconds < PATIENCE)
            continue;
        wipe(p);
        p->shown = p->fraction < 0 ? fprintf(p->stream, "%s: %.0f s", p->task, seconds)
                                   : fprintf(p->stream, "%s: %.0f%%", p->task, 100 * p->fraction);
        fflush(p->stream);
    }
    wipe(p);
    fflush(p->stream);
    lv_mutex_unlock(p->lock);
}

void lv_progress_begin(lv_progress *p, const char *task) {
    lv_progress_end(p);
    if (p->is_terminal && !p->lock)
        p->lock = lv_mutex_new();
    if (!p->lock)
        return;
    p->task = task;
    p->fraction = -1;
    p->ticker = lv_thread_start(tick, p);
}

void lv_progress_set(void *progress, double fraction) {
    lv_progress *p = progress;
    if (!p->ticker)
        return;
    lv_mutex_lock(p->lock);
    p->fraction = fraction;
    lv_mutex_unlock(p->lock);
}

void lv_progress_end(lv_progress *p) {
    if (!p->ticker)
        return;
    lv_mutex_lock(p->lock);
    p->task = NULL;
    lv_mutex_notify(p->lock);
    lv_mutex_unlock(p->lock);
    lv_thread_join(p->ticker);
    p->ticker = NULL;
}

void lv_progress_print(lv_progress *p, const char *line) {
    if (p->lock)
        lv_mutex_lock(p->lock);
    wipe(p);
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
