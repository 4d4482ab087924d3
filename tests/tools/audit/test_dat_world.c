// Tests that the audit finds faults injected into dat files.
#include "support/dat_worlds.h"
#include "support/maps.h"
#include "support/scans.h"

enum { SQUARE = 0x01000001, SURFACE = 0x08000001, TEXTURE = 0x05000001, IMAGE = 0x06000001 };

static lv_findings scan_here(void) {
    return scan_path(".", (lv_scan_options){0});
}

static size_t count_with(lv_findings found, const char *text) {
    size_t count = 0;
    for (size_t i = 0; i < found.count; i++)
        count += found.items[i].type == LV_FINDING_MISSING_ASSET && strstr(found.items[i].cause, text);
    return count;
}

// Removes one record from the vale, checks that the only finding names it, and returns that finding.
static lv_finding finding_without(uint32_t id) {
    char text[16];
    snprintf(text, sizeof text, "0x%08X", id);
    WRITE_ALTERED_VALE((record){id});
    const lv_findings found = scan_here();
    CHECK(found.count == 1 && count_with(found, text) == 1, "%zu findings without %s", found.count, text);
    const lv_finding finding = found.items[0];
    free(found.items);
    return finding;
}

static void the_vale_passes(void **state) {
    assert_found(scan_path(VALE, (lv_scan_options){.all = true}), "");
}

static void a_moved_edge_is_a_seam(void **state) {
    lv_dat_landblock blocks[3] = {0};
    blocks[0].height[LV_PATCH_SIDE * 8 + 3] = 2; // on its east edge
    blocks[2].height[LV_PATCH_SIDE * 5 + 0] = 1; // on the south edge of its northern neighbour
    blocks[1].height[LV_PATCH_SIDE * 4 + 4] = 9; // in the middle, which is not a fault
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_of(1, 1, &blocks[0]), landblock_of(1, 2, &blocks[2]),
              landblock_of(2, 1, &blocks[1]));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, region_record(36, 0));
    const lv_findings found = scan_here();
    assert_that(found.count);
    assert_near_vec3(found.items[0].position, 0, 384, 192 + 72, 0);
    assert_found(found, "seam 0101 and 0201 6.00; seam 0101 and 0102 3.00");
    assert_found(scan_path(".", (lv_scan_options){.is_blocking = true}),
                 "seam 0101 and 0201 6.00; seam 0101 and 0102 3.00");
    assert_found(scan_path(".", (lv_scan_options){.has_region = true, .region = {{200, 300}, {380, 400}}}),
                 "seam 0101 and 0102 3.00");
}

static void objects_are_checked_only_on_request(void **state) {
    const lv_dat_landblock level = {0};
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, info_record(1, 1, 0, SQUARE, (lv_vec3){50, 50, 2}), landblock_of(1, 1, &level),
              info_record(1, 2, SQUARE, 0, (lv_vec3){50, 50, 3}), landblock_of(1, 2, &level));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, square_record(SQUARE, SURFACE, 0, 0),
              surface_texture_record(TEXTURE, IMAGE, IMAGE), plain_image_record(IMAGE, 0xFF000001),
              surface_record(SURFACE, 2, TEXTURE, 0), surface_record(SURFACE + 1, 2, TEXTURE, 0), region_record(36, 0));
    // Each doorway leads to a room that is not there.
#define NO_ROOMS "missing_asset 0101 1.00; missing_asset 0102 1.00; "
    assert_found(scan_here(), NO_ROOMS "floating 0x01000001 3.00");
    assert_found(scan_path(".", (lv_scan_options){.all = true}),
                 NO_ROOMS "floating 0x01000001 3.00; floating 0x01000001 2.00");
}

static void a_missing_model_is_one_finding_that_counts_its_instances(void **state) {
    warnings warned;
    lv_world *world = open_world(VALE, &warned);
    lv_landblock block;
    lv_error err;
    assert_ok(lv_world_landblock(world, 0xA9, 0xB4, LV_KINDS_OF(LV_KIND_BUILDING), &block, &err));
    const lv_model_id model = block.instances.items[0].model;
    lv_landblock_free(&block);
    const lv_instances all = instances_of(world, LV_KINDS_OF(LV_KIND_BUILDING));
    int instances = 0;
    for (size_t i = 0; i < all.count; i++)
        instances += all.items[i].model == model;
    free(all.items);
    lv_world_close(world);
    const lv_finding finding = finding_without((uint32_t)model);
    assert_int_equal(finding.kind, LV_KIND_BUILDING);
    assert_that(instances > 1);
    assert_near(finding.amount, instances, 0);
}

