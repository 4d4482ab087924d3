// The key terrain.materials: what is refused, how masks become weights, and what happens to its files.
#include "math/noise.h"
#include "scene/write.h"
#include "support/maps.h"
#include "support/png_writer.h"

#define RED "\"colour\": [200, 0, 0]"
#define BASE "{" RED "}, "

static double level(int gx, int gy) {
    return 10;
}

// The map is 80 m by 40 m.
static void write_scene(const char *path, const char *materials) {
    write_terrain("land.pgm", 9, 5, level);
    write_printf(path,
                 "{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 10, \"height_range\": [0, 655.35],"
                 " \"materials\": [%s]}}",
                 materials);
}

static const lv_splat *open_materials(opened *o, const char *materials) {
    write_scene("scene.json", materials);
    must_open(o, "scene.json", "");
    return lv_world_terrain(o->world)->splat;
}

static int weight_of(const lv_splat *splat, int material, int col, int row) {
    return ((const uint8_t *)lv_image_at(splat->weights[material / 4].levels, col, row))[material % 4];
}

static void assert_weights(const lv_splat *splat, int col, const int wanted[LV_MAX_SPLAT_MATERIALS]) {
    for (int i = 0; i < splat->count && i < LV_MAX_SPLAT_MATERIALS; i++)
        CHECK(abs(weight_of(splat, i, col, 0) - wanted[i]) <= 1, "material %d has %d in column %d, and not %d", i,
              weight_of(splat, i, col, 0), col, wanted[i]);
}

static unsigned ramp(int col, int row, int channel) {
    return 17 * (unsigned)col;
}

static void mistakes_are_named(void **state) {
    static const char *const cases[][2] = {
        {BASE BASE BASE BASE BASE BASE BASE BASE "{}", "terrain.materials: has 9 materials, and the limit is 8"},
        {"{}", "terrain.materials[0]: needs either a \"texture\" or a \"colour\""},
        {"{" RED ", \"texture\": \"grey.png\"}", "not both"},
        {"\"grey.png\"", "terrain.materials[0]: expected"},
        {"{\"colour\": [0, 256, 0]}", "terrain.materials[0].colour: expected"},
        {"{\"colour\": [0.2, 0.5, 0.1]}", "whole numbers from 0 to 255"},
        {"{" RED ", \"size\": 0}", "terrain.materials[0].size: expected"},
        {"{" RED ", \"tiling\": \"hex\"}", "terrain.materials[0].tiling: expected"},
        {"{" RED ", \"channel\": \"r\"}", "terrain.materials[0].channel: needs a \"mask\""},
        {BASE "{" RED ", \"mask\": \"grey.png\", \"channel\": \"x\"}", "terrain.materials[1].channel: expected"},
        {BASE "{" RED ", \"mask\": \"grey.png\", \"channel\": \"a\"}", "grey.png has no alpha channel"},
        {BASE "{" RED ", \"mask\": \"absent.png\"}", "terrain.materials[1].mask: "},
        {BASE "{" RED ", \"mask\": \"text.png\"}", "text.png: not a PNG"},
        {BASE "{" RED ", \"mask\": \"https://localhost/a.png\"}", "is not a file on this machine"},
        {"{\"texture\": \"absent.png\"}", "terrain.materials[0].texture: "},
        {"{\"texture\": \"text.png\"}", "text.png: not a PNG"},
    };
    write_png("grey.png", (png_layout){16, 2, 8, PNG_COLOR_TYPE_GRAY}, ramp);
    write_text("text.png", "no image");
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        write_scene("scene.json", cases[i][0]);
        assert_not_opened("scene.json", "", cases[i][1]);
    }
    write_text("dat.json", "{\"terrain\": {\"dat\": \"" VALE "\", \"materials\": [{" RED "}]}}");
    assert_not_opened("dat.json", "", "terrain.materials: is only for heightmaps");
}

