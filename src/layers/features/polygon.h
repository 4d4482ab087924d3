// Checking and triangulating outlines. GEOS does it for those that are not convex. GLU's tessellator would make the
// library depend on OpenGL. Both functions are thread-safe.
#pragma once

#include "math/outline.h"

enum { LV_MAX_PIECE_CORNERS = 24 };

// Returns true if edges cross. Rings that only touch do not, as OpenStreetMap allows that.
bool lv_outline_has_crossing(const lv_outline *outline);

// The corners run counter-clockwise.
typedef void lv_piece_visitor(void *context, const lv_vec2 *corners, size_t count);

// Covers an outline with convex pieces. False if GEOS fails, which it does not for an outline that has passed the
// check.
bool lv_outline_tessellate(const lv_outline *outline, lv_piece_visitor *visit, void *context);
