#include "os/job_queue.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/array.h"
#include "core/hashmap.h"
#include "os/thread.h"

enum { WAITING, RUNNING, DONE };

typedef struct job {
    int kind;
    uint64_t key;
    atomic_int state; // changes only under the lock
    void *result;     // belongs to the worker until the job is done

    // Only the owner's thread uses these.
    bool is_requested, is_taken;
    double distance;

    max_align_t input[];
} job;

struct lv_job_queue {
    lv_job_queue_options options;
    LV_ARRAY(job *) jobs;
    lv_hashmap by_key[LV_JOB_QUEUE_KINDS];
    size_t pending[LV_JOB_QUEUE_KINDS];
    bool out_of_memory;
    int worker_count;
    lv_thread *workers[LV_MAX_THREADS];

    lv_mutex *lock;          // guards the members below
    LV_ARRAY(job *) waiting; // sorted so that the nearest job is last
    int running;
    bool is_closing;
};

lv_job_queue *lv_job_queue_open(const lv_job_queue_options *options) {
    lv_job_queue *queue = malloc(sizeof *queue);
    lv_mutex *lock = queue ? lv_mutex_new() : NULL;
    if (!lock) {
        free(queue);
        return NULL;
    }
    *queue = (lv_job_queue){.options = *options, .lock = lock};
    const int threads = options->threads ? options->threads : lv_thread_count() - 1;
    queue->options.threads = threads < 1 ? 1 : threads < LV_MAX_THREADS ? threads : LV_MAX_THREADS;
    return queue;
}

static void free_job(lv_job_queue *queue, job *j) {
    if (!j->is_taken)
        lv_hashmap_remove(&queue->by_key[j->kind], j->key);
    if (!j->is_taken && j->result)
        queue->options.discard(j->kind, j->result);
    free(j);
}

void lv_job_queue_close(lv_job_queue *queue) {
    if (!queue)
        return;
    lv_mutex_lock(queue->lock);
    queue->is_closing = true;
    lv_mutex_notify(queue->lock);
    lv_mutex_unlock(queue->lock);
    while (queue->worker_count)
        lv_thread_join(queue->workers[--queue->worker_count]);
    for (size_t i = 0; i < queue->jobs.count; i++)
        free_job(queue, queue->jobs.items[i]);
    for (int kind = 0; kind < LV_JOB_QUEUE_KINDS; kind++)
        lv_hashmap_free(&queue->by_key[kind], NULL);
    free(queue->jobs.items);
    free(queue->waiting.items);
    lv_mutex_free(queue->lock);
    free(queue);
}

// Called with the lock held. Releases it while the job runs.
static void run_nearest(lv_job_queue *queue) {
    job *j = queue->waiting.items[--queue->waiting.count];
    j->state = RUNNING;
    queue->running++;
    lv_mutex_unlock(queue->lock);
    j->result = queue->options.make(queue->options.context, j->kind, j->key, j->input);
    lv_mutex_lock(queue->lock);
    j->state = DONE;
    if (!--queue->running && !queue->waiting.count)
        lv_mutex_notify(queue->lock);
}

static void worker_main(void *context) {
    lv_job_queue *queue = context;
    lv_mutex_lock(queue->lock);
    while (!queue->is_closing) {
        if (queue->waiting.count)
            run_nearest(queue);
        else
            lv_mutex_wait(queue->lock);
    }
    lv_mutex_unlock(queue->lock);
}

void lv_job_queue_finish(lv_job_queue *queue) {
    lv_mutex_lock(queue->lock);
    while (queue->waiting.count)
        run_nearest(queue);
    while (queue->running)
        lv_mutex_wait(queue->lock);
    lv_mutex_unlock(queue->lock);
}

