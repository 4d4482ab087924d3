// Rays against models, rooms and the sea.
#include "physics/raycast.h"
#include "support/dat_worlds.h"
#include "support/every_triangle.h"
#include "support/physics_fixture.h"

static const lv_vec3 DOWN = {0, 0, -1};

static double flat(int gx, int gy) {
    return 50;
}

static triangle_list triangles_of_instances(lv_world *world) {
    triangle_list triangles = {0};
    lv_instances instances = instances_of(world, LV_ALL_KINDS);
    for (const lv_instance *instance = instances.items; instance < instances.items + instances.count; instance++) {
        const lv_model *model = lv_assets_model(lv_world_assets(world), instance->model);
        for (const lv_submesh *submesh = model->submeshes.items;
             submesh < model->submeshes.items + model->submeshes.count; submesh++) {
            for (size_t i = 0; i < submesh->indices.count; i += 3) {
                lv_triangle t;
                for (size_t k = 0; k < 3; k++) {
                    const float *p = model->vertices.items[submesh->indices.items[i + k]].position;
                    t.corners[k] = (lv_vec3){p[0], p[1], p[2]};
                }
                assert_that(
                    LV_PUSH(&triangles, lv_triangle_transform(t, lv_transform_to_world(world, instance->transform),
                                                              instance->scale)));
            }
        }
    }
    free(instances.items);
    return triangles;
}

static void model_hits_match_a_brute_force_search(void **state) {
    write_box("pier.obj", (lv_aabb){{0, -2, 0}, {300, 2, 3}});
    physics_fixture f;
    make_physics_fixture(
        &f, flat, "",
        ", \"placement\": {\"position\": [9000, -400, 7], \"rotation\": [0.9, 0.2, 0.1, 0.3]}, \"buildings\": ["
        "{\"model\": \"builtin:cellar-inn\", \"position\": [191, 193], \"heading\": 33},"
        "{\"model\": \"pier.obj\", \"up\": \"z\", \"position\": [-90, 180, 52]}], \"objects\": ["
        "{\"model\": \"builtin:oak\", \"position\": [205, 190], \"scale\": 1.7, \"heading\": 100},"
        "{\"model\": \"builtin:well\", \"position\": [185, 204], \"scale\": 3}]");
    triangle_list triangles = triangles_of_instances(f.opened.world);
    const lv_aabb near = {{175, 175, 44}, {212, 212, 64}};
    lv_random random = {4};
    int seen[LV_KIND_COUNT] = {0};
    for (int i = 0; i < 1500; i++) {
        const lv_vec3 from = lv_world_from_terrain(f.opened.world, point_in(&random, near));
        const lv_vec3 direction =
            lv_vec3_normalise(lv_vec3_sub(lv_world_from_terrain(f.opened.world, point_in(&random, near)), from));
        const lv_hit hit = lv_raycast(&f.collision, from, direction, LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN));
        assert_near(hit.kind ? hit.distance : 1e9, lv_min(ray_by_every_triangle(triangles, from, direction, 0), 1e9),
                    1e-4);
        seen[hit.kind]++;
    }
    assert_that(seen[LV_KIND_SKY] > 50 && seen[LV_KIND_BUILDING] > 50 && seen[LV_KIND_OBJECT] > 50 &&
                seen[LV_KIND_LINING] > 10);
    free(triangles.items);
    close_physics_fixture(&f);
}

static void no_ray_leaves_a_closed_model_at_a_corner_or_an_edge(void **state) {
    write_box("box.obj", (lv_aabb){{-1.1, -2.3, -0.7}, {3.3, 1.7, 2.9}});
    physics_fixture f;
    make_physics_fixture(
        &f, flat, "",
        ", \"objects\": [{\"model\": \"box.obj\", \"position\": [99.1, 77.7, 80], \"heading\": 21, \"scale\": 1.3}]");
    triangle_list triangles = triangles_of_instances(f.opened.world);
    assert_that(triangles.count == 12);
    lv_random random = {5};
    for (int i = 0; i < 20000; i++) {
        const lv_vec3 *corners = triangles.items[i % 12].corners;
        const double fraction = i % 5 ? lv_random_between(&random, 0, 1) : 0;
        const lv_vec3 target = lv_vec3_lerp(corners[i / 12 % 3], corners[(i / 12 + 1) % 3], fraction);
        const lv_vec3 from = point_in(&random, lv_aabb_around((lv_sphere){{99.1, 77.7, 80}, 0.4}));
        assert_near(lv_raycast(&f.collision, from, lv_vec3_sub(target, from), LV_KINDS_OF(LV_KIND_OBJECT)).distance,
                    lv_vec3_distance(from, target), 1e-9);
    }
    free(triangles.items);
    close_physics_fixture(&f);
}

