// Samplers and emissive colours: near, far, indoors and in shadows.
#include "support/offscreen.h"
#include "support/synthetic_world.h"

// Each texture is 2 x 2. Higher ids are copies of QUARTERS.
enum { QUARTERS = 1, BLACK, GREY, HALF_CLEAR };

static const lv_rgba RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255}, BLUE = {0, 0, 255, 255},
                     WHITE = {255, 255, 255, 255};

// Level squares in a row from west to east, with texture coordinates from 0 to 2.
#define SIDE 16.0
#define WEST 16.0
#define SOUTH 96.0
#define HEIGHT 30.0

static bool generate(lv_content_layer *layer, lv_kinds kinds, lv_landblock *block) {
    for (size_t i = 0; i < ((synthetic_layer *)layer)->items.count && !block->bx && !block->by; i++) {
        const lv_transform transform = {{WEST + SIDE * (double)i, SOUTH, HEIGHT}, lv_quat_heading(0)};
        if (kinds & LV_KINDS_OF(LV_KIND_OBJECT))
            assert_that(lv_landblock_add(block, (lv_instance){LV_KIND_OBJECT, i + 1, transform, .scale = 1}));
    }
    return true;
}

static void load_model(lv_asset_provider *provider, lv_model_id id, lv_model *model) {
    const lv_vec2 around[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    lv_vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = lv_vertex_make((lv_vec3){SIDE * around[i].x, SIDE * around[i].y, 0}, (lv_vec3){0, 0, 1},
                                    (lv_vec2){2 * around[i].x, 2 - 2 * around[i].y}, WHITE);
    lv_model_add_polygon(model, (const lv_material *)((synthetic_provider *)provider)->items.items + (id - 1), corners,
                         4);
    model->bounds.min.z = -HEIGHT; // as if it stood on legs
}

static bool load_texture(lv_asset_provider *provider, lv_texture_id id, lv_image *image, lv_error *err) {
    const lv_rgba quarters[] = {RED, GREEN, BLUE, WHITE};
    assert_that(lv_image_new(image, 2, 2, err));
    for (int i = 0; i < 4; i++)
        image->pixels[i] = id == BLACK        ? (lv_rgba){0, 0, 0, 255}
                           : id == GREY       ? (lv_rgba){120, 120, 120, 255}
                           : id == HALF_CLEAR ? (lv_rgba){255, 255, 255, i % 2 ? 0 : 255}
                                              : quarters[i];
    return true;
}

static offscreen_fixture open_sheets(void **state, const lv_material *materials, size_t count) {
    const lv_asset_provider_ops ops = {.load_model = load_model, .load_texture = load_texture};
    return open_offscreen(state, synthetic_world_with((lv_content_layer_ops){.generate = generate}, ops,
                                                      flat_map(17, 17, 0), (synthetic_items){materials, count}));
}

// Pixels along a sheet's side. From far away only thumbnails are used. At both sizes, texel centres are pixel centres.
enum { FAR_PIXELS = 60, NEAR_PIXELS = 132 };

static void shoot_row(offscreen_fixture *s, size_t count, int pixels) {
    shoot(s, top(WEST, SOUTH, WEST + SIDE * (double)count, SOUTH + SIDE), pixels * (int)count, pixels);
}

static lv_vec3 colour_at(const offscreen_fixture *s, size_t sheet, double u, double v) {
    const int side = s->shot.image.height;
    const lv_rgba pixel = *lv_image_at(&s->shot.image, (int)sheet * side + (int)(u / 2 * side), (int)(v / 2 * side));
    return (lv_vec3){pixel.r, pixel.g, pixel.b};
}

// `expected` has a letter for each of the 4 x 4 texels.
static void assert_pattern(const offscreen_fixture *s, size_t sheet, const char *expected) {
    char seen[20] = "                   ";
    for (int row = 0; row < 4; row++) {
        for (int col = 0; col < 4; col++) {
            const lv_vec3 c = colour_at(s, sheet, 0.25 + 0.5 * col, 0.25 + 0.5 * row);
            seen[5 * row + col] = "kRGyBmcW"[(c.x > 200) + 2 * (c.y > 200) + 4 * (c.z > 200)];
        }
    }
    assert_string_equal(seen, expected);
}

#define REPEATED "RGRG BWBW RGRG BWBW"

static void each_axis_wraps_as_its_sampler_says(void **state) {
    const lv_material materials[] = {
        {QUARTERS, .glow = 1},
        {QUARTERS, .glow = 1, .sampler = {LV_WRAP_CLAMP, LV_WRAP_REPEAT}},
        {QUARTERS, .glow = 1, .sampler = {LV_WRAP_REPEAT, LV_WRAP_CLAMP}},
        {QUARTERS, .glow = 1, .sampler = {LV_WRAP_MIRROR, LV_WRAP_MIRROR}},
        {BLACK, .sampler = {LV_WRAP_MIRROR, LV_WRAP_CLAMP}, .emissive = WHITE, .emissive_texture = QUARTERS},
    };
    offscreen_fixture s = open_sheets(state, materials, LV_COUNT(materials));
    for (int is_near = 0; is_near < 2; is_near++) {
        shoot_row(&s, LV_COUNT(materials), is_near ? NEAR_PIXELS : FAR_PIXELS);
        assert_pattern(&s, 0, REPEATED);
        assert_pattern(&s, 1, "RGGG BWWW RGGG BWWW");
        assert_pattern(&s, 2, "RGRG BWBW BWBW BWBW");
        assert_pattern(&s, 3, "RGGR BWWB BWWB RGGR");
        assert_pattern(&s, 4, "RGGR BWWB BWWB BWWB");
        // An edge is filtered with the opposite one only on an axis that repeats.
        assert_near_vec3(colour_at(&s, 1, 0.03, 0.25), 20, 255, 0, 0);
        assert_near_vec3(colour_at(&s, 1, 0.25, 0.03), 35, 145, 0, 110);
        assert_near_vec3(colour_at(&s, 2, 0.25, 0.03), 20, 255, 0, 0);
        assert_near_vec3(colour_at(&s, 2, 0.03, 0.25), 35, 145, 110, 0);
    }
    close_offscreen(&s);
}

static void nearest_magnification_keeps_texels_sharp(void **state) {
    const lv_material materials[] = {{QUARTERS, .glow = 1, .sampler.nearest = true}, {QUARTERS, .glow = 1}};
    offscreen_fixture s = open_sheets(state, materials, LV_COUNT(materials));
    for (int is_near = 0; is_near < 2; is_near++) {
        shoot_row(&s, LV_COUNT(materials), is_near ? NEAR_PIXELS : FAR_PIXELS);
        assert_pattern(&s, 0, REPEATED);
        assert_near_vec3(colour_at(&s, 0, 0.42, 0.25), 3, 255, 0, 0);
        assert_near_vec3(colour_at(&s, 1, 0.42, 0.25), 25, 170, 85, 0);
    }
    close_offscreen(&s);
}

// Moves the list's objects into a dark room.
static void take_indoors(lv_draw_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->items.count; i++) {
        if (lv_draw_item_is_instance(&list->items.items[i]))
            assert_that(LV_PUSH(&list->indoor_items, list->items.items[i]));
        else
            list->items.items[kept++] = list->items.items[i];
    }
    list->items.count = kept;
    list->indoor_ambient = (lv_vec3){0, 0, 0};
    list->has_headlight = false;
    const lv_draw_interior room = {LV_IN_THE_OPEN, .items = {0, list->indoor_items.count}};
    assert_that(LV_PUSH(&list->interiors, room));
}

