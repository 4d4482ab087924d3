// Earthworks: the pads and graded roads that shape the land. Each sets the samples of the cells that it touches, and
// eases those around them back to the land. shaping.h keeps the results.
//
// Roads are applied first, and pads on top of them. Where two set the same sample, the later one wins. Easing never
// disturbs a sample that another of the same type has set, so neighbouring floors stay level.
#pragma once

#include "terrain/footprint.h"

// Metres.
#define LV_DEFAULT_PAD_BLEND 8.0
#define LV_ROAD_SHOULDER 8.0 // from the edge of a graded road to the unshaped land

// A pad, or one segment of a graded road. It has only doubles and no padding, so that it can be hashed.
typedef struct lv_earthwork {
    lv_vec2 corners[4]; // of a pad's footprint. A segment's middle line has each end twice
    double level;       // of a pad. NaN for a segment
    double blend;       // metres over which a pad eases back
    double half_width;  // of a segment
    double road;        // the same for all segments of one road
} lv_earthwork;

// The pad's level is the height of the footprint's origin.
lv_earthwork lv_earthwork_pad(const lv_oriented_rect *footprint, double blend);
lv_earthwork lv_earthwork_segment(lv_vec2 from, lv_vec2 to, double width, size_t road);

// Samples are shaped in squares of 8 x 8: those that belong to one landblock.
typedef struct lv_block_heights {
    double z[LV_BLOCK_SIDE][LV_BLOCK_SIDE]; // [north][east]
} lv_block_heights;

// Calls `visit` for each block whose samples the earthwork may change, and returns false as soon as that does.
typedef bool lv_block_visitor(void *context, lv_block block);
bool lv_earthwork_visit_blocks(const lv_earthwork *earthwork, const lv_grid *grid, lv_block_visitor *visit,
                               void *context);

// Shapes a block of the land by those earthworks whose indices are listed, in ascending order.
void lv_earthworks_apply(const lv_heightfield *land, const lv_earthwork *earthworks, const uint32_t *indices,
                         size_t count, lv_block block, lv_block_heights *heights);
