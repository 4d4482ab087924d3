// What both libraries do with dat files and raw height bytes.
#include "host.h"
#include "terrain/mesher.h"

enum { POINTS = 1000 };

static void check_height(void *world, const double *row, const char *last) {
    assert_near(landview_height(world, row[0], row[1]), row[2], 0.001);
}

static void heights_match_the_reference_and_the_internal_world(void **state) {
    warnings warned;
    lv_world *internal = open_world(VALE, &warned);
    landview_world *world = must_open_public(VALE, NULL);
    for_each_row(EXPECTED "heights.csv", 3, check_height, world);

    static double xy[2 * POINTS], heights[POINTS], with_normals[POINTS];
    static landview_vec3 normals[POINTS];
    lv_random random = {1};
    for (size_t i = 0; i < POINTS; i++) {
        const lv_vec3 p = point_in(&random, VALE_BOX);
        xy[2 * i] = p.x;
        xy[2 * i + 1] = p.y;
    }
    landview_error error;
    assert_api_ok(landview_heights(world, xy, POINTS, heights, NULL, &error));
    assert_api_ok(landview_heights(world, xy, POINTS, with_normals, normals, &error));
    int found = 0;
    for (size_t i = 0; i < POINTS; i++) {
        lv_ground wanted = {NAN, {NAN, NAN, NAN}};
        landview_ground ground;
        const bool has_ground = lv_world_ground(internal, (lv_vec2){xy[2 * i], xy[2 * i + 1]}, &wanted);
        assert_int_equal(landview_ground_at(world, xy[2 * i], xy[2 * i + 1], &ground), has_ground);
        assert_that(is_same_ground(ground, (landview_ground){wanted.z, public_vec3(wanted.normal)}));
        assert_that(is_same(heights[i], ground.z));
        assert_that(is_same_ground((landview_ground){with_normals[i], normals[i]}, ground));
        found += has_ground;
    }
    assert_in_range(found, POINTS / 2, POINTS - 50);
    landview_close(world);
    lv_world_close(internal);
}

// A LandBlock ends with its height bytes, and one of padding.
static void bytes_of(int bx, int by, uint8_t bytes[81]) {
    const record r = vale_record(lv_dat_cell_file_id(bx, by, LV_DAT_LANDBLOCK_WORD));
    memcpy(bytes, r.bytes.items + r.bytes.count - 82, 81);
    free(r.bytes.items);
}

static void read_vale_table(float table[256]) {
    lv_dat_files files;
    lv_arena arena = {0};
    lv_dat_record region;
    lv_error err;
    assert_ok(lv_dat_files_open(&files, VALE, &(lv_dat_files_options){0}, &err));
    assert_ok(lv_dat_load(files.portal, LV_DAT_REGION, LV_DAT_REGION_ID, &arena, &region, &err));
    memcpy(table, region.region.height_table, sizeof region.region.height_table);
    lv_arena_free(&arena);
    lv_dat_files_close(&files);
}

static void check_block(landview_world *world, const lv_heightfield *heightfield, const float table[256], int bx,
                        int by) {
    uint8_t bytes[81];
    bytes_of(bx, by, bytes);
    lv_patch patch;
    lv_patch_mesh wanted;
    assert_that(lv_heightfield_patch(heightfield, lv_grid_block_tile(&heightfield->grid, bx, by), &patch));
    lv_mesh_patch(&patch, &wanted);
    landview_mesh meshes[2];
    landview_error error;
    assert_api_ok(landview_block_mesh(world, bx, by, &meshes[0], &error));
    assert_api_ok(landview_bytes_mesh(bytes, table, bx, by, &meshes[1], &error));
    for (int m = 0; m < 2; m++) {
        assert_that(is_same_vec3(meshes[m].origin, (landview_vec3){192 * bx, 192 * by, 0}));
        for (int i = 0; i < LANDVIEW_MESH_VERTICES; i++)
            assert_that(is_same_vec3(meshes[m].vertices[i], public_vec3(wanted.vertices[i].position)));
    }
    // The points are on eighths of a cell, so adding the landblock's corner is exact and many lie on diagonals.
    for (int x = 0; x < 192; x += 9) {
        for (int y = 0; y < 192; y += 15) {
            landview_ground raw, whole;
            assert_int_equal(landview_bytes_ground_at(bytes, table, bx, by, x, y, &raw), 1);
            landview_ground_at(world, 192 * bx + x, 192 * by + y, &whole);
            assert_that(is_same_ground(raw, whole));
        }
    }
}

