// `dat verify`, and that a damaged record in the vale fixture affects only what depends on it.
#include "layers/dat/verify.h"
#include "support/dat_motion.h"
#include "support/dat_worlds.h"

#define CELLAR 0xA9B40107U

enum { LAMP = 0x02000110, PALETTE = 0x04000102, SHAPES = 0x0D000105, SCENE = 0x12000105 };

static lv_verify_report report;

static size_t verify(const char *path, const lv_verify_options *options) {
    lv_error err;
    assert_ok(lv_dat_verify(path, options, &report, &err));
    return lv_verify_count_failures(&report);
}

static void count_finished_files(void *files, double fraction) {
    *(int *)files += fraction == 1;
}

static void the_vale_has_no_failures_and_progress_reaches_its_end(void **state) {
    int files = 0;
    assert_int_equal(verify(VALE, &(lv_verify_options){.progress = count_finished_files, .user = &files}), 0);
    assert_int_equal(files, 2);
    assert_int_equal(report.files[LV_DAT_CELL].types[LV_DAT_ENV_CELL].records, 46);
    assert_int_equal(report.files[LV_DAT_PORTAL].types[LV_DAT_SCENE].records, 6);
}

static void the_report_has_no_control_character_of_a_file_name(void **state) {
    make_folder("odd");
    WRITE_DAT("odd/a\177b.dat", LV_DAT_CELL, landblock_record(1, 1, 0, 1)); // Windows allows none below a space
    verify("odd", &(lv_verify_options){0});
    assert_string_equal(report.files[LV_DAT_CELL].name, "a?b.dat");
}

static void the_mesh_that_the_game_itself_lacks_is_expected(void **state) {
    lv_dat_part part = lv_dat_default_part(LV_DAT_UNSHIPPED_MESH);
    make_folder("gap");
    WRITE_DAT("gap/" CELL_FILE, LV_DAT_CELL, landblock_record(1, 1, 0, 1));
    WRITE_DAT("gap/" PORTAL_FILE, LV_DAT_PORTAL, setup_of(0x02001C4F, &(lv_dat_setup){.part_count = 1, .parts = &part}),
              setup_of(0x02001C51, &(lv_dat_setup){.part_count = 1, .parts = &part}), region_record(36, 0));
    verify("gap", &(lv_verify_options){0});
    const lv_verified_type *setups = &report.files[LV_DAT_PORTAL].types[LV_DAT_SETUP];
    assert_that(setups->expected.count == 1 && setups->incomplete.count == 1);
    warnings warned = {0};
    lv_world *world = open_world("gap", &warned);
    assert_that(lv_model_is_empty(lv_assets_model(lv_world_assets(world), 0x02001C4F)) && !warned.count);
    lv_world_close(world);
}

static record with_extra_byte(record r) {
    put_u8(&r, 0);
    return r;
}

static void failures_and_missing_references_are_counted_by_type(void **state) {
    record small_palette = vale_record(PALETTE);
    small_palette.bytes.count = 4;
    put_u32(&small_palette, 1);
    put_u32(&small_palette, 0);
    WRITE_ALTERED_VALE(truncated(vale_record(CELLAR)), with_extra_byte(vale_record(0x11000103)), (record){LAMP},
                       small_palette);
    const size_t failures = verify(".", &(lv_verify_options){0});
    const lv_verified_type *rooms = &report.files[LV_DAT_CELL].types[LV_DAT_ENV_CELL];
    const lv_verified_type *portal = report.files[LV_DAT_PORTAL].types;
    assert_that(portal[LV_DAT_IMAGE].failed.count > 0 && failures == 2 + portal[LV_DAT_IMAGE].failed.count);
    assert_that(strncmp(rooms->failed.examples[0], "record 0xA9B40107, offset", 25) == 0);
    assert_contains(portal[LV_DAT_DEGRADE].failed.examples[0], "1 bytes are left over");
    assert_that(rooms->incomplete.count > LV_VERIFY_EXAMPLES);
    assert_string_equal(rooms->incomplete.examples[0], "record 0xA9B40101: names 0x02000110, which is not there");
}

