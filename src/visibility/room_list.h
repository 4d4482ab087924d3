// Adds one room to a draw list: its walls, its furniture with their particles, and the lights that shine on each.
#pragma once

#include "visibility/model_lod.h"
#include "visibility/stream.h"

// The lights come from this room and every room that is visible from it, so they do not depend on the camera. Dynamic
// instances in the room are treated as furniture. False when memory ran out.
bool lv_room_list_add(lv_stream *stream, const lv_lod_context *lod_context, const lv_interior *interior,
                      const lv_room *room, lv_instances dynamic, lv_draw_list *list);

// Adds an instance that overlaps rooms, lit by the lights of the first of them.
bool lv_room_list_add_overlap(lv_stream *stream, const lv_lod_context *lod_context, const lv_interior *interior,
                              const lv_overlap *overlap, lv_draw_list *list);

// Adds a room's walls and furniture to the list's `prefetch` items.
bool lv_room_list_prefetch(lv_stream *stream, const lv_lod_context *lod_context, const lv_room *room,
                           lv_draw_list *list);