static void raw_bytes_and_the_world_give_the_meshers_triangles(void **state) {
    warnings warned;
    lv_world *internal = open_world(VALE, &warned);
    landview_world *world = must_open_public(VALE "/client_cell_1.dat", NULL);
    landview_grid grid;
    landview_error error;
    assert_api_ok(landview_get_grid(world, &grid, &error));
    assert_that(grid.first_block[0] == 0xA7 && grid.first_block[1] == 0xB2 && grid.last_block[0] == 0xAC &&
                grid.last_block[1] == 0xB7 && grid.cell_size[0] == 24 && grid.cell_size[1] == 24);
    assert_that(grid.min[0] == 32064 && grid.min[1] == 34176 && grid.max[0] == 33216 && grid.max[1] == 35328);
    float table[256];
    read_vale_table(table);
    for (int bx = grid.first_block[0]; bx <= grid.last_block[0]; bx++)
        for (int by = grid.first_block[1]; by <= grid.last_block[1]; by++)
            check_block(world, &lv_world_terrain(internal)->heightfield, table, bx, by);
    landview_close(world);
    lv_world_close(internal);

    landview_usual_height_table(table);
    assert_that(table[0] == 0 && table[200] == 400 && table[240] == 560 && table[255] == 700);
}

static void rays_hit_the_ground_within_their_reach(void **state) {
    landview_world *world = must_open_public(VALE, NULL);
    lv_random random = {2};
    int hits = 0;
    for (int i = 0; i < 500; i++) {
        landview_ray ray = random_ray(&random, VALE_BOX);
        landview_hit hit, too_short, long_enough;
        landview_error error;
        assert_api_ok(landview_cast_ground(world, &ray, &hit, &error));
        if (hit.kind == LANDVIEW_NOTHING) {
            assert_that(isnan(hit.distance) && isnan(hit.point.x) && isnan(hit.normal.z));
            continue;
        }
        landview_ground ground;
        landview_ground_at(world, hit.point.x, hit.point.y, &ground);
        assert_int_equal(hit.kind, LANDVIEW_TERRAIN);
        assert_near(hit.point.z, ground.z, 1e-6);
        assert_near(hit.normal.x, ground.normal.x, 1e-12);
        ray.reach = hit.distance - 0.001;
        assert_api_ok(landview_cast_ground(world, &ray, &too_short, &error));
        ray.reach = hit.distance + 0.001;
        assert_api_ok(landview_cast_ground(world, &ray, &long_enough, &error));
        assert_int_equal(too_short.kind, LANDVIEW_NOTHING);
        assert_near(long_enough.distance, hit.distance, 1e-6);
        hits++;
    }
    assert_in_range(hits, 100, 450);
    landview_close(world);
}

static void collect(void *collected, const char *message) {
    lv_warn(log_to(collected), "%s", message);
}

static void a_damaged_landblock_is_a_hole_and_a_warning(void **state) {
    WRITE_ALTERED_VALE(truncated(vale_record(0xA8B3FFFF)));
    warnings warned = {0};
    landview_world *world = must_open_public(".", &(landview_options){collect, &warned});
    landview_world *intact = must_open_public(VALE, NULL);
    const landview_ray down = {{192 * 0xA8 + 90, 192 * 0xB3 + 90, 900}, {0, 0, -1}};
    landview_hit hit;
    landview_mesh mesh;
    landview_error error;
    assert_that(isnan(landview_height(world, down.origin.x, down.origin.y)));
    assert_that(isfinite(landview_height(intact, down.origin.x, down.origin.y)));
    assert_api_ok(landview_cast_ground(world, &down, &hit, &error));
    assert_int_equal(hit.kind, LANDVIEW_NOTHING);
    assert_refused(landview_block_mesh(world, 0xA8, 0xB3, &mesh, &error), LANDVIEW_ERROR_MISSING, "landblock 168,179");
    assert_contains(warned.text, "0xA8B3FFFF");
    landview_close(intact);
    landview_close(world);
}

