// Dat worlds made of a few synthetic records: terrain edges, damaged records, materials and towns.
#include "layers/dat/models.h"
#include "support/dat_worlds.h"
#include "terrain/quadtree.h"
#include "world/places.h"

enum {
    SQUARE = 0x01000001,
    SURFACE = 0x08000001,
    TEXTURE = 0x05000001,
    HIGHRES_IMAGE = 0x06000001,
    LOWRES_IMAGE = 0x06000002
};

static double height_at(const lv_world *world, double x, double y) {
    return lv_world_height_or(world, (lv_vec2){x, y}, -1);
}

static void each_landblock_keeps_its_own_edges_and_holes_have_no_ground(void **state) {
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_record(252, 253, 10, 1), landblock_record(253, 253, 100, 1),
              landblock_record(254, 254, 50, 1), new_record(LV_DAT_ITERATION_ID));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, region_record(36, 0));
    warnings warned;
    lv_world *world = open_world(".", &warned);
    const double x = 253 * 192, y = 253 * 192;
    assert_near(height_at(world, x - 12, y + 24), 3 * (10 + 7.5 + 2), 1e-9);
    assert_near(height_at(world, x + 12, y + 24), 3 * (100 + 0.5 + 2), 1e-9);
    assert_near(height_at(world, x + 192, y + 192 - 24), 3 * (100 + 8 + 14), 1e-9); // on the rim of a hole
    assert_near(height_at(world, x + 192.01, y + 24), -1, 0);
    assert_near(height_at(world, 48960, 48960), 3 * (50 + 8 + 16), 1e-9);

    lv_error err;
    lv_quadtree *tree = lv_quadtree_build(&lv_world_terrain(world)->heightfield, &err);
    assert_ok(tree);
    lv_tile_bounds bounds;
    assert_that(lv_quadtree_bounds(tree, lv_quadtree_root(tree), &bounds) && isinf(bounds.error));
    assert_false(lv_quadtree_bounds(tree, (lv_tile){0, 2, 0}, &bounds));
    assert_int_equal(warned.count, 0);
    lv_quadtree_free(tree);
    lv_world_close(world);
}

static void use_model(void *world, const lv_landblock *block, const lv_instance *instance) {
    assert_that(lv_assets_model(lv_world_assets(world), instance->model));
}

static void a_bad_record_loses_one_instance_and_gives_one_warning(void **state) {
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, info_record(1, 1, SQUARE + 1, SQUARE, (lv_vec3){9, 9, 9}),
              landblock_record(1, 1, 0, 1), truncated(info_record(1, 2, SQUARE, SQUARE, (lv_vec3){0})),
              landblock_record(1, 2, 0, 1), truncated(landblock_record(1, 3, 0, 1)));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, square_record(SQUARE, SURFACE, 0, 0), surface_record(SURFACE + 1, 1, 0, 0),
              region_record(36, 0));
    warnings warned;
    lv_world *world = open_world(".", &warned);
    lv_error err;
    for (int pass = 0; pass < 2; pass++)
        assert_ok(lv_world_visit(world, (lv_block_range){1, 1, 1, 3}, LV_ALL_KINDS, use_model, world, &err));
    assert_int_equal(warned.count, 4);
    const char *const ids[] = {"0x01000002: is not", "0x08000001: is not", "0x0102FFFE, offset", "0x0103FFFF, offset"};
    for (size_t i = 0; i < LV_COUNT(ids); i++)
        assert_contains(warned.text, ids[i]);
    assert_that(height_at(world, 200, 400) > 0 && height_at(world, 200, 600) == -1);
    assert_int_equal(lv_assets_model(lv_world_assets(world), SQUARE)->vertices.count, 4);
    lv_world_close(world);
}

static void a_record_with_a_nan_transform_is_rejected(void **state) {
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, info_record(1, 1, SQUARE, SQUARE, (lv_vec3){9, NAN, 9}),
              landblock_record(1, 1, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, region_record(36, 0));
    warnings warned;
    lv_world *world = open_world(".", &warned);
    lv_error err;
    assert_ok(lv_world_visit(world, (lv_block_range){1, 1, 1, 1}, LV_ALL_KINDS, use_model, world, &err));
    assert_int_equal(warned.count, 1);
    assert_contains(warned.text, "0x0101FFFE, offset 20: a number is not finite");
    lv_world_close(world);
}

static void files_that_shrink_while_open_give_warnings(void **state) {
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_record(1, 1, 10, 1), landblock_record(9, 9, 10, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, square_record(SQUARE, SURFACE, 0, 0), region_record(36, 0));
    warnings warned;
    lv_world *world = open_world(".", &warned);
    assert_that(height_at(world, 200, 200) > 0);
    write_text(CELL_FILE, "");
    write_text(PORTAL_FILE, "");
    assert_that(height_at(world, 200, 200) > 0 && height_at(world, 1800, 1800) == -1);
    assert_int_equal(lv_assets_model(lv_world_assets(world), SQUARE)->vertices.count, 0);
    assert_int_equal(warned.count, 2);
    assert_contains(warned.text, PORTAL_FILE ": record 0x01000001: its block at offset 0x400 is beyond the end");
    lv_world_close(world);
}

static lv_world *open_with_square(record front, record back, unsigned bits, warnings *warned) {
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_record(1, 1, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, square_record(SQUARE, SURFACE, 2, bits),
              surface_texture_record(TEXTURE, HIGHRES_IMAGE, LOWRES_IMAGE),
              plain_image_record(LOWRES_IMAGE, 0xFF000001), front, back, region_record(36, 0));
    return open_world(".", warned);
}

