#include "core/hashmap.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_matches_an_array_under_random_puts_and_removals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
