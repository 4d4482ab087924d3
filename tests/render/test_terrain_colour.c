// The terrain shader and the CPU evaluator must give the same colours. Each test renders a world from above in plain
// white light, and compares every pixel with the evaluator.
#include "render/unlit.h"
#include "support/maps.h"
#include "support/offscreen.h"
#include "support/synthetic_world.h"
#include "visibility/terrain_colour.h"

// The test terrain rises eastwards from under the sea to above the snow line. Steep ridges and a road run along it.
enum { MAP_COLS = 257, MAP_ROWS = 33, CELL = 4, ROAD_ROW = 4, PIXELS_PER_CELL = 8 };
#define WATER_LEVEL 12
#define FOAM_DEPTH 0.8 // metres. Only the shader draws foam, so shallower water is not compared

// A driver may filter textures with only 8 bits of precision. That shifts a colour by a few levels of 255, and the
// normal by enough to show in the narrow ramp between grass and rock.
#define MAX_ERROR 5.0
#define NORMAL_TOLERANCE 0.006

static double height_at(int gx, int gy) {
    const double ridges = gy > 12 ? 7 * (1 - cos(0.6 * (gy - 12))) : 0;
    return 330 * pow(gx / (MAP_COLS - 1.0), 1.5) + ridges;
}

// It is linear, so that interpolating it between vertices is exact.
static double wood_at(double y) {
    return 1 - y / (CELL * (MAP_ROWS - 1));
}

static void cover(lv_content_layer *layer, const lv_patch *patch, lv_cover *out) {
    for (int j = 0; j < LV_PATCH_SIDE; j++)
        for (int i = 0; i < LV_PATCH_SIDE; i++)
            out->samples[j][i] =
                (struct lv_cover_sample){true, {0, CELL * (ROAD_ROW - patch->gy[j])}, wood_at(CELL * patch->gy[j])};
}

static void close_nothing(lv_content_layer *layer) {
}

static lv_world *open_slope(const char *terrain_keys) {
    static const lv_content_layer_ops ops = {.close = close_nothing, .cover = cover};
    static lv_content_layer layer;
    static opened slope;
    write_terrain("slope.pgm", MAP_COLS, MAP_ROWS, height_at);
    write_printf("scene.json",
                 "{\"terrain\": {\"heightmap\": \"slope.pgm\", \"height_range\": [0, 655.35], \"cell_size\": %d%s},"
                 " \"water_level\": %d}",
                 CELL, terrain_keys, WATER_LEVEL);
    must_open(&slope, "scene.json", "");
    layer = (lv_content_layer){.ops = &ops};
    lv_error err;
    assert_ok(lv_world_add_layer(slope.world, &layer, &err));
    return slope.world;
}

// The real noise is finer than a pixel, and GL and the evaluator may choose different mipmaps of it. This noise is so
// coarse that both magnify it. An amplitude of zero turns it off.
static void replace_noise(lv_terrain_textures *textures, int amplitude) {
    lv_random random = {7};
    lv_image image;
    lv_error err;
    assert_ok(lv_image_new(&image, 4, 4, &err));
    for (size_t i = 0; i < sizeof(lv_rgba) * lv_image_area(&image); i++)
        ((uint8_t *)image.pixels)[i] = (uint8_t)(128 - amplitude + lv_random_below(&random, 2 * amplitude + 1));
    lv_mipmaps_free(&textures->patterns);
    assert_ok(lv_mipmaps_make(&textures->patterns, image, 0, &err));
}

typedef struct comparison {
    offscreen_fixture offscreen_fixture;
    lv_terrain_evaluator evaluator;
} comparison;

// Takes ownership of the world.
static void open_comparison(comparison *c, void **state, lv_world *world, int noise_amplitude) {
    lv_error err;
    lv_prepared_world prepared;
    c->offscreen_fixture = open_offscreen(state, world);
    assert_ok(lv_prepared_world_make(&prepared, world, &c->offscreen_fixture.session.options, &err));
    assert_ok(lv_terrain_evaluator_open(&c->evaluator, world, &lv_natural_palette, &err));
    replace_noise(&prepared.textures, noise_amplitude);
    replace_noise(&c->evaluator.textures, noise_amplitude);
    assert_ok(lv_render_session_set_world(&c->offscreen_fixture.session, &prepared, &err));
    lv_prepared_world_free(&prepared);
}

static void close_comparison(comparison *c) {
    lv_terrain_evaluator_close(&c->evaluator);
    close_offscreen(&c->offscreen_fixture);
}

static void render_unlit(offscreen_fixture *s, lv_rect region, int width, int height) {
    s->frame_options.hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN);
    shoot_unlit(s, region, width, height);
    assert_int_equal(count_kind(s, LV_KIND_TERRAIN), width * height);
}

static void render_slope(comparison *c) {
    render_unlit(&c->offscreen_fixture, lv_grid_rect(lv_world_grid(c->offscreen_fixture.world)),
                 PIXELS_PER_CELL * (MAP_COLS - 1), PIXELS_PER_CELL * (MAP_ROWS - 1));
}

// Reads the normal map as the shader does: the normal's x and y, and the convexity.
static lv_vec3 sample_normal_map(const comparison *c, lv_vec3 position) {
    const lv_grid *grid = lv_world_grid(c->offscreen_fixture.world);
    const double x = position.x / grid->cell.x - grid->first_gx, y = position.y / grid->cell.y - grid->first_gy;
    lv_vec3 rows[2];
    for (int i = 0; i < 2; i++) {
        const lv_rgba *west = lv_image_at(c->evaluator.textures.normal_map.levels, (int)x, (int)y + i);
        rows[i] = lv_vec3_lerp(lv_rgba_fractions(west[0]), lv_rgba_fractions(west[1]), x - (int)x);
    }
    return lv_vec3_add_scaled((lv_vec3){-1, -1, -1}, lv_vec3_lerp(rows[0], rows[1], y - (int)y), 2);
}

