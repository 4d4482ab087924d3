#include "image/image.h"
#include "support/check.h"

static void halving_averages_pixels_and_does_not_shift_an_odd_image(void **state) {
    lv_rgba pixels[10] = {{0}, {20}, {255}, {60}, {80}, {4}, {24}, {255}, {64}, {84}};
    lv_image half, quarter;
    lv_error err;
    assert_ok(lv_image_halve(&(lv_image){5, 2, pixels}, &half, &err) && lv_image_halve(&half, &quarter, &err));
    assert_that(half.width == 2 && half.height == 1 && half.pixels[0].r == 12 && half.pixels[1].r == 72);
    assert_that(quarter.width == 1 && quarter.height == 1 && quarter.pixels[0].r == 42);
    lv_image_free(&half);
    lv_image_free(&quarter);
}

static void transparent_pixels_take_the_colour_of_the_rest(void **state) {
    lv_rgba pixels[3] = {{10, 20, 30, 255}, {0, 0, 0, 0}, {30, 40, 50, 9}};
    lv_image_fill_transparent(&(lv_image){3, 1, pixels});
    assert_memory_equal(pixels, ((lv_rgba[]){{10, 20, 30, 255}, {20, 30, 40, 0}, {30, 40, 50, 9}}), sizeof pixels);
}

static void mipmaps_preserve_alpha_coverage(void **state) {
    lv_image image;
    lv_error err;
    assert_ok(lv_image_new(&image, 8, 2, &err));
    for (int x = 0; x < 8; x += 2)
        for (int k = 0; k < x / 2; k++)
            lv_image_at(&image, x + k % 2, k / 2)->a = 255;
    assert_near(lv_image_coverage(&image, 0.8), 0.375, 0);
    lv_image plain;
    lv_mipmaps mipmaps;
    assert_ok(lv_image_halve(&image, &plain, &err) && lv_mipmaps_make(&mipmaps, image, 0.8, &err));
    assert_that(lv_image_coverage(&plain, 0.8) == 0 && mipmaps.count == 4);
    assert_near(lv_image_coverage(&mipmaps.levels[1], 0.8), 0.5, 0);
    lv_image_free(&plain);
    lv_mipmaps_free(&mipmaps);
}

static void square_mipmaps_are_resampled_as_gl_would(void **state) {
    const struct {
        int width, height;
        bool repeats;
        uint8_t reds[4];
    } cases[] = {{2, 1, false, {0, 50, 150, 200}}, {2, 1, true, {50, 50, 150, 150}}, {32, 8, true, {0, 0, 200, 200}}};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        lv_image image;
        lv_mipmaps square;
        lv_error err;
        assert_ok(lv_image_new(&image, cases[i].width, cases[i].height, &err));
        for (size_t at = 0; at < lv_image_area(&image); at++)
            image.pixels[at].r = (int)at % image.width < image.width / 2 ? 0 : 200;
        assert_ok(lv_mipmaps_make_square(&square, image, 4, cases[i].repeats, 0, &err));
        assert_that(square.count == 3 && lv_mipmaps_bytes(&square) == sizeof(lv_rgba[21]));
        for (int at = 0; at < 16; at++)
            assert_int_equal(square.levels[0].pixels[at].r, cases[i].reds[at % 4]);
        lv_mipmaps_free(&square);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(square_mipmaps_are_resampled_as_gl_would),
        cmocka_unit_test(mipmaps_preserve_alpha_coverage),
        cmocka_unit_test(halving_averages_pixels_and_does_not_shift_an_odd_image),
        cmocka_unit_test(transparent_pixels_take_the_colour_of_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
