// Puts one room into a draw list: its walls, its furniture, and the lights that shine on each.
#pragma once

#include "draw/levels.h"

// A light reaches so many times its falloff on walls, and on furniture. As in shaders/model.vert.
#define LV_WALL_LIGHT_REACH 1.3
#define LV_FURNITURE_LIGHT_REACH 1.5

// The lights are those of the room and of every room that can be seen from it, so they do not depend on the camera.
// False when memory ran out.
bool lv_room_list_add(lv_world *world, const lv_level_rule *rule, const lv_interior *interior, const lv_room *room,
                      bool with_furniture, lv_draw_list *list);
