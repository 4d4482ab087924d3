// The record parsers, on records that are built in memory.
#include "support/check.h"
#include "support/dat_records.h"

// A record that is being parsed, and the memory for parsing it.
typedef struct fixture {
    record record;
    lv_arena arena;
    lv_reader in;
} fixture;

static void free_fixture(fixture *f) {
    free(f->record.bytes.items);
    lv_arena_free(&f->arena);
}

// Frees the previous record, and returns a reader for this one.
static lv_reader *begin_record(fixture *f, record r) {
    free_fixture(f);
    f->record = r;
    f->in = reader_of(&f->record, &f->arena);
    return &f->in;
}

static void compressed_counts_have_three_lengths(void **state) {
    lv_reader in = {.bytes = (const uint8_t *)"\x05\x81\x2C\xC0\x01\x45\x23", .size = 7};
    assert_int_equal(lv_read_compressed_uint(&in), 5);
    assert_int_equal(lv_read_compressed_uint(&in), 300);
    assert_int_equal(lv_read_compressed_uint(&in), 0x12345);
}

static void a_region_is_read_with_either_size_of_sky_object(void **state) {
    fixture f = {0};
    for (size_t bytes = 32; bytes <= 36; bytes += 4) {
        lv_dat_sky_object objects[2] = {[1] = {.model = 7, .flags = 5}};
        lv_dat_region region = plain_region(0x05000010);
        region.sky = (lv_dat_sky){1, &(lv_dat_day_group){2, 1, objects, &(lv_dat_sky_key){.fog_end = 90}}};
        lv_error err;
        assert_ok(lv_dat_parse_region(begin_record(&f, region_of(&region, bytes)), &region, &err));
        const lv_dat_day_group *day = region.sky.groups;
        assert_that(day->objects[1].model == 7 && day->objects[1].flags == 5 && day->keys->fog_end == 90);
        assert_near(region.height_table[255], 765, 0);
        assert_that(region.grounds[1].texture == 0x05000010 && region.grounds[1].repeats == 2);
        assert_int_equal(region.grounds[LV_DAT_ROAD].texture, 0x05000011);
        assert_int_equal(region.grounds[17].texture, 0x05000010); // which the Region does not name
    }
    free_fixture(&f);
}

static void polygons_have_one_side_or_two_and_fall_back_for_uvs(void **state) {
    const struct {
        uint32_t sides, bits;
        int back_surface;
        double front_u, back_u;
    } cases[] = {{0, 0, -1, 3, 0}, {1, 0, 0, 3, 3}, {2, 0, 1, 3, 0}, {2, 0xC, 1, 1, 1}};
    fixture f = {0};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        lv_dat_gfx_obj mesh;
        lv_error err;
        assert_ok(lv_dat_parse_gfx_obj(begin_record(&f, square_record(0x01000001, 8, cases[i].sides, cases[i].bits)),
                                       &mesh, &err));
        const lv_dat_polygon *square = mesh.polygons.items;
        assert_near_vec3(square->corners[1]->position, 0, 1, -1, 0);
        assert_int_equal(square->back.surface, cases[i].back_surface);
        assert_near(lv_dat_corner_uv(square, &square->front, 2).x, cases[i].front_u, 0);
        assert_that(square->back.surface < 0 || lv_dat_corner_uv(square, &square->back, 2).x == cases[i].back_u);
    }
    free_fixture(&f);
}

static void a_bsp_tree_of_any_depth_is_read(void **state) {
    enum { DEPTH = 200000 };
    record tree = {0};
    for (int i = 0; i < DEPTH; i++) {
        put_tag(&tree, i % 2 ? "BpnN" : "BPIn");
        put_junk(&tree, LV_PLANE_BYTES);
    }
    put_tag(&tree, "BPFL");
    put_junk(&tree, LV_PLANE_BYTES + (size_t)(DEPTH + 1) * LV_SPHERE_BYTES);
    fixture f = {0};
    lv_error err;
    lv_dat_read_tree(begin_record(&f, tree), LV_DAT_PHYSICS_TREE);
    assert_ok(lv_reader_finish(&f.in, &err));
    free_fixture(&f);
}

