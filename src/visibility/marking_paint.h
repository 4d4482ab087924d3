// Painting the markings (world/markings.h) of a world's maps and roads into an image, at any scale, with Cairo. The
// terrain shader gets such images as a drape, page by page, and the CPU evaluator gets one for an export or a map.
//
// To change how a road or a field looks, edit the table in marking_paint.c.
#pragma once

#include "image/image.h"
#include "world/world.h"

// The part of the terrain that has markings, or the ground around buildings. Empty for most worlds.
lv_rect lv_marking_extent(const lv_world *world);

// Returns false if a rectangle would be painted clear, at this many metres to a pixel.
bool lv_marking_paint_shows(const lv_world *world, lv_rect rect, double pixel);

// Fills the image with this part of the terrain, with north at the top and premultiplied alpha. A map has flat colours,
// and wider lines. Thread-safe. Fails only when memory ran out.
bool lv_marking_paint(const lv_world *world, lv_rect rect, bool is_map, lv_image *image, lv_error *err);
