#include "core/hashmap.h"
#include "core/sparse_array.h"
#include "math/random.h"
#include "support/check.h"

static void the_map_matches_an_array_under_random_puts_and_removals(void **state) {
    enum { KEYS = 300 };
    char values[2], *expected[KEYS] = {0};
    lv_hashmap map = {0};
    lv_random random = {1};
    for (int step = 0; step < 4000; step++) {
        const int key = lv_random_below(&random, KEYS), action = lv_random_below(&random, 3);
        expected[key] = action < 2 ? &values[action] : NULL;
        if (expected[key])
            assert_that(lv_hashmap_put(&map, (uint64_t)key << 40, expected[key]));
        else
            lv_hashmap_remove(&map, (uint64_t)key << 40);
        size_t count = 0;
        for (int other = 0; other < KEYS; other++) {
            assert_ptr_equal(lv_hashmap_get(&map, (uint64_t)other << 40), expected[other]);
            count += expected[other] != NULL;
        }
        assert_int_equal(map.count, count);
    }
    lv_hashmap_free(&map, NULL);
}

static void a_sparse_array_is_zero_wherever_nothing_is_stored(void **state) {
    lv_sparse_array array = {0};
    const uint64_t keys[] = {0, 31, 32, (uint64_t)1 << 32, UINT64_MAX};
    for (uint32_t i = 0; i < LV_COUNT(keys); i++)
        assert_true(lv_sparse_array_set(&array, keys[i], i + 1));
    assert_true(lv_sparse_array_set(&array, 31, 0) && lv_sparse_array_set(&array, 999, 0));
    for (uint32_t i = 0; i < LV_COUNT(keys); i++)
        assert_int_equal(lv_sparse_array_get(&array, keys[i]), keys[i] == 31 ? 0 : i + 1);
    assert_that(!lv_sparse_array_get(&array, 1) && !lv_sparse_array_get(&array, 999) && array.pages.count == 4);
    lv_sparse_array_free(&array);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_matches_an_array_under_random_puts_and_removals),
        cmocka_unit_test(a_sparse_array_is_zero_wherever_nothing_is_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
