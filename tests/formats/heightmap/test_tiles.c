// Tiles that fit in memory give the world that one joined file would.
#include "scene/write.h"
#include "support/tile_sets.h"
#include "world/geography.h"

#define METRES "height_range=0,65535 cell_size=10"

static void assert_opens_as(const char *path, const char *settings, int cols, int rows, height_function *height,
                            const char *assumed) {
    opened o;
    must_open(&o, path, settings);
    assert_has_heights(&o, cols, rows, height);
    assert_contains(lv_world_terrain(o.world)->assumed, assumed);
    lv_world_close(o.world);
}

// Three by two tiles of 12 x 12 samples. `format` takes x and y, and `y_step` is -1 if y grows southward.
static void write_six(const char *format, int overlap, int y_step) {
    for (int i = 0; i < 6; i++) {
        char path[64];
        snprintf(path, sizeof path, format, 8 + i % 3, 5 + y_step * (i / 3));
        write_tile(path, (lv_area){i % 3 * (12 - overlap), i / 3 * (12 - overlap), 12, 12}, hills_at);
    }
}

static void shared_edges_are_found_from_the_samples_or_the_positions(void **state) {
    const char *const formats[] = {"0/L_x%d_y%d.pgm", "1/L_x%d_y%d.r16", "2/L_x%d_y%d.png", "3/%d-%d.tif",
                                   "4/%d-%d.asc"};
    for (int i = 0; i < 2 * (int)LV_COUNT(formats); i++) {
        const int overlap = i % 2;
        const char folder[] = {formats[i / 2][0], '\0'};
        write_six(formats[i / 2], overlap, -1);
        assert_opens_as(folder, i < 4 ? METRES : "", 36 - 2 * overlap, 24 - overlap, hills_at,
                        overlap ? "share their edge rows" : "share no edge row");
    }
}

static double upside_down(int gx, int gy) {
    return hills_at(gx, 22 - gy);
}

static void edges_that_match_only_northward_decide_and_a_flip_is_of_the_whole(void **state) {
    write_six("north/L_x%d_y%d.pgm", 1, 1);
    assert_opens_as("north", METRES, 34, 23, hills_at, "y growing northward");
    assert_opens_as("north", METRES " flip_y", 34, 23, upside_down, "y growing northward");
}

static void the_last_tiles_may_be_smaller_and_no_others(void **state) {
    for (int i = 0; i < 3; i++) {
        char path[64];
        snprintf(path, sizeof path, "cut/L_x%d_y0.pgm", i);
        write_tile(path, (lv_area){12 * i, 0, i < 2 ? 12 : 5, 12}, hills_at);
    }
    assert_opens_as("cut", METRES, 29, 12, hills_at, "share no edge row");
    write_tile("cut/L_x1_y0.pgm", (lv_area){12, 0, 11, 12}, hills_at);
    assert_not_opened("cut", METRES, "L_x1_y0.pgm: has 11 x 12 samples, but needs 12 x 12 to fit with cut/L_x0_y0.pgm");
}

static double without_the_middle(int gx, int gy) {
    return gx / 4 == 1 && gy / 4 == 1 ? NAN : hills_at(gx, gy);
}

static void write_nine(const char *folder) {
    for (int i = 0; i < 9; i++) {
        char path[64];
        snprintf(path, sizeof path, "%s/%d.tif", folder, i);
        write_tile(path, (lv_area){i % 3 * 4, i / 3 * 4, 4, 4}, hills_at);
    }
}

static void a_missing_or_damaged_tile_is_not_land_however_small(void **state) {
    opened o;
    write_nine("gap");
    lv_bytes whole = read_file("gap/4.tif");
    for (size_t size = 0; size < whole.count; size += whole.count / 3 - 1) {
        write_file("gap/4.tif", whole.items, size);
        must_open(&o, "gap", "");
        assert_has_heights(&o, 12, 12, without_the_middle);
        assert_int_equal(o.warned.count, 1);
        assert_contains(o.warned.text, "gap/4.tif: ");
        lv_world_close(o.world);
    }
    assert_int_equal(remove("gap/4.tif"), 0);
    must_open(&o, "gap", "");
    assert_has_heights(&o, 12, 12, without_the_middle);
    assert_that(!o.warned.count && lv_world_terrain(o.world)->not_land_count == 16 &&
                lv_world_terrain(o.world)->tile_count == 8);
    lv_world_close(o.world);
    free(whole.items);
}

