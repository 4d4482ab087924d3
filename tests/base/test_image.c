#include "base/image.h"
#include "support/check.h"

static void halving_averages_and_shifts_an_odd_image_no_way(void **state) {
    lv_rgba pixels[10] = {{0}, {20}, {255}, {60}, {80}, {4}, {24}, {255}, {64}, {84}};
    lv_image image = {5, 2, pixels};
    lv_image_halve(&image);
    assert_that(image.width == 2 && image.height == 1 && pixels[0].r == 12 && pixels[1].r == 72);
    lv_image_halve(&image);
    assert_that(image.width == 1 && image.height == 1 && pixels[0].r == 42);
}

static void transparent_pixels_take_the_colour_of_the_rest(void **state) {
    lv_rgba pixels[3] = {{10, 20, 30, 255}, {0, 0, 0, 0}, {30, 40, 50, 9}};
    lv_image_fill_transparent(&(lv_image){3, 1, pixels});
    assert_memory_equal(pixels, ((lv_rgba[]){{10, 20, 30, 255}, {20, 30, 40, 0}, {30, 40, 50, 9}}), sizeof pixels);
}

static void a_cut_out_keeps_its_coverage_when_halved(void **state) {
    lv_image image;
    lv_error err;
    assert_ok(lv_image_new(&image, 8, 2, &err));
    for (int x = 0; x < 8; x += 2)
        for (int k = 0; k < x / 2; k++)
            lv_image_at(&image, x + k % 2, k / 2)->a = 255;
    const double coverage = lv_image_coverage(&image, 0.8);
    lv_image_halve(&image);
    assert_that(coverage == 0.375 && lv_image_coverage(&image, 0.8) == 0);
    lv_image_keep_coverage(&image, 0.8, coverage);
    assert_near(lv_image_coverage(&image, 0.8), 0.5, 0);
    lv_image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_out_keeps_its_coverage_when_halved),
        cmocka_unit_test(halving_averages_and_shifts_an_odd_image_no_way),
        cmocka_unit_test(transparent_pixels_take_the_colour_of_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