static const double INVALID_COORDINATES[] = {NAN, INFINITY, -INFINITY, DBL_MAX, -1e300, 4e9};

static void invalid_points_have_no_ground(void **state) {
    landview_world *world = must_open_public(VALE, NULL);
    const uint8_t bytes[81] = {0};
    const float table[256] = {0};
    landview_ground ground;
    for (size_t i = 0; i < LV_COUNT(INVALID_COORDINATES); i++) {
        assert_that(isnan(landview_height(world, INVALID_COORDINATES[i], 34586)) &&
                    isnan(landview_height(world, 32558, INVALID_COORDINATES[i])));
        assert_false(landview_ground_at(world, INVALID_COORDINATES[i], INVALID_COORDINATES[i], &ground));
        assert_false(landview_bytes_ground_at(bytes, table, 1, 1, 5, INVALID_COORDINATES[i], &ground));
        assert_that(isnan(ground.z) && isnan(ground.normal.z));
    }
    assert_that(isnan(landview_height(NULL, 0, 0)) && !landview_ground_at(NULL, 0, 0, NULL));
    assert_true(landview_ground_at(world, 32558, 34586, NULL));
    assert_true(landview_bytes_ground_at(bytes, table, 254, 0, 192, 0, NULL));
    assert_false(landview_bytes_ground_at(bytes, table, 254, 0, 192.001, 0, NULL));
    assert_false(landview_bytes_ground_at(NULL, table, 1, 1, 5, 5, NULL));
    assert_false(landview_bytes_ground_at(bytes, NULL, 1, 1, 5, 5, NULL));

    const int32_t blocks[] = {-1, 255, INT32_MAX, INT32_MIN};
    landview_mesh mesh;
    landview_error error;
    for (size_t i = 0; i < LV_COUNT(blocks); i++) {
        assert_false(landview_bytes_ground_at(bytes, table, blocks[i], 1, 5, 5, &ground));
        assert_refused(landview_bytes_mesh(bytes, table, 1, blocks[i], &mesh, &error), LANDVIEW_ERROR_ARGUMENT, "254");
        assert_refused(landview_block_mesh(world, blocks[i], 0xB4, &mesh, &error), LANDVIEW_ERROR_MISSING, "167,178");
        assert_int_equal(landview_block_mesh(world, 0xA9, blocks[i], &mesh, NULL), LANDVIEW_ERROR_MISSING);
    }
    landview_close(world);
}

static void invalid_arguments_are_rejected(void **state) {
    landview_world *world = must_open_public(VALE, NULL);
    landview_error error;
    landview_hit hit;
    const struct {
        landview_ray ray;
        const char *words;
    } wrong[] = {
        {{{0, NAN, 0}, {0, 0, 1}}, "origin"},         {{{2e10, 0, 0}, {0, 0, 1}}, "origin"},
        {{{0, 0, 0}, {0, 0, 0}}, "direction"},        {{{0, 0, 0}, {1, 0, NAN}}, "direction"},
        {{{0, 0, 0}, {INFINITY, 0, 1}}, "direction"}, {{{0, 0, 0}, {0, 0, 1}, -1}, "reach"},
        {{{0, 0, 0}, {0, 0, 1}, NAN}, "reach"},
    };
    for (size_t i = 0; i < LV_COUNT(wrong); i++)
        assert_refused(landview_cast_ground(world, &wrong[i].ray, &hit, &error), LANDVIEW_ERROR_ARGUMENT,
                       wrong[i].words);
    landview_ray down = {{32558, 34586, 100}, {0, 0, -DBL_TRUE_MIN}};
    assert_api_ok(landview_cast_ground(world, &down, &hit, &error));
    assert_near(hit.distance, 41, 1e-9);
    assert_refused(landview_cast_ground(NULL, &down, &hit, &error), LANDVIEW_ERROR_ARGUMENT, "NULL");
    assert_refused(landview_cast_ground(world, NULL, &hit, &error), LANDVIEW_ERROR_ARGUMENT, "NULL");
    assert_refused(landview_cast_ground(world, &down, NULL, &error), LANDVIEW_ERROR_ARGUMENT, "NULL");
    down.reserved[2] = 1;
    assert_refused(landview_cast_ground(world, &down, &hit, &error), LANDVIEW_ERROR_UNSUPPORTED, "reserved");
    assert_api_ok(landview_heights(world, NULL, 0, NULL, NULL, &error));
    assert_refused(landview_heights(world, NULL, 1, &hit.distance, NULL, &error), LANDVIEW_ERROR_ARGUMENT, "NULL");
    assert_refused(landview_get_grid(world, NULL, &error), LANDVIEW_ERROR_ARGUMENT, "NULL");
    assert_refused(landview_block_mesh(world, 0xA9, 0xB4, NULL, &error), LANDVIEW_ERROR_ARGUMENT, "NULL");
    landview_close(world);
    landview_close(NULL);
}