static unsigned deep_ramp(int col, int row, int channel) {
    return 257 * ramp(col, row, channel);
}

static unsigned palette_ramp(int col, int row, int channel) {
    return 255 - ramp(col, row, channel);
}

static unsigned white_on_clear(int col, int row, int channel) {
    return channel == 3 ? ramp(col, row, channel) : 255;
}

static unsigned blank_alpha(int col, int row, int channel) {
    return channel == 3 ? 0 : ramp(col, row, channel);
}

static void every_kind_of_grey_mask_is_read_as_data(void **state) {
    static const struct {
        int depth, colour_type;
        unsigned (*value)(int col, int row, int channel);
    } kinds[] = {{8, PNG_COLOR_TYPE_GRAY, ramp},
                 {16, PNG_COLOR_TYPE_GRAY, deep_ramp},
                 {8, PNG_COLOR_TYPE_RGB, ramp},
                 {8, PNG_COLOR_TYPE_PALETTE, palette_ramp},
                 {8, PNG_COLOR_TYPE_RGBA, white_on_clear},
                 {8, PNG_COLOR_TYPE_RGBA, blank_alpha}};
    for (size_t i = 0; i < LV_COUNT(kinds); i++) {
        write_png("mask.png", (png_layout){16, 2, kinds[i].depth, kinds[i].colour_type}, kinds[i].value);
        opened o;
        const lv_splat *splat = open_materials(&o, BASE "{" RED ", \"mask\": \"mask.png\"}");
        for (int col = 0; col < 16; col++)
            assert_weights(splat, col, (int[LV_MAX_SPLAT_MATERIALS]){255 - 17 * col, 17 * col});
        assert_int_equal(o.warned.count, 0);
        lv_world_close(o.world);
    }
}

static unsigned four_channels(int col, int row, int channel) {
    static const unsigned pixels[][4] = {
        {0, 0, 0, 0}, {0, 100, 50, 0}, {100, 100, 0, 0}, {255, 255, 0, 0}, {0, 255, 255, 0}};
    return pixels[col][channel];
}

#define CHANNEL(file, name) "{" RED ", \"mask\": \"" file "\", \"channel\": \"" name "\"}"
#define CHANNELS(file) CHANNEL(file, "r") "," CHANNEL(file, "g") "," CHANNEL(file, "b") "," CHANNEL(file, "a")

// The fourth material has not been painted yet, so alpha is zero everywhere.
static void a_splat_map_of_four_channels_is_normalised(void **state) {
    write_png("splat.png", (png_layout){5, 1, 8, PNG_COLOR_TYPE_RGBA}, four_channels);
    lv_bytes tga = {0};
    put_bytes(&tga, (uint8_t[]){0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 1, 0, 32, 8}, 18);
    for (int i = 0; i < 5 * 4; i++)
        put_number(&tga, four_channels(i / 4, 0, (int[]){2, 1, 0, 3}[i % 4]), 1);
    save_bytes("splat.tga", &tga);
    for (int is_tga = 0; is_tga < 2; is_tga++) {
        opened o;
        const lv_splat *splat = open_materials(&o, is_tga ? CHANNELS("splat.tga") : CHANNELS("splat.png"));
        assert_weights(splat, 0, (int[LV_MAX_SPLAT_MATERIALS]){255, 0, 0, 0});
        assert_weights(splat, 1, (int[LV_MAX_SPLAT_MATERIALS]){105, 100, 50, 0});
        assert_weights(splat, 2, (int[LV_MAX_SPLAT_MATERIALS]){155, 100, 0, 0});
        assert_weights(splat, 3, (int[LV_MAX_SPLAT_MATERIALS]){128, 128, 0, 0});
        assert_weights(splat, 4, (int[LV_MAX_SPLAT_MATERIALS]){0, 128, 128, 0});
        lv_world_close(o.world);
    }
}

