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
    // Runs a job on any thread. Returns NULL when memory ran out.
    void *(*make)(void *context, int kind, uint64_t key, const void *input);
    void (*discard)(int kind, void *result); // frees a result that was never taken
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

// Takes back this round's requests for a job, if there are any.
void lv_job_queue_withdraw(lv_job_queue *queue, int kind, uint64_t key);

// Returns true if the job has been requested, and not yet taken or cancelled.
bool lv_job_queue_has(const lv_job_queue *queue, int kind, uint64_t key);

// Adds a job that needs more than its key. `make` gets a copy of the input. The job must then be requested.
void lv_job_queue_add(lv_job_queue *queue, int kind, uint64_t key, const void *input, size_t size);

// Takes ownership of a result that lv_job_queue_request reported as ready.
void *lv_job_queue_take(lv_job_queue *queue, int kind, uint64_t key);

// Ends the round and starts the requested jobs. False if memory has ever run out.
bool lv_job_queue_submit(lv_job_queue *queue);

// Discards all jobs and results, after waiting for the running jobs. Call it between rounds.
void lv_job_queue_cancel(lv_job_queue *queue);

// The number of jobs that the last round requested and did not take: of all kinds, or of one.
size_t lv_job_queue_pending(const lv_job_queue *queue);
size_t lv_job_queue_pending_of(const lv_job_queue *queue, int kind);

// Runs jobs on the calling thread too, until all pending results are ready.
void lv_job_queue_finish(lv_job_queue *queue);
