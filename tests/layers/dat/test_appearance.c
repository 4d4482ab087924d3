// Clothing tables, shades and sub-palettes.
#include "layers/dat/appearance.h"
#include "layers/spawns/spawn_layer.h"
#include "support/dat_motion.h"
#include "support/dat_worlds.h"

enum { SETUP = 0x02000001, COAT = 0x01000002, OLD = 0x05000001, NEW = 0x05000002 };
enum { BASE = 0x04000001, SHADES = 0x0F000001, CLOTHING = 0x10000001 };

static int write_files(void **state) {
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_record(0, 0, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, palette_of(BASE, 0x01), palette_of(0x040005F2, 0xF2),
              palette_of(0x040005F3, 0xF3), palette_of(0x040005F4, 0xF4), palette_of(0x040005F5, 0xF5),
              WORDS_OF(SHADES, 4, 0x040005F3, 0x040005F4, 0x040005F5, 0x040005F2),
              WORDS_OF(CLOTHING, 1, SETUP, 1, 3, COAT, 1, OLD, NEW, // part 3 of one Setup
                       3, 4, 0, 1, 1, 192, 64, SHADES,              // dye 4
                       5, 0, 1, 1, 0, 8, SHADES,                    // dye 5
                       6, 0, 1, 2, 192, 64, 2040, 9, SHADES),       // dye 6 runs past the end
              region_record(36, 0));
    write_text("empty.sql", "");
    return 0;
}

// The blue of palette entries 100 and 200, as one number, or 0 if the Setup is not dyed.
static unsigned dress(uint32_t setup, uint32_t dye, double shade, uint32_t wanted_mesh) {
    lv_error err;
    lv_arena arena = {0};
    lv_world *world = lv_world_open(".", &(lv_open_options){.content = "empty.sql"}, &err);
    assert_ok(world);
    lv_dat_database *database = lv_spawn_layer_of(world)->database;
    lv_dat_catalogue *catalogue = lv_spawn_layer_of(world)->catalogue;
    const lv_dat_change changes[] = {{LV_CHANGE_BASE_PALETTE, BASE},
                                     {LV_CHANGE_DYED_OUTFIT, CLOTHING, dye, .shade = shade}};
    lv_dat_appearance appearance;
    assert_true(lv_dat_appearance_of(database, catalogue, setup, (lv_dat_obj_desc){2, changes}, &appearance));
    assert_int_equal(lv_dat_appearance_mesh(&appearance, 3, 0), wanted_mesh);
    assert_int_equal(lv_dat_appearance_texture(&appearance, 3, OLD), wanted_mesh ? NEW : OLD);
    assert_that(!lv_dat_appearance_mesh(&appearance, 2, 0) && lv_dat_appearance_texture(&appearance, 2, OLD) == OLD);
    lv_dat_palette palette;
    assert_ok(lv_dat_mix_palette(database->files.portal, lv_dat_catalogue_obj_desc(catalogue, appearance.dye), &arena,
                                 &palette, &err));
    const unsigned blues = appearance.dye ? (unsigned)palette.colours[100].b << 8 | palette.colours[200].b : 0;
    free(appearance.swaps.items);
    lv_arena_free(&arena);
    lv_world_close(world);
    return blues;
}

static void a_shade_picks_a_palette_whose_range_replaces_the_bases(void **state) {
    assert_int_equal(dress(SETUP, 4, 0.5, COAT), 0x01F4);
    assert_int_equal(dress(SETUP, 4, 0, COAT), 0x01F3);
    assert_int_equal(dress(SETUP, 4, 1, COAT), 0x01F2);
    assert_int_equal(dress(SETUP, 5, 1, COAT), 0x0101);
}

static void an_unknown_dye_is_the_first(void **state) {
    assert_int_equal(dress(SETUP, 77, 0.5, COAT), 0x01F4);
}

static void nothing_is_dyed_for_a_bad_shade_a_bad_range_or_another_setup(void **state) {
    assert_int_equal(dress(SETUP, 4, 1.5, COAT), 0);
    assert_int_equal(dress(SETUP, 6, 0.5, COAT), 0);
    assert_int_equal(dress(SETUP + 1, 4, 0.5, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shade_picks_a_palette_whose_range_replaces_the_bases),
        cmocka_unit_test(an_unknown_dye_is_the_first),
        cmocka_unit_test(nothing_is_dyed_for_a_bad_shade_a_bad_range_or_another_setup),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
