// The handles of the selection: arrows that move and raise it, a ring that turns it, and the points of a road. They
// keep their size on screen. Views are in world space, and pixels count from the top left corner.
#pragma once

#include "editor/editor.h"

// The handle that is drawn at a pixel. Its type is LV_HANDLE_BODY if there is none.
lv_handle lv_handle_under(const lv_editor *editor, const lv_view *view, lv_vec2 pixel);

// Adds the handles, of which `bright` stands out, and the outlines of the selected roads and of the other objects that
// are selected besides the state's. False when memory ran out.
bool lv_handles_outline(const lv_editor *editor, const lv_view *view, lv_handle bright, lv_debug_lines *lines);

// Adds a road's two edges, draped over the ground.
bool lv_outline_road(const lv_world *world, const lv_scene_object *road, lv_debug_lines *lines);
