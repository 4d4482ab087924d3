// The loader, whose one worker is held at a gate so that the order of events is certain.
#include <stdatomic.h>

#include "os/job_queue.h"
#include "os/thread.h"
#include "support/check.h"

enum { GATED = 1000, IMPOSSIBLE = 1001 };

typedef struct workshop {
    lv_mutex *lock;
    bool is_at_gate, is_open;
    size_t count;
    uint64_t made[2000];
} workshop;

static atomic_int alive;

static void *make(void *context, int kind, uint64_t key) {
    workshop *w = context;
    lv_mutex_lock(w->lock);
    w->is_at_gate |= key == GATED;
    lv_mutex_notify(w->lock);
    while (key == GATED && !w->is_open)
        lv_mutex_wait(w->lock);
    w->made[w->count++] = key;
    lv_mutex_notify(w->lock);
    lv_mutex_unlock(w->lock);
    uint64_t *item = key == IMPOSSIBLE ? NULL : malloc(sizeof *item);
    if (item) {
        *item = 10 * key + (uint64_t)kind;
        alive++;
    }
    return item;
}

static void discard(int kind, void *item) {
    free(item);
    alive--;
}

static lv_job_queue *open_loader(workshop *w, int threads) {
    *w = (workshop){lv_mutex_new()};
    lv_job_queue *queue = lv_job_queue_open(&(lv_job_queue_options){make, discard, w, threads});
    assert_that(queue && w->lock);
    return queue;
}

static void close_loader(workshop *w, lv_job_queue *queue) {
    lv_job_queue_close(queue);
    lv_mutex_free(w->lock);
    assert_int_equal(alive, 0);
}

static void hold_the_worker(workshop *w, lv_job_queue *queue) {
    lv_job_queue_request(queue, 0, GATED, 0);
    assert_true(lv_job_queue_submit(queue));
    lv_mutex_lock(w->lock);
    while (!w->is_at_gate)
        lv_mutex_wait(w->lock);
    lv_mutex_unlock(w->lock);
}

static void let_it_make(workshop *w, size_t count) {
    lv_mutex_lock(w->lock);
    w->is_open = true;
    lv_mutex_notify(w->lock);
    while (w->count < count)
        lv_mutex_wait(w->lock);
    lv_mutex_unlock(w->lock);
}

static void the_nearest_comes_first_and_asking_never_waits(void **state) {
    workshop w;
    lv_job_queue *queue = open_loader(&w, 1);
    hold_the_worker(&w, queue);
    const double distances[] = {30, 10, 50, 20, 40};
    for (uint64_t key = 0; key < LV_COUNT(distances); key++)
        assert_false(lv_job_queue_request(queue, 0, key, distances[key]));
    assert_false(lv_job_queue_request(queue, 0, 2, 5)); // the nearer of two wishes counts
    assert_false(lv_job_queue_request(queue, 0, 1, 99));
    assert_false(lv_job_queue_request(queue, 0, GATED, 0));
    assert_true(lv_job_queue_submit(queue));
    assert_int_equal(lv_job_queue_pending(queue), 6);
    let_it_make(&w, 6);
    assert_memory_equal(w.made, ((uint64_t[]){GATED, 2, 1, 3, 0, 4}), sizeof(uint64_t[6]));
    close_loader(&w, queue);
}

static void work_that_is_no_longer_wanted_is_never_done(void **state) {
    workshop w;
    lv_job_queue *queue = open_loader(&w, 1);
    hold_the_worker(&w, queue);
    for (uint64_t key = 0; key < 100; key++)
        lv_job_queue_request(queue, 0, key, 1);
    assert_true(lv_job_queue_submit(queue));
    lv_job_queue_request(queue, 0, 500, 2);
    assert_true(lv_job_queue_submit(queue));
    assert_int_equal(lv_job_queue_pending(queue), 1);
    let_it_make(&w, 2);
    lv_job_queue_finish(queue);
    assert_int_equal(w.count, 2);
    assert_int_equal(w.made[1], 500);
    assert_true(lv_job_queue_submit(queue));
    assert_int_equal(alive, 0);
    close_loader(&w, queue);
}

static void many_threads_make_each_instance_once(void **state) {
    workshop w;
    lv_job_queue *queue = open_loader(&w, LV_MAX_THREADS);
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
    assert_int_equal(w.count, 900);
    close_loader(&w, queue);
}

static void a_lack_of_memory_is_reported(void **state) {
    workshop w;
    lv_job_queue *queue = open_loader(&w, 1);
    lv_job_queue_request(queue, 0, IMPOSSIBLE, 0);
    assert_true(lv_job_queue_submit(queue));
    lv_job_queue_finish(queue);
    assert_false(lv_job_queue_request(queue, 0, IMPOSSIBLE, 0));
    assert_false(lv_job_queue_submit(queue));
    close_loader(&w, queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_comes_first_and_asking_never_waits),
        cmocka_unit_test(work_that_is_no_longer_wanted_is_never_done),
        cmocka_unit_test(many_threads_make_each_instance_once),
        cmocka_unit_test(a_lack_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
