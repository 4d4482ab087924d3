// The trees and bushes of a map's woods, parks and single trees. None is stored: a wood is a jittered grid.
#pragma once

#include "world/content_layer.h"
#include "world/terrain.h"

// The markings on which something grows.
#define LV_PLANTED_MARKINGS                                                                                            \
    (LV_MARKING_BIT(LV_MARK_PARK) | LV_MARKING_BIT(LV_MARK_ORCHARD) | LV_MARKING_BIT(LV_MARK_SCRUB) |                  \
     LV_MARKING_BIT(LV_MARK_WOOD) | LV_MARKING_BIT(LV_MARK_TREES))

// Adds the plants of a landblock, clear of the layer's roads, water and roofs. Woods of unknown leaves are conifers
// above `upland`. False when memory ran out.
bool lv_plants_generate(const lv_content_layer *layer, const lv_terrain *terrain, double upland, lv_landblock *block);