// Builds a Setup with one part and a pose for each key, which puts the part at x = key. Each pose has hooks of three
// sizes.
static record setup_with_poses(const uint32_t *keys, uint32_t count) {
    record r = new_record(0x02000001);
    const uint32_t head[] = {1, 1, 0x01000001, 0xFFFFFFFF, 0, 0, count},
                   hooks[] = {3, 4, 0, 5, 0, 0x01800100, 0, 26, 0};
    for (size_t i = 0; i < LV_COUNT(head); i++)
        put_u32(&r, head[i]);
    for (uint32_t pose = 0; pose < count; pose++) {
        put_u32(&r, keys[pose]);
        put_frame(&r, (lv_vec3){keys[pose], 1, 0}, 0);
        for (size_t i = 0; i < LV_COUNT(hooks); i++)
            put_u32(&r, hooks[i]);
        put_junk(&r, 40);
    }
    for (int word = 0; word < 20; word++)
        put_u32(&r, 0);
    return r;
}

static void a_setup_takes_its_resting_pose_or_else_its_default(void **state) {
    const struct {
        uint32_t keys[3];
        lv_vec3 origin;
    } cases[] = {
        {{0, 101, 7}, {101, 1, 0}}, {{101, 0, 7}, {101, 1, 0}}, {{7, 0, 8}, {0, 1, 0}}, {{7, 8, 9}, {0, 0, 0}}};
    fixture f = {0};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        lv_dat_setup setup;
        lv_error err;
        assert_ok(lv_dat_parse_setup(begin_record(&f, setup_with_poses(cases[i].keys, 3)), &setup, &err));
        assert_near(lv_vec3_distance(setup.parts[0].transform.origin, cases[i].origin), 0, 0);
    }
    free_fixture(&f);
}

static void low_palette_indices_are_transparent_only_with_alpha_test(void **state) {
    lv_rgba colours[256];
    for (int i = 0; i < 256; i++)
        colours[i] = (lv_rgba){(uint8_t)i, 9, 9, 255};
    const lv_dat_image wide = {
        .format = LV_DAT_INDEX16, .width = 3, .height = 1, .data = (const uint8_t *)"\7\0\10\0\377\7", .data_size = 6};
    lv_image image;
    lv_error err;
    for (int alpha_test = 0; alpha_test < 2; alpha_test++) {
        assert_ok(lv_dat_decode_image(&wide, (lv_dat_palette){256, colours}, alpha_test, &image, &err));
        assert_int_equal(image.pixels[0].a, alpha_test ? 0 : 255);
        assert_that(image.pixels[1].a == 255 && image.pixels[1].r == 1 && image.pixels[2].r == 255);
        lv_image_free(&image);
    }
    assert_fails(lv_dat_decode_image(&wide, (lv_dat_palette){9, colours}, false, &image, &err), LV_ERROR_CORRUPT,
                 "index 2047");
}

static record with_u32(record r, size_t offset, uint32_t value) {
    const size_t size = r.bytes.count;
    r.bytes.count = offset;
    put_u32(&r, value);
    r.bytes.count = r.bytes.count > size ? r.bytes.count : size;
    return r;
}

static void errors_name_the_file_the_record_and_the_offset(void **state) {
    const struct {
        size_t offset;
        uint32_t value;
        const char *message;
    } faults[] = {
        {0, 5, "made.dat: record 0x0102FFFE, offset 4: it begins with another id"},
        {8, 0xFFFFFFFF, "offset 12: a count of 4294967295 is more than the record can hold"},
        {16, 0x7FC00000, "offset 16: a number is not finite"},
        {116, 0, "offset 116: 4 bytes are left over"},
    };
    fixture f = {0};
    lv_error err;
    for (size_t i = 0; i < LV_COUNT(faults); i++) {
        lv_dat_landblock_info info;
        begin_record(&f, with_u32(info_record(1, 2, 3, 4, (lv_vec3){0}), faults[i].offset, faults[i].value));
        assert_fails(lv_dat_parse_landblock_info(&f.in, &info, &err), LV_ERROR_CORRUPT, faults[i].message);
    }
    lv_dat_image image;
    begin_record(&f, with_u32(plain_image_record(6, 0), 16, 22));
    assert_fails(lv_dat_parse_image(&f.in, &image, &err), LV_ERROR_UNSUPPORTED, "pixel format 22");
    begin_record(&f, with_u32(plain_image_record(6, 0), 8, 2));
    assert_fails(lv_dat_parse_image(&f.in, &image, &err), LV_ERROR_CORRUPT, "4 bytes are too few");
    begin_record(&f, with_u32(plain_image_record(6, 0), 8, 0xFFFFFFFF));
    assert_fails(lv_dat_parse_image(&f.in, &image, &err), LV_ERROR_LIMIT, "4294967295 x 1");
    free_fixture(&f);
}

