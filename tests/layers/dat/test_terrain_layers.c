// The layers of a cell, and where roads run.
#include "layers/dat/terrain_layers.h"
#include "support/check.h"

// Terrain layers with the same lists of masks as the game's own files.
static lv_dat_terrain_layers retail_layers(void) {
    static lv_dat_mask corners[] = {{8, 1}, {8, 2}, {8, 3}, {8, 4}}, sides[] = {{9, 5}},
                       roads[] = {{9, 6}, {10, 7}, {8, 8}};
    lv_dat_terrain_layers layers;
    lv_dat_terrain_layers_of(&(lv_dat_region){.masks = {{4, corners}, {1, sides}, {3, roads}}}, &layers);
    return layers;
}

static uint32_t code_of(const int types[4], const int roads[4]) {
    lv_dat_landblock block = {0};
    const int vertices[4] = {9 * 2 + 5, 9 * 3 + 5, 9 * 3 + 6, 9 * 2 + 6};
    for (int corner = 0; corner < 4; corner++)
        block.terrain[vertices[corner]] = (uint16_t)(0xF800 | types[corner] << 2 | roads[corner]);
    return lv_dat_pal_code(&block, 2, 5);
}

// `wanted` is the base type, then each layer as type/mask/turns.
static void assert_layers(const lv_dat_terrain_layers *layers, uint32_t code, const char *wanted) {
    static const char *const uses[] = {"corner", "side", "road"};
    const lv_layer_stack stack = lv_dat_layer_stack(layers, code);
    char text[200];
    int at = snprintf(text, sizeof text, "%d", stack.layers[0].type);
    for (int i = 1; i < stack.count; i++) {
        const int mask = stack.layers[i].mask - 1, use = (mask >= layers->first[1]) + (mask >= layers->first[2]);
        at += snprintf(text + at, sizeof text - (size_t)at, ", %d/%s %d/%d", stack.layers[i].type, uses[use],
                       mask - layers->first[use], stack.layers[i].turns);
    }
    assert_string_equal(text, wanted);
}

static void cells_have_their_known_codes_and_layers(void **state) {
    const struct {
        int types[4], roads[4];
        uint32_t code;
        const char *layers;
    } cases[] = {
        {{1, 1, 3, 1}, {0}, 0x10008461, "1, 3/corner 3/3"},
        {{1, 9, 9, 1}, {0}, 0x1000A521, "1, 9/side 0/2"},
        {{9, 9, 1, 1}, {0}, 0x1004A421, "9, 1/side 0/3"},
        {{1, 9, 1, 9}, {0}, 0x1000A429, "1, 9/corner 1/2, 9/corner 1/0"},
        {{3, 1, 1, 10}, {0}, 0x1001842A, "1, 3/corner 3/1, 10/corner 3/0"},
        {{1, 3, 9, 14}, {0}, 0x10008D2E, "1, 3/corner 2/2, 9/corner 2/3, 14/corner 2/0"},
        {{1, 1, 1, 1}, {0, 1, 0, 0}, 0x11008421, "1, 32/road 2/2"},
        {{1, 1, 1, 7}, {1, 0, 1, 0}, 0x14408427, "1, 7/corner 0/0, 32/road 1/1"},
        {{1, 1, 1, 1}, {1, 1, 1, 0}, 0x15408421, "1, 32/road 0/1, 32/road 0/2"},
        {{1, 2, 3, 4}, {1, 2, 3, 1}, 0x16D08864, "32"},
    };
    const lv_dat_terrain_layers layers = retail_layers();
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        assert_int_equal(code_of(cases[i].types, cases[i].roads), cases[i].code);
        assert_layers(&layers, cases[i].code, cases[i].layers);
    }
}

static void three_road_corners_make_two_layers_in_order(void **state) {
    const lv_dat_terrain_layers layers = retail_layers();
    const int grass[4] = {1, 1, 1, 1};
    assert_layers(&layers, code_of(grass, (int[]){1, 1, 0, 1}), "1, 32/road 0/0, 32/road 0/1");
    assert_layers(&layers, code_of(grass, (int[]){1, 0, 1, 1}), "1, 32/road 0/0, 32/road 0/3");
    assert_layers(&layers, code_of(grass, (int[]){0, 1, 1, 1}), "1, 32/road 0/2, 32/road 0/3");
}

static void a_layer_that_no_rotated_mask_fits_is_left_out(void **state) {
    lv_dat_mask diagonal = {10, 1};
    lv_dat_terrain_layers layers;
    lv_dat_terrain_layers_of(&(lv_dat_region){.masks = {{1, &diagonal}, {0}, {1, &diagonal}}}, &layers);
    assert_layers(&layers, code_of((int[]){1, 1, 3, 1}, (int[]){1, 0, 0, 0}), "1");
    assert_layers(&layers, code_of((int[]){1, 9, 9, 1}, (int[]){1, 0, 1, 0}), "1, 32/road 0/1");
}

// The reference answer. `corners` is a bit mask of the corners with road: south-west 1, south-east 2, north-east 4,
// north-west 8.
static bool is_on_road(int corners, double x, double y) {
    // clang-format off
    const bool answers[16] = {
        false,      x + y < 5,       x - y > 19,           y < 5,
        x + y > 43, fabs(x - y) < 5, x > 19,               x > 19 || y < 5,
        y - x > 19, x < 5,           fabs(x + y - 24) < 5, x < 5 || y < 5,
        y > 19,     x < 5 || y > 19, x > 19 || y > 19,     true};
    // clang-format on
    return answers[corners];
}

static void roads_are_where_the_table_says_and_their_edges_are_not_on_them(void **state) {
    for (int corners = 0; corners < 16; corners++) {
        const uint32_t code =
            code_of((int[4]){0}, (int[]){corners & 1, corners & 2, (corners & 4) / 4, (corners & 8) / 8 * 3});
        for (int i = 0; i < 48 * 48; i++) {
            const int half_x = i % 48, half_y = i / 48;
            const lv_vec2 p = {half_x / 2.0, half_y / 2.0};
            CHECK(lv_dat_is_on_road(code, p) == is_on_road(corners, p.x, p.y), "corners %d at %g, %g", corners, p.x,
                  p.y);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_have_their_known_codes_and_layers),
        cmocka_unit_test(three_road_corners_make_two_layers_in_order),
        cmocka_unit_test(a_layer_that_no_rotated_mask_fits_is_left_out),
        cmocka_unit_test(roads_are_where_the_table_says_and_their_edges_are_not_on_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
