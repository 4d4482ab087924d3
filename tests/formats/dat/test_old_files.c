// The dat format that was used before June 2005.
#include "layers/dat/models.h"
#include "layers/dat/textures.h"
#include "layers/dat/verify.h"
#include "support/dat_worlds.h"

enum { SQUARE = 0x01000001, SURFACE = 0x08000001, TEXTURE = 0x05000001, PALETTE = 0x04000001, BOX = 0x0D000001 };

static record palette_record(void) {
    record r = new_record(PALETTE);
    put_u32(&r, 256);
    for (uint32_t i = 0; i < 256; i++)
        put_u32(&r, 0xFF000000 | i);
    return r;
}

// The Region for the software renderer, which shifts palettes. Its height table differs from the other Region's.
static record software_region(void) {
    lv_dat_region region = plain_region(0);
    region.height_table[10] = 77;
    record r = region_of(&region, 32);
    r.bytes.count -= 24 + 24; // back to the terrain texturing method
    const uint32_t method[] = {1, 1, TEXTURE, 2, 0, 8, 8, 8, 1, 3, 0, 1, 1, 1, PALETTE};
    for (size_t i = 0; i < LV_COUNT(method); i++)
        put_u32(&r, method[i]);
    put_junk(&r, 24);
    r.id = 0x13000000;
    r.bytes.items[2] = 0;
    return r;
}

static int write_old_world(void **state) {
    const lv_dat_degrade_level levels[] = {{SQUARE, 5, 0, 0, 100}, {0}};
    write_old_format(true);
    WRITE_DAT("CELL.DAT", LV_DAT_CELL,
              box_room_record(0x01010100, BOX, SURFACE, (lv_transform){{50, 60, 70}},
                              (lv_dat_placed){SQUARE, {{51, 60, 70}}}),
              info_record(1, 1, SQUARE, SQUARE + 1, (lv_vec3){9, 9, 9}), landblock_record(1, 1, 10, 31));
    WRITE_DAT(
        "portal.dat", LV_DAT_PORTAL, square_record(SQUARE, SURFACE, 2, 0), square_record(SQUARE + 1, SURFACE, 0, 4),
        palette_record(), old_image_record(TEXTURE, 2, 3, "\0\1\377", 3, PALETTE),
        old_image_record(TEXTURE + 1, 3, 1, "\x1F\xFC", 2, 0), old_image_record(TEXTURE + 2, 4, 1, "\x21\x43", 2, 0),
        old_image_record(TEXTURE + 3, 7, 1, "\xE0\x07", 2, 0),
        old_image_record(TEXTURE + 4, 10, 4, "\x10\x11\x12\x13\x80\x81\x82\x83\xF0\xF1\xF2\xF3", 12, 0),
        old_image_record(TEXTURE + 5, 10, 4, "\x10\x80\xF0\x11\x81\xF1\x12\x82\xF2\x13\x83\xF3", 12, 0),
        old_image_record(TEXTURE + 6, 11, 1, "\x40", 1, 0), old_image_record(0x06000001, 0, 1, "\1\2\3", 3, 0),
        surface_record(SURFACE, 4, TEXTURE, 0), surface_record(SURFACE + 1, 1, 0x123456, 0),
        box_environment_record(BOX, true), degrade_of(0x11000002, levels, 2), software_region(),
        region_record(32, TEXTURE + 4));
    write_old_format(false);
    return 0;
}

static void every_record_is_read_to_its_last_byte(void **state) {
    static lv_verify_report report;
    lv_error err;
    assert_ok(lv_dat_verify(".", &(lv_verify_options){0}, &report, &err));
    assert_int_equal(lv_verify_count_failures(&report), 0);
    const lv_verified_file *portal = &report.files[LV_DAT_PORTAL];
    assert_that(portal->facts.is_old && portal->iteration == 2112);
    assert_that(portal->types[LV_DAT_IMAGE].records == 8 && portal->types[LV_DAT_REGION].records == 2);
    assert_int_equal(report.files[LV_DAT_CELL].types[LV_DAT_ENV_CELL].records, 1);
}

