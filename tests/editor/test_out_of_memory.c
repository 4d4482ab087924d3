// Fails each allocation of each edit in turn. The linker's --wrap option sends landview's allocations here.
#include "fixture.h"

static _Thread_local int allocations_until_failure; // 0 for no failure

static bool next_allocation_fails(void) {
    return allocations_until_failure && --allocations_until_failure == 0;
}

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    return next_allocation_fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return next_allocation_fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return next_allocation_fails() ? NULL : __real_realloc(block, size);
}

typedef bool edit_function(lv_editor *editor, lv_error *err);

// Retries an edit, with the failure one allocation later each time, until it succeeds.
static void assert_failures_change_nothing(fixture *f, edit_function *edit) {
    const uint64_t world = hash_world(f);
    const lv_editor_state before = state_of(f);
    for (int attempt = 1;; attempt++) {
        allocations_until_failure = attempt;
        const bool ok = edit(f->editor, &f->err);
        allocations_until_failure = 0;
        if (ok) {
            assert_that(attempt > 1);
            // The last failure may have fallen in on_changed, so the collision world is rebuilt.
            on_pause(f);
            on_changed(f, &(lv_world_change){0});
            return;
        }
        const lv_editor_state after = state_of(f);
        assert_int_equal(f->err.code, LV_ERROR_MEMORY);
        assert_int_equal(hash_world(f), world);
        assert_that(after.can_undo == before.can_undo && after.can_redo == before.can_redo &&
                    after.is_unsaved == before.is_unsaved && after.is_dragging == before.is_dragging);
        assert_int_equal(after.selection.instance.id, before.selection.instance.id);
    }
}

static bool rotate(lv_editor *editor, lv_error *err) {
    return lv_editor_rotate(editor, 30, err);
}

static bool add_crate(lv_editor *editor, lv_error *err) {
    return lv_editor_add(editor, LV_KIND_OBJECT, "builtin:crate", AT((lv_vec3){9, 9, 0}), err);
}

static bool add_sea(lv_editor *editor, lv_error *err) {
    const lv_world_scale scale = {
        .is_adjustable = true, .cell_size = CELL, .white = 40, .exaggeration = 1, .has_water = true};
    return lv_editor_rescale(editor, &scale, false, err);
}

static void an_edit_undo_or_redo_that_runs_out_of_memory_changes_nothing(void **state) {
    edit_function *const edits[] = {rotate, lv_editor_duplicate, lv_editor_delete, add_crate};
    write_scene("", "");
    fixture *f = open_fixture(SCENE);
    const uint64_t original = hash_world(f);
    click(f, 40, 340);
    for (size_t i = 0; i < LV_COUNT(edits); i++)
        assert_failures_change_nothing(f, edits[i]);
    const uint64_t edited = hash_world(f);

    for (size_t i = 0; i < LV_COUNT(edits); i++)
        assert_failures_change_nothing(f, lv_editor_undo);
    assert_that(hash_world(f) == original && !state_of(f).can_undo);
    for (size_t i = 0; i < LV_COUNT(edits); i++)
        assert_failures_change_nothing(f, lv_editor_redo);
    assert_that(hash_world(f) == edited && !state_of(f).can_redo);
    assert_failures_change_nothing(f, add_sea);
    close_fixture(f);
}

static void ending_a_drag_needs_no_memory(void **state) {
    write_scene("", "");
    fixture *f = open_fixture(SCENE);
    start_drag(f, 40, 340, 60, 340);
    allocations_until_failure = 1;
    const bool ok = lv_editor_end_drag(f->editor, &f->err) && allocations_until_failure == 1;
    allocations_until_failure = 0;
    assert_that(ok && state_of(f).can_undo);
    close_fixture(f);
}

static bool add_inn(lv_editor *editor, lv_error *err) {
    return lv_editor_add(editor, LV_KIND_BUILDING, "builtin:cellar-inn", AT((lv_vec3){55, 50, 0}), err);
}

static bool add_road(lv_editor *editor, lv_error *err) {
    lv_scene_object road = lv_scene_road_make((lv_vec2[]){{20, 30}, {90, 60}}, 2);
    road.is_graded = true;
    return lv_editor_add_road(editor, &road, err);
}

// The inn's pad reaches the hut's cellar.
static void shaping_that_runs_out_of_memory_changes_nothing(void **state) {
    edit_function *const edits[] = {add_inn, rotate, add_road, rotate, lv_editor_undo, lv_editor_undo, lv_editor_undo};
    write_scene("", "");
    fixture *f = open_fixture(SCENE);
    for (size_t i = 0; i < LV_COUNT(edits); i++)
        assert_failures_change_nothing(f, edits[i]);
    assert_done(lv_editor_save(f->editor, &f->err));
    fixture *fresh = open_fixture(SCENE);
    assert_int_equal(hash_world(f), hash_world(fresh));
    close_fixture(fresh);
    close_fixture(f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_undo_or_redo_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(ending_a_drag_needs_no_memory),
        cmocka_unit_test(shaping_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
