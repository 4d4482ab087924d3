// The fields at the top of the Inspector, which edit the selection. Each row is always there, whatever its value, so
// nothing moves under the pointer.
#include "core/text.h"
#include "scene/object.h"
#include "terrain/earthwork.h"
#include "viewer/panels/parts.h"
#include "viewer/road_tool.h"

#define NUMBER "%.10g"

// Each of these returns true if it has changed the object.
static bool pose_fields(const lv_editor_state *state, lv_scene_object *object) {
    const lv_vec3 origin = state->selection.instance.transform.origin;
    lv_vec3 position = object->place ? origin : object->position;
    double height = isnan(position.z) ? origin.z : position.z;
    bool is_moved = lv_gui_number_field("East", &position.x, NUMBER);
    is_moved |= lv_gui_number_field("North", &position.y, NUMBER);
    if (lv_gui_number_field("Height", &height, isnan(position.z) ? "%.3f" : NUMBER)) {
        position.z = height;
        is_moved = true;
    }
    bool is_changed = lv_gui_number_field("Heading", &object->heading, NUMBER);
    is_changed |= lv_gui_number_field("Scale", &object->scale, NUMBER);
    if (lv_gui_checkbox("Stands on the ground", "", isnan(position.z))) {
        position.z = isnan(position.z) ? origin.z : NAN;
        is_moved = true;
    }
    if (is_moved)
        lv_scene_object_copy_fields(object, &(lv_scene_object){.position = position}, LV_OBJECT_POSITION);
    return is_moved || is_changed;
}

static bool pad_fields(lv_scene_object *building) {
    building->pad_blend = building->has_pad ? building->pad_blend : LV_DEFAULT_PAD_BLEND;
    const bool is_toggled = lv_gui_checkbox("Pad", "", building->has_pad);
    lv_gui_tooltip("Levels the ground under the building");
    const bool is_blended = lv_gui_number_field("Blend", &building->pad_blend, NUMBER);
    lv_gui_tooltip("Metres over which the pad eases back to the land");
    building->has_pad = is_blended || building->has_pad != is_toggled;
    return is_toggled || is_blended;
}

static bool road_fields(lv_road_tool *tool, lv_scene_object *road) {
    const bool is_widened = lv_gui_number_field("Width", &road->width, NUMBER);
    const bool is_toggled = lv_gui_checkbox("Graded", "", road->is_graded);
    lv_gui_tooltip("Levels the ground across the road. Otherwise it is only painted");
    road->is_graded ^= is_toggled;
    if ((is_widened || is_toggled) && road->width >= LV_MIN_ROAD_WIDTH && road->width <= LV_MAX_ROAD_WIDTH) {
        tool->width = road->width;
        tool->is_graded = road->is_graded;
    }
    return is_widened || is_toggled;
}

static void show_object(lv_session *s, const lv_editor_state *state) {
    lv_scene_object object = *state->object;
    char name[1024] = "";
    lv_text_append(name, sizeof name, object.name ? object.name : "");
    bool is_changed = lv_gui_text_field("Name", name, sizeof name);
    if (is_changed)
        object.name = *name ? name : NULL;
    is_changed |= lv_scene_object_is_road(&object) ? road_fields(&s->road_tool, &object) : pose_fields(state, &object);
    if (object.kind == LV_KIND_BUILDING && lv_world_terrain(s->hot_reload.world)->is_shapeable)
        is_changed |= pad_fields(&object);
    lv_error err;
    if (is_changed)
        lv_session_check(s, lv_editor_change(s->editor, &object, &err), &err);
}

static void show_points(lv_session *s, const lv_editor_state *state) {
    double length = 0;
    for (size_t i = 1; i < state->object->point_count; i++)
        length += lv_vec2_distance(state->object->points[i - 1], state->object->points[i]);
    lv_panel_field("Length", "%.1f m", length);
    if (lv_gui_button("Add points", true))
        lv_road_tool_begin(s, true);
    if (!state->point) {
        lv_gui_text(LV_GUI_FAINT, "Drag a yellow point to move it, or a blue one to add one there.");
        return;
    }
    lv_vec2 point = state->object->points[state->point - 1];
    lv_panel_text(LV_GUI_PLAIN, "Point %zu of %zu", state->point, state->object->point_count);
    bool is_moved = lv_gui_number_field("East", &point.x, NUMBER);
    is_moved |= lv_gui_number_field("North", &point.y, NUMBER);
    lv_error err;
    if (is_moved)
        lv_session_check(s, lv_editor_move_point(s->editor, state->point - 1, point, &err), &err);
}

static void show_several(lv_session *s, size_t count) {
    lv_panel_text(LV_GUI_BRIGHT, "%zu items are selected", count);
    if (!lv_world_terrain(s->hot_reload.world)->is_shapeable)
        return;
    const bool adds = lv_gui_button("Add pads", true);
    lv_gui_same_line();
    lv_error err;
    if (lv_gui_button("Remove pads", true) || adds)
        lv_session_check(s, lv_editor_set_pads(s->editor, adds, &err), &err);
}

void lv_panel_edit_fields(lv_session *s) {
    lv_editor_state state = lv_editor_state_of(s->editor);
    if (state.count > 1)
        show_several(s, state.count);
    else
        show_object(s, &state);
    lv_action_button(s, LV_DO_DUPLICATE);
    lv_gui_same_line();
    lv_action_button(s, LV_DO_DELETE);
    state = lv_editor_state_of(s->editor);
    if (state.count == 1 && lv_scene_object_is_road(state.object))
        show_points(s, &state);
}