static void the_world_has_its_rooms_and_the_heights_of_the_texture_blending_region(void **state) {
    warnings warned;
    lv_world *world = open_world("portal.dat", &warned);
    assert_near(lv_world_height_or(world, (lv_vec2){192, 192}, -1), 30, 0);
    lv_interior interior;
    lv_error err;
    assert_ok(lv_world_interior(world, 1, 1, &interior, &err));
    assert_that(interior.room_count == 1 && interior.rooms->portal_count == 1 && interior.rooms->furniture_count == 1);
    assert_true(lv_room_contains(interior.rooms, (lv_vec3){192 + 51, 192 + 61, 71}));
    assert_int_equal(lv_assets_model(lv_world_assets(world), interior.rooms->instance.model)->vertices.count, 16);
    lv_interior_free(&interior);

    // The id of a mesh's LOD record is derived from its own id, and most meshes have no such record.
    assert_that(lv_assets_model(lv_world_assets(world), SQUARE)->vertices.count == 8 &&
                lv_assets_model(lv_world_assets(world), SQUARE + 1)->parts.count == 1);
    assert_string_equal(warned.text, "");
    lv_world_close(world);
}

static void each_kind_of_image_is_decoded(void **state) {
    const struct {
        uint32_t id;
        int pixel;
        lv_rgba colour;
    } cases[] = {
        {TEXTURE, 0, {0, 0, 0, 0}}, // only index 0 is transparent
        {TEXTURE, 1, {0, 0, 1, 255}},
        {TEXTURE + 1, 0, {255, 0, 255, 255}},
        {TEXTURE + 2, 0, {0x33, 0x22, 0x11, 0x44}},
        {TEXTURE + 3, 0, {0, 255, 0, 255}},
        {TEXTURE + 4, 2, {0x12, 0x82, 0xF2, 255}}, // planar
        {TEXTURE + 5, 2, {0x12, 0x82, 0xF2, 255}}, // interleaved
        {TEXTURE + 6, 0, {0x40, 0x40, 0x40, 255}},
        {0x06000001, 0, {1, 2, 3, 255}},
    };
    lv_dat_files files;
    lv_error err;
    assert_ok(lv_dat_files_open(&files, ".", &(lv_dat_files_options){0}, &err));
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        lv_image image;
        assert_ok(lv_dat_load_image(&files, cases[i].id, 0, true, &image, &err));
        CHECK(memcmp(&image.pixels[cases[i].pixel], &cases[i].colour, 4) == 0, "case %zu", i);
        lv_image_free(&image);
    }
    lv_dat_files_close(&files);
}

static void assert_opens_format(const char *path, bool is_old, bool has_portal) {
    lv_dat_files files;
    lv_error err;
    assert_ok(lv_dat_files_open(&files, path, &(lv_dat_files_options){0}, &err));
    assert_that(lv_dat_get_info(files.cell)->is_old == is_old && (files.portal != NULL) == has_portal);
    assert_that(!files.portal || lv_dat_get_info(files.portal)->is_old == is_old);
    lv_dat_files_close(&files);
}

static void old_and_modern_files_in_one_folder_are_never_mixed(void **state) {
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_record(1, 1, 0, 1));
    assert_opens_format(".", false, false);
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, region_record(36, 0));
    assert_opens_format(".", false, true);
    assert_opens_format("CELL.DAT", true, true);
    assert_opens_format("portal.dat", true, true);
    assert_int_equal(remove(CELL_FILE), 0);
    assert_opens_format(".", true, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_record_is_read_to_its_last_byte),
        cmocka_unit_test(the_world_has_its_rooms_and_the_heights_of_the_texture_blending_region),
        cmocka_unit_test(each_kind_of_image_is_decoded),
        cmocka_unit_test(old_and_modern_files_in_one_folder_are_never_mixed),
    };
    return cmocka_run_group_tests(tests, write_old_world, NULL);
}
