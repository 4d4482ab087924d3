// Puts the things of a world's own sky into a draw list, round its eye.
#pragma once

#include "visibility/draw_list.h"
#include "visibility/stream.h"

// They come from the list's own daylight. False when memory ran out.
bool lv_sky_list(lv_stream *stream, lv_draw_list *list);
