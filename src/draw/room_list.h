// Puts one room into a draw list: its walls, its furniture, and the lights that shine on each.
#pragma once

#include "draw/levels.h"

// The lights are those of the room and of every room that can be seen from it, so they do not depend on the camera.
// Those of the loose things that are in it count as furniture. False when memory ran out.
bool lv_room_list_add(lv_world *world, const lv_level_rule *rule, const lv_interior *interior, const lv_room *room,
                      bool with_furniture, lv_things loose, lv_draw_list *list);
