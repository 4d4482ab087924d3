// lv_populate, on the demo island and on other terrain.
#include "layers/heightmap/heightmap_terrain.h"
#include "math/random.h"
#include "model/builtin/builtin.h"
#include "support/check.h"
#include "support/maps.h"
#include "support/synthetic_world.h"
#include "visibility/framing.h"
#include "world/places.h"

static lv_world *open_island(uint64_t seed) {
    lv_error err;
    lv_world *world = lv_world_open(LV_DEMO, &(lv_open_options){.has_island_seed = true, .island_seed = seed}, &err);
    assert_ok(world);
    return world;
}

static double height_at(const lv_world *world, lv_vec3 point) {
    lv_ground ground;
    assert_that(lv_world_ground(world, lv_vec3_xy(point), &ground));
    return ground.z;
}

static lv_rect footprint_of(const lv_instance *house) {
    return lv_builtin_footprint((lv_builtin)(lv_asset_key(house->model)));
}

// One of the 5 x 5 points that span a house's floor and porch.
static lv_vec3 floor_point(const lv_instance *house, int index) {
    const lv_rect rect = footprint_of(house);
    const int col = index % 5, row = index / 5;
    return lv_transform_apply(house->transform, (lv_vec3){lv_lerp(rect.min.x, rect.max.x, col / 4.0),
                                                          lv_lerp(rect.min.y, rect.max.y, row / 4.0), 0});
}

static bool covers(const lv_instance *house, lv_vec3 point) {
    const lv_vec3 local =
        lv_quat_rotate(lv_quat_inverse(house->transform.rotation), lv_vec3_sub(point, house->transform.origin));
    return lv_rect_contains(footprint_of(house), lv_vec3_xy(local));
}

static void any_seed_gives_named_villages_with_level_porches_and_a_clear_first_view(void **state) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        lv_world *world = open_island(seed);
        const lv_terrain *terrain = lv_world_terrain(world);
        lv_instances houses = instances_of(world, LV_KINDS_OF(LV_KIND_BUILDING));
        assert_in_range(lv_world_place_count(world), 3, 9);
        for (size_t place = 0; place < lv_world_place_count(world); place++) {
            size_t own = 0;
            for (size_t i = 0; i < houses.count; i++)
                own += strcmp(houses.items[i].name, lv_world_place(world, place)->name) == 0;
            assert_in_range(own, 8, 40);
        }
        for (size_t i = 0; i < houses.count; i++)
            assert_near(height_at(world, floor_point(&houses.items[i], 22)), houses.items[i].transform.origin.z, 0);
        lv_focus home;
        lv_error err;
        assert_ok(lv_home_find(world, &home, &err));
        const lv_camera camera = lv_frame_focus(world, &home, 60);
        assert_near(lv_vec3_distance(home.centre, lv_world_place(world, 0)->position), 0, 40);
        assert_that(camera.eye.z > height_at(world, camera.eye) + 2 &&
                    height_at(world, (lv_vec3){0}) < terrain->water_level);
        free(houses.items);
        lv_world_close(world);
    }
}

static void the_camera_for_a_place_in_a_wood_is_clear_of_the_trees(void **state) {
    lv_world *world = open_island(2);
    lv_instances trees = instances_of(world, LV_KINDS_OF(LV_KIND_SCENERY));
    for (size_t i = 0; i < trees.count; i += trees.count / 20) {
        const lv_vec3 eye = lv_frame_focus(world, &(lv_focus){trees.items[i].transform.origin, 30}, 60).eye;
        for (const lv_instance *tree = trees.items; tree < trees.items + trees.count; tree++)
            assert_that(lv_aabb_distance(lv_aabb_transform(lv_assets_model(lv_world_assets(world), tree->model)->bounds,
                                                           tree->transform, tree->scale),
                                         eye) > 5);
    }
    free(trees.items);
    lv_world_close(world);
}

static uint64_t fingerprint(uint64_t seed) {
    lv_world *world = open_island(seed);
    lv_instances instances = instances_of(world, LV_ALL_KINDS);
    uint64_t hash = 0;
    for (size_t i = 0; i < instances.count; i++)
        hash = lv_hash(hash + instances.items[i].model +
                       (uint64_t)(1e6 * lv_vec3_length(instances.items[i].transform.origin)));
    free(instances.items);
    lv_world_close(world);
    return hash;
}

static void the_same_seed_gives_the_same_island(void **state) {
    const uint64_t first = fingerprint(7);
    assert_int_equal(fingerprint(7), first);
    assert_int_not_equal(fingerprint(8), first);
}

