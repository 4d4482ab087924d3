// The tools and fields that shape the ground, used by the pointer and the panels.
#include "viewer/audit_panel.h"
#include "viewer/panel_driver.h"
#include "viewer/pointer.h"

static lv_pointer pointer;

static double slope(int gx, int gy) {
    return 20 + 0.5 * gy;
}

// The camera looks straight down, with the house in the middle.
static int set_up(void **state) {
    write_terrain("land.pgm", 65, 65, slope);
    write_box("hut.obj", (lv_aabb){{-4, -4, 0}, {4, 4, 5}});
    write_json("s.json",
               "{'version': 2, 'terrain': {'heightmap': 'land.pgm', 'cell_size': 2, 'height_range': [0, 655.35]},"
               " 'buildings': [{'name': 'Hut', 'model': 'hut.obj', 'up': 'z', 'position': [64, 64]},"
               " {'model': 'builtin:cottage', 'position': [50, 80]}]}");
    open_panels("s.json", (lv_open_options){0});
    s->flight.camera = (lv_camera){.eye = {64, 64, 200}, .pitch = -90, .fov = LV_DEFAULT_FOV};
    SDL_SetModState(KMOD_NONE);
    pointer = (lv_pointer){0};
    return 0;
}

static lv_editor_state editing(void) {
    return lv_editor_state_of(s->editor);
}

static double height_at(double x, double y) {
    return lv_world_terrain_height_or(s->hot_reload.world, (lv_vec2){x, y}, NAN);
}

// Sends a mouse event at the pixel that shows a point of the land, and goes on as the main loop does.
static void mouse(Uint32 type, double x, double y) {
    const lv_view view = lv_session_view(s);
    const lv_vec2 at = lv_view_pixel(&view, (lv_vec3){x, y, 20 + y / 4});
    const SDL_Event event =
        type == SDL_MOUSEMOTION
            ? (SDL_Event){.motion = {type, .x = (int)at.x, .y = (int)at.y}}
            : (SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT, .x = (int)at.x, .y = (int)at.y}};
    lv_pointer_handle_event(&pointer, s, &event, false, &(lv_flight_input){0});
    lv_pointer_set_on_view(s, true);
    lv_pointer_update_drag(s);
}

static void click_ground(double x, double y) {
    mouse(SDL_MOUSEBUTTONDOWN, x, y);
    mouse(SDL_MOUSEBUTTONUP, x, y);
}

static void drag(double x, double y, double to_x, double to_y) {
    mouse(SDL_MOUSEBUTTONDOWN, x, y);
    mouse(SDL_MOUSEMOTION, to_x, to_y);
    mouse(SDL_MOUSEBUTTONUP, to_x, to_y);
}

static void the_audit_offers_the_pad_that_cures_an_overhang(void **state) {
    for (size_t wanted = 2; wanted--;) {
        lv_audit_panel_start_scan(s);
        while (s->audit_panel.scan)
            lv_audit_panel_update(s);
        assert_int_equal(s->audit_panel.findings.count, wanted);
        if (wanted) {
            lv_audit_panel_show(s, 1);
            click("Level the ground under it");
        }
    }
    assert_near(height_at(64, 60), 36, 1e-9);
    DO(LV_DO_UNDO);
    assert_near(height_at(64, 60), 35, 1e-9);
}

static void the_fields_come_first_and_stay_put(void **state) {
    const char *const labels[] = {"Name", "East", "North", "Height", "Heading", "Scale", "Pad", "Blend", "Delete"};
    int rows[LV_COUNT(labels)];
    select_instance(0);
    for (int round = 0; round < 4; round++) {
        lay_out();
        for (size_t i = 0; i < LV_COUNT(labels); i++) {
            const struct shown_text *first = shown.items;
            while (first < shown.items + shown.count - 1 && strcmp(first->text, labels[i]) != 0)
                first++;
            rows[i] = round ? rows[i] : first->y;
            assert_that(first->y == rows[i] && rows[i] < find_text("Triangles")->y);
        }
        if (round == 0)
            set_field("Height", "41");
        if (round == 1)
            set_field("Blend", "0");
        if (round == 2)
            select_instance(1);
    }
    assert_near(height_at(64, 60), 41, 0);
    assert_near(height_at(64, 58), 34.5, 1e-9);
}

