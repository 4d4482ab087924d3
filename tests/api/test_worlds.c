// On every kind of world, the full library gives the same results as the program's commands.
#include "command.h"
#include "host.h"
#include "support/tile_sets.h"

enum { RAYS = 600 };

typedef struct test_case {
    const char *path, *options;   // `options` are for the command line
    landview_options api_options; // the same options for the library
    lv_aabb box;
} test_case;

static FILE *start_table(const char *path, const char *header) {
    FILE *table = fopen(path, "wb");
    assert_non_null(table);
    fprintf(table, "%s\n", header);
    return table;
}

static void run_on(const test_case *t, const char *command) {
    char line[256];
    snprintf(line, sizeof line, "%s %s", command, t->options);
    run_into("program.csv", line, t->path);
    assert_same_files("library.csv", "program.csv");
}

// Returns the number of points that had ground.
static int compare_heights(const test_case *t, const landview_world *world) {
    static double xy[2 * RAYS], heights[RAYS];
    FILE *points = start_table("points.csv", "x,y"), *ours = start_table("library.csv", "x,y,z,nx,ny,nz");
    lv_random random = {3};
    for (size_t i = 0; i < RAYS; i++) {
        const lv_vec3 p = point_in(&random, t->box);
        fprintf(points, "%.17g,%.17g\n", xy[2 * i] = p.x, xy[2 * i + 1] = p.y);
    }
    landview_error error;
    assert_api_ok(landview_heights(world, xy, RAYS, heights, NULL, &error));
    int found = 0;
    for (size_t i = 0; i < RAYS; i++) {
        const double x = xy[2 * i], y = xy[2 * i + 1];
        landview_ground g;
        found += landview_ground_at(world, x, y, &g);
        assert_that(is_same(heights[i], g.z) && is_same(landview_height(world, x, y), g.z));
        lv_csv_write_numbers(ours, (double[]){x, y, g.z, g.normal.x, g.normal.y, g.normal.z}, 6, '\n');
    }
    fclose(points);
    fclose(ours);
    run_on(t, "height WORLD --points points.csv");
    return found;
}

typedef landview_status cast_function(const landview_world *, const landview_ray *, landview_hit *, landview_error *);

// Returns the kinds that were hit.
static uint32_t compare_rays(const test_case *t, const landview_world *world, cast_function *cast, uint32_t kinds,
                             const char *command) {
    FILE *rays = start_table("rays.csv", "ox,oy,oz,dx,dy,dz"),
         *ours = start_table("library.csv", "kind,distance,x,y,z");
    lv_random random = {4};
    uint32_t kinds_hit = 0;
    for (int i = 0; i < RAYS; i++) {
        landview_ray ray = random_ray(&random, t->box);
        ray.kinds = kinds;
        fprintf(rays, "%.17g,%.17g,%.17g,%.17g,%.17g,%.17g\n", ray.origin.x, ray.origin.y, ray.origin.z,
                ray.direction.x, ray.direction.y, ray.direction.z);
        landview_hit hit;
        landview_error error;
        assert_api_ok(cast(world, &ray, &hit, &error));
        fprintf(ours, "%s,", hit.kind ? lv_kind_name((lv_kind)ilogb(hit.kind)) : "none");
        lv_csv_write_numbers(ours, (double[]){hit.distance, hit.point.x, hit.point.y, hit.point.z}, 4, '\n');
        kinds_hit |= hit.kind;
    }
    fclose(rays);
    fclose(ours);
    run_on(t, command);
    return kinds_hit;
}

#define RAY_COMMAND "ray WORLD --rays rays.csv"

static void compare(test_case t, uint32_t expected_kinds) {
    landview_world *world = must_open_public(t.path, &t.api_options);
    assert_in_range(compare_heights(&t, world), RAYS / 4, RAYS);
    assert_int_equal(compare_rays(&t, world, landview_cast, 0, RAY_COMMAND) & expected_kinds, expected_kinds);
    compare_rays(&t, world, landview_cast, LANDVIEW_TERRAIN | LANDVIEW_OBJECT, RAY_COMMAND " --only terrain,object");
    if (!(expected_kinds & LANDVIEW_ROOM))
        compare_rays(&t, world, landview_cast_ground, 0, RAY_COMMAND " --only terrain");
    landview_close(world);
}