static void emitted_light_is_added_by_day_at_night_and_indoors(void **state) {
    const lv_material materials[] = {
        {BLACK, .emissive = {200, 100, 50}},
        {BLACK, .emissive = {100, 200, 255}, .emissive_texture = QUARTERS, .cutoff = 0.5F},
        {BLACK, LV_BLEND_ALPHA, .emissive = WHITE, .emissive_texture = QUARTERS},
        {GREY, .emissive = {160, 0, 0}},
        {GREY},
    };
    offscreen_fixture s = open_sheets(state, materials, LV_COUNT(materials));
    for (int round = 0; round < 6; round++) {
        s.frame_options.time_of_day.time = round / 2 == 1 ? 0 : 0.5;
        shoot_row(&s, LV_COUNT(materials), round % 2 ? NEAR_PIXELS : FAR_PIXELS);
        if (round / 2 == 2) {
            take_indoors(s.list);
            draw(&s, false);
            assert_near_vec3(colour_at(&s, 4, 1, 1), 0, 0, 0, 0);
        }
        assert_near_vec3(colour_at(&s, 0, 1, 1), 1, 200, 100, 50);
        assert_near_vec3(colour_at(&s, 1, 0.75, 0.25), 20, 0, 200, 0);
        assert_pattern(&s, 2, REPEATED);
        const lv_vec3 lit = colour_at(&s, 4, 1, 1);
        assert_near_vec3(colour_at(&s, 3, 1, 1), 2, hypot(lit.x, 160), lit.y, lit.z);
    }
    close_offscreen(&s);
}

