#include "base/thread.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

struct lv_mutex {
    pthread_mutex_t handle;
};

lv_mutex *lv_mutex_new(void) {
    lv_mutex *mutex = malloc(sizeof *mutex);
    if (mutex && pthread_mutex_init(&mutex->handle, NULL) != 0) {
        free(mutex);
        return NULL;
    }
    return mutex;
}

void lv_mutex_free(lv_mutex *mutex) {
    if (mutex)
        pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

void lv_mutex_lock(lv_mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void lv_mutex_unlock(lv_mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

typedef struct work {
    void (*job)(void *context, int index);
    void *context;
    int count;
    atomic_int next;
} work;

static void *take_jobs(void *argument) {
    work *shared = argument;
    for (int index = shared->next++; index < shared->count; index = shared->next++)
        shared->job(shared->context, index);
    return NULL;
}

void lv_parallel_for(int count, void (*job)(void *context, int index), void *context) {
    enum { MOST_HELPERS = 15 }; // our jobs wait on memory, so more gain nothing
    work shared = {.job = job, .context = context, .count = count};
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    pthread_t helpers[MOST_HELPERS];
    int started = 0;
    while (started < MOST_HELPERS && started + 1 < cores && started + 1 < count &&
           pthread_create(&helpers[started], NULL, take_jobs, &shared) == 0)
        started++;
    take_jobs(&shared);
    while (started)
        pthread_join(helpers[--started], NULL);
}