static void on_a_dat_world(void **state) {
    compare((test_case){.path = VALE, .options = "", .box = VILLAGE_BOX},
            LANDVIEW_TERRAIN | LANDVIEW_BUILDING | LANDVIEW_ROOM | LANDVIEW_OBJECT | LANDVIEW_SCENERY);
}

static void on_scenes_with_cutouts(void **state) {
    const char *const placements[] = {"", "\"position\": [5, -4, 0], \"rotation\": [0.995, 0, 0, 0.1]", TILTED};
    for (size_t i = 0; i < LV_COUNT(placements); i++) {
        write_scene("scene.json", placements[i]);
        compare((test_case){.path = "scene.json", .options = "", .box = SCENE_BOX},
                LANDVIEW_TERRAIN | LANDVIEW_BUILDING | LANDVIEW_OBJECT | LANDVIEW_WATER | LANDVIEW_LINING);
    }
}

static void on_heightmaps_with_each_option(void **state) {
    uint8_t samples[15][21];
    for (int row = 0; row < 15; row++)
        for (int col = 0; col < 21; col++)
            samples[row][col] = col == 9 && row == 7 ? 255 : (uint8_t)(20 * rolling_height(col, row));
    write_file("land.bin", samples, sizeof samples);
    compare((test_case){.path = "land.bin",
                        .options =
                            "--raw-size 21x15 --raw-type u8 --cell-size 4,3.5 --height-range -1,9 --height-scale 1.25 "
                            "--nodata 255 --flip-y --water-level 0 --diagonals se-nw",
                        .api_options = {.raw_size = {21, 15},
                                        .raw_type = "u8",
                                        .cell_size = {4, 3.5},
                                        .height_range = {-1, 9},
                                        .height_scale = 1.25,
                                        .has_nodata = 1,
                                        .nodata = 255,
                                        .flip_y = 1,
                                        .diagonals = "se-nw",
                                        .has_water_level = 1},
                        .box = SCENE_BOX},
            LANDVIEW_TERRAIN | LANDVIEW_WATER);
    write_text("colours.ppm", "P3 2 2 255  128 1 0  128 9 64  128 4 128  128 2 0\n");
    compare((test_case){.path = "colours.ppm",
                        .options = "--encoding terrarium --cell-size 70",
                        .api_options = {.encoding = "terrarium", .cell_size = {70, 70}},
                        .box = SCENE_BOX},
            LANDVIEW_TERRAIN);
    write_terrain("wide.pgm", 65, 65, rolling_height);
    compare((test_case){.path = "wide.pgm",
                        .options = "--populate --height-range 0,655.35",
                        .api_options = {.populate = 1, .height_range = {0, 655.35}},
                        .box = {{0, 0, 0}, {1536, 1536, 20}}},
            LANDVIEW_TERRAIN | LANDVIEW_SCENERY);
}

