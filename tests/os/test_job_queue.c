// The job queue. Its one worker is blocked at a gate, so that the order of events is deterministic.
#include <stdatomic.h>

#include "os/job_queue.h"
#include "os/thread.h"
#include "support/check.h"

enum { GATED = 1000, FAILING = 1001 };

typedef struct fixture {
    lv_mutex *lock;
    bool is_at_gate, is_gate_open;
    size_t count;
    uint64_t completed[2000];
} fixture;

static atomic_int live_results;

static void *make(void *context, int kind, uint64_t key, const void *input) {
    fixture *f = context;
    lv_mutex_lock(f->lock);
    f->is_at_gate |= key == GATED;
    lv_mutex_notify(f->lock);
    while (key == GATED && !f->is_gate_open)
        lv_mutex_wait(f->lock);
    f->completed[f->count++] = key;
    lv_mutex_notify(f->lock);
    lv_mutex_unlock(f->lock);
    uint64_t *item = key == FAILING ? NULL : malloc(sizeof *item);
    if (item) {
        *item = 10 * key + (uint64_t)kind;
        live_results++;
    }
    return item;
}

static void discard(int kind, void *item) {
    free(item);
    live_results--;
}

static lv_job_queue *open_queue(fixture *f, int threads) {
    *f = (fixture){lv_mutex_new()};
    lv_job_queue *queue =
        lv_job_queue_open(&(lv_job_queue_options){.make = make, .discard = discard, .context = f, .threads = threads});
    assert_that(queue && f->lock);
    return queue;
}

static void close_queue(fixture *f, lv_job_queue *queue) {
    lv_job_queue_close(queue);
    lv_mutex_free(f->lock);
    assert_int_equal(live_results, 0);
}

static void block_worker(fixture *f, lv_job_queue *queue) {
    lv_job_queue_request(queue, 0, GATED, 0);
    assert_true(lv_job_queue_submit(queue));
    lv_mutex_lock(f->lock);
    while (!f->is_at_gate)
        lv_mutex_wait(f->lock);
    lv_mutex_unlock(f->lock);
}

static void open_gate_and_wait(fixture *f, size_t count) {
    lv_mutex_lock(f->lock);
    f->is_gate_open = true;
    lv_mutex_notify(f->lock);
    while (f->count < count)
        lv_mutex_wait(f->lock);
    lv_mutex_unlock(f->lock);
}

static void the_nearest_job_runs_first_and_requests_never_block(void **state) {
    fixture f;
    lv_job_queue *queue = open_queue(&f, 1);
    block_worker(&f, queue);
    const double distances[] = {30, 10, 50, 20, 40};
    for (uint64_t key = 0; key < LV_COUNT(distances); key++)
        assert_false(lv_job_queue_request(queue, 0, key, distances[key]));
    assert_false(lv_job_queue_request(queue, 0, 2, 5)); // the smaller of two distances counts
    assert_false(lv_job_queue_request(queue, 0, 1, 99));
    assert_false(lv_job_queue_request(queue, 0, GATED, 0));
    assert_true(lv_job_queue_submit(queue));
    assert_int_equal(lv_job_queue_pending(queue), 6);
    open_gate_and_wait(&f, 6);
    assert_memory_equal(f.completed, ((uint64_t[]){GATED, 2, 1, 3, 0, 4}), sizeof(uint64_t[6]));
    close_queue(&f, queue);
}

static void a_job_that_is_no_longer_requested_never_runs(void **state) {
    fixture f;
    lv_job_queue *queue = open_queue(&f, 1);
    block_worker(&f, queue);
    for (uint64_t key = 0; key < 100; key++)
        lv_job_queue_request(queue, 0, key, 1);
    assert_true(lv_job_queue_submit(queue));
    lv_job_queue_request(queue, 0, 500, 2);
    assert_true(lv_job_queue_submit(queue));
    assert_int_equal(lv_job_queue_pending(queue), 1);
    open_gate_and_wait(&f, 2);
    lv_job_queue_finish(queue);
    assert_int_equal(f.count, 2);
    assert_int_equal(f.completed[1], 500);
    assert_true(lv_job_queue_submit(queue));
    assert_int_equal(live_results, 0);
    close_queue(&f, queue);
}

static void many_threads_run_each_job_once(void **state) {
    fixture f;
    lv_job_queue *queue = open_queue(&f, LV_MAX_THREADS);
    bool is_taken[900] = {false};
    do {
        for (int i = 0; i < 900; i++) {
            if (is_taken[i] || !lv_job_queue_request(queue, i % 3, (uint64_t)(i / 3), i))
                continue;
            uint64_t *item = lv_job_queue_take(queue, i % 3, (uint64_t)(i / 3));
            assert_int_equal(*item, 10 * (i / 3) + i % 3);
            discard(0, item);
            is_taken[i] = true;
        }
        assert_true(lv_job_queue_submit(queue));
    } while (lv_job_queue_pending(queue));
    assert_int_equal(f.count, 900);
    close_queue(&f, queue);
}

static void running_out_of_memory_is_reported(void **state) {
    fixture f;
    lv_job_queue *queue = open_queue(&f, 1);
    lv_job_queue_request(queue, 0, FAILING, 0);
    assert_true(lv_job_queue_submit(queue));
    lv_job_queue_finish(queue);
    assert_false(lv_job_queue_request(queue, 0, FAILING, 0));
    assert_false(lv_job_queue_submit(queue));
    close_queue(&f, queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_job_runs_first_and_requests_never_block),
        cmocka_unit_test(a_job_that_is_no_longer_requested_never_runs),
        cmocka_unit_test(many_threads_run_each_job_once),
        cmocka_unit_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
