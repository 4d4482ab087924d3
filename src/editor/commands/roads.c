// The edits that add a road and change its points. They issue the same commands as any other edit of an object.
#include "editor/editor_private.h"

bool lv_editor_add_road(lv_editor *editor, const lv_scene_object *road, lv_error *err) {
    lv_scene_object copy = *road;
    return lv_editor_cancel_drag(editor, err) && lv_editor_add_objects(editor, &copy, 1, err);
}

static bool splice(lv_editor *editor, size_t index, size_t removed, const lv_vec2 *point, lv_error *err) {
    if (!lv_editor_cancel_drag(editor, err) || !lv_editor_check_selection(editor, err))
        return false;
    lv_scene_object road = *lv_editor_selected(editor);
    if (!lv_scene_object_is_road(&road) || index + removed > road.point_count)
        return LV_FAIL(err, LV_ERROR_USAGE, "the selection is not a road with such a point");
    if (!point && road.point_count == 2) {
        editor->doc.selected_point = 0;
        return lv_editor_delete(editor, err);
    }
    if (!lv_editor_splice_points(editor, &road, index, removed, point, err) || !lv_editor_change(editor, &road, err))
        return false;
    if (!point)
        editor->doc.selected_point = 0;
    return true;
}

bool lv_editor_insert_point(lv_editor *editor, size_t index, lv_vec2 point, lv_error *err) {
    return splice(editor, index, 0, &point, err);
}

bool lv_editor_move_point(lv_editor *editor, size_t index, lv_vec2 point, lv_error *err) {
    return splice(editor, index, 1, &point, err);
}

bool lv_editor_remove_point(lv_editor *editor, size_t index, lv_error *err) {
    return splice(editor, index, 1, NULL, err);
}
