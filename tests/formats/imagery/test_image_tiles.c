// The tiles of an image read as one.
#include "formats/imagery/imagery.h"
#include "support/tile_sets.h"

static lv_rgba pixel_of(const lv_imagery_window *window, int col, int row) {
    return *(const lv_rgba *)lv_raster_pixel(&window->pixels, col, row);
}

static lv_imagery_window read_all(const char *path, double reduction, warnings *warned) {
    lv_error err;
    lv_paths files = {0};
    lv_imagery_window window = {0};
    lv_imagery *imagery = lv_imagery_open(path, log_to(warned), &files, &err);
    assert_ok(imagery);
    const lv_imagery_info *info = lv_imagery_describe(imagery);
    assert_ok(lv_imagery_read(imagery, (lv_rect){{0, 0}, {info->cols, info->rows}}, (lv_vec2){reduction, reduction},
                              &window, &err));
    lv_imagery_close(imagery);
    lv_paths_free(&files);
    return window;
}

static void assert_same_pixels(const char *one, const char *tiles, double reduction) {
    warnings warned;
    lv_imagery_window a = read_all(one, reduction, &warned), b = read_all(tiles, reduction, &warned);
    assert_that(a.pixels.cols == b.pixels.cols && a.pixels.rows == b.pixels.rows && !warned.count);
    assert_memory_equal(a.pixels.samples, b.pixels.samples, 4 * lv_raster_area(&a.pixels));
    lv_raster_free(&a.pixels);
    lv_raster_free(&b.pixels);
}

static void write_four(const char *folder, int overlap) {
    for (int i = 0; i < 4; i++) {
        char path[64];
        snprintf(path, sizeof path, "%s/Color_x%d_y%d.png", folder, i % 2, 1 - i / 2);
        write_tile(path, (lv_area){i % 2 * 16, i / 2 * 16, 16 + overlap, 16 + overlap}, hills_at);
    }
}

static void tiles_give_the_pixels_of_the_joined_image(void **state) {
    write_four("apart", 0);
    write_tile("one.png", (lv_area){0, 0, 32, 32}, hills_at);
    assert_same_pixels("one.png", "apart", 1);
    assert_same_pixels("one.png", "apart", 4);
    write_four("shared", 1);
    write_tile("one.png", (lv_area){0, 0, 33, 33}, hills_at);
    assert_same_pixels("one.png", "shared", 1);
}

static void a_damaged_tile_is_clear_and_one_warning(void **state) {
    write_four("torn", 0);
    write_text("torn/Color_x1_y0.png", "lost");
    warnings warned;
    lv_imagery_window window = read_all("torn", 1, &warned);
    assert_that(pixel_of(&window, 20, 5).a == 0 && pixel_of(&window, 5, 5).a == 255 &&
                pixel_of(&window, 20, 20).a == 255);
    assert_int_equal(warned.count, 1);
    assert_contains(warned.text, "torn/Color_x1_y0.png: ");
    lv_raster_free(&window.pixels);
}

static void listed_tiles_are_draped_where_they_belong_with_one_contrast(void **state) {
    write_tile("land.tif", (lv_area){0, 0, 100, 100}, hills_at);
    write_tile("a.tif", (lv_area){20, 30, 10, 10}, hills_at);
    write_tile("b.tif", (lv_area){30, 30, 10, 10}, hills_at);
    write_text("scene.json",
               "{\"version\": 2, \"terrain\": {\"heightmap\": \"land.tif\", \"texture\": [\"a.tif\", \"b.tif\"]}}");
    opened o;
    must_open(&o, "scene.json", "");
    const lv_drape *drape = lv_world_terrain(o.world)->drape;
    assert_that(!drape->fault && drape->width == 20 && drape->height == 10);
    assert_near(lv_vec2_distance(drape->rect.min, (lv_vec2){195, 295}), 0, 1e-3);
    const double white = 255 * hills_at(20, 30) / lv_image_at(&drape->overview, 0, 9)->g;
    assert_near(lv_image_at(&drape->overview, 19, 0)->g, lv_min(255, 255 * hills_at(39, 39) / white), 1.5);
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_give_the_pixels_of_the_joined_image),
        cmocka_unit_test(a_damaged_tile_is_clear_and_one_warning),
        cmocka_unit_test(listed_tiles_are_draped_where_they_belong_with_one_contrast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
