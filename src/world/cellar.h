// Cellar geometry: the cutouts in the terrain under a building, and the slabs that line them.
//
// A cellar is given as boxes of empty space. Boxes whose linings touch form a group, whose cutout is the rectangle
// around them. Slabs stand just outside each box's sides and floor, and a box is open all the way up. An apron covers
// the rest of the cutout and extends a little beyond it.
#pragma once

#include "model/model.h"
#include "terrain/footprint.h"

enum { LV_CELLAR_MAX_BOXES = 64 }; // per building

// Metres.
#define LV_LINING_THICKNESS 0.3 // also how far an apron extends beyond its cutout, and below the lowest ground
#define LV_APRON_RISE 0.04      // height of the apron's top above the highest ground
#define LV_APRON_DROP 0.02      // depth of the apron's top below the floor, under the building

// All coordinates are in the building's local space.
typedef struct lv_cellar {
    LV_ARRAY(lv_rect) cutouts;
    LV_ARRAY(lv_aabb) slabs; // linings and aprons. No slab overlaps another slab or a box
} lv_cellar;

// Fills in an empty cellar, which the caller frees even on failure. False when memory ran out.
bool lv_cellar_dig(const lv_heightfield *heightfield, const lv_oriented_rect *footprint, const lv_aabb *boxes,
                   size_t count, lv_cellar *cellar);

// The rectangle that holds the aprons of these boxes. Empty if there are none.
lv_rect lv_cellar_extent(const lv_aabb *boxes, size_t count);

// Adds the slabs to an empty model.
void lv_cellar_model(const lv_cellar *cellar, lv_model *model);

void lv_cellar_free(lv_cellar *cellar);