// Each triangle's centroid is at the queried height, or in a cutout, and its normal matches the queried normal.
static void meshes_match_the_ground_of_a_transformed_scene(void **state) {
    write_scene("scene.json", TILTED);
    landview_world *world = must_open_public("scene.json", NULL);
    landview_error error;
    int on_ground = 0, in_cutouts = 0, degenerate = 0;
    for (int block = 0; block < 6; block++) {
        landview_mesh mesh;
        assert_api_ok(landview_block_mesh(world, block % 3, block / 3, &mesh, &error));
        for (int i = 0; i < LANDVIEW_MESH_VERTICES; i += 3) {
            lv_vec3 c[3], middle = {mesh.origin.x, mesh.origin.y, mesh.origin.z};
            for (int k = 0; k < 3; k++) {
                c[k] = (lv_vec3){mesh.vertices[i + k].x, mesh.vertices[i + k].y, mesh.vertices[i + k].z};
                middle = lv_vec3_add_scaled(middle, c[k], 1.0 / 3);
            }
            const lv_vec3 up = lv_vec3_cross(lv_vec3_sub(c[1], c[0]), lv_vec3_sub(c[2], c[0]));
            landview_ground g;
            if (lv_vec3_max_component(up) < 1e-9) {
                degenerate++;
            } else if (landview_ground_at(world, middle.x, middle.y, &g)) {
                assert_near(middle.z, g.z, 1e-9);
                assert_near_vec3(lv_vec3_normalise(up), 1e-9, g.normal.x, g.normal.y, g.normal.z);
                on_ground++;
            } else {
                in_cutouts++;
            }
        }
    }
    assert_int_equal(degenerate, 2 * (24 * 16 - 20 * 14));
    assert_in_range(in_cutouts, 60, 90);
    assert_int_equal(on_ground + in_cutouts, 2 * 20 * 14);
    landview_close(world);
}

static void a_cast_respects_its_reach_and_reports_the_room(void **state) {
    landview_world *world = must_open_public(VALE, NULL);
    landview_ray ray = {{32558, 34586, 60.5}, {0, 0, -1}, .kinds = LANDVIEW_ROOM};
    landview_hit hit;
    landview_error error;
    assert_api_ok(landview_cast(world, &ray, &hit, &error));
    assert_that(hit.kind == LANDVIEW_ROOM && hit.room == 0xA9B40101);
    assert_near(hit.distance, 1.5, 1e-6);
    assert_near(hit.normal.z, 1, 1e-6);
    ray.reach = 1.499;
    assert_api_ok(landview_cast(world, &ray, &hit, &error));
    assert_int_equal(hit.kind, LANDVIEW_NOTHING);
    ray.direction.x = NAN;
    assert_refused(landview_cast(world, &ray, &hit, &error), LANDVIEW_ERROR_ARGUMENT, "direction");
    landview_close(world);
}

static void invalid_points_have_no_ground_on_any_terrain(void **state) {
    const double wrong[] = {NAN, INFINITY, -INFINITY, DBL_MAX, -DBL_MAX, 1e300, -4e9};
    write_scene("level.json", "");
    write_scene("tilted.json", TILTED);
    const char *const paths[] = {"land.pgm", "level.json", "tilted.json"};
    for (size_t p = 0; p < LV_COUNT(paths); p++) {
        landview_world *world = must_open_public(paths[p], NULL);
        enum { COUNT = 150 }; // more than two of the sampler's batches
        double xy[2 * COUNT], heights[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            xy[2 * i] = i % 3 == 0 ? 40 : wrong[i % LV_COUNT(wrong)];
            xy[2 * i + 1] = i % 3 == 1 ? 40 : wrong[i / 3 % LV_COUNT(wrong)];
        }
        landview_error error;
        assert_api_ok(landview_heights(world, xy, COUNT, heights, NULL, &error));
        for (size_t i = 0; i < COUNT; i++)
            assert_that(isnan(heights[i]) && !landview_ground_at(world, xy[2 * i], xy[2 * i + 1], NULL));
        landview_close(world);
    }
}

static void invalid_options_are_rejected(void **state) {
    write_terrain("land.pgm", 9, 9, rolling_height);
    const struct {
        landview_options options;
        const char *words;
    } wrong[] = {
        {{.cell_size = {2, 0}}, "cell_size is 2,0"},  {{.cell_size = {NAN, NAN}}, "cell_size"},
        {{.cell_size = {-1, -1}}, "cell_size"},       {{.height_range = {0, INFINITY}}, "height_range"},
        {{.height_scale = NAN}, "height_scale"},      {{.has_water_level = 1, .water_level = 1e9}, "water_level"},
        {{.raw_size = {INT32_MIN, 9}}, "raw_size"},   {{.raw_type = "u9"}, "raw_type is u9"},
        {{.has_nodata = 1, .nodata = NAN}, "nodata"}, {{.encoding = ""}, "encoding"},
    };
    landview_error error;
    for (size_t i = 0; i < LV_COUNT(wrong); i++)
        assert_refused(open_status("land.pgm", &wrong[i].options, &error), LANDVIEW_ERROR_ARGUMENT, wrong[i].words);
}

