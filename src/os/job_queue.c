#include "os/job_queue.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/array.h"
#include "core/hashmap.h"
#include "os/thread.h"

enum { WAITING, RUNNING, DONE };

typedef struct job {
    int kind;
    uint64_t key;
    atomic_int state; // changes only under the lock
    void *made;       // the worker's until the job is done

    // The owner's.
    bool is_wanted, is_taken;
    double distance;
} job;

struct lv_loader {
    lv_loader_options options;
    LV_ARRAY(job *) jobs;
    lv_map by_key[LV_LOADER_KINDS];
    size_t lacking;
    bool out_of_memory;
    int worker_count;
    lv_thread *workers[LV_MOST_THREADS];

    lv_mutex *lock;        // for the rest
    LV_ARRAY(job *) queue; // the nearest is last
    int running;
    bool is_closing;
};

lv_loader *lv_loader_open(const lv_loader_options *options) {
    lv_loader *loader = malloc(sizeof *loader);
    lv_mutex *lock = loader ? lv_mutex_new() : NULL;
    if (!lock) {
        free(loader);
        return NULL;
    }
    *loader = (lv_loader){.options = *options, .lock = lock};
    const int threads = options->threads ? options->threads : lv_thread_count() - 1;
    loader->options.threads = threads < 1 ? 1 : threads < LV_MOST_THREADS ? threads : LV_MOST_THREADS;
    return loader;
}

static void free_job(lv_loader *loader, job *j) {
    if (!j->is_taken)
        lv_map_remove(&loader->by_key[j->kind], j->key);
    if (!j->is_taken && j->made)
        loader->options.discard(j->kind, j->made);
    free(j);
}

void lv_loader_close(lv_loader *loader) {
    if (!loader)
        return;
    lv_mutex_lock(loader->lock);
    loader->is_closing = true;
    lv_mutex_notify(loader->lock);
    lv_mutex_unlock(loader->lock);
    while (loader->worker_count)
        lv_thread_join(loader->workers[--loader->worker_count]);
    for (size_t i = 0; i < loader->jobs.count; i++)
        free_job(loader, loader->jobs.items[i]);
    for (int kind = 0; kind < LV_LOADER_KINDS; kind++)
        lv_map_free(&loader->by_key[kind], NULL);
    free(loader->jobs.items);
    free(loader->queue.items);
    lv_mutex_free(loader->lock);
    free(loader);
}

// The lock is held before and after, but not meanwhile.
static void run_nearest(lv_loader *loader) {
    job *j = loader->queue.items[--loader->queue.count];
    j->state = RUNNING;
    loader->running++;
    lv_mutex_unlock(loader->lock);
    j->made = loader->options.make(loader->options.context, j->kind, j->key);
    lv_mutex_lock(loader->lock);
    j->state = DONE;
    if (!--loader->running && !loader->queue.count)
        lv_mutex_notify(loader->lock);
}

static void work(void *context) {
    lv_loader *loader = context;
    lv_mutex_lock(loader->lock);
    while (!loader->is_closing) {
        if (loader->queue.count)
            run_nearest(loader);
        else
            lv_mutex_wait(loader->lock);
    }
    lv_mutex_unlock(loader->lock);
}

void lv_loader_finish(lv_loader *loader) {
    lv_mutex_lock(loader->lock);
    while (loader->queue.count)
        run_nearest(loader);
    while (loader->running)
        lv_mutex_wait(loader->lock);
    lv_mutex_unlock(loader->lock);
}

static job *add_job(lv_loader *loader, int kind, uint64_t key) {
    job *j = malloc(sizeof *j);
    if (!j || !LV_RESERVE(&loader->jobs, 1) || !lv_map_put(&loader->by_key[kind], key, j)) {
        free(j);
        loader->out_of_memory = true;
        return NULL;
    }
    *j = (job){.kind = kind, .key = key};
    loader->jobs.items[loader->jobs.count++] = j;
    return j;
}

bool lv_loader_want(lv_loader *loader, int kind, uint64_t key, double distance) {
    job *j = lv_map_get(&loader->by_key[kind], key);
    j = j ? j : add_job(loader, kind, key);
    if (!j)
        return false;
    j->distance = j->is_wanted && j->distance < distance ? j->distance : distance;
    j->is_wanted = true;
    if (j->state != DONE)
        return false;
    loader->out_of_memory |= !j->made;
    return j->made != NULL;
}

void *lv_loader_take(lv_loader *loader, int kind, uint64_t key) {
    job *j = lv_map_get(&loader->by_key[kind], key);
    lv_map_remove(&loader->by_key[kind], key);
    j->is_taken = true;
    return j->made;
}

static int further_first(const void *a, const void *b) {
    return LV_ORDER((*(job *const *)b)->distance, (*(job *const *)a)->distance);
}

static void fill_queue(lv_loader *loader) {
    size_t kept = 0;
    loader->queue.count = loader->lacking = 0;
    for (size_t i = 0; i < loader->jobs.count; i++) {
        job *j = loader->jobs.items[i];
        if (j->is_taken || (!j->is_wanted && j->state != RUNNING)) {
            free_job(loader, j);
            continue;
        }
        loader->jobs.items[kept++] = j;
        loader->lacking += j->is_wanted;
        loader->out_of_memory |= j->state == WAITING && !LV_PUSH(&loader->queue, j);
        j->is_wanted = false;
    }
    loader->jobs.count = kept;
    lv_sort(loader->queue.items, loader->queue.count, LV_ITEM_SIZE(&loader->queue), further_first);
}

bool lv_loader_submit(lv_loader *loader) {
    lv_mutex_lock(loader->lock);
    fill_queue(loader);
    while (loader->worker_count < loader->options.threads && (size_t)loader->worker_count < loader->queue.count &&
           (loader->workers[loader->worker_count] = lv_thread_start(work, loader)))
        loader->worker_count++;
    if (loader->queue.count)
        lv_mutex_notify(loader->lock);
    lv_mutex_unlock(loader->lock);
    if (!loader->worker_count) // none will start
        lv_loader_finish(loader);
    return !loader->out_of_memory;
}

void lv_loader_cancel(lv_loader *loader) {
    lv_loader_submit(loader);
    lv_loader_finish(loader);
    lv_loader_submit(loader);
}

size_t lv_loader_lacking(const lv_loader *loader) {
    return loader->lacking;
}