static void doubtful_scenes_get_a_warning(void **state) {
    write_png("splat.png", (png_layout){5, 1, 8, PNG_COLOR_TYPE_RGB}, four_channels);
    write_scene("scene.json", BASE "{" RED ", \"mask\": \"splat.png\"}");
    assert_warning("scene.json", "", "so red is used");
    write_text("hidden.json",
               "{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 10, \"height_range\": [0, 9], "
               "\"texture\": \"splat.png\", \"materials\": [{" RED "}]}}");
    assert_warning("hidden.json", "", "none shows, because the texture splat.png covers all");
}

static unsigned stripes(int col, int row, int channel) {
    return col % 2 ? 255 : 0;
}

static unsigned black(int col, int row, int channel) {
    return 0;
}

// The small one has a pixel for each sample, and so reaches beyond the map.
static void a_large_mask_keeps_every_pixel_beside_a_small_one(void **state) {
    write_png("fine.png", (png_layout){LV_IMAGE_MAX_SIDE, 8, 8, PNG_COLOR_TYPE_GRAY}, stripes);
    write_png("empty.png", (png_layout){9, 5, 8, PNG_COLOR_TYPE_GRAY}, black);
    opened o;
    const lv_splat *splat =
        open_materials(&o, BASE "{" RED ", \"mask\": \"empty.png\"}, {" RED ", \"mask\": \"fine.png\"}");
    for (int col = 0; col < LV_IMAGE_MAX_SIDE; col++)
        assert_int_equal(weight_of(splat, 2, col, 1), stripes(col, 0, 0));
    lv_world_close(o.world);
    write_png("fine.png", (png_layout){2 * LV_IMAGE_MAX_SIDE, 2, 8, PNG_COLOR_TYPE_GRAY}, stripes);
    assert_warning("scene.json", "", "reduced to 8192");
}

static void a_mask_with_a_pixel_for_each_sample_is_centred_on_them(void **state) {
    write_png("mask.png", (png_layout){9, 5, 8, PNG_COLOR_TYPE_GRAY}, ramp);
    opened o;
    const lv_splat *splat = open_materials(&o, BASE "{" RED ", \"mask\": \"mask.png\"}");
    assert_that(splat->covers_map && splat->rect.min.x == -5 && splat->rect.max.y == 45);
    lv_world_close(o.world);
}

static unsigned blotches(int col, int row, int channel) {
    return lv_image_byte(0.5 + lv_noise_tiled(1, col / 128.0, row / 128.0, 8, 8, 4));
}

static unsigned bricks(int col, int row, int channel) {
    return row % 16 < 2 || (col + row / 16 * 16) % 32 < 2 ? 240 : blotches(col, row, channel) / 2;
}

static void only_textures_without_a_regular_pattern_are_tiled_at_random(void **state) {
    write_png("blotches.png", (png_layout){128, 128, 8, PNG_COLOR_TYPE_GRAY}, blotches);
    write_png("bricks.png", (png_layout){128, 96, 8, PNG_COLOR_TYPE_GRAY}, bricks);
    static const struct {
        const char *material;
        bool is_random;
    } cases[] = {{"{\"texture\": \"blotches.png\"}", true},
                 {"{\"texture\": \"bricks.png\"}", false},
                 {"{\"texture\": \"blotches.png\", \"tiling\": \"regular\"}", false},
                 {"{\"texture\": \"bricks.png\", \"tiling\": \"random\"}", true}};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        opened o;
        CHECK(open_materials(&o, cases[i].material)->materials->is_random == cases[i].is_random, "%s",
              cases[i].material);
        lv_world_close(o.world);
    }
}

#define WITH_FILES                                                                                                     \
    "{\"texture\": \"blotches.png\", \"size\": 2.5, \"tiling\": \"regular\"}, "                                        \
    "{\"colour\": [1, 2, 3], \"mask\": \"splat.png\", \"channel\": \"g\"}, " CHANNEL("splat.png", "b")

