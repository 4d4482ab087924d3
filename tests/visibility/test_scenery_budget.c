// The cut below which scenery is left out, when each frame starts from the last one's.
#include "support/check.h"
#include "visibility/scenery_budget.h"

// A frame that has 100 triangles in each of the first 60 buckets. Returns how many buckets it counted.
static int cut_frame(lv_scenery_budget *budget, bool follows_last, size_t max_triangles) {
    int counted = 0;
    lv_scenery_budget_begin(budget, follows_last);
    for (int bucket = budget->first_counted; bucket < 60; bucket++, counted++)
        budget->triangles[bucket] = 100;
    lv_scenery_budget_cut(budget, max_triangles);
    return counted;
}

static void a_steady_view_counts_little_more_than_it_keeps(void **state) {
    lv_scenery_budget budget = {0};
    assert_int_equal(cut_frame(&budget, true, 1050), 60);
    assert_int_equal(budget.first_kept, 50);
    assert_int_equal(cut_frame(&budget, true, 1050), 12);
    assert_that(budget.first_kept == 50 && !budget.is_too_strict);
    assert_int_equal(cut_frame(&budget, false, 1050), 60);
}

static void a_view_with_more_room_gets_the_true_cut_in_the_next_frame(void **state) {
    lv_scenery_budget budget = {0};
    cut_frame(&budget, true, 1050);
    cut_frame(&budget, true, 4050);
    assert_that(budget.is_too_strict);
    cut_frame(&budget, true, 4050);
    assert_that(budget.first_kept == 20 && !budget.is_too_strict);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_view_counts_little_more_than_it_keeps),
        cmocka_unit_test(a_view_with_more_room_gets_the_true_cut_in_the_next_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
