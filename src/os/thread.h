// Threads, mutexes and a parallel loop. Functions that create something return NULL on failure.
//
//     static void process_row(void *image, int y) { ... }
//     ...
//     lv_parallel_for(image.height, process_row, &image);
#pragma once

// A mutex with its own condition variable.
typedef struct lv_mutex lv_mutex;

lv_mutex *lv_mutex_new(void);
void lv_mutex_free(lv_mutex *mutex);
void lv_mutex_lock(lv_mutex *mutex);
void lv_mutex_unlock(lv_mutex *mutex);

// Waiting releases the locked mutex until another thread calls lv_mutex_notify, which wakes all waiters. A wait may
// also end spuriously.
void lv_mutex_wait(lv_mutex *mutex);
void lv_mutex_wait_for(lv_mutex *mutex, double max_seconds);
void lv_mutex_notify(lv_mutex *mutex);

typedef struct lv_thread lv_thread;

// The new thread runs in the C locale.
lv_thread *lv_thread_start(void (*run)(void *context), void *context);

// Waits for the thread to end, and frees it. Accepts NULL.
void lv_thread_join(lv_thread *thread);

enum { LV_MAX_THREADS = 16 }; // the jobs are memory-bound, so more threads gain nothing

// The number of cores, clamped to 1 .. LV_MAX_THREADS.
int lv_thread_count(void);

// Calls job(context, i) once for each i in 0 .. count - 1, in any order and on all cores, and waits for all calls. It
// cannot fail: if no thread can be started, the calling thread does all the work.
void lv_parallel_for(int count, void (*job)(void *context, int index), void *context);

void lv_sleep(double seconds);

// A monotonic clock: seconds since an arbitrary start. Changing the system time does not affect it.
double lv_seconds_now(void);

// The processor time that the calling thread has used. On Windows it advances in steps of about 16 ms.
double lv_thread_cpu_seconds(void);
