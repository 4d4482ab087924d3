// Threads and locks. Each function that makes something gives NULL when it cannot.
#pragma once

typedef struct lv_mutex lv_mutex;

lv_mutex *lv_mutex_new(void);
void lv_mutex_free(lv_mutex *mutex);
void lv_mutex_lock(lv_mutex *mutex);
void lv_mutex_unlock(lv_mutex *mutex);

// Lets go of a locked mutex until another thread calls lv_mutex_notify. It may also return for no reason.
void lv_mutex_wait(lv_mutex *mutex);
void lv_mutex_wait_for(lv_mutex *mutex, double max_seconds);
void lv_mutex_notify(lv_mutex *mutex);

typedef struct lv_thread lv_thread;

lv_thread *lv_thread_start(void (*run)(void *context), void *context);

// Waits for it to end, and frees it. NULL will do.
void lv_thread_join(lv_thread *thread);

enum { LV_MAX_THREADS = 16 }; // our jobs wait on memory, so more gain nothing

// How many threads can run at once, from 1 to that limit.
int lv_thread_count(void);

// Calls job(context, i) once for each i in 0 .. count - 1, in any order, on all cores, and waits for them.
// It cannot fail: where no thread will start, the caller's does all the work.
void lv_parallel_for(int count, void (*job)(void *context, int index), void *context);
