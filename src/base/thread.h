// Threads and locks.
#pragma once

typedef struct lv_mutex lv_mutex;

// NULL when memory ran out.
lv_mutex *lv_mutex_new(void);
void lv_mutex_free(lv_mutex *mutex);
void lv_mutex_lock(lv_mutex *mutex);
void lv_mutex_unlock(lv_mutex *mutex);

// Calls job(context, i) once for each i in 0 .. count - 1, in any order, on all cores, and waits for them.
// It cannot fail: where no thread will start, the caller's does all the work.
void lv_parallel_for(int count, void (*job)(void *context, int index), void *context);
