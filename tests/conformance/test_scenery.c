// Scenery is placed as the game places it, on the terrain mesh, regardless of load order.
#include <pthread.h>
#include <stdatomic.h>

#include "layers/dat/scenery.h"
#include "math/random.h"
#include "support/dat_worlds.h"
#include "support/synthetic_world.h"

enum { PLAIN = 0x01000001, SOLID = 0x01000002, SETUP = 0x02000001, SCENE = 0x12000001, BX = 0xA9, BY = 0xB4 };

#define SCENERY LV_KINDS_OF(LV_KIND_SCENERY)

static void hashes_have_their_known_values(void **state) {
    const uint32_t rows[][10] = {
        {0, 0, 0, 0x7F8CDA01, 0xE8031203, 0xF4D7C05F, 0x7EF78C75, 0x37073047, 0xCB3B010F, 0x55EC1E19},
        {1352, 1440, 0, 0x4B261039, 0xAA2A023B, 0x16DC1C97, 0x3666E6AD, 0x0A36D47F, 0x6DF74D47, 0xE9BE0C51},
        {1352, 1440, 1, 0x4B261039, 0xAA2A023B, 0x5B8BF1E0, 0x7B16BBF6, 0x4EE6A9C8, 0xB2A72290, 0x2E6DE19A},
        {2040, 2040, 7, 0x12EA7DF1, 0x43967A73, 0x1BEC478E, 0x1D7C8524, 0xDC3A8176, 0xB4CB143E, 0xD07447C8},
    };
    const lv_scenery_roll rolls[] = {LV_ROLL_CHANCE, LV_ROLL_X, LV_ROLL_Y, LV_ROLL_HEADING, LV_ROLL_SCALE};
    for (size_t i = 0; i < LV_COUNT(rows); i++) {
        const int gx = (int)rows[i][0], gy = (int)rows[i][1];
        assert_int_equal(lv_scenery_scene_hash(gx, gy), rows[i][3]);
        assert_int_equal(lv_scenery_quadrant_hash(gx, gy), rows[i][4]);
        for (size_t k = 0; k < LV_COUNT(rolls); k++)
            assert_int_equal(lv_scenery_item_hash(gx, gy, rows[i][2], rolls[k]), rows[i][5 + k]);
    }
}

#define EXAMPLE_ITEM                                                                                                   \
    ((lv_dat_scene_item){{PLAIN, {.rotation = LV_NO_ROTATION}}, 0.352F, 7.38F, 7.02F, 0.7F, 1.5F, 360, 0, 1})

// Generates the example landblock with `item` at every vertex, and a building unless its x is negative. The positions
// returned are relative to the landblock's corner.
static lv_instances generate_scenery(lv_dat_scene_item item, const lv_dat_setup *setup, lv_vec3 building) {
    lv_dat_landblock bytes = {0};
    for (int i = 0; i < 81; i++)
        bytes.height[i] = (uint8_t)(20 + i / 9 + i / 9 * (i % 9) % 3);
    lv_dat_region region = {.scene_set_count = 1,
                            .scene_sets = &(lv_dat_numbers){1, (uint32_t[]){SCENE}},
                            .terrain_type_count = 1,
                            .terrain_types = &(lv_dat_terrain_type){.scene_sets = {1, (uint32_t[]){0}}}};
    lv_dat_default_height_table(region.height_table);
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, info_record(BX, BY, PLAIN, PLAIN, building), landblock_of(BX, BY, &bytes));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, square_of(PLAIN, (square_options){0}),
              square_of(SOLID, (square_options){.solid_radius = 30}),
              setup_of(SETUP, setup ? setup : &(lv_dat_setup){0}), scene_of(SCENE, &item, 1), region_of(&region, 36));
    warnings warned;
    lv_world *world = open_world(".", &warned);
    lv_landblock block;
    lv_error err;
    assert_ok(lv_world_landblock(world, BX, BY, SCENERY, &block, &err));
    lv_world_close(world);
    for (size_t i = 0; i < block.instances.count; i++)
        block.instances.items[i].transform.origin =
            lv_vec3_sub(block.instances.items[i].transform.origin, (lv_vec3){192 * BX, 192 * BY, 0});
    return block.instances;
}

#define NO_BUILDING ((lv_vec3){-1, 100, 0})

static const lv_instance *instance_at(lv_instances instances, double x, double y) {
    for (size_t i = 0; i < instances.count; i++)
        if (lv_vec2_distance(lv_vec3_xy(instances.items[i].transform.origin), (lv_vec2){x, y}) < 1e-4)
            return &instances.items[i];
    return NULL;
}

static lv_vec3 forward_of(const lv_instance *instance) {
    assert_that(instance);
    return lv_quat_rotate(instance->transform.rotation, (lv_vec3){0, 1, 0});
}