static void a_failed_open_reports_the_cause(void **state) {
    landview_error error;
    assert_null(landview_open("absent.dat", NULL, NULL));
    assert_refused(open_status(NULL, NULL, &error), LANDVIEW_ERROR_ARGUMENT, "path");
    assert_refused(open_status("", NULL, &error), LANDVIEW_ERROR_ARGUMENT, "path");
    assert_refused(open_status("absent\x1B[2J.dat", NULL, &error), LANDVIEW_ERROR_MISSING, "absent?[2J.dat");
    assert_refused(open_status(VALE, &(landview_options){.reserved[12] = 1}, &error), LANDVIEW_ERROR_UNSUPPORTED,
                   "reserved");
    write_terrain("land.pgm", 9, 9, rolling_height);
#ifdef ONLY_CORE
    assert_refused(open_status("land.pgm", NULL, &error), LANDVIEW_ERROR_WRONG_KIND, "land.pgm");
    assert_refused(open_status(VALE, &(landview_options){.flip_y = 1}, &error), LANDVIEW_ERROR_UNSUPPORTED, "core");
#else
    assert_api_ok(open_status("land.pgm", NULL, &error));
    assert_refused(open_status(VALE, &(landview_options){.flip_y = 1}, &error), LANDVIEW_ERROR_ARGUMENT, "heightmaps");
#endif
}

// Bindings in other languages hard-code these numbers.
static void layouts_never_change(void **state) {
    const size_t pointer = sizeof(void *);
    assert_int_equal(sizeof(landview_error), 2052);
    assert_int_equal(sizeof(landview_options), 208 + 4 * pointer);
    assert_int_equal(offsetof(landview_options, has_nodata), 56 + 2 * pointer);
    assert_int_equal(offsetof(landview_options, raw_type), 80 + 2 * pointer);
    assert_int_equal(sizeof(landview_grid), 128);
    assert_int_equal(offsetof(landview_grid, first_block), 48);
    assert_int_equal(sizeof(landview_ground), 32);
    assert_int_equal(sizeof(landview_ray), 72);
    assert_int_equal(offsetof(landview_ray, kinds), 56);
    assert_int_equal(sizeof(landview_hit), 128);
    assert_int_equal(offsetof(landview_hit, normal), 40);
    assert_int_equal(sizeof(landview_mesh), 9240);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_match_the_reference_and_the_internal_world),
        cmocka_unit_test(raw_bytes_and_the_world_give_the_meshers_triangles),
        cmocka_unit_test(rays_hit_the_ground_within_their_reach),
        cmocka_unit_test(a_damaged_landblock_is_a_hole_and_a_warning),
        cmocka_unit_test(invalid_points_have_no_ground),
        cmocka_unit_test(invalid_arguments_are_rejected),
        cmocka_unit_test(a_failed_open_reports_the_cause),
        cmocka_unit_test(layouts_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