static void real_land_converts_longitudes_and_latitudes(void **state) {
    landview_world *world = landview_open(GEO "mislabelled.tif", &(landview_options){.crs = "EPSG:25832"}, NULL);
    assert_string_equal(landview_crs(world), "EPSG:25832");
    double points[] = {0, 0, 120, 60};
    assert_int_equal(landview_to_lon_lat(world, points, 2, points, NULL), LANDVIEW_OK);
    assert_near(points[0], 9.46011001, 1e-7);
    assert_int_equal(landview_from_lon_lat(world, points, 2, points, NULL), LANDVIEW_OK);
    assert_near(hypot(points[2] - 120, points[3] - 60), 0, 1e-5);
    landview_close(world);
    world = landview_open(VALE, NULL, NULL);
    assert_null(landview_crs(world));
    assert_int_equal(landview_to_lon_lat(world, points, 2, points, NULL), LANDVIEW_ERROR_UNSUPPORTED);
    landview_close(world);
}

static void on_tiles_that_are_read_on_demand(void **state) {
    write_tile_set("vast", ".tif", hills_at, true);
    landview_world *world = must_open_public("vast", NULL);
    assert_near(landview_height(world, 100, 100), hills_at(10, 10), 1e-9);
    write_text("vast/Land_x84_y0.tif", "no longer a tile");

    const double xy[] = {100, 100, 169000, 169000};
    const landview_ray down = {{xy[2], xy[3], 2000}, {0, 0, -1}};
    double heights[2];
    landview_hit hit;
    landview_mesh mesh;
    landview_error error;
    assert_that(isnan(landview_height(world, xy[2], xy[3])));
    assert_refused(landview_heights(world, xy, 2, heights, NULL, &error), LANDVIEW_ERROR_IO, "Land_x84_y0.tif");
    assert_refused(landview_cast(world, &down, &hit, &error), LANDVIEW_ERROR_IO, "changed or removed");
    assert_refused(landview_cast_ground(world, &down, &hit, &error), LANDVIEW_ERROR_IO, "changed or removed");
    assert_refused(landview_block_mesh(world, 2112, 2112, &mesh, &error), LANDVIEW_ERROR_IO, "changed or removed");
    assert_api_ok(landview_heights(world, xy, 1, heights, NULL, &error));
    landview_close(world);
}

static void on_shaped_ground(void **state) {
    write_terrain("land.pgm", 21, 15, rolling_height);
    write_json("shaped.json", "{'terrain': {'heightmap': 'land.pgm', 'cell_size': 4, 'height_range': [0, 655.35]},"
                              " 'buildings': [{'model': 'builtin:barn', 'position': [40, 30, 9], 'pad': true}],"
                              " 'roads': [{'points': [[0, 5], [80, 20]], 'grade': true}]}");
    compare((test_case){.path = "shaped.json", .options = "", .box = SCENE_BOX}, LANDVIEW_TERRAIN | LANDVIEW_BUILDING);
    landview_world *world = must_open_public("shaped.json", NULL);
    assert_near(landview_height(world, 42, 33), 9, 0);
    landview_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_dat_world),
        cmocka_unit_test(on_scenes_with_cutouts),
        cmocka_unit_test(on_heightmaps_with_each_option),
        cmocka_unit_test(meshes_match_the_ground_of_a_transformed_scene),
        cmocka_unit_test(a_cast_respects_its_reach_and_reports_the_room),
        cmocka_unit_test(invalid_points_have_no_ground_on_any_terrain),
        cmocka_unit_test(invalid_options_are_rejected),
        cmocka_unit_test(real_land_converts_longitudes_and_latitudes),
        cmocka_unit_test(on_tiles_that_are_read_on_demand),
        cmocka_unit_test(on_shaped_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
