#include "os/thread.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "os/c_locale.h"
#include "os/system.h"

struct lv_mutex {
    pthread_mutex_t handle;
    pthread_cond_t condition;
};

lv_mutex *lv_mutex_new(void) {
    lv_mutex *mutex = malloc(sizeof *mutex);
    if (mutex && pthread_mutex_init(&mutex->handle, NULL) == 0) {
        if (pthread_cond_init(&mutex->condition, NULL) == 0)
            return mutex;
        pthread_mutex_destroy(&mutex->handle);
    }
    free(mutex);
    return NULL;
}

void lv_mutex_free(lv_mutex *mutex) {
    if (!mutex)
        return;
    pthread_cond_destroy(&mutex->condition);
    pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

void lv_mutex_lock(lv_mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void lv_mutex_unlock(lv_mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

void lv_mutex_wait(lv_mutex *mutex) {
    pthread_cond_wait(&mutex->condition, &mutex->handle);
}

void lv_mutex_wait_for(lv_mutex *mutex, double max_seconds) {
    enum { BILLION = 1000000000 };
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    const long long nanoseconds = now.tv_nsec + (long long)(max_seconds * BILLION);
    const struct timespec end = {now.tv_sec + (time_t)(nanoseconds / BILLION), (long)(nanoseconds % BILLION)};
    pthread_cond_timedwait(&mutex->condition, &mutex->handle, &end);
}

void lv_mutex_notify(lv_mutex *mutex) {
    pthread_cond_broadcast(&mutex->condition);
}

struct lv_thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

static void *run_thread(void *argument) {
    const lv_thread *thread = argument;
    lv_c_locale *locale = lv_c_locale_enter();
    thread->run(thread->context);
    lv_c_locale_leave(locale);
    return NULL;
}

lv_thread *lv_thread_start(void (*run)(void *context), void *context) {
    enum { STACK_BYTES = 8 << 20 }; // the same as the main thread; macOS defaults to 512 KiB
    lv_thread *thread = malloc(sizeof *thread);
    pthread_attr_t attributes;
    if (!thread || pthread_attr_init(&attributes) != 0) {
        free(thread);
        return NULL;
    }
    *thread = (lv_thread){.run = run, .context = context};
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&thread->handle, &attributes, run_thread, thread) != 0) {
        free(thread);
        thread = NULL;
    }
    pthread_attr_destroy(&attributes);
    return thread;
}

void lv_thread_join(lv_thread *thread) {
    if (thread)
        pthread_join(thread->handle, NULL);
    free(thread);
}

int lv_thread_count(void) {
    const long cores = lv_system_cores();
    return cores < 1 ? 1 : cores < LV_MAX_THREADS ? (int)cores : LV_MAX_THREADS;
}

typedef struct parallel_loop {
    void (*job)(void *context, int index);
    void *context;
    int count;
    atomic_int next;
} parallel_loop;

static void run_iterations(void *argument) {
    parallel_loop *loop = argument;
    for (int index = loop->next++; index < loop->count; index = loop->next++)
        loop->job(loop->context, index);
}

void lv_parallel_for(int count, void (*job)(void *context, int index), void *context) {
    parallel_loop loop = {.job = job, .context = context, .count = count};
    lv_thread *helpers[LV_MAX_THREADS];
    int started = 0;
    for (const int threads = count > 1 ? lv_thread_count() : 1; started + 1 < threads && started + 1 < count; started++)
        helpers[started] = lv_thread_start(run_iterations, &loop);
    run_iterations(&loop);
    while (started)
        lv_thread_join(helpers[--started]);
}

void lv_sleep(double seconds) {
    nanosleep(&(struct timespec){(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)}, NULL);
}

static double read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double lv_seconds_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double lv_thread_cpu_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}