static job *add_job(lv_job_queue *queue, int kind, uint64_t key, size_t input_size) {
    job *j = malloc(sizeof *j + input_size);
    if (!j || !LV_RESERVE(&queue->jobs, 1) || !lv_hashmap_put(&queue->by_key[kind], key, j)) {
        free(j);
        queue->out_of_memory = true;
        return NULL;
    }
    *j = (job){.kind = kind, .key = key};
    queue->jobs.items[queue->jobs.count++] = j;
    return j;
}

bool lv_job_queue_has(const lv_job_queue *queue, int kind, uint64_t key) {
    return lv_hashmap_get(&queue->by_key[kind], key) != NULL;
}

void lv_job_queue_add(lv_job_queue *queue, int kind, uint64_t key, const void *input, size_t size) {
    job *j = add_job(queue, kind, key, size);
    if (j)
        memcpy(j->input, input, size);
}

bool lv_job_queue_request(lv_job_queue *queue, int kind, uint64_t key, double distance) {
    job *j = lv_hashmap_get(&queue->by_key[kind], key);
    j = j ? j : add_job(queue, kind, key, 0);
    if (!j)
        return false;
    j->distance = j->is_requested && j->distance < distance ? j->distance : distance;
    j->is_requested = true;
    if (j->state != DONE)
        return false;
    queue->out_of_memory |= !j->result;
    return j->result != NULL;
}

void lv_job_queue_withdraw(lv_job_queue *queue, int kind, uint64_t key) {
    job *j = lv_hashmap_get(&queue->by_key[kind], key);
    if (j)
        j->is_requested = false;
}

void *lv_job_queue_take(lv_job_queue *queue, int kind, uint64_t key) {
    job *j = lv_hashmap_get(&queue->by_key[kind], key);
    lv_hashmap_remove(&queue->by_key[kind], key);
    j->is_taken = true;
    return j->result;
}

static int compare_furthest_first(const void *a, const void *b) {
    return LV_ORDER((*(job *const *)b)->distance, (*(job *const *)a)->distance);
}

// Frees the jobs that were taken or are no longer requested, and queues the rest by distance.
static void rebuild_waiting_list(lv_job_queue *queue) {
    size_t kept = 0;
    queue->waiting.count = 0;
    memset(queue->pending, 0, sizeof queue->pending);
    for (size_t i = 0; i < queue->jobs.count; i++) {
        job *j = queue->jobs.items[i];
        if (j->is_taken || (!j->is_requested && j->state != RUNNING)) {
            free_job(queue, j);
            continue;
        }
        queue->jobs.items[kept++] = j;
        queue->pending[j->kind] += j->is_requested;
        queue->out_of_memory |= j->state == WAITING && !LV_PUSH(&queue->waiting, j);
        j->is_requested = false;
    }
    queue->jobs.count = kept;
    lv_sort(queue->waiting.items, queue->waiting.count, LV_ITEM_SIZE(&queue->waiting), compare_furthest_first);
}

bool lv_job_queue_submit(lv_job_queue *queue) {
    lv_mutex_lock(queue->lock);
    rebuild_waiting_list(queue);
    while (queue->worker_count < queue->options.threads && (size_t)queue->worker_count < queue->waiting.count &&
           (queue->workers[queue->worker_count] = lv_thread_start(worker_main, queue)))
        queue->worker_count++;
    if (queue->waiting.count)
        lv_mutex_notify(queue->lock);
    lv_mutex_unlock(queue->lock);
    if (!queue->worker_count) // no thread could be started, so do the work here
        lv_job_queue_finish(queue);
    return !queue->out_of_memory;
}

void lv_job_queue_cancel(lv_job_queue *queue) {
    lv_job_queue_submit(queue);
    lv_job_queue_finish(queue);
    lv_job_queue_submit(queue);
}

size_t lv_job_queue_pending(const lv_job_queue *queue) {
    size_t count = 0;
    for (int kind = 0; kind < LV_JOB_QUEUE_KINDS; kind++)
        count += queue->pending[kind];
    return count;
}

size_t lv_job_queue_pending_of(const lv_job_queue *queue, int kind) {
    return queue->pending[kind];
}