static void a_shell_leaves_out_its_untextured_faces_and_an_object_does_not(void **state) {
    warnings warned;
    lv_world *world = open_with_square(surface_record(SURFACE, 2, TEXTURE, 0),
                                       surface_record(SURFACE + 1, 1, 0x00102030, 0), 1, &warned);
    const lv_model *shell = lv_assets_model(lv_world_assets(world), lv_dat_model_id(SQUARE, LV_DAT_AS_SHELL));
    const lv_model *object = lv_assets_model(lv_world_assets(world), lv_dat_model_id(SQUARE, LV_DAT_AS_OBJECT));
    assert_that(shell->submeshes.count == 1 && object->submeshes.count == 2);
    assert_that(shell->portals.count == 1 && shell->portals.items->polygon.plane.normal.z == 1 &&
                !object->portals.count);
    assert_that(object->submeshes.items[0].material.sampler.u == LV_WRAP_REPEAT &&
                object->submeshes.items[1].material.sampler.u == LV_WRAP_CLAMP);
    const lv_vertex *front = object->vertices.items, *back = front + 4;
    assert_that(front[1].position[0] == 1 && front[1].normal[2] == 1 && back[1].position[1] == 1 &&
                back[1].normal[2] == -1);
    assert_memory_equal(&back->colour, "\x10\x20\x30\xFF", 4);
    lv_world_close(world);
}

static void surface_bits_choose_the_blending(void **state) {
    const struct {
        double translucency;
        uint32_t type;
        lv_blend blend;
        bool is_alpha_test;
    } cases[] = {
        {0, 0x2, LV_BLEND_OPAQUE, false},           {0, 0x4, LV_BLEND_OPAQUE, true},
        {0.25, 0x2, LV_BLEND_ALPHA, false},         {0.25, 0x4, LV_BLEND_ALPHA, false},
        {0, 0x104, LV_BLEND_ALPHA, true},           {0.25, 0x10002, LV_BLEND_ADD, false},
        {0, 0x10102, LV_BLEND_ADD_BY_ALPHA, false}, {0, 0x202, LV_BLEND_ALPHA, false},
    };
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        warnings warned;
        lv_world *world = open_with_square(surface_record(SURFACE, cases[i].type, TEXTURE, cases[i].translucency),
                                           surface_record(SURFACE + 1, 1, 0, 1), 0, &warned);
        const lv_model *model = lv_assets_model(lv_world_assets(world), SQUARE);
        assert_int_equal(model->submeshes.count, 1); // the back is wholly translucent
        assert_int_equal(model->submeshes.items[0].material.blend, cases[i].blend);
        assert_int_equal(model->submeshes.items[0].material.cutoff > 0, cases[i].is_alpha_test);
        assert_int_equal(model->submeshes.items[0].material.inverse_alpha, cases[i].type == 0x202);
        assert_near(model->vertices.items[0].colour.a, 255 * (1 - cases[i].translucency), 0.5);
        lv_world_close(world);
    }
}

static int blue_of_texture(bool no_highres) {
    warnings warned;
    lv_world_close(
        open_with_square(surface_record(SURFACE, 2, TEXTURE, 0), surface_record(SURFACE + 1, 1, 0, 0), 0, &warned));
    lv_world *world =
        lv_world_open(".", &(lv_open_options){.no_highres = no_highres, .log = log_to(&warned)}, &(lv_error){0});
    lv_image image;
    lv_error err;
    assert_ok(lv_assets_texture(lv_world_assets(world),
                                lv_assets_model(lv_world_assets(world), SQUARE)->submeshes.items[0].material.texture,
                                &image, &err));
    const int blue = image.pixels[0].b;
    assert_int_equal(warned.count, 0);
    lv_image_free(&image);
    lv_world_close(world);
    return blue;
}

static void the_highres_image_is_used_when_its_file_exists(void **state) {
    WRITE_DAT("client_highres.dat", LV_DAT_HIGHRES, plain_image_record(HIGHRES_IMAGE, 0xFF000002));
    assert_int_equal(blue_of_texture(false), 2);
    assert_int_equal(blue_of_texture(true), 1);
    assert_int_equal(remove("client_highres.dat"), 0);
    assert_int_equal(blue_of_texture(false), 1);
}

static void a_town_is_a_place_only_where_it_has_terrain_and_home_is_where_buildings_are(void **state) {
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_record(0xA9, 0xB4, 40, 1),
              info_record(0xAC, 0xB4, SQUARE, SQUARE, (lv_vec3){9, 8, 7}), landblock_record(0xAC, 0xB4, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, region_record(36, 0));
    warnings warned;
    lv_world *world = open_world(".", &warned);
    lv_focus focus;
    lv_error err;
    assert_ok(lv_places_find(world, "HOLTBURG", &focus, &err));
    assert_near_vec3(focus.centre, 1e-9, 32532, 34567.1, height_at(world, 32532, 34567.1));
    assert_fails(lv_places_find(world, "Arwic", &focus, &err), LV_ERROR_MISSING, "no place 'Arwic'");
    assert_ok(lv_home_find(world, &focus, &err));
    assert_near_vec3(focus.centre, 0, 0xAC * 192 + 9, 0xB4 * 192 + 8, 7);
    lv_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_landblock_keeps_its_own_edges_and_holes_have_no_ground),
        cmocka_unit_test(a_bad_record_loses_one_instance_and_gives_one_warning),
        cmocka_unit_test(a_record_with_a_nan_transform_is_rejected),
        cmocka_unit_test(files_that_shrink_while_open_give_warnings),
        cmocka_unit_test(a_shell_leaves_out_its_untextured_faces_and_an_object_does_not),
        cmocka_unit_test(surface_bits_choose_the_blending),
        cmocka_unit_test(the_highres_image_is_used_when_its_file_exists),
        cmocka_unit_test(a_town_is_a_place_only_where_it_has_terrain_and_home_is_where_buildings_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