static void a_road_is_drawn_taken_back_graded_and_extended(void **state) {
    DO(LV_DO_DRAW_ROAD);
    const lv_vec2 clicks[] = {{20, 30}, {50, 30}, {80, 30}, {100, 50}};
    for (size_t i = 0; i < LV_COUNT(clicks); i++)
        click_ground(clicks[i].x, clicks[i].y);
    DO(LV_DO_UNMEASURE);
    click_ground(80, 30);
    assert_that(!s->road_tool.is_on && editing().object->point_count == 3);
    assert_near(height_at(50, 32), 28, 1e-9);
    click("Graded");
    assert_near(height_at(50, 32), 27.5, 0.1);

    click("Add points");
    click_ground(100, 30);
    lv_action_escape(s);
    drag(100, 30, 100, 10);
    assert_that(editing().object->point_count == 4 && editing().point == 4);
    assert_near(editing().object->points[3].y, 10, 1);
    DO(LV_DO_UNDO, LV_DO_UNDO, LV_DO_UNDO, LV_DO_UNDO, LV_DO_UNDO, LV_DO_UNDO, LV_DO_UNDO);
    assert_that(!editing().can_undo && !editing().is_unsaved);
}

static void a_band_or_shift_selects_several_and_a_click_one_of_them(void **state) {
    drag(20, 110, 90, 50);
    assert_int_equal(editing().count, 2);
    click("Add pads");
    assert_near(height_at(50, 78), 40, 1e-9);
    click_ground(50, 80);
    assert_int_equal(editing().count, 1);
    SDL_SetModState(KMOD_LSHIFT);
    click_ground(64, 64);
    SDL_SetModState(KMOD_NONE);
    assert_int_equal(editing().count, 2);
    drag(64, 64, 84, 64);
    assert_near(lv_scene_of(s->hot_reload.world)->objects.items[1].position.x, 70, 2);
}

static void a_preview_follows_the_pointer_and_leaves_with_it(void **state) {
    const lv_scene_objects *objects = &lv_scene_of(s->hot_reload.world)->objects;
    lv_action_begin_placing(s, "builtin:barn", LV_KIND_BUILDING);
    mouse(SDL_MOUSEMOTION, 90, 30);
    assert_that(editing().is_placing && objects->count == 3);
    lv_pointer_set_on_view(s, false);
    lv_pointer_update_drag(s);
    assert_that(s->is_placing && objects->count == 2);
    SDL_SetModState(KMOD_LSHIFT);
    click_ground(90, 30);
    SDL_SetModState(KMOD_NONE);
    mouse(SDL_MOUSEMOTION, 90, 100);
    assert_that(editing().is_placing && objects->count == 4);
    lv_action_escape(s);
    mouse(SDL_MOUSEMOTION, 90, 90);
    assert_that(!editing().is_placing && objects->count == 3 && objects->items[2].has_pad);
    assert_near(objects->items[2].position.x, 90, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_audit_offers_the_pad_that_cures_an_overhang, set_up, close_panels),
        cmocka_unit_test_setup_teardown(the_fields_come_first_and_stay_put, set_up, close_panels),
        cmocka_unit_test_setup_teardown(a_road_is_drawn_taken_back_graded_and_extended, set_up, close_panels),
        cmocka_unit_test_setup_teardown(a_band_or_shift_selects_several_and_a_click_one_of_them, set_up, close_panels),
        cmocka_unit_test_setup_teardown(a_preview_follows_the_pointer_and_leaves_with_it, set_up, close_panels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
