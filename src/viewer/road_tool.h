// The tool that draws a road point by point. Each point is an edit of its own, so Undo takes one back.
#pragma once

#include "viewer/session.h"

// Turns the tool on, and the window's other tools off. With `extends`, it goes on from the end of the selected road.
void lv_road_tool_begin(lv_session *s, bool extends);

// Adds the point under the pointer. A click on the last point ends the road.
void lv_road_tool_click(lv_session *s);

void lv_road_tool_take_back(lv_session *s);

// Adds the stretch from the last point to the pointer. False when memory ran out.
bool lv_road_tool_outline(lv_session *s, lv_debug_lines *lines);
