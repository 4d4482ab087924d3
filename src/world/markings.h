// Markings: the areas and lines of a map that lie flat on the ground, such as fields, lakes and roads. They colour the
// terrain's own triangles (visibility/marking_paint.h), and change no height. Everything is in terrain space.
//
//     ok = lv_markings_add(&markings, (lv_marking){LV_MARK_STREET, .shape = line, .width = 5.5}, land) &&
//          lv_markings_finish(&markings);
//     layer->markings = &markings;
#pragma once

#include "core/arena.h"
#include "math/bvh.h"
#include "math/outline.h"

// Lines are painted over areas, in this order. Of two areas, the smaller is on top, except that water is on top of all.
typedef enum lv_marking_type {
    // Areas.
    LV_MARK_SETTLED,
    LV_MARK_WORKS,
    LV_MARK_FIELD,
    LV_MARK_MEADOW,
    LV_MARK_PARK,
    LV_MARK_ORCHARD,
    LV_MARK_SCRUB,
    LV_MARK_WOOD,
    LV_MARK_WETLAND,
    LV_MARK_ROCK,
    LV_MARK_SAND,
    LV_MARK_ICE,
    LV_MARK_PITCH, // nothing grows on this type or a later one
    LV_MARK_PAVED,
    LV_MARK_LAKE,
    // Lines.
    LV_MARK_STREAM,
    LV_MARK_RIVER,
    LV_MARK_PATH,
    LV_MARK_TRACK,
    LV_MARK_FOOTWAY,
    LV_MARK_RAILWAY,
    LV_MARK_LANE,
    LV_MARK_STREET,
    LV_MARK_ROAD,
    LV_MARK_MAIN_ROAD,
    LV_MARK_DIRT_ROAD, // one of a scene's own
    LV_MARK_TRACE,     // a GPX track, or any line that says nothing of itself. It does not keep plants away
    LV_MARK_TREES,     // not painted: a tree stands at each point
    LV_MARKING_TYPES
} lv_marking_type;

static inline bool lv_marking_is_area(lv_marking_type type) {
    return type <= LV_MARK_LAKE;
}

typedef enum lv_leaves { LV_LEAVES_UNKNOWN, LV_LEAVES_BROAD, LV_LEAVES_NEEDLE, LV_LEAVES_MIXED } lv_leaves;

typedef struct lv_marking {
    lv_marking_type type;
    lv_leaves leaves;
    lv_outline shape; // a line is one open ring
    double width;     // of a line, in metres

    // Set by lv_markings_add.
    double start;   // metres along the whole line, of which this may be a piece
    lv_rect bounds; // of its points, grown by half its width
} lv_marking;

// A zeroed struct is empty.
typedef struct lv_markings {
    LV_ARRAY(lv_marking) all; // in painting order, once finished
    lv_bvh tree;
    lv_arena arena;
} lv_markings;

// Keeps the shape's points, and an area's rings. Lines are cut into short pieces, and those that miss `land` are left
// out. False when memory ran out.
bool lv_markings_add(lv_markings *markings, lv_marking marking, lv_rect land);

// Call it once, after the last has been added. False when memory ran out.
bool lv_markings_finish(lv_markings *markings);

void lv_markings_free(lv_markings *markings);

// The rest accept NULL, and are safe from any number of threads.

lv_rect lv_markings_bounds(const lv_markings *markings);

typedef LV_ARRAY(const lv_marking *) lv_found_markings;

// Replaces the list with those whose bounds overlap a rectangle, in painting order. False when memory ran out.
bool lv_markings_find(const lv_markings *markings, lv_rect rect, lv_found_markings *found);

#define LV_MARKING_BIT(type) (1U << (type))

// Returns true if the bounds of any marking overlap the rectangle. `types` is a mask of LV_MARKING_BIT.
bool lv_markings_overlap(const lv_markings *markings, lv_rect rect, unsigned types);

// Returns true if the point is on paving or water, or within `margin` metres of a road or a river.
bool lv_markings_forbid_plants(const lv_markings *markings, lv_vec2 point, double margin);