static void a_floor_coplanar_with_the_ground_wins_and_the_sea_is_hit(void **state) {
    physics_fixture f;
    make_physics_fixture(
        &f, flat, "", ", \"objects\": [{\"model\": \"builtin:paving\", \"position\": [99, 77]}], \"water_level\": 51");
    const lv_kinds dry = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_WATER);
    lv_random random = {6};
    for (int i = 0; i < 500; i++) {
        const lv_vec3 from = point_in(&random, (lv_aabb){{0, 0, 52}, {300, 300, 90}});
        const lv_vec3 direction = lv_vec3_sub(point_in(&random, (lv_aabb){{92, 70, 50}, {106, 84, 50}}), from);
        assert_int_equal(lv_raycast(&f.collision, from, direction, dry).kind, LV_KIND_OBJECT);
        assert_near(lv_raycast(&f.collision, from, direction, LV_KINDS_OF(LV_KIND_TERRAIN)).point.z, 50, 1e-9);
        const lv_hit wet = lv_raycast(&f.collision, from, direction, LV_ALL_KINDS);
        assert_that(wet.kind == LV_KIND_WATER && fabs(wet.point.z - 51) < 1e-9);
    }
    assert_int_equal(lv_raycast(&f.collision, (lv_vec3){9, 9, 52}, (lv_vec3){0, 1, 1}, LV_ALL_KINDS).kind, LV_KIND_SKY);
    close_physics_fixture(&f);
}

static void trees_are_hit_on_terrain_that_was_not_loaded(void **state) {
    physics_fixture f;
    open_physics_fixture(&f, LV_DEMO, "");
    f.collision.cache.budget = 0;
    lv_instances plants = instances_of(f.opened.world, LV_KINDS_OF(LV_KIND_SCENERY));
    assert_that(plants.count > 1000);
    for (size_t i = 0; i < plants.count; i += plants.count / 50) {
        const lv_vec3 above = lv_vec3_add(plants.items[i].transform.origin, (lv_vec3){0.1, 0.1, 200});
        assert_int_equal(lv_raycast(&f.collision, above, DOWN, LV_ALL_KINDS).kind, LV_KIND_SCENERY);
    }
    free(plants.items);
    close_physics_fixture(&f);
}

static void check_view(void *context, const lv_csv *row) {
    double n[6];
    for (size_t i = 0; i < LV_COUNT(n); i++)
        n[i] = strtod(lv_csv_field(row, i + 1), NULL);
    const lv_vec3 eye = {n[0], n[1], n[2]}, target = {n[3], n[4], n[5]};
    const lv_hit hit = lv_raycast(context, eye, lv_vec3_sub(target, eye), LV_ALL_KINDS);
    CHECK(strcmp(lv_kind_name(hit.kind), lv_csv_field(row, 7)) == 0, "%s meets %s", lv_csv_field(row, 0),
          lv_kind_name(hit.kind));
    if (hit.kind) // the table has terrain as it is drawn
        assert_near(hit.point.z, target.z + (hit.kind == LV_KIND_TERRAIN ? 0.01 : 0), 0.001);
}

static void rays_in_the_dat_village_match_a_reference_renderer(void **state) {
    physics_fixture f;
    open_physics_fixture(&f, VALE, "");
    for_each_csv_row(EXPECTED "views.csv", check_view, &f.collision);
    close_physics_fixture(&f);
}

static void there_is_no_terrain_in_a_room_and_no_dungeon_from_outdoors(void **state) {
    physics_fixture f;
    open_physics_fixture(&f, VALE, "");
    const lv_kinds terrain = LV_KINDS_OF(LV_KIND_TERRAIN), room = LV_KINDS_OF(LV_KIND_ROOM);
    assert_int_equal(lv_raycast(&f.collision, (lv_vec3){32556, 34620, 99}, DOWN, terrain).kind, LV_KIND_SKY);
    assert_near(lv_raycast(&f.collision, (lv_vec3){32556, 34608, 99}, DOWN, terrain).distance, 40, 1e-9);
    assert_int_equal(lv_raycast(&f.collision, (lv_vec3){32558, 34586, 60}, DOWN, LV_ALL_KINDS).kind, LV_KIND_ROOM);
    assert_int_equal(lv_raycast(&f.collision, (lv_vec3){32862, 34950, 200}, DOWN, room).kind, LV_KIND_SKY);
    assert_near(lv_raycast(&f.collision, (lv_vec3){32862, 34950, -10}, DOWN, room).distance, 2, 1e-6);
    assert_int_equal(lv_raycast(&f.collision, (lv_vec3){32862, 34950, -10}, (lv_vec3){0, 0, 1}, terrain).kind,
                     LV_KIND_SKY);
    const lv_hit furniture = lv_raycast(&f.collision, (lv_vec3){32560.4, 34583.1, 61.5}, DOWN, LV_ALL_KINDS);
    assert_that(furniture.kind == LV_KIND_OBJECT && furniture.point.z > 59.2);
    close_physics_fixture(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(model_hits_match_a_brute_force_search),
        cmocka_unit_test(no_ray_leaves_a_closed_model_at_a_corner_or_an_edge),
        cmocka_unit_test(a_floor_coplanar_with_the_ground_wins_and_the_sea_is_hit),
        cmocka_unit_test(trees_are_hit_on_terrain_that_was_not_loaded),
        cmocka_unit_test(rays_in_the_dat_village_match_a_reference_renderer),
        cmocka_unit_test(there_is_no_terrain_in_a_room_and_no_dungeon_from_outdoors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