static bool parse_kind(int kind, lv_reader *in, lv_error *err) {
    lv_dat_record r;
    switch (kind) {
    case 0:
        return lv_dat_parse_gfx_obj(in, &r.gfx_obj, err);
    case 1:
        return lv_dat_parse_setup(in, &r.setup, err);
    case 2:
        return lv_dat_parse_region(in, &r.region, err);
    case 3:
        return lv_dat_parse_environment(in, &r.environment, err);
    case 4:
        return lv_dat_parse_env_cell(in, &r.env_cell, err);
    default:
        return lv_dat_parse_scene(in, &r.scene, err);
    }
}

static void an_old_or_modern_record_truncated_anywhere_is_refused(void **state) {
    fixture f = {0};
    lv_error err;
    for (int is_old = 1; is_old >= 0; is_old--) {
        write_old_format(is_old);
        const record records[] = {square_record(1, 8, 2, 0),
                                  setup_with_poses((uint32_t[]){0, 101}, 2),
                                  region_record(32, 5),
                                  box_environment_record(1, true),
                                  room_record(1, &(lv_dat_env_cell){.visible_count = 1, .visible = &(uint16_t){0}}),
                                  scene_of(1, &(lv_dat_scene_item){.chance = 1}, 1)};
        for (int kind = 0; kind < (int)LV_COUNT(records); kind++) {
            assert_ok(parse_kind(kind, begin_record(&f, records[kind]), &err));
            while (f.record.bytes.count--) {
                lv_reader in = reader_of(&f.record, &f.arena);
                assert_false(parse_kind(kind, &in, &err));
            }
        }
    }
    free_fixture(&f);
}

static void a_cell_tree_gives_the_planes_of_its_positive_side(void **state) {
    const char *const tags[] = {"BPnN", "BPnn", "BPFL", "BPnn", "BPFL"};
    record tree = {0};
    for (size_t i = 0; i < LV_COUNT(tags); i++) {
        put_tag(&tree, tags[i]);
        put_vec3(&tree, (lv_vec3){0, 0, i == 1 ? -431602080 : 1}); // the second normal is uninitialised memory
        put_f32(&tree, (double)i);
    }
    fixture f = {0};
    lv_error err;
    const lv_dat_tree read = lv_dat_read_tree(begin_record(&f, tree), LV_DAT_CELL_TREE);
    assert_ok(lv_reader_finish(&f.in, &err));
    assert_that(read.plane_count == 2 && read.planes[0].offset == 0 && read.planes[1].offset == 2);
    free_fixture(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compressed_counts_have_three_lengths),
        cmocka_unit_test(a_region_is_read_with_either_size_of_sky_object),
        cmocka_unit_test(polygons_have_one_side_or_two_and_fall_back_for_uvs),
        cmocka_unit_test(a_bsp_tree_of_any_depth_is_read),
        cmocka_unit_test(a_setup_takes_its_resting_pose_or_else_its_default),
        cmocka_unit_test(low_palette_indices_are_transparent_only_with_alpha_test),
        cmocka_unit_test(errors_name_the_file_the_record_and_the_offset),
        cmocka_unit_test(an_old_or_modern_record_truncated_anywhere_is_refused),
        cmocka_unit_test(a_cell_tree_gives_the_planes_of_its_positive_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