// The VRT has no nodata value, so GDAL gives zeros where it has no source.
static void write_vrt(const char *path, const char *folder, int size, int overlap, int left_out) {
    lv_bytes out = {0};
    const int step = size - overlap, side = 3 * step + overlap;
    put_text(&out, "<VRTDataset rasterXSize='%d' rasterYSize='%d'><VRTRasterBand dataType='Float32' band='1'>", side,
             side);
    for (int i = 0; i < 9; i++)
        if (i != left_out)
            put_text(&out,
                     "<SimpleSource><SourceFilename relativeToVRT='1'>%s/%d.tif</SourceFilename>"
                     "<SrcRect xOff='0' yOff='0' xSize='%d' ySize='%d'/>"
                     "<DstRect xOff='%d' yOff='%d' xSize='%d' ySize='%d'/></SimpleSource>",
                     folder, i, size, size, i % 3 * step, (2 - i / 3) * step, size, size);
    put_text(&out, "</VRTRasterBand></VRTDataset>");
    save_bytes(path, &out);
}

static double without_the_middle_and_its_edges(int gx, int gy) {
    return gx >= 4 && gx <= 8 && gy >= 4 && gy <= 8 ? NAN : hills_at(gx, gy);
}

static void a_gap_or_a_damaged_source_in_a_vrt_is_not_a_height_of_zero(void **state) {
    write_nine("parts");
    write_vrt("gap.vrt", "parts", 4, 0, 4);
    assert_opens_as("gap.vrt", "", 12, 12, without_the_middle, "");
    for (int i = 0; i < 9; i++) {
        char path[64];
        snprintf(path, sizeof path, "shared/%d.tif", i);
        write_tile(path, (lv_area){i % 3 * 4, i / 3 * 4, 5, 5}, hills_at);
    }
    write_text("shared/4.tif", "lost");
    write_vrt("damaged.vrt", "shared", 5, 1, -1);
    opened o;
    must_open(&o, "damaged.vrt", "cell_size=100");
    assert_has_heights(&o, 13, 13, without_the_middle_and_its_edges);
    assert_int_equal(o.warned.count, 1);
    assert_contains(o.warned.text, "shared/4.tif: ");
    lv_world_close(o.world);
}

static double with_a_void_on_the_seam(int gx, int gy) {
    return abs(gx - 12) < 4 && abs(gy - 6) < 3 ? NAN : hills_at(gx, gy);
}

static void a_void_across_a_seam_is_filled_as_in_one_file(void **state) {
    write_tile("one.asc", (lv_area){0, 0, 24, 12}, with_a_void_on_the_seam);
    write_tile("two/west.tif", (lv_area){0, 0, 14, 12}, with_a_void_on_the_seam); // floats, beside doubles
    write_tile("two/east.asc", (lv_area){11, 0, 13, 12}, with_a_void_on_the_seam);
    opened one, two;
    must_open(&one, "one.asc", "");
    must_open(&two, "two", "");
    for (int i = 0; i < 24 * 12; i++)
        assert_near(sample_of(&two, i % 24, i / 24), sample_of(&one, i % 24, i / 24), 0);
    assert_int_equal(lv_world_terrain(two.world)->void_count, 35);
    assert_string_equal(lv_world_terrain(two.world)->georeference->crs.name, "EPSG:32632");
    assert_contains(lv_world_terrain(two.world)->assumed, "overlap by up to 3 samples");
    lv_world_close(one.world);
    lv_world_close(two.world);
}

static void tiles_that_do_not_fit_together_are_an_error_that_names_two(void **state) {
    const lv_area east = {12, 0, 12, 12};
    write_tile("odd/a.tif", (lv_area){0, 0, 12, 12}, hills_at);
    write_odd_geotiff("odd/b.tif", east, 10.1, "EPSG:32632");
    assert_not_opened("odd", "", "odd/a.tif and odd/b.tif: differ in spacing");
    write_odd_geotiff("odd/b.tif", east, 10, "EPSG:32633");
    assert_not_opened("odd", "",
                      "odd/a.tif and odd/b.tif: are in different coordinate systems, EPSG:32632 and EPSG:32633");
    assert_opens_as("odd", "crs=EPSG:32632", 24, 12, hills_at, "share no edge row");
    write_odd_geotiff("odd/b.tif", east, 10, "+proj=utm +zone=32 +datum=WGS84");
    assert_opens_as("odd", "", 24, 12, hills_at, "share no edge row");
    copy_file("odd/a.tif", "odd/b.tif");
    assert_not_opened("odd", "", "odd/a.tif and odd/b.tif are tiles of the same place");
    write_text("odd/c.asc", "ncols 2\nnrows 2\nxllcenter 400123\nyllcenter 5000000\ncellsize 10\n1 2\n3 4\n");
    assert_not_opened("odd", "", "odd/a.tif and odd/c.asc: are not on one grid");
    write_tile("loose/a.pgm", east, hills_at);
    write_tile("loose/b.pgm", east, hills_at);
    assert_not_opened("loose", "", "loose/a.pgm cannot be joined to loose/b.pgm");
}

