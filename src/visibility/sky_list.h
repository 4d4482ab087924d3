// Adds the objects of a world's own sky to a draw list, centred on the eye.
#pragma once

#include "visibility/draw_list.h"
#include "visibility/stream.h"

// False when memory ran out.
bool lv_sky_list_add(lv_stream *stream, lv_draw_list *list);