static void emitted_light_takes_haze_and_no_shadow(void **state) {
    const lv_material materials[] = {{BLACK, .emissive = {200, 100, 50}, .has_back = true}};
    offscreen_fixture s = open_sheets(state, materials, 1);
    const lv_vec3 middle = {WEST + SIDE / 2, SOUTH + SIDE / 2, HEIGHT};
    shoot(&s, lv_camera_look_at(lv_vec3_add(middle, (lv_vec3){0, 1, -5}), middle, 30), 8, 8);
    assert_that(s.list->shadows.count);
    assert_near_vec3(colour_at(&s, 0, 1, 1), 2, 200, 100, 50);

    shoot(&s, lv_camera_look_at(lv_vec3_add(middle, (lv_vec3){0, 1, 600}), middle, 1), 8, 8);
    const double haze = (colour_at(&s, 0, 1, 1).z - 50) / (255 * s.list->daylight.fog_colour.z - 50);
    assert_near(haze, 1 - exp(-600.0 / (5200 + 9 * 630)), 0.01);
    close_offscreen(&s);
}

static void far_emissive_textures_share_one_draw_call(void **state) {
    lv_material materials[10];
    for (size_t i = 0; i < LV_COUNT(materials); i++)
        materials[i] = (lv_material){BLACK, .emissive = WHITE, .emissive_texture = i % 2 ? GREY : 10 + i};
    offscreen_fixture s = open_sheets(state, materials, LV_COUNT(materials));
    shoot_row(&s, LV_COUNT(materials), FAR_PIXELS);
    for (size_t i = 0; i < LV_COUNT(materials); i += 2) {
        assert_pattern(&s, i, REPEATED);
        assert_near_vec3(colour_at(&s, i + 1, 1, 1), 1, 120, 120, 120);
    }
    const lv_frame_stats stats = lv_renderer_stats(s.session.renderer);
    assert_in_range(stats.calls, 1, 8); // four each for the image and its probes
    close_offscreen(&s);
}

// Seen from under the sheet, so that it hides none of its shadow.
static void an_alpha_tested_shadow_follows_the_sampler(void **state) {
    const lv_material materials[] = {{HALF_CLEAR, .cutoff = 0.5F},
                                     {HALF_CLEAR, .cutoff = 0.5F, .sampler = {LV_WRAP_CLAMP}},
                                     {HALF_CLEAR, .cutoff = 0.5F, .sampler = {LV_WRAP_MIRROR}}};
    const char *const expected[] = {"#.#.", "#...", "#..#"};
    offscreen_fixture s = open_sheets(state, materials, LV_COUNT(materials));
    s.frame_options.time_of_day.time = 0.5;
    shoot(&s, (lv_camera){.eye = {WEST, SOUTH, 1}, .fov = 60}, 3, 3);
    const lv_vec3 sun = s.list->daylight.sun;
    for (size_t sheet = 0; sheet < LV_COUNT(materials); sheet++) {
        char seen[5] = "";
        for (int col = 0; col < 4; col++) {
            const lv_vec3 texel = {WEST + SIDE * ((double)sheet + (col + 0.5) / 4), SOUTH + SIDE / 2, HEIGHT};
            const lv_vec3 ground = lv_vec3_add_scaled(texel, sun, -HEIGHT / sun.z);
            double brightness[2];
            for (int no_shadows = 0; no_shadows < 2; no_shadows++) {
                s.frame_options.no_shadows = no_shadows;
                shoot(&s, lv_camera_look_at(lv_vec3_add(ground, (lv_vec3){0, 1, 20}), ground, 2), 3, 3);
                brightness[no_shadows] = colour_at(&s, 0, 1, 1).y;
            }
            seen[col] = brightness[0] < 0.9 * brightness[1] ? '#' : '.';
        }
        assert_string_equal(seen, expected[sheet]);
    }
    close_offscreen(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_axis_wraps_as_its_sampler_says),
        cmocka_unit_test(nearest_magnification_keeps_texels_sharp),
        cmocka_unit_test(emitted_light_is_added_by_day_at_night_and_indoors),
        cmocka_unit_test(emitted_light_takes_haze_and_no_shadow),
        cmocka_unit_test(far_emissive_textures_share_one_draw_call),
        cmocka_unit_test(an_alpha_tested_shadow_follows_the_sampler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
