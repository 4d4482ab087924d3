// The browser, the subject view and the marks of changes, with worlds that change under them.
#include <SDL.h>
#include <unistd.h>

#include "support/dat_worlds.h"
#include "viewer/audit_panel.h"
#include "viewer/browser.h"
#include "viewer/changes.h"
#include "viewer/exports.h"
#include "viewer/navigation.h"
#include "viewer/sessions.h"
#include "viewer/subject_view.h"

enum { TABLE = 0x02000108, WALL = 0x08000112 };

static lv_error err;

static void open_dats(const char *folder) {
    open_with(folder, (lv_open_options){0});
    s->window_lines = (lv_vec2){80, 50};
    assert_ok(lv_navigation_to_place(s, "Holtburg", &err));
}

static void finish_tasks(void) {
    const char *label;
    for (lv_workbench_update(s); lv_workbench_task(&s->workbench, &label); lv_workbench_update(s))
        SDL_Delay(1);
}

static void a_new_page_ends_the_forward_history(void **state) {
    open_dats(VALE);
    const lv_vec3 eye = s->flight.camera.eye;
    lv_browser_search(s, "se");
    lv_browser_search(s, "setup");
    lv_browser_show(s, (lv_record_match){{TABLE}});
    assert_int_equal(lv_subject_view_instance(s)->model, TABLE);
    lv_browser_show(s, (lv_record_match){{WALL}});
    DO(LV_DO_PAGE_BACK, LV_DO_PAGE_BACK, LV_DO_PAGE_BACK);
    assert_string_equal(lv_browser_page(&s->workbench.browser)->query, "setup");
    DO(LV_DO_PAGE_FORWARD);
    assert_int_equal(lv_browser_page(&s->workbench.browser)->item.key.id, TABLE);
    lv_browser_show(s, (lv_record_match){{0xA9B4FFFF, true}});
    assert_that(!lv_browser_can_step(&s->workbench.browser, 1));
    lv_browser_close(s);
    assert_that(!s->frame.subject && lv_vec3_distance(s->flight.camera.eye, eye) == 0);
}

static void each_use_is_shown_from_the_room_that_it_is_in(void **state) {
    open_dats(VALE);
    lv_browser_show(s, (lv_record_match){{WALL}});
    DO(LV_DO_NEXT_USE);
    finish_tasks();
    const lv_use_list *uses = &s->workbench.browser.uses;
    assert_int_equal(uses->total, 91);
    for (size_t i = 0; i < uses->nearest.count; i++) {
        const lv_instance *instance = &uses->nearest.items[i].use.instance;
        const lv_room *room = instance->room ? lv_room_finder_room(&s->player.collision.finder, instance->room) : NULL;
        assert_that(!i || uses->nearest.items[i - 1].distance <= uses->nearest.items[i].distance);
        assert_int_equal(lv_editor_state_of(s->editor).selection.instance.id, instance->id);
        assert_that(room ? lv_aabb_distance(room->bounds, s->flight.camera.eye) < 2
                         : lv_vec3_distance(s->flight.camera.eye, instance->transform.origin) < 40);
        DO(LV_DO_NEXT_USE);
    }
    assert_int_equal(uses->current, 1);
}

static void a_door_is_seen_from_the_room_behind_it(void **state) {
    open_with(FAIR, (lv_open_options){.content = FAIR "/content"});
    s->window_lines = (lv_vec2){80, 50};
    lv_browser_show(s, (lv_record_match){.wcid = 61059});
    DO(LV_DO_NEXT_USE);
    finish_tasks();
    assert_int_equal(s->frame.eye.room, 0xA9B40101);
    assert_that(lv_vec3_distance(s->flight.camera.eye, (lv_vec3){32558, 34590.35, 60}) > 3);
}

static void a_patch_is_marked_and_the_open_page_follows_it(void **state) {
    write_altered_vale(NULL, 0);
    open_dats(".");
    assert_ok(lv_changes_begin(s, VALE, &err));
    finish_tasks();
    assert_that(s->workbench.changes.is_complete && !s->workbench.changes.blocks.count);
    lv_browser_show(s, (lv_record_match){{TABLE}});
    DO(LV_DO_NEXT_USE);
    lv_workbench_update(s); // which leaves a task running

    record block = vale_record(0xA8B3FFFF);
    block.bytes.items[200]++;
    make_folder("patch");
    assert_that(chdir("patch") == 0);
    WRITE_ALTERED_VALE(block, {TABLE});
    assert_that(chdir("..") == 0 && rename("patch/" CELL_FILE, CELL_FILE) == 0 &&
                rename("patch/" PORTAL_FILE, PORTAL_FILE) == 0);
    finish_reloads();
    finish_tasks();
    const lv_blocks *blocks = &s->workbench.changes.blocks;
    assert_that(blocks->count == 1 && blocks->items->bx == 0xA8 && blocks->items->by == 0xB3);
    assert_int_equal(s->workbench.browser.fault.code, LV_ERROR_MISSING);
    assert_int_equal(lv_changes_find(&s->workbench.changes, (lv_dat_key){TABLE})->kind, LV_RECORD_REMOVED);
}

static void a_dungeon_is_exported_from_inside_it_at_the_origin(void **state) {
    open_dats(FAIR);
    assert_that(!lv_exports_write_mesh(s, "vault.obj", false, &err));
    assert_ok(lv_navigation_to_place(s, "0xA8BD0100", &err) && lv_exports_write_mesh(s, "vault.obj", false, &err));
    lv_bytes text = read_file("vault.obj");
    assert_that(LV_PUSH(&text, 0));
    assert_contains((const char *)text.items, "usemtl 0x0800011A");
    assert_contains((const char *)text.items, "\nv -5");
    free(text.items);
}

static void the_worst_heights_come_first(void **state) {
    open_dats(VALE);
    write_text("heights.csv", "x,y,z\n32587,34644,59.5\n0,0,0\n32588,34644,57\n32589,34644,59\n32590,34644,60\n");
    assert_ok(lv_audit_panel_compare(s, "heights.csv", (lv_position_options){0}, 0.002, &err));
    const lv_findings *findings = &s->audit_panel.findings;
    assert_int_equal(findings->count, 3);
    for (size_t i = 0; i < 3; i++)
        assert_near(findings->items[i].amount, ((double[]){2, 1, 0.5})[i], 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_new_page_ends_the_forward_history, close_session),
        cmocka_unit_test_teardown(each_use_is_shown_from_the_room_that_it_is_in, close_session),
        cmocka_unit_test_teardown(a_door_is_seen_from_the_room_behind_it, close_session),
        cmocka_unit_test_teardown(a_patch_is_marked_and_the_open_page_follows_it, close_session),
        cmocka_unit_test_teardown(a_dungeon_is_exported_from_inside_it_at_the_origin, close_session),
        cmocka_unit_test_teardown(the_worst_heights_come_first, close_session),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