static void a_file_that_cannot_be_opened_is_a_failure_and_the_other_is_still_read(void **state) {
    write_altered_vale(NULL, 0);
    lv_bytes portal = read_file(PORTAL_FILE);
    write_file(PORTAL_FILE, portal.items, portal.count / 8);
    free(portal.items);
    assert_int_equal(verify(".", &(lv_verify_options){0}), 1);
    assert_that(strncmp(report.files[LV_DAT_PORTAL].failure, "truncated", 9) == 0);
    assert_int_equal(report.files[LV_DAT_CELL].types[LV_DAT_LANDBLOCK].records, 36);
}

static void animations_are_read_with_their_hooks_and_other_types_are_skipped(void **state) {
    record animation = new_record(0x03000001), sound = new_record(0x0A000001);
    const uint32_t head[] = {1, 2, 3}, hooks[] = {2, 2, 0, 7, 17, 0};
    for (size_t i = 0; i < LV_COUNT(head); i++)
        put_u32(&animation, head[i]);
    put_junk(&animation, (size_t)3 * LV_TRANSFORM_BYTES);
    for (int frame = 0; frame < 3; frame++) {
        put_junk(&animation, (size_t)2 * LV_TRANSFORM_BYTES);
        for (size_t i = 0; i < LV_COUNT(hooks); i++)
            put_u32(&animation, hooks[i]);
    }
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, animation, (record){0x03000002}, sound);
    assert_int_equal(verify(".", &(lv_verify_options){0}), 0);
    const lv_verified_file *portal = &report.files[LV_DAT_PORTAL];
    assert_that(portal->types[LV_DAT_ANIMATION].records == 1 && portal->types[LV_DAT_UNREAD].records == 1 &&
                portal->empty_entries == 1);
}

typedef struct instance_counts {
    lv_world *world;
    size_t instances[LV_KIND_COUNT];
} instance_counts;

static void load_textures(lv_assets *assets, const lv_model *mesh) {
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        lv_image image;
        lv_error err;
        assert_ok(lv_assets_texture(assets, mesh->submeshes.items[i].material.texture, &image, &err));
        lv_image_free(&image);
    }
    for (size_t i = 0; i < mesh->parts.count; i++)
        load_textures(assets, &mesh->parts.items[i].lods.items[0].mesh);
}

static void use_model(instance_counts *c, const lv_instance *instance) {
    const lv_model *model = lv_assets_model(lv_world_assets(c->world), instance->model);
    assert_that(model);
    c->instances[instance->kind] += !lv_model_is_empty(model);
    if (c->instances[instance->kind] < 50)
        load_textures(lv_world_assets(c->world), model);
}

static void use_instance(void *context, const lv_landblock *block, const lv_instance *instance) {
    use_model(context, instance);
}

// Loads the whole world in the current folder, and counts the instances that have something to draw.
static instance_counts count_instances(warnings *warned) {
    instance_counts c = {open_world(".", warned)};
    lv_error err;
    assert_ok(lv_world_visit(c.world, lv_grid_blocks(lv_world_grid(c.world)), LV_ALL_KINDS, use_instance, &c, &err));
    for (int i = 0; i < 36; i++) {
        lv_interior interior;
        assert_ok(lv_world_interior(c.world, 0xA7 + i % 6, 0xB2 + i / 6, &interior, &err));
        for (const lv_room *room = interior.rooms; room && room < interior.rooms + interior.room_count; room++) {
            use_model(&c, &room->instance);
            for (size_t k = 0; k < room->furniture_count; k++)
                use_model(&c, &room->furniture[k]);
        }
        lv_interior_free(&interior);
    }
    lv_world_close(c.world);
    return c;
}

static uint32_t word_of(uint32_t id, size_t offset) {
    record r = vale_record(id);
    const uint32_t word = lv_le32(r.bytes.items + offset);
    free(r.bytes.items);
    return word;
}