static void write_files(void) {
    write_png("blotches.png", (png_layout){128, 128, 8, PNG_COLOR_TYPE_GRAY}, blotches);
    write_png("splat.png", (png_layout){5, 1, 8, PNG_COLOR_TYPE_RGBA}, four_channels);
    write_scene("scene.json", WITH_FILES);
}

// Inputs are watched for changes, and are never overwritten. A missing file is watched too, as it may appear.
static void textures_and_masks_are_inputs(void **state) {
    write_files();
    lv_inputs inputs = {0};
    lv_error err;
    lv_world *world = lv_world_open("scene.json", &(lv_open_options){.inputs = &inputs}, &err);
    assert_ok(world);
    assert_that(lv_inputs_include(&inputs, "blotches.png") && lv_inputs_include(&inputs, "splat.png"));
    lv_world_close(world);
    lv_inputs_free(&inputs);
    assert_that(rename("splat.png", "later.png") == 0);
    assert_fails(lv_world_open("scene.json", &(lv_open_options){.inputs = &inputs}, &err), LV_ERROR_MISSING,
                 "splat.png");
    assert_that(rename("later.png", "splat.png") == 0 && lv_inputs_include(&inputs, "splat.png"));
    lv_inputs_free(&inputs);
}

// Exporting again replaces the copies, and adds none.
static void an_exported_scene_takes_its_materials_along(void **state) {
    write_files();
    opened before, after;
    lv_error err;
    must_open(&before, "scene.json", "");
    make_folder("out");
    lv_allow_list allowed = {0};
    lv_inputs inputs = {0};
    const lv_scene_write_options options = {&inputs, &allowed, true};
    assert_fails(lv_scene_write(before.world, "out/copy.json", &options, &err), LV_ERROR_USAGE, "splat.png");
    lv_allow_list_free(&allowed);
    allowed = (lv_allow_list){0};
    lv_world_allow_own_folder(before.world, &allowed);
    for (int i = 0; i < 2; i++) {
        assert_ok(lv_scene_write(before.world, "out/copy.json", &options, &err));
        assert_int_equal(count_files("out/copy_files"), 3);
    }
    assert_that(remove("blotches.png") == 0 && remove("splat.png") == 0 && rename("out", "moved") == 0);
    must_open(&after, "moved/copy.json", "");
    const lv_splat *a = lv_world_terrain(before.world)->splat, *b = lv_world_terrain(after.world)->splat;
    assert_that(b && b->count == 3 && b->materials->size == 2.5 && !b->materials->is_random);
    for (int i = 0; i < a->count; i++)
        assert_memory_equal(&a->materials[i].mean, &b->materials[i].mean, sizeof(lv_rgba));
    assert_memory_equal(a->weights->levels->pixels, b->weights->levels->pixels, 5 * sizeof(lv_rgba));
    lv_allow_list_free(&allowed);
    lv_world_close(before.world);
    lv_world_close(after.world);
}

static void a_later_material_with_no_mask_lies_nowhere(void **state) {
    opened o;
    assert_weights(open_materials(&o, BASE "{" RED "}"), 0, (int[LV_MAX_SPLAT_MATERIALS]){255, 0});
    assert_contains(o.warned.text, "terrain.materials[1]: has no \"mask\"");
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(every_kind_of_grey_mask_is_read_as_data),
        cmocka_unit_test(a_splat_map_of_four_channels_is_normalised),
        cmocka_unit_test(doubtful_scenes_get_a_warning),
        cmocka_unit_test(a_large_mask_keeps_every_pixel_beside_a_small_one),
        cmocka_unit_test(a_mask_with_a_pixel_for_each_sample_is_centred_on_them),
        cmocka_unit_test(only_textures_without_a_regular_pattern_are_tiled_at_random),
        cmocka_unit_test(textures_and_masks_are_inputs),
        cmocka_unit_test(an_exported_scene_takes_its_materials_along),
        cmocka_unit_test(a_later_material_with_no_mask_lies_nowhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