static void each_type_of_missing_record_is_found(void **state) {
    const uint32_t types[] = {0x04000000, 0x05000000, 0x08000000, 0x0D000000, 0x11000000, 0x12000000};
    for (size_t i = 0; i < LV_COUNT(types); i++)
        finding_without(first_record_from(VALE, types[i]));
    assert_string_equal(finding_without(0xABB60101).name, "ABB6");
    WRITE_ALTERED_VALE((record){LV_DAT_REGION_ID}); // the Region has the height table, so buildings float too
    const lv_findings found = scan_here();
    assert_int_equal(count_with(found, "0x13000000"), 1);
    free(found.items);
}

static void a_damaged_landblock_and_a_missing_portal_file_are_found(void **state) {
    WRITE_ALTERED_VALE(truncated(vale_record(0xA8B3FFFF)));
    assert_found(scan_here(), "missing_asset A8B3 1.00");
    assert_that(remove(PORTAL_FILE) == 0);
    const lv_findings found = scan_here();
    assert_int_equal(count_with(found, "there is no " PORTAL_FILE), 1);
    free(found.items);
}

// The window draws the world, and so receives its warnings, long before it starts a scan.
static void a_fault_is_found_again_after_its_warning(void **state) {
    WRITE_ALTERED_VALE((record){first_record_from(VALE, 0x12000000)});
    warnings warned;
    lv_world *world = open_world(".", &warned);
    for (int round = 0; round < 2; round++) {
        const lv_findings found = scan_world(world, (lv_scan_options){0});
        assert_int_equal(count_with(found, "its scenery is left out"), 1);
        free(found.items);
    }
    assert_int_equal(warned.count, 1);
    lv_world_close(world);
}

static void an_object_in_a_dungeon_is_not_buried_but_can_float(void **state) {
    warnings warned;
    lv_world *world = open_world(VALE, &warned);
    lv_interior interior;
    lv_error err;
    assert_ok(lv_world_interior(world, 0xAB, 0xB6, &interior, &err));
    const lv_vec3 feet = lv_room_standpoint(lv_interior_dungeon(&interior));
    assert_that(feet.z < lv_world_height_or(world, lv_vec3_xy(feet), 0) - 2);
    lv_interior_free(&interior);
    lv_world_close(world);
    write_box("box.obj", (lv_aabb){{-0.1, -0.1, 0}, {0.1, 0.1, 0.2}});
    for (int raised = 0; raised < 2; raised++) {
        write_printf("scene.json",
                     "{\"terrain\": {\"dat\": \"" VALE "\"}, \"objects\": [{\"model\": \"box.obj\", \"up\": \"z\","
                     "\"position\": [%f, %f, %f]}]}",
                     feet.x, feet.y, feet.z + raised);
        assert_found(scan_path("scene.json", (lv_scan_options){0}), raised ? "floating box.obj 1.00" : "");
    }
}

static void missing_records_of_motion_are_found(void **state) {
    for (uint32_t type = 0x32000000; type <= 0x33000000; type += 0x01000000) {
        char id[16];
        snprintf(id, sizeof id, "0x%08X", first_record_from(FAIR, type));
        write_altered_copy(FAIR, &(record){first_record_from(FAIR, type)}, 1);
        const lv_findings found = scan_here();
        assert_int_equal(count_with(found, id), 1);
        free(found.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vale_passes),
        cmocka_unit_test(a_moved_edge_is_a_seam),
        cmocka_unit_test(objects_are_checked_only_on_request),
        cmocka_unit_test(a_missing_model_is_one_finding_that_counts_its_instances),
        cmocka_unit_test(each_type_of_missing_record_is_found),
        cmocka_unit_test(a_damaged_landblock_and_a_missing_portal_file_are_found),
        cmocka_unit_test(a_fault_is_found_again_after_its_warning),
        cmocka_unit_test(an_object_in_a_dungeon_is_not_buried_but_can_float),
        cmocka_unit_test(missing_records_of_motion_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