static lv_terrain_point point_at(const comparison *c, size_t pixel) {
    const lv_vec3 position = point_of(&c->offscreen_fixture, pixel, c->offscreen_fixture.shot.z[pixel]);
    const lv_vec3 normal = sample_normal_map(c, position);
    return (lv_terrain_point){.position = position,
                              .size = lv_view_pixel_size(&c->offscreen_fixture.list->view, 1),
                              .normal_z = sqrt(1 - normal.x * normal.x - normal.y * normal.y),
                              .convexity = normal.z,
                              .wood = wood_at(position.y),
                              .road_distance = fabs(position.y - CELL * ROAD_ROW)};
}

static double distance_outside(double value, double a, double b) {
    return lv_max(lv_clamp(lv_min(a, b), 0, 1) - value, value - lv_clamp(lv_max(a, b), 0, 1));
}

// Returns the largest error in any channel of every `stride`th pixel, in levels of 255.
static double max_error(const comparison *c, size_t stride) {
    double max = 0;
    for (size_t i = 0; i < lv_image_area(&c->offscreen_fixture.shot.image); i += stride) {
        lv_terrain_point point = point_at(c, i);
        const double depth = c->evaluator.terrain->has_water ? WATER_LEVEL - point.position.z : 0;
        if (depth >= 0 && depth < FOAM_DEPTH)
            continue;
        point.normal_z -= NORMAL_TOLERANCE;
        const lv_vec3 steeper = lv_terrain_colour_through_sea(&c->evaluator, &point);
        point.normal_z += 2 * NORMAL_TOLERANCE;
        const lv_vec3 flatter = lv_terrain_colour_through_sea(&c->evaluator, &point);
        const lv_vec3 drawn = lv_rgba_fractions(c->offscreen_fixture.shot.image.pixels[i]);
        max = lv_max(max, distance_outside(drawn.x, steeper.x, flatter.x));
        max = lv_max(max, distance_outside(drawn.y, steeper.y, flatter.y));
        max = lv_max(max, distance_outside(drawn.z, steeper.z, flatter.z));
    }
    return 255 * max;
}

static void assert_colours_match(const comparison *c) {
    const double error = max_error(c, 1);
    CHECK(error <= MAX_ERROR, "the shader and the evaluator differ by up to %.1f levels", error);
}

static void procedural_ground_matches(void **state) {
    comparison c;
    open_comparison(&c, state, open_slope(""), 50);
    render_slope(&c);
    assert_colours_match(&c);
    close_comparison(&c);
}

// Shows that the test terrain displays every material, and enough of each border for a change to be detected.
static void changing_any_material_on_one_side_is_detected(void **state) {
    comparison c;
    open_comparison(&c, state, open_slope(""), 50);
    render_slope(&c);
    assert_that(max_error(&c, 7) <= MAX_ERROR);
    lv_terrain_material materials[32];
    lv_terrain_palette palette = lv_natural_palette;
    assert_that(palette.material_count <= LV_COUNT(materials));
    palette.materials = materials;
    c.evaluator.palette = &palette;
    for (size_t i = 0; i < palette.material_count; i++) {
        memcpy(materials, lv_natural_palette.materials, palette.material_count * sizeof *materials);
        lv_terrain_material *changed = &materials[i];
        changed->colour.y += 0.05;
        CHECK(max_error(&c, 7) > MAX_ERROR, "a change to the colour of %s is not detected", changed->name);
        *changed = lv_natural_palette.materials[i];
        if (changed->weight.curve == LV_CURVE_PROPORTIONAL)
            changed->weight.max *= 0.8;
        else
            changed->weight.to = lv_lerp(changed->weight.from, changed->weight.to, 1.3);
        CHECK(max_error(&c, 7) > MAX_ERROR, "a change to the weight of %s is not detected", changed->name);
    }
    close_comparison(&c);
}

// The noise is turned off, because only the shader adds it to a drape.
static void draped_ground_matches(void **state) {
    lv_random random = {1};
    lv_bytes drape = {0};
    put_text(&drape, "P3 100 20 255");
    for (int i = 0; i < 3 * 100 * 20; i++)
        put_text(&drape, " %d", lv_random_below(&random, 256));
    save_bytes("drape.ppm", &drape);
    comparison c;
    open_comparison(&c, state, open_slope(", \"texture\": \"drape.ppm\""), 0);
    render_slope(&c);
    assert_colours_match(&c);
    close_comparison(&c);
}

// The region has a road, a lake shore and several terrain types. A cell is a power of two pixels wide, so GL reads
// exactly one mipmap level, as the evaluator does.
static void layered_ground_matches(void **state) {
    static opened vale;
    must_open(&vale, VALE, "");
    comparison c;
    open_comparison(&c, state, vale.world, 0);
    render_unlit(&c.offscreen_fixture, (lv_rect){{32544, 34320}, {32544 + 24 * 16, 34320 + 24 * 16}}, 32 * 16, 32 * 16);
    assert_colours_match(&c);
    close_comparison(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(procedural_ground_matches),
        cmocka_unit_test(changing_any_material_on_one_side_is_detected),
        cmocka_unit_test(draped_ground_matches),
        cmocka_unit_test(layered_ground_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
