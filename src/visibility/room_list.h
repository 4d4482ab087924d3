// Puts one room into a draw list: its walls, its furniture, and the lights that shine on each.
#pragma once

#include "visibility/model_lod.h"
#include "visibility/stream.h"

// The lights are those of the room and of every room that can be seen from it, so they do not depend on the camera.
// Those of the loose things that are in it count as furniture. False when memory ran out.
bool lv_room_list_add(lv_stream *stream, const lv_lod_rule *rule, const lv_interior *interior, const lv_room *room,
                      bool with_furniture, lv_instances dynamic, lv_draw_list *list);

// A thing that overlaps rooms, lit as in the first of them.
bool lv_room_list_add_overlap(lv_stream *stream, const lv_lod_rule *rule, const lv_interior *interior,
                              const lv_overlap *overlap, lv_draw_list *list);

// Lists its walls and furniture among what may soon be seen.
bool lv_room_list_foresee(lv_stream *stream, const lv_lod_rule *rule, const lv_room *room, lv_draw_list *list);
