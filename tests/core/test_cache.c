// Keeping things within a budget, and reusing the room that they leave.
#include "core/budget.h"
#include "core/cache.h"
#include "core/range_allocator.h"
#include "support/check.h"

typedef struct item {
    lv_cache_entry entry;
    char name;
} item;

static void note_drop(void *dropped, int kind, lv_cache_entry *entry) {
    ((char *)dropped)[strlen(dropped)] = ((item *)entry)->name;
}

static void the_longest_unused_goes_first_and_the_last_frames_never(void **state) {
    char dropped[8] = "";
    lv_cache cache = lv_cache_make(note_drop, dropped, 350);
    item items[] = {{{100}, 'a'}, {{100}, 'b'}, {{100}, 'c'}, {{100}, 'd'}, {{1000}, 'e'}};
    assert_true(lv_cache_add(&cache, 1, 0, &items[0].entry) && lv_cache_add(&cache, 2, 1, &items[1].entry) &&
                lv_cache_add(&cache, 0, 2, &items[2].entry));
    lv_cache_next_frame(&cache);
    assert_ptr_equal(lv_cache_get(&cache, 0, 2), &items[2]);
    lv_cache_next_frame(&cache);
    assert_string_equal(dropped, "");

    assert_true(lv_cache_add(&cache, 0, 3, &items[3].entry));
    lv_cache_next_frame(&cache);
    assert_string_equal(dropped, "a"); // as old as b, and of a lower kind
    assert_null(lv_cache_get(&cache, 1, 0));

    assert_true(lv_cache_add(&cache, 0, 4, &items[4].entry));
    lv_cache_next_frame(&cache);
    assert_string_equal(dropped, "abcd");
    assert_int_equal(cache.bytes, 1000);
    lv_cache_free(&cache);
    assert_string_equal(dropped, "abcde");
}

static void an_entry_may_grow_and_one_of_no_size_stays(void **state) {
    char dropped[8] = "";
    lv_cache cache = lv_cache_make(note_drop, dropped, 350);
    item items[] = {{{0}, 'a'}, {{100}, 'b'}};
    assert_true(lv_cache_add(&cache, 0, 0, &items[0].entry) && lv_cache_add(&cache, 0, 1, &items[1].entry));
    lv_cache_next_frame(&cache);
    lv_cache_next_frame(&cache);
    assert_string_equal(dropped, "");

    lv_cache_resize(&cache, &items[1].entry, 400);
    lv_cache_next_frame(&cache);
    assert_string_equal(dropped, "b");
    assert_int_equal(cache.bytes, 0);
    lv_cache_free(&cache);
}

static void a_small_budget_shrinks_only_what_loads_in_the_background(void **state) {
    const lv_budget small = {.bytes = 8 << 20}, standard = {0}, large = {.bytes = 960 << 20};
    assert_int_equal(lv_budget_bytes(small, LV_BUDGET_STREAM) + lv_budget_bytes(small, LV_BUDGET_GPU_MODELS), 8 << 20);
    for (lv_budget_use use = LV_BUDGET_GPU_TILES; use <= LV_BUDGET_ROOMS; use++) {
        assert_int_equal(lv_budget_bytes(small, use), lv_budget_bytes(standard, use));
        assert_int_equal(lv_budget_bytes(large, use), 10 * lv_budget_bytes(standard, use));
    }
}

static void spans_never_overlap_and_all_come_back(void **state) {
    enum { HELD = 50, LONGEST = 40, ROOM = HELD * LONGEST };
    lv_range_allocator spans = {0};
    lv_span held[HELD] = {0};
    bool is_used[ROOM] = {false};
    lv_random random = {1};
    for (int turn = 0; turn < 5000; turn++) {
        lv_span *span = &held[(int)lv_random_between(&random, 0, HELD)];
        memset(is_used + span->first, 0, span->count);
        if (span->count)
            lv_range_release(&spans, *span);
        *span = lv_range_alloc(&spans, (size_t)lv_random_between(&random, 1, LONGEST));
        assert_in_range(span->first + span->count, 1, spans.end);
        assert_in_range(spans.end, 1, ROOM);
        assert_null(memchr(is_used + span->first, true, span->count));
        memset(is_used + span->first, true, span->count);
    }
    for (int i = 0; i < HELD; i++)
        lv_range_release(&spans, held[i]);
    assert_int_equal(spans.end + spans.gaps.count, 0);
    free(spans.gaps.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_unused_goes_first_and_the_last_frames_never),
        cmocka_unit_test(an_entry_may_grow_and_one_of_no_size_stays),
        cmocka_unit_test(a_small_budget_shrinks_only_what_loads_in_the_background),
        cmocka_unit_test(spans_never_overlap_and_all_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
