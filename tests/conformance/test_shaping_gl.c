// After the ground has been shaped, a renderer that saw it before draws what a new one does.
#include "scene/scene_layer.h"
#include "support/offscreen.h"
#include "support/tile_sets.h"

enum { WIDTH = 240, HEIGHT = 160 };

static double bay(int gx, int gy) {
    return lv_max(0, round(0.9 * (gx - 100) + 8 * sin(gy / 9.0)));
}

// A tower of ground is raised across the corner of four pages, moved, and joined by a road.
static void shape(offscreen_fixture *s, lv_camera camera) {
    lv_scene_object objects[] = {{LV_KIND_BUILDING, 1, .model = "builtin:barn", .position = {1150, 1200, 130},
                                  .scale = 1, .has_pad = true, .pad_blend = 40},
                                 lv_scene_road_make((lv_vec2[]){{1100, 1100}, {1400, 1150}}, 2)};
    objects[1].id = 2;
    objects[1].width = 20;
    objects[1].is_graded = true;
    lv_world_change change;
    lv_error err;
    for (size_t step = 0; step < 3; step++) {
        shoot(s, camera, WIDTH, HEIGHT);
        lv_render_session_pause(&s->session);
        objects[0].position.x = step == 2 ? 1280 : 1150;
        assert_ok(step == 2 ? lv_scene_change_objects(s->world, objects, &(size_t){0}, 1, &change, &err)
                            : lv_scene_set_objects(s->world, objects, step + 1, &change, &err));
        lv_render_session_invalidate(&s->session, &change);
    }
}

static size_t count_differences(const lv_image *a, const lv_image *b) {
    size_t count = 0;
    for (size_t i = 0; i < lv_image_area(a); i++)
        count += abs(a->pixels[i].r - b->pixels[i].r) + abs(a->pixels[i].g - b->pixels[i].g) +
                     abs(a->pixels[i].b - b->pixels[i].b) >
                 3;
    return count;
}

// Only one GL context can be current, so the new renderer opens after the old one has closed.
static void assert_follows(void **state, const char *terrain, lv_surface surface, lv_camera camera,
                           size_t max_differences) {
    write_json("scene.json", "{'version': 2, 'terrain': {'heightmap': '%s', 'cell_size': 10}, 'water_level': 0}",
               terrain);
    opened o;
    must_open(&o, "scene.json", "");
    offscreen_fixture s = open_offscreen(state, o.world);
    s.frame_options.surface = surface;
    s.frame_options.time_of_day.time = 0.7;
    const lv_frame_options options = s.frame_options;
    shape(&s, camera);
    shoot(&s, camera, WIDTH, HEIGHT);
    lv_capture edited = s.shot;
    lv_render_session_close(&s.session);

    s = open_offscreen(state, o.world);
    s.frame_options = options;
    shoot(&s, camera, WIDTH, HEIGHT);
    assert_that(count_kind(&s, LV_KIND_BUILDING) > 0);
    assert_in_range(count_differences(&edited.image, &s.shot.image), 0, max_differences);
    lv_capture_free(&edited);
    close_offscreen(&s);
}

static lv_camera from(double distance) {
    return lv_camera_look_at((lv_vec3){1250, 1200 - distance, 50 + distance}, (lv_vec3){1250, 1200, 30},
                             LV_DEFAULT_FOV);
}

static void meshes_shading_shadows_and_roads_follow_a_terrain_in_memory(void **state) {
    write_tile("bay.tif", (lv_area){0, 0, 301, 301}, bay);
    assert_follows(state, "bay.tif", LV_SURFACE_NATURAL, from(250), 0);
    assert_follows(state, "bay.tif", LV_SURFACE_CLAY, from(250), 0);
    assert_follows(state, "bay.tif", LV_SURFACE_NATURAL, from(1200), 10);
}

static void they_follow_a_paged_terrain_too(void **state) {
    write_tile_set("vast", ".tif", bay, true);
    assert_follows(state, "vast", LV_SURFACE_NATURAL, from(250), 10);
    assert_follows(state, "vast", LV_SURFACE_CLAY, from(250), 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_shading_shadows_and_roads_follow_a_terrain_in_memory),
        cmocka_unit_test(they_follow_a_paged_terrain_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
