#include "viewer/task.h"

static void set_progress(void *task, double fraction) {
    ((lv_task *)task)->progress = fraction;
}

static void run_task(void *context) {
    lv_task *task = context;
    task->ok = task->run(task->context, (lv_monitor){set_progress, task, &task->is_cancelled}, &task->err);
    task->is_done = true;
}

void lv_task_start(lv_task *task, lv_task_function *run, void *context) {
    *task = (lv_task){.is_running = true, .run = run, .context = context};
    task->thread = lv_thread_start(run_task, task);
    if (!task->thread)
        run_task(task);
}

bool lv_task_collect(lv_task *task) {
    const bool has_finished = task->is_running && task->is_done;
    if (has_finished)
        lv_task_stop(task);
    return has_finished;
}

void lv_task_stop(lv_task *task) {
    task->is_cancelled = true;
    lv_thread_join(task->thread);
    task->thread = NULL;
    task->is_running = false;
}
