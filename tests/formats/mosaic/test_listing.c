// Which files of a folder are its tiles, and what their names say.
#include "formats/mosaic/listing.h"
#include "formats/mosaic/names.h"
#include "os/output.h"
#include "support/check.h"

// Makes empty files in a new folder. Both lists are separated by spaces. With no `wanted`, the listing must fail.
static void assert_lists(lv_dataset_use use, const char *files, const char *wanted) {
    static int count;
    char copy[512], folder[32], path[256], listed[512] = "";
    lv_error err;
    snprintf(copy, sizeof copy, "%s", files);
    snprintf(folder, sizeof folder, "case-%d", ++count);
    for (char *name = strtok(copy, " "); name; name = strtok(NULL, " ")) {
        snprintf(path, sizeof path, "%s/%s", folder, name);
        assert_ok(lv_output_make_folders(path, &err));
        write_text(path, "");
    }
    lv_paths tiles = {0};
    if (wanted)
        assert_ok(lv_mosaic_list_folder(folder, use, &tiles, NULL, &err));
    else
        assert_fails(lv_mosaic_list_folder(folder, use, &tiles, NULL, &err), LV_ERROR_UNSUPPORTED, "of the same place");
    for (size_t i = 0; i < tiles.count; i++)
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), "%s%s", i ? " " : "",
                 tiles.items[i] + strlen(folder) + 1);
    assert_string_equal(listed, wanted ? wanted : "");
    lv_paths_free(&tiles);
}

static void sidecars_previews_and_masks_are_not_tiles(void **state) {
    assert_lists(LV_FOR_HEIGHTS, "a.TIF a.tfw a.tif.aux.xml b.tif ._b.tif all.vrt shot.png README", "a.TIF b.tif");
    assert_lists(LV_FOR_HEIGHTS, "N42E001_dem.tif N42E001_num.tif", "N42E001_dem.tif");
    assert_lists(LV_FOR_HEIGHTS, "N41E001.hgt N41E001.SRTMGL3.hgt.zip N42E001.hgt.zip", "N41E001.hgt N42E001.hgt.zip");
    assert_lists(LV_FOR_HEIGHTS, "hdr.adf w001001.adf", "hdr.adf");
    assert_lists(LV_FOR_HEIGHTS, "notes.txt", "");
}

static void tiles_are_found_in_subfolders(void **state) {
    assert_lists(LV_FOR_HEIGHTS, "e001/n41.dt1 e002/n41.dt1 e002/preview.png shot.png", "e001/n41.dt1 e002/n41.dt1");
    assert_lists(LV_FOR_HEIGHTS, "9/3/4.png 10/6/8.png 10/7/8.png shot.png", "10/6/8.png 10/7/8.png");
    assert_lists(LV_FOR_HEIGHTS, "art/icon.png", "");
}

static void the_right_layer_of_an_export_is_chosen(void **state) {
    const char *files =
        "Color_x0_y0.png Color_x1_y0.png Height_x0_y0.png Height_x0_y0.r16 Height_x1_y0.png Height_x1_y0.r16 "
        "reference.tif";
    assert_lists(LV_FOR_HEIGHTS, files, "Height_x0_y0.r16 Height_x1_y0.r16");
    assert_lists(LV_FOR_COLOURS, files, "Color_x0_y0.png Color_x1_y0.png");
    assert_lists(LV_FOR_HEIGHTS, "A_x0_y0.png A_x1_y0.png B_x0_y0.png", NULL);
}

static void names_give_places(void **state) {
    lv_tile_name name;
    assert_that(lv_tile_name_numbered("x9_y9/Box_X03_Y12.png", &name) && name.x == 3 && name.y == 12);
    assert_that(lv_tile_name_numbered("land_y-2_x5.r16", &name) && name.x == 5 && name.y == -2);
    assert_false(lv_tile_name_numbered("x1_y1/land_512x512.png", &name));
    assert_that(lv_tile_name_web("t/12/2200/1343@2x.png", &name) && name.zoom == 12 && name.x == 2200 &&
                name.y == 1343);
    assert_false(lv_tile_name_web("t/2/4/1.png", &name));
    assert_false(lv_tile_name_web("2024/06/21.png", &name));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sidecars_previews_and_masks_are_not_tiles),
        cmocka_unit_test(tiles_are_found_in_subfolders),
        cmocka_unit_test(the_right_layer_of_an_export_is_chosen),
        cmocka_unit_test(names_give_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
