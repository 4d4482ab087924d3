// The LRU cache, the memory budget and the range allocator.
#include "core/budget.h"
#include "core/cache.h"
#include "core/range_allocator.h"
#include "support/check.h"

typedef struct item {
    lv_cache_entry entry;
    char name;
} item;

static void record_eviction(void *evicted, int kind, lv_cache_entry *entry) {
    ((char *)evicted)[strlen(evicted)] = ((item *)entry)->name;
}

static void eviction_is_in_lru_order_and_spares_the_current_frame(void **state) {
    char evicted[8] = "";
    lv_cache cache = lv_cache_make(record_eviction, evicted, 350);
    item items[] = {{{100}, 'a'}, {{100}, 'b'}, {{100}, 'c'}, {{100}, 'd'}, {{1000}, 'e'}};
    assert_true(lv_cache_add(&cache, 1, 0, &items[0].entry) && lv_cache_add(&cache, 2, 1, &items[1].entry) &&
                lv_cache_add(&cache, 0, 2, &items[2].entry));
    lv_cache_next_frame(&cache);
    assert_ptr_equal(lv_cache_get(&cache, 0, 2), &items[2]);
    lv_cache_next_frame(&cache);
    assert_string_equal(evicted, "");

    assert_true(lv_cache_add(&cache, 0, 3, &items[3].entry));
    lv_cache_next_frame(&cache);
    assert_string_equal(evicted, "a"); // as old as b, and of a lower kind
    assert_null(lv_cache_get(&cache, 1, 0));

    assert_true(lv_cache_add(&cache, 0, 4, &items[4].entry));
    lv_cache_next_frame(&cache);
    assert_string_equal(evicted, "abcd");
    assert_int_equal(cache.bytes, 1000);
    lv_cache_free(&cache);
    assert_string_equal(evicted, "abcde");
}

static void a_resized_entry_counts_and_a_zero_sized_one_is_never_evicted(void **state) {
    char evicted[8] = "";
    lv_cache cache = lv_cache_make(record_eviction, evicted, 350);
    item items[] = {{{0}, 'a'}, {{100}, 'b'}};
    assert_true(lv_cache_add(&cache, 0, 0, &items[0].entry) && lv_cache_add(&cache, 0, 1, &items[1].entry));
    lv_cache_next_frame(&cache);
    lv_cache_next_frame(&cache);
    assert_string_equal(evicted, "");

    lv_cache_resize(&cache, &items[1].entry, 400);
    lv_cache_next_frame(&cache);
    assert_string_equal(evicted, "b");
    assert_int_equal(cache.bytes, 0);
    lv_cache_free(&cache);
}

static void a_small_budget_shrinks_only_what_loads_in_the_background(void **state) {
    const lv_budget small = {.bytes = 8 << 20}, default_budget = {0}, large = {.bytes = 960 << 20};
    assert_int_equal(lv_budget_bytes(small, LV_BUDGET_STREAM) + lv_budget_bytes(small, LV_BUDGET_GPU_MODELS), 8 << 20);
    assert_int_equal(lv_budget_bytes(default_budget, LV_BUDGET_STREAM), (LV_DEFAULT_BUDGET_MIB << 20) / 2);
    for (lv_budget_use use = LV_BUDGET_GPU_TILES; use <= LV_BUDGET_ROOMS; use++) {
        assert_int_equal(lv_budget_bytes(small, use), lv_budget_bytes(default_budget, use));
        assert_int_equal(lv_budget_bytes(large, use), 10 * lv_budget_bytes(default_budget, use));
    }
}

static void allocated_ranges_never_overlap_and_are_all_reclaimed(void **state) {
    enum { HELD = 50, MAX_LENGTH = 40, CAPACITY = HELD * MAX_LENGTH };
    lv_range_allocator allocator = {0};
    lv_span held[HELD] = {0};
    bool is_used[CAPACITY] = {false};
    lv_random random = {1};
    for (int step = 0; step < 5000; step++) {
        lv_span *span = &held[(int)lv_random_between(&random, 0, HELD)];
        memset(is_used + span->first, 0, span->count);
        if (span->count)
            lv_range_release(&allocator, *span);
        *span = lv_range_alloc(&allocator, (size_t)lv_random_between(&random, 1, MAX_LENGTH));
        assert_in_range(span->first + span->count, 1, allocator.end);
        assert_in_range(allocator.end, 1, CAPACITY);
        assert_null(memchr(is_used + span->first, true, span->count));
        memset(is_used + span->first, true, span->count);
    }
    for (int i = 0; i < HELD; i++)
        lv_range_release(&allocator, held[i]);
    assert_int_equal(allocator.end + allocator.gaps.count, 0);
    free(allocator.gaps.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eviction_is_in_lru_order_and_spares_the_current_frame),
        cmocka_unit_test(a_resized_entry_counts_and_a_zero_sized_one_is_never_evicted),
        cmocka_unit_test(a_small_budget_shrinks_only_what_loads_in_the_background),
        cmocka_unit_test(allocated_ranges_never_overlap_and_are_all_reclaimed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
