#include "viewer/road_tool.h"

#include "editor/drag.h"
#include "editor/handles.h"
#include "world/placement.h"

#define SAME_POINT_PIXELS 6.0
#define PIN_HEIGHT 2.0 // metres

// NULL if the tool has no road yet, or Undo has removed it.
static const lv_scene_object *road_of(const lv_session *s) {
    const lv_scene_object *selected = lv_editor_state_of(s->editor).object;
    return selected && selected->id == s->road_tool.id ? selected : NULL;
}

void lv_road_tool_begin(lv_session *s, bool extends) {
    const lv_scene_object *selected = lv_editor_state_of(s->editor).object;
    lv_road_tool *tool = &s->road_tool;
    tool->is_on = s->needs_redraw = true;
    tool->has_start = s->is_placing = false;
    tool->id = extends && selected && lv_scene_object_is_road(selected) ? selected->id : 0;
    lv_measurement_free(&s->measurement);
    if (!tool->id)
        lv_editor_select(s->editor, NULL);
}

// The stretch from the last point to the one under the pointer, which is `ends[1]`. Before the first point, both are
// that. False if the pointer is on nothing.
static bool next_stretch(lv_session *s, lv_vec2 ends[2], lv_scene_object *stretch) {
    const lv_road_tool *tool = &s->road_tool;
    const lv_scene_object *road = road_of(s);
    lv_frame_options options = s->frame;
    options.hidden |= LV_KINDS_OF(LV_KIND_SCENERY) | LV_KINDS_OF(LV_KIND_WATER);
    const lv_view view = lv_session_view(s);
    const lv_pick pick = lv_pick_along(&s->player.collision, lv_pick_ray_through(&view, s->pointer), &options);
    const lv_vec3 point = lv_world_to_terrain(s->hot_reload.world, pick.point);
    ends[1] = (lv_vec2){lv_round_position(point.x), lv_round_position(point.y)};
    ends[0] = road ? road->points[road->point_count - 1] : tool->has_start ? tool->start : ends[1];
    *stretch = lv_scene_road_make(ends, 2);
    stretch->width = road ? road->width : tool->width > 0 ? tool->width : stretch->width;
    stretch->is_graded = tool->is_graded;
    return pick.kind != LV_KIND_SKY;
}

static bool is_under_pointer(const lv_session *s, lv_vec2 point) {
    const lv_view view = lv_session_view(s);
    const lv_vec3 in_world = lv_world_from_terrain(s->hot_reload.world, lv_point_on_ground(s->hot_reload.world, point));
    return lv_view_depth(&view, in_world) > 0 &&
           lv_vec2_distance(lv_view_pixel(&view, in_world), s->pointer) < SAME_POINT_PIXELS;
}

void lv_road_tool_click(lv_session *s) {
    lv_road_tool *tool = &s->road_tool;
    const lv_scene_object *road = road_of(s);
    lv_vec2 ends[2];
    lv_scene_object stretch;
    lv_error err;
    s->needs_redraw = true;
    if (!next_stretch(s, ends, &stretch))
        return;
    if (!road && !tool->has_start) {
        tool->has_start = true;
        tool->start = ends[1];
    } else if (is_under_pointer(s, ends[0]) || lv_vec2_distance(ends[0], ends[1]) == 0) {
        tool->is_on = !road;
    } else if (road) {
        lv_session_check(s, lv_editor_insert_point(s->editor, road->point_count, ends[1], &err), &err);
    } else if (lv_session_check(s, lv_editor_add_road(s->editor, &stretch, &err), &err)) {
        tool->id = lv_editor_state_of(s->editor).object->id;
    }
}

void lv_road_tool_take_back(lv_session *s) {
    const lv_scene_object *road = road_of(s);
    lv_error err;
    s->road_tool.has_start = road != NULL;
    if (!road)
        return;
    s->road_tool.start = road->points[0];
    lv_session_check(s, lv_editor_remove_point(s->editor, road->point_count - 1, &err), &err);
}

bool lv_road_tool_outline(lv_session *s, lv_debug_lines *lines) {
    lv_vec2 ends[2];
    lv_scene_object stretch;
    return !s->road_tool.is_on || !s->is_pointer_on_view || !next_stretch(s, ends, &stretch) ||
           (lv_outline_road(s->hot_reload.world, &stretch, lines) &&
            lv_debug_lines_add_pin(lines, LV_HIGHLIGHT, lv_point_on_ground(s->hot_reload.world, ends[1]), PIN_HEIGHT));
}