static void the_worked_example_places_23_instances(void **state) {
    const double rows[][5] = {{0.9373, 113.4642, 40.2343, 10.607, 1.38800},
                              {25.8189, 102.0071, 44.5006, 317.811, 0.83458},
                              {44.3056, 19.8715, 46.6962, 51.833, 1.03058},
                              {187.4921, 96.8470, 59.1781, 106.595, 0.90552}};
    const lv_instances instances = generate_scenery(EXAMPLE_ITEM, NULL, NO_BUILDING);
    assert_int_equal(instances.count, 23);
    for (size_t i = 0; i < LV_COUNT(rows); i++) {
        const lv_instance *instance = instance_at(instances, rows[i][0], rows[i][1]);
        assert_near(fmod(lv_heading_of(lv_vec3_xy(forward_of(instance))) + 360, 360), rows[i][3], 0.001);
        assert_near(instance->transform.origin.z, rows[i][2], 0.0001);
        assert_near(instance->scale, rows[i][4], 0.00001);
    }
    free(instances.items);
}

static size_t count_scenery(lv_dat_scene_item item, const lv_dat_setup *setup) {
    const lv_instances instances = generate_scenery(item, setup, NO_BUILDING);
    free(instances.items);
    return instances.count;
}

static void buildings_slope_limits_and_server_spawns_exclude_scenery(void **state) {
    const lv_instances instances =
        generate_scenery(EXAMPLE_ITEM, NULL, (lv_vec3){47.9, 96, 0}); // in an item's cell, but far from it
    assert_that(!instance_at(instances, 25.8189, 102.0071) && instance_at(instances, 0.9373, 113.4642));
    free(instances.items);

    lv_dat_scene_item gentle = EXAMPLE_ITEM, steep = EXAMPLE_ITEM, spawned = EXAMPLE_ITEM, absent = EXAMPLE_ITEM;
    gentle.min_up = steep.max_up = 0.98F;
    assert_in_range(count_scenery(gentle, NULL), 1, 22);
    assert_int_equal(count_scenery(gentle, NULL) + count_scenery(steep, NULL), 23);
    spawned.is_spawned = true;
    absent.base.model = PLAIN + 9;
    assert_int_equal(count_scenery(spawned, NULL) + count_scenery(absent, NULL), 0);
}

static void an_instance_keeps_its_collision_radius_from_the_landblock_edge(void **state) {
    const lv_instances all = generate_scenery(EXAMPLE_ITEM, NULL, NO_BUILDING);
    size_t inside[2] = {0};
    for (size_t i = 0; i < 2 * all.count; i++)
        inside[i % 2] += lv_rect_contains(lv_rect_grow((lv_rect){{0, 0}, {192, 192}}, i % 2 ? -60 : -30),
                                          lv_vec3_xy(all.items[i / 2].transform.origin));
    free(all.items);
    assert_that(23 > inside[0] && inside[0] > inside[1]);

    lv_dat_scene_item item = EXAMPLE_ITEM;
    item.base.model = SOLID;
    assert_int_equal(count_scenery(item, NULL), inside[0]);
    item.base.model = SETUP;
    lv_dat_part part = lv_dat_default_part(PLAIN);
    lv_dat_setup setup = {.part_count = 1, .parts = &part, .sorting_sphere.radius = 60};
    assert_int_equal(count_scenery(item, &setup), 23);
    setup.sphere_count = 1;
    setup.spheres = &(lv_sphere){{0, 0, 0}, 1};
    assert_int_equal(count_scenery(item, &setup), inside[1]);
    setup.cylinder_count = 2;
    setup.cylinders = (lv_dat_cylinder[]){{.base.radius = 0}, {.base.radius = 30}};
    assert_int_equal(count_scenery(item, &setup), inside[0]);
    part.gfx_obj = SOLID;
    assert_int_equal(count_scenery(item, &setup), inside[1]);
}

static void a_random_heading_replaces_the_base_heading_and_keeps_the_pitch(void **state) {
    lv_dat_scene_item item = EXAMPLE_ITEM;
    item.base.transform = (lv_transform){
        {0, 0, 9}, lv_quat_multiply(lv_quat_heading(40), lv_quat_from_axis_angle((lv_vec3){1, 0, 0}, 20))};
    const double pitch = lv_degrees(atan(sin(lv_radians(20))));
    // The triangle under this instance rises 4 m to the east and falls 2 m to the north.
    const lv_vec3 wanted[] = {lv_vec3_direction(106.595, pitch), lv_vec3_direction(40, 20),
                              lv_vec3_direction(lv_degrees(atan2(4, -2)), pitch)};
    for (size_t i = 0; i < LV_COUNT(wanted); i++) {
        item.max_heading = i ? 0 : 360;
        item.faces_uphill = i == 2;
        const lv_instances instances = generate_scenery(item, NULL, NO_BUILDING);
        const lv_instance *instance = instance_at(instances, 187.4921, 96.8470);
        assert_near(lv_vec3_distance(forward_of(instance), wanted[i]), 0, 1e-4);
        assert_near(instance->transform.origin.z, 59.1781, 0.0001); // the z of the base transform is ignored
        free(instances.items);
    }
}

