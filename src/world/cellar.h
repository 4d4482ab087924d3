// Cellars under a scene's building: where the land is cut for them, and the slabs that line them.
//
// Boxes whose linings touch form a group, and its cut is the rectangle round them. Slabs stand just outside each box's
// sides and floor, and a box is open all the way up. An apron covers the rest of the cut, and reaches a little beyond.
#pragma once

#include "model/model.h"
#include "terrain/footprint.h"

enum { LV_CELLAR_MAX_BOXES = 64 }; // of one building

// Metres.
#define LV_LINING_THICKNESS 0.3 // and how far an apron reaches beyond its cut, and below the lowest ground
#define LV_APRON_RISE 0.04      // above the highest ground
#define LV_APRON_DROP 0.02      // below the floor, where it is under the building

// Everything is in the building's frame.
typedef struct lv_cellar {
    LV_ARRAY(lv_rect) cutouts;
    LV_ARRAY(lv_aabb) slabs; // of linings and aprons. None overlaps another, or a box
} lv_cellar;

// Fills in an empty cellar, which the caller frees. False when memory ran out.
bool lv_cellar_dig(const lv_heightfield *heightfield, const lv_oriented_rect *footprint, const lv_aabb *boxes,
                   size_t count, lv_cellar *cellar);

// Draws the slabs into an empty model.
void lv_cellar_model(const lv_cellar *cellar, lv_model *model);

void lv_cellar_free(lv_cellar *cellar);
