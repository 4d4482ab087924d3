// Cellars under a scene's buildings.
#include "math/random.h"
#include "support/maps.h"
#include "support/synthetic_world.h"
#include "world/cellar.h"

// A cellar, its stairwell and a pit in its floor; and a well that touches none of them.
static const lv_aabb BOXES[] = {
    {{-4, -3, -3}, {4, 3, 0}}, {{20, 0, -9}, {21, 1, -4}}, {{-1, -1, -9}, {1, 1, -3}}, {{4, -1, -3}, {10, 1, 0}}};

static int count_slabs_at(const lv_cellar *cellar, lv_vec3 p) {
    int count = 0;
    for (size_t i = 0; i < cellar->slabs.count; i++)
        count += lv_aabb_distance(cellar->slabs.items[i], p) == 0;
    return count;
}

static bool is_in_or_over_a_box(lv_vec3 p) {
    for (size_t i = 0; i < LV_COUNT(BOXES); i++)
        if (lv_rect_contains(lv_aabb_rect(BOXES[i]), lv_vec3_xy(p)) && p.z > BOXES[i].min.z)
            return true;
    return false;
}

static void each_group_gets_one_cutout_and_every_box_is_lined_up_to_the_ground(void **state) {
    lv_heightmap map = rough_map(3, 17, 17, 2);
    const lv_heightfield heightfield = lv_heightmap_heightfield(&map);
    const lv_oriented_rect footprint = {{{191, 193, 51}, lv_quat_heading(35)}, {{-4.5, -3.5}, {4.5, 3.5}}};
    lv_cellar cellar = {0};
    assert_true(lv_cellar_dig(&heightfield, &footprint, BOXES, LV_COUNT(BOXES), &cellar));
    assert_int_equal(cellar.cutouts.count, 2);
    const lv_rect cutout = cellar.cutouts.items[0];
    assert_near(lv_vec2_distance(cutout.min, (lv_vec2){-4.3, -3.3}) +
                    lv_vec2_distance(cutout.max, (lv_vec2){10.3, 3.3}),
                0, 1e-9);

    lv_random random = {1};
    for (int i = 0; i < 100000; i++) {
        lv_vec3 p;
        p.x = lv_random_between(&random, -6, 23);
        p.y = lv_random_between(&random, -5, 5);
        p.z = lv_random_between(&random, -10, 2);
        lv_ground ground;
        assert_true(
            lv_sample_heightfield(&heightfield, lv_vec3_xy(lv_transform_apply(footprint.transform, p)), &ground));
        const bool is_indoors = lv_rect_contains(footprint.rect, lv_vec3_xy(p));
        const double surface = is_indoors ? -LV_APRON_DROP : ground.z - 51 + LV_APRON_RISE;
        bool is_lining = false;
        for (int side = 0; side < 6; side++)
            is_lining |= is_in_or_over_a_box(
                lv_vec3_add_scaled(p, (lv_vec3){side / 2 == 0, side / 2 == 1, side / 2 == 2}, side % 2 ? 0.29 : -0.29));
        const bool is_apron = lv_rect_contains(lv_rect_grow(cutout, 0.3), lv_vec3_xy(p)) && p.z > surface - 0.3;
        const int slabs = count_slabs_at(&cellar, p);
        if (is_in_or_over_a_box(p) || (is_indoors && p.z > surface))
            assert_int_equal(slabs, 0);
        else
            assert_in_range(slabs, (is_lining || is_apron) && p.z < surface, 1);
    }
    lv_cellar_free(&cellar);
    lv_heightmap_free(&map);
}

static double flat(int gx, int gy) {
    return 50;
}

static void a_cellar_cuts_the_terrain_unless_it_is_flooded(void **state) {
    write_terrain("land.pgm", 17, 17, flat);
    write_text("inn.json",
               "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35]}, \"buildings\": [{"
               "\"name\": \"The Plough\", \"model\": \"builtin:barrel\", \"position\": [191, 193], \"heading\": 30,"
               " \"scale\": 2, \"below_ground\": [{\"min\": [-4, -3, -3], \"max\": [9, 3, 0]}]}]}");
    const lv_transform transform = {{191, 193, 50}, lv_quat_heading(30)};
    for (int is_flooded = 0; is_flooded < 2; is_flooded++) {
        opened o;
        must_open(&o, "inn.json", is_flooded ? "water_level=47.1" : "water_level=46.9");
        assert_near(lv_world_height_or(o.world, lv_vec3_xy(lv_transform_apply(transform, (lv_vec3){9.29, 3.29, 0})), 0),
                    50 * is_flooded, 1e-9);
        assert_near(lv_world_height_or(o.world, lv_vec3_xy(lv_transform_apply(transform, (lv_vec3){9.31, 0, 0})), NAN),
                    50, 1e-9);
        lv_instances linings = instances_of(o.world, LV_KINDS_OF(LV_KIND_LINING));
        assert_int_equal(linings.count, !is_flooded);
        if (is_flooded)
            assert_contains(o.warned.text, "buildings[0]: the cellar of The Plough is below the water level");
        else
            assert_near_vec3(lv_assets_model(lv_world_assets(o.world), linings.items[0].model)->bounds.max, 1e-6, 9.6,
                             3.6, 0.04);
        free(linings.items);
        lv_world_close(o.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_group_gets_one_cutout_and_every_box_is_lined_up_to_the_ground),
        cmocka_unit_test(a_cellar_cuts_the_terrain_unless_it_is_flooded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
