// A priority queue of jobs that run on worker threads, nearest first. In each round, usually a frame, the owner
// requests every result that it still needs:
//
//     if (lv_job_queue_request(queue, TEXTURE, id, distance))
//         upload(lv_job_queue_take(queue, TEXTURE, id));
//     ...
//     lv_job_queue_submit(queue);
//
// A job that a round does not request is cancelled. Only the owner's thread may call these functions.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LV_JOB_QUEUE_KINDS = 8 };

typedef struct lv_job_queue lv_job_queue;

typedef struct lv_job_queue_options {
    void *(*make)(void *context, int kind, uint64_t key); // runs a job on any thread. NULL when memory ran out
    void (*discard)(int kind, void *result);              // frees a result that was never taken
    void *context;
    int threads; // default: the number of cores minus one, and at least one
} lv_job_queue_options;

// NULL when memory ran out. Threads start when there is work for them.
lv_job_queue *lv_job_queue_open(const lv_job_queue_options *options);

// Waits only for the jobs that are running.
void lv_job_queue_close(lv_job_queue *queue);

// Requests a job for this round, and returns true if its result is ready. Never blocks. If a round requests a job
// twice, the smaller distance counts.
bool lv_job_queue_request(lv_job_queue *queue, int kind, uint64_t key, double distance);

// Takes ownership of a result that lv_job_queue_request reported as ready.
void *lv_job_queue_take(lv_job_queue *queue, int kind, uint64_t key);

// Ends the round and starts the requested jobs. False if memory has ever run out.
bool lv_job_queue_submit(lv_job_queue *queue);

// Discards all jobs and results, after waiting for the running jobs. Call it between rounds.
void lv_job_queue_cancel(lv_job_queue *queue);

// The number of jobs that the last round requested and did not take.
size_t lv_job_queue_pending(const lv_job_queue *queue);

// Runs jobs on the calling thread too, until all pending results are ready.
void lv_job_queue_finish(lv_job_queue *queue);