enum { VALE_BLOCKS = 36, VALE_SCENERY = 1822 };

typedef struct parallel_load {
    lv_world *world;
    int order[VALE_BLOCKS];
    atomic_int next;
    lv_landblock blocks[VALE_BLOCKS];
} parallel_load;

static void *load_blocks(void *context) {
    parallel_load *load = context;
    lv_error err;
    for (int i = load->next++; i < VALE_BLOCKS; i = load->next++)
        lv_world_landblock(load->world, 0xA7 + load->order[i] % 6, 0xB2 + load->order[i] / 6, SCENERY,
                           &load->blocks[load->order[i]], &err);
    return NULL;
}

// Opens the world and loads every landblock, in an order that `seed` shuffles.
static void load_vale(parallel_load *load, uint64_t seed, int thread_count) {
    warnings warned;
    *load = (parallel_load){.world = open_world(VALE, &warned)};
    lv_random random = {seed};
    for (int i = 0; i < VALE_BLOCKS; i++) {
        const int other = seed ? lv_random_below(&random, i + 1) : i;
        load->order[i] = load->order[other];
        load->order[other] = i;
    }
    pthread_t threads[16];
    for (int i = 0; i < thread_count; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, load_blocks, load), 0);
    for (int i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
    lv_world_close(load->world);
    assert_string_equal(warned.text, "");
}

static size_t free_blocks(parallel_load *load) {
    size_t count = 0;
    for (int i = 0; i < VALE_BLOCKS; i++) {
        count += load->blocks[i].instances.count;
        lv_landblock_free(&load->blocks[i]);
    }
    return count;
}

static void check_row(void *context, const double *row, const char *last) {
    const parallel_load *load = context;
    const lv_instances instances = load->blocks[(int)(row[2] / 192 - 0xB2) * 6 + (int)(row[1] / 192 - 0xA7)].instances;
    int found = 0;
    for (const lv_instance *instance = instances.items; instance < instances.items + instances.count; instance++) {
        const lv_quat q = instance->transform.rotation;
        found += (uint32_t)instance->model == row[0] &&
                 lv_vec3_distance(instance->transform.origin, (lv_vec3){row[1], row[2], row[3]}) < 0.001 &&
                 fabs(q.w * row[4] + q.x * row[5] + q.y * row[6] + q.z * row[7]) > 0.999998 &&
                 fabs(instance->scale - row[8]) < 1e-5;
    }
    CHECK(found == 1, "%d instances at %f, %f", found, row[1], row[2]);
}

static void dat_vale_scenery_matches_the_reference_and_is_within_1_mm_of_the_mesh(void **state) {
    parallel_load load;
    load_vale(&load, 0, 1);
    for_each_row(EXPECTED "scenery.csv", 9, check_row, &load);
    for (const lv_landblock *block = load.blocks; block < load.blocks + VALE_BLOCKS; block++) {
        for (size_t i = 0; i < block->instances.count; i++) {
            const lv_vec3 base = block->instances.items[i].transform.origin;
            lv_ground ground;
            assert_that(ground_on_mesh(&block->patch, lv_vec2_sub(lv_vec3_xy(base), lv_patch_rect(&block->patch).min),
                                       &ground));
            assert_near(base.z, ground.z, 0.001);
        }
    }
    assert_int_equal(free_blocks(&load), VALE_SCENERY);
}

static bool same_instance(const lv_instance *a, const lv_instance *b) {
    const lv_quat p = a->transform.rotation, q = b->transform.rotation;
    return a->model == b->model && a->scale == b->scale &&
           lv_vec3_distance(a->transform.origin, b->transform.origin) == 0 && p.w == q.w && p.x == q.x && p.y == q.y &&
           p.z == q.z;
}

static void load_order_and_thread_count_change_nothing(void **state) {
    parallel_load first, again;
    load_vale(&first, 0, 1);
    for (int threads = 1; threads <= 16; threads *= 2) {
        load_vale(&again, (uint64_t)threads, threads);
        for (int b = 0; b < VALE_BLOCKS; b++) {
            assert_int_equal(again.blocks[b].instances.count, first.blocks[b].instances.count);
            for (size_t i = 0; i < first.blocks[b].instances.count; i++)
                assert_true(same_instance(&again.blocks[b].instances.items[i], &first.blocks[b].instances.items[i]));
        }
        free_blocks(&again);
    }
    assert_int_equal(free_blocks(&first), VALE_SCENERY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashes_have_their_known_values),
        cmocka_unit_test(the_worked_example_places_23_instances),
        cmocka_unit_test(buildings_slope_limits_and_server_spawns_exclude_scenery),
        cmocka_unit_test(an_instance_keeps_its_collision_radius_from_the_landblock_edge),
        cmocka_unit_test(a_random_heading_replaces_the_base_heading_and_keeps_the_pitch),
        cmocka_unit_test(dat_vale_scenery_matches_the_reference_and_is_within_1_mm_of_the_mesh),
        cmocka_unit_test(load_order_and_thread_count_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
