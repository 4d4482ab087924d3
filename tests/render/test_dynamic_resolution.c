// The choice of a resolution from frame times, on simulated machines.
#include "render/dynamic_resolution.h"
#include "support/check.h"

// Draws frames that take `fixed` seconds, plus `filling` at the full size. Returns how often the scale changed.
static int draw_frames(lv_dynamic_resolution *resolution, int frames, double fixed, double filling) {
    int changes = 0;
    for (int i = 0; i < frames; i++) {
        const double scale = lv_dynamic_resolution_scale(resolution), jitter = i % 2 ? 1.04 : 0.96;
        lv_dynamic_resolution_record(resolution, scale, jitter * (fixed + filling * scale * scale));
        changes += lv_dynamic_resolution_scale(resolution) != scale;
    }
    return changes;
}

static void fast_frames_keep_the_full_size_despite_one_slow_frame(void **state) {
    lv_dynamic_resolution resolution = {0};
    assert_int_equal(draw_frames(&resolution, 1, 0.5, 0) + draw_frames(&resolution, 10, 0.002, 0.016), 0);
    assert_int_equal(draw_frames(&resolution, 1, 0.5, 0) + draw_frames(&resolution, 10, 0.002, 0.016), 0);
    assert_that(lv_dynamic_resolution_scale(&resolution) == 1);
}

static void slow_frames_go_no_lower_than_half_the_width_and_recover(void **state) {
    lv_dynamic_resolution resolution = {0};
    draw_frames(&resolution, 2, 0.1, 2);
    assert_that(lv_dynamic_resolution_scale(&resolution) == 0.5);
    draw_frames(&resolution, 12, 0.001, 0.008);
    assert_that(lv_dynamic_resolution_scale(&resolution) == 1);
}

static void the_scale_settles_on_a_size_that_is_fast_enough_and_stays_there(void **state) {
    for (int fixed_ms = 0; fixed_ms <= 8; fixed_ms += 2) {
        for (int filling_ms = 10; filling_ms <= 44; filling_ms++) {
            lv_dynamic_resolution resolution = {0};
            draw_frames(&resolution, 20, fixed_ms / 1e3, filling_ms / 1e3);
            assert_int_equal(draw_frames(&resolution, 50, fixed_ms / 1e3, filling_ms / 1e3), 0);
            const double scale = lv_dynamic_resolution_scale(&resolution), ms = fixed_ms + filling_ms * scale * scale;
            CHECK(ms < 21 && (scale == 1 || ms > 10), "%d + %d ms gives %g ms at %g", fixed_ms, filling_ms, ms, scale);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_frames_keep_the_full_size_despite_one_slow_frame),
        cmocka_unit_test(slow_frames_go_no_lower_than_half_the_width_and_recover),
        cmocka_unit_test(the_scale_settles_on_a_size_that_is_fast_enough_and_stays_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