static void on_hills_nothing_floats_sinks_or_overlaps(void **state) {
    lv_heightmap map = hilly_map(5, 150, 120);
    map.scale /= 2;
    lv_heightmap_compute_range(&map);
    lv_error err;
    const lv_scene scene = {
        .terrain_kind = LV_TERRAIN_HEIGHTMAP,
        .terrain = "hills",
        .options = {.populate = true, .populate_seed = 3, .villages = 5, .has_water_level = true, .water_level = 130},
        .placement = LV_IDENTITY};
    lv_world *world = lv_world_of_heightmap(map, "", scene, &(lv_open_options){0}, &err);
    assert_ok(world);
    lv_instances houses = instances_of(world, LV_KINDS_OF(LV_KIND_BUILDING)),
                 plants = instances_of(world, LV_KINDS_OF(LV_KIND_SCENERY));
    assert_that(houses.count > 20 && plants.count > 1000);
    for (size_t i = 0; i < houses.count; i++) {
        for (int k = 0; k < 25; k++) {
            const lv_vec3 point = floor_point(&houses.items[i], k);
            assert_near(point.z - height_at(world, point), LV_FOUNDATION_DEPTH / 2, LV_FOUNDATION_DEPTH / 2 + 1e-9);
            for (size_t other = 0; other < houses.count; other++)
                assert_that(other == i || !covers(&houses.items[other], point));
        }
    }
    for (size_t i = 0; i < plants.count; i++) {
        const lv_vec3 base = plants.items[i].transform.origin;
        assert_near(base.z, height_at(world, base), 1e-9);
        assert_that(base.z > 130);
        for (size_t house = 0; house < houses.count; house++)
            assert_false(covers(&houses.items[house], base));
    }
    free(houses.items);
    free(plants.items);
    lv_world_close(world);
}

static double bumpy_hillside(int gx, int gy) {
    return 20 + 0.3 * gx + (double)(lv_hash((uint64_t)gx * 999 + (uint64_t)gy) % 40) / 100;
}

// The map is too small and too steep for the first site criteria, and each floor has a hundred bumps under it.
static void on_a_small_rough_hillside_no_bump_comes_through_a_floor(void **state) {
    write_terrain("hill.pgm", 120, 120, bumpy_hillside);
    opened o;
    must_open(&o, "hill.pgm", "cell_size=1.7 height_range=0,655.35 populate=3");
    lv_instances houses = instances_of(o.world, LV_KINDS_OF(LV_KIND_BUILDING));
    assert_in_range(houses.count, 5, 60);
    for (size_t i = 0; i < houses.count; i++) {
        for (int k = 0; k < 120 * 120; k++) {
            const int gx = k % 120, gy = k / 120;
            const lv_vec3 bump = {1.7 * gx, 1.7 * gy, bumpy_hillside(gx, gy)};
            assert_that(!covers(&houses.items[i], bump) || bump.z <= houses.items[i].transform.origin.z + 1e-9);
        }
    }
    free(houses.items);
    lv_world_close(o.world);
}

static void a_landblock_of_huge_cells_has_a_bounded_number_of_trees(void **state) {
    write_text("wide.pgm", "P2 9 2 9 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0");
    opened o;
    must_open(&o, "wide.pgm", "cell_size=25000 populate villages=3");
    lv_instances trees = instances_of(o.world, LV_KINDS_OF(LV_KIND_SCENERY));
    assert_in_range(trees.count, 50, 96 * 96);
    assert_int_equal(lv_world_place_count(o.world), 3);
    free(trees.items);
    lv_world_close(o.world);
}

static void a_road_leaves_every_village(void **state) {
    lv_world *world = open_island(1);
    const lv_terrain *terrain = lv_world_terrain(world);
    for (size_t place = 0; place < lv_world_place_count(world); place++) {
        // Lanes end long before this ring, so only a road to another village crosses it.
        int crossings = 0;
        for (int heading = 0; heading < 360; heading++) {
            const lv_vec2 p = lv_vec2_towards(lv_vec3_xy(lv_world_place(world, place)->position), heading, 220);
            const lv_block_range under = lv_grid_blocks_under(&terrain->heightfield.grid, (lv_rect){p, p});
            lv_patch patch;
            lv_cover cover;
            lv_heightfield_patch(&terrain->heightfield, (lv_tile){0, under.first_bx, under.first_by}, &patch);
            lv_world_cover(world, &patch, &cover);
            crossings +=
                cover.samples[4][4].near_road || cover.samples[2][2].near_road || cover.samples[6][2].near_road;
        }
        assert_in_range(crossings, 1, 120);
    }
    lv_world_close(world);
}

static void every_builtin_model_is_textured_and_its_lods_get_simpler(void **state) {
    for (lv_builtin builtin = 0; builtin < LV_BUILTIN_COUNT; builtin++) {
        lv_model model = {0};
        lv_builtin_model(lv_builtin_id(builtin), &model);
        assert_that(model.submeshes.count && !model.out_of_memory && model.bounds.min.z < 0 && model.bounds.max.z >= 0);
        for (const lv_model *lod = &model; lod->next_lod; lod = lod->next_lod)
            assert_in_range(lod->next_lod->vertices.count, 3, lod->vertices.count - 1);
        lv_image image;
        lv_error err;
        assert_ok(lv_builtin_texture(model.submeshes.items[0].material.texture, &image, &err));
        assert_memory_not_equal(image.pixels, lv_image_at(&image, 0, 9), (size_t)image.width * sizeof(lv_rgba));
        lv_image_free(&image);
        lv_model_free(&model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_seed_gives_named_villages_with_level_porches_and_a_clear_first_view),
        cmocka_unit_test(the_camera_for_a_place_in_a_wood_is_clear_of_the_trees),
        cmocka_unit_test(the_same_seed_gives_the_same_island),
        cmocka_unit_test(on_hills_nothing_floats_sinks_or_overlaps),
        cmocka_unit_test(on_a_small_rough_hillside_no_bump_comes_through_a_floor),
        cmocka_unit_test(a_landblock_of_huge_cells_has_a_bounded_number_of_trees),
        cmocka_unit_test(a_road_leaves_every_village),
        cmocka_unit_test(every_builtin_model_is_textured_and_its_lods_get_simpler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
