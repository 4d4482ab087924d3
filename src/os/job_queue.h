// Makes things on worker threads, nearest first. Its owner says afresh in each round what it still lacks:
//
//     if (lv_job_queue_request(loader, TEXTURE, id, distance))
//         upload(lv_job_queue_take(loader, TEXTURE, id));
//     ...
//     lv_job_queue_submit(loader);
//
// Work that a round does not ask for is cancelled. Every call is for the owner's thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LV_JOB_QUEUE_KINDS = 8 };

typedef struct lv_job_queue lv_job_queue;

typedef struct lv_job_queue_options {
    void *(*make)(void *context, int kind, uint64_t key); // on any thread. NULL when memory ran out
    void (*discard)(int kind, void *made);
    void *context;
    int threads; // default: one for each core but the owner's, and at least one
} lv_job_queue_options;

// NULL when memory ran out. Threads start when there is work for them.
lv_job_queue *lv_job_queue_open(const lv_job_queue_options *options);

// Waits only for the jobs that have begun.
void lv_job_queue_close(lv_job_queue *queue);

// True if it is ready to be taken. It never waits.
bool lv_job_queue_request(lv_job_queue *queue, int kind, uint64_t key, double distance);

// For one that is ready. The caller then owns it.
void *lv_job_queue_take(lv_job_queue *queue, int kind, uint64_t key);

// Ends the round. False if memory has ever run out.
bool lv_job_queue_submit(lv_job_queue *queue);

// Between rounds: throws all work away, and waits for the jobs that have begun.
void lv_job_queue_cancel(lv_job_queue *queue);

// How many the last round wanted and did not take.
size_t lv_job_queue_pending(const lv_job_queue *queue);

// Joins in the work until all of those are ready.
void lv_job_queue_finish(lv_job_queue *queue);