static void a_truncated_or_missing_record_gives_one_warning_with_its_id(void **state) {
    const uint32_t surface = 0x08000000 | (word_of(CELLAR, 16) & 0xFFFF);
    const uint32_t ids[] = {CELLAR,    SHAPES, SCENE, LAMP, 0x01000134, 0x11000103, surface, word_of(surface, 4),
                            0x13000000};
    for (size_t i = 0; i < 2 * LV_COUNT(ids); i++) {
        WRITE_ALTERED_VALE(i % 2 ? (record){ids[i / 2]} : truncated(vale_record(ids[i / 2])));
        warnings warned;
        const instance_counts c = count_instances(&warned);
        char id[16];
        snprintf(id, sizeof id, "0x%08X", ids[i / 2]);
        CHECK(warned.count == 1 && strstr(warned.text, id), "%s: %s", id, warned.text);
        assert_that(c.instances[LV_KIND_BUILDING] >= 8 && c.instances[LV_KIND_ROOM] >= 20 &&
                    c.instances[LV_KIND_OBJECT] >= 20);
        assert_int_equal(c.instances[LV_KIND_SCENERY] == 1822, ids[i / 2] != SCENE && ids[i / 2] != 0x13000000);
    }
}

static void a_cell_file_alone_has_the_default_heights_and_one_warning(void **state) {
    write_altered_vale(NULL, 0);
    assert_int_equal(remove(PORTAL_FILE), 0);
    warnings warned;
    const instance_counts c = count_instances(&warned);
    assert_that(warned.count == 1 && c.instances[LV_KIND_BUILDING] == 0);
    assert_contains(warned.text, "there is no client_portal.dat");

    const int bytes[] = {0, 1, 200, 201, 240, 250, 254, 255}, metres[] = {0, 2, 400, 404, 560, 640, 680, 700};
    lv_dat_landblock block = {0};
    for (int j = 0; j < 8; j++)
        block.height[j] = (uint8_t)bytes[j];
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_of(0, 0, &block));
    lv_world *world = open_world(".", &warned);
    for (int j = 0; j < 8; j++)
        assert_near(lv_world_height_or(world, (lv_vec2){0, 24 * j}, -1), metres[j], 0);
    lv_world_close(world);
}

static void the_records_of_motion_are_verified_with_their_references(void **state) {
    const lv_dat_type types[] = {LV_DAT_MOTION_TABLE, LV_DAT_PALETTE_SET, LV_DAT_CLOTHING, LV_DAT_EMITTER,
                                 LV_DAT_SCRIPT};
    assert_int_equal(verify(FAIR, &(lv_verify_options){0}), 0);
    for (size_t i = 0; i < LV_COUNT(types); i++)
        assert_that(report.files[LV_DAT_PORTAL].types[types[i]].records > 0);
    write_altered_copy(
        FAIR, (record[]){truncated(WORDS_OF(0x09000406, 0, 0, 0, 0, 0)), {first_record_from(FAIR, 0x32000000)}}, 2);
    assert_int_equal(verify(".", &(lv_verify_options){0}), 1);
    assert_that(report.files[LV_DAT_PORTAL].types[LV_DAT_SCRIPT].incomplete.count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vale_has_no_failures_and_progress_reaches_its_end),
        cmocka_unit_test(the_report_has_no_control_character_of_a_file_name),
        cmocka_unit_test(the_mesh_that_the_game_itself_lacks_is_expected),
        cmocka_unit_test(failures_and_missing_references_are_counted_by_type),
        cmocka_unit_test(a_file_that_cannot_be_opened_is_a_failure_and_the_other_is_still_read),
        cmocka_unit_test(animations_are_read_with_their_hooks_and_other_types_are_skipped),
        cmocka_unit_test(a_truncated_or_missing_record_gives_one_warning_with_its_id),
        cmocka_unit_test(a_cell_file_alone_has_the_default_heights_and_one_warning),
        cmocka_unit_test(the_records_of_motion_are_verified_with_their_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
