// How a world merges its content layers, and the ids that it gives their instances.
#include "support/check.h"
#include "support/synthetic_world.h"

static lv_world *open_path(const char *path) {
    lv_error err;
    lv_world *world = lv_world_open(path, &(lv_open_options){0}, &err);
    assert_ok(world);
    return world;
}

static void collect(void *instances, const lv_landblock *block, const lv_instance *instance) {
    assert_that(LV_PUSH((lv_instances *)instances, *instance));
}

static lv_instances instances_of(const lv_world *world, lv_kinds kinds) {
    lv_instances all = {0};
    lv_error err;
    assert_ok(lv_world_visit(world, lv_grid_blocks(lv_world_grid(world)), kinds, collect, &all, &err));
    return all;
}

static void assert_found(const lv_world *world, const lv_instance *wanted) {
    lv_instance found;
    lv_block block;
    assert_that(lv_world_find_instance(world, wanted->id, &found, &block));
    assert_that(found.kind == wanted->kind && found.cell == wanted->cell);
    assert_memory_equal(&found.transform, &wanted->transform, sizeof found.transform);
}

static void add_new_id(lv_hashmap *ids, lv_instance_id id) {
    assert_that(id && !lv_hashmap_get(ids, id) && lv_hashmap_add_key(ids, id));
}

static void ids_are_unique_and_find_the_same_instance_in_a_reopened_world(void **state) {
    const char *const paths[] = {LV_DEMO, LV_TEST_DATA "/dat-fair"};
    for (size_t p = 0; p < LV_COUNT(paths); p++) {
        lv_world *world = open_path(paths[p]), *again = open_path(paths[p]);
        lv_instances all = instances_of(world, LV_ALL_KINDS);
        lv_hashmap ids = {0};
        assert_that(all.count > 100);
        for (size_t i = 0; i < all.count; i++) {
            add_new_id(&ids, all.items[i].id);
            assert_found(again, &all.items[i]);
        }
        lv_interior interior;
        lv_error err;
        assert_ok(lv_world_interior(world, 0xA9, 0xB4, &interior, &err));
        assert_int_equal(interior.room_count > 0, p == 1);
        for (size_t i = 0; i < interior.room_count; i++) {
            add_new_id(&ids, interior.rooms[i].instance.id);
            for (size_t k = 0; k < interior.rooms[i].furniture_count; k++)
                add_new_id(&ids, interior.rooms[i].furniture[k].id);
        }
        lv_interior_free(&interior);
        lv_hashmap_free(&ids, NULL);
        free(all.items);
        lv_world_close(world);
        lv_world_close(again);
    }
}

static lv_rect set_objects(lv_world *world, const lv_scene_object *objects, size_t count) {
    lv_world_change changed;
    lv_error err;
    assert_ok(lv_scene_set_objects(world, objects, count, &changed, &err));
    return lv_rect_set_bounds(&changed.instances);
}

static void identical_objects_are_told_apart_and_keep_their_ids_through_edits(void **state) {
    lv_world *world = open_path(LV_DEMO);
    const lv_scene_object crate = {
        .kind = LV_KIND_OBJECT, .model = "builtin:crate", .position = {900, 900, NAN}, .scale = 1};
    lv_scene_object twins[] = {crate, crate};
    twins[0].id = 7;
    twins[1].id = 3;
    set_objects(world, twins, 2);
    const lv_instance_id first = lv_scene_instance(world, 0)->id, second = lv_scene_instance(world, 1)->id;
    assert_that(lv_scene_object_of(world, first)->id == 7 && lv_scene_object_of(world, second)->id == 3);

    twins[1].position.x = 1500;
    set_objects(world, &twins[1], 1);
    lv_instance found;
    lv_block block;
    assert_false(lv_world_find_instance(world, first, &found, &block) || lv_scene_object_of(world, first));
    assert_that(lv_world_find_instance(world, second, &found, &block) && found.transform.origin.x == 1500);
    assert_that(lv_grid_is_in_block(lv_world_grid(world), (lv_vec2){1500, 900}, block.bx, block.by));
    lv_world_close(world);
}

static void a_later_layer_displaces_what_it_covers_and_nothing_else_changes_id(void **state) {
    lv_world *world = open_path(LV_DEMO);
    lv_instances before = instances_of(world, LV_ALL_KINDS),
                 houses = instances_of(world, LV_KINDS_OF(LV_KIND_BUILDING));
    const lv_instance house = houses.items[0];
    assert_that(lv_world_layer_of(world, house.id)->read_only_reason && !lv_scene_object_of(world, house.id));

    const lv_scene_object hall = {.kind = LV_KIND_BUILDING,
                                  .id = 1,
                                  .model = "builtin:barn",
                                  .position = house.transform.origin,
                                  .scale = 1,
                                  .has_footprint = true,
                                  .footprint = {{-90, -90}, {90, 90}}};
    const lv_rect changed = set_objects(world, &hall, 1);
    size_t displaced[LV_KIND_COUNT] = {0};
    for (size_t i = 0; i < before.count; i++) {
        const lv_instance *instance = &before.items[i];
        if (lv_world_find_instance(world, instance->id, &(lv_instance){0}, &(lv_block){0})) {
            assert_found(world, instance);
        } else {
            assert_that(lv_rect_contains(changed, lv_vec3_xy(instance->transform.origin)));
            displaced[instance->kind]++;
        }
    }
    assert_that(displaced[LV_KIND_BUILDING] > 0 && displaced[LV_KIND_SCENERY] > 0);

    set_objects(world, NULL, 0);
    assert_found(world, &house);
    free(before.items);
    free(houses.items);
    lv_world_close(world);
}

static void a_failed_update_leaves_the_world_as_it_was(void **state) {
    lv_world *world = open_path(LV_DEMO);
    static lv_scene_object inns[LV_MAX_CUTOUTS + 1];
    static const lv_aabb box = {{-1, -1, -1}, {1, 1, 0}};
    for (size_t i = 0; i < LV_COUNT(inns); i++)
        inns[i] = (lv_scene_object){.kind = LV_KIND_BUILDING,
                                    .id = i + 1,
                                    .model = "builtin:cottage",
                                    .position = {1500, 1500, 300},
                                    .scale = 1,
                                    .below_ground = &box,
                                    .below_ground_count = 1};
    set_objects(world, inns, 1);
    const lv_instance kept = *lv_scene_instance(world, 0);
    const size_t cutouts = lv_world_contents(world)->cutouts.count;

    lv_error err;
    assert_fails(lv_scene_set_objects(world, inns, LV_COUNT(inns), &(lv_world_change){0}, &err), LV_ERROR_LIMIT,
                 "4096");
    assert_that(lv_scene_of(world)->objects.count == 1 && lv_world_contents(world)->cutouts.count == cutouts);
    assert_int_equal(lv_world_listed(world, kept.id)->cellar_count, 1);
    const lv_instance *lining = lv_scene_instance(world, 0) + 1;
    assert_that(lining->kind == LV_KIND_LINING &&
                !lv_model_is_empty(lv_assets_model(lv_world_assets(world), lining->model)));
    lv_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_are_unique_and_find_the_same_instance_in_a_reopened_world),
        cmocka_unit_test(identical_objects_are_told_apart_and_keep_their_ids_through_edits),
        cmocka_unit_test(a_later_layer_displaces_what_it_covers_and_nothing_else_changes_id),
        cmocka_unit_test(a_failed_update_leaves_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