static double sea_level_in_the_west(int gx, int gy) {
    return gx < 256 ? 0 : hills_at(gx, gy);
}

static void web_tiles_know_their_scale_and_place(void **state) {
    write_tile("web/10/512/511.png", (lv_area){0, 0, 256, 256}, sea_level_in_the_west);
    write_tile("web/10/513/511.png", (lv_area){256, 0, 256, 256}, sea_level_in_the_west);
    opened o;
    must_open(&o, "web", "");
    assert_has_heights(&o, 512, 256, sea_level_in_the_west);
    assert_near(lv_world_grid(o.world)->cell.x, 40075016.7 / 1024 / 256, 0.01);
    const double half_pixel = 360.0 / 1024 / 512;
    assert_near(lv_vec2_distance(lv_world_degrees_at(o.world, (lv_vec3){0}), (lv_vec2){half_pixel, half_pixel}), 0,
                1e-9);
    assert_true(lv_world_terrain(o.world)->has_water);
    lv_world_close(o.world);
}

static void tiles_meet_across_the_antimeridian(void **state) {
    write_tile("fiji/S17E179.hgt", (lv_area){0, 0, 11, 11}, hills_at);
    write_tile("fiji/S17W180.hgt", (lv_area){10, 0, 11, 11}, hills_at);
    assert_opens_as("fiji", "", 21, 11, hills_at, "share their edge rows");
}

static void a_scene_or_a_drop_lists_tiles(void **state) {
    write_nine("listed");
    write_text("list.json", "{\"version\": 2, \"terrain\": {\"heightmap\": [\"listed/1.tif\", \"listed/0.tif\"]}}");
    assert_opens_as("list.json", "", 8, 4, hills_at, "share no edge row");
    write_text("listed/0.prj.txt", "");
    assert_opens_as("listed/0.prj.txt\nlisted/0.tif\nlisted/3.tif", "", 4, 8, hills_at, "share no edge row");
    assert_opens_as("list.json\nlisted/8.tif", "", 8, 4, hills_at, "share no edge row");
    write_text("list.json", "{\"terrain\": {\"heightmap\": [\"listed/1.tif\", \"listed/none.tif\"]}}");
    assert_not_opened("list.json", "", "listed/none.tif: no such file");
    write_text("list.json", "{\"terrain\": {\"heightmap\": []}}");
    assert_not_opened("list.json", "", "a list of at least one");
}

static void a_new_tile_counts_as_a_change_and_an_export_takes_the_tiles_along(void **state) {
    write_tile("kept/9/100/200.png", (lv_area){0, 0, 8, 8}, hills_at);
    write_tile("kept/9/100/199.png", (lv_area){0, 8, 8, 8}, hills_at);
    lv_inputs inputs = {0};
    lv_allow_list allowed = {0};
    lv_error err;
    lv_world *world = lv_world_open("kept", &(lv_open_options){.inputs = &inputs}, &err);
    assert_ok(world);
    assert_that(lv_inputs_include(&inputs, "kept/9/100") && lv_inputs_include(&inputs, "kept/9/100/199.png"));
    lv_world_allow_own_folder(world, &allowed);
    make_folder("sent");
    assert_ok(lv_scene_write(world, "sent/scene.json", &(lv_scene_write_options){&inputs, &allowed}, &err));
    assert_int_equal(rename("kept", "gone"), 0);
    assert_opens_as("sent/scene.json", "", 8, 16, hills_at, "web tiles of zoom 9");
    lv_allow_list_free(&allowed);
    lv_inputs_free(&inputs);
    lv_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shared_edges_are_found_from_the_samples_or_the_positions),
        cmocka_unit_test(edges_that_match_only_northward_decide_and_a_flip_is_of_the_whole),
        cmocka_unit_test(the_last_tiles_may_be_smaller_and_no_others),
        cmocka_unit_test(a_missing_or_damaged_tile_is_not_land_however_small),
        cmocka_unit_test(a_gap_or_a_damaged_source_in_a_vrt_is_not_a_height_of_zero),
        cmocka_unit_test(a_void_across_a_seam_is_filled_as_in_one_file),
        cmocka_unit_test(tiles_that_do_not_fit_together_are_an_error_that_names_two),
        cmocka_unit_test(web_tiles_know_their_scale_and_place),
        cmocka_unit_test(tiles_meet_across_the_antimeridian),
        cmocka_unit_test(a_scene_or_a_drop_lists_tiles),
        cmocka_unit_test(a_new_tile_counts_as_a_change_and_an_export_takes_the_tiles_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
