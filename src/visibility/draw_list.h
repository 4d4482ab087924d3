// What to draw, in order, as plain data. It is the renderer's only way to learn what is in a picture.
// All of it is in the coordinates of the land, the view too.
#pragma once

#include "core/range_allocator.h"
#include "terrain/footprint.h"
#include "visibility/camera.h"
#include "visibility/debug_draw.h"
#include "visibility/shadow_cascades.h"
#include "world/daylight.h"
#include "world/rooms/room_finder.h"
#include "world/world.h"

// Counter-clockwise.
typedef enum lv_side { LV_SOUTH, LV_EAST, LV_NORTH, LV_WEST, LV_SIDES } lv_side;

// The step to the neighbour on that side.
static inline int lv_side_dx(lv_side side) {
    return (side == LV_EAST) - (side == LV_WEST);
}

static inline int lv_side_dy(lv_side side) {
    return (side == LV_NORTH) - (side == LV_SOUTH);
}

// A run of consecutive cells of one tile.
typedef struct lv_draw_terrain {
    lv_tile tile;
    uint8_t first_cell, cell_count;
    uint8_t skirts;  // a bit for each lv_side that may meet land of another level, and so needs its crack hidden
    lv_span cutouts; // that reach into the tile
} lv_draw_terrain;

// One mesh of a thing.
typedef struct lv_draw_instance {
    const lv_instance *instance;
    const lv_model *model;  // at the level of detail to draw. Its pieces are entries of their own
    const lv_model *whole;  // which that is a mesh of
    float pixels;           // the thing's radius on screen
    lv_transform transform; // as it is drawn: turned to the eye, or lifted
    lv_span lights;         // that shine on it, indoors
} lv_draw_instance;

typedef struct lv_draw_item {
    lv_kind kind;
    union {
        lv_draw_terrain terrain; // terrain
        lv_draw_instance placed; // building, room, object, scenery, lining
    };                           // sky and water need nothing
} lv_draw_item;

typedef LV_ARRAY(lv_draw_item) lv_draw_items;

static inline bool lv_draw_item_is_instance(const lv_draw_item *item) {
    return item->kind != LV_KIND_SKY && item->kind != LV_KIND_TERRAIN && item->kind != LV_KIND_WATER;
}

// Terrain runs straight through rooms and is never cut. It is kept out of them by how they are drawn.
typedef enum lv_interior_mode {
    LV_THROUGH_DOORWAYS, // over whatever is behind the openings, and nowhere else
    LV_FROM_INSIDE,      // over everything, except at the openings
    LV_IN_THE_OPEN,      // like any other thing, because their building is hidden
} lv_interior_mode;

typedef struct lv_draw_interior {
    lv_interior_mode sight;
    double distance;
    lv_span portals;    // of `corners`
    lv_span items;      // of `indoor_items`
    lv_draw_item shell; // seen through doorways: the building, parts of which may stand behind them
} lv_draw_interior;

// One mesh of the sky.
typedef struct lv_draw_sky {
    const lv_sky_object *object;
    const lv_model *model, *whole;
    lv_transform transform;
} lv_draw_sky;

typedef LV_ARRAY(lv_vec3) lv_triangles; // three corners each

typedef struct lv_draw_list {
    lv_view view;           // its window is the part of the picture in which the outdoors can be seen
    double top_depth;       // for a top view: metres before and behind view.eye that hold everything in the list
    double skirt_pixels;    // how far a skirt hangs
    bool is_retail;         // it has the game's own fog
    lv_transform placement; // of the land in the world, which says where down is
    lv_quat to_sky;         // from the land's axes to the sky's
    lv_daylight daylight;
    bool has_fine_ground;
    double shelter; // 0 to 1: how far the eye is inside a building that has no rooms, and so no lamps of its own
    lv_shadows shadows;
    lv_debug_draw debug_draw;
    size_t pending; // how many landblocks, interiors, models and tiles are still to come

    lv_draw_items items;                // the outdoors
    lv_draw_items casters;              // things out of the picture whose shadows may be in it
    LV_ARRAY(lv_oriented_rect) cutouts; // in the land
    LV_ARRAY(lv_draw_sky) sky;          // in order, where the world has a sky of its own
    lv_triangles shut_doorways;         // drawn dark: those too small to look into, and the slit under the others

    lv_room_location eye;
    lv_vec3 indoor_ambient;
    bool has_own_light;                   // one rides above the eye, and shines on rooms
    LV_ARRAY(lv_draw_interior) interiors; // far to near, and last the one that the eye is in
    lv_draw_items indoor_items;
    lv_draw_items soon; // not to be drawn, but to be made ready: the rooms that a step or a turn may show
    lv_triangles corners;
    LV_ARRAY(lv_light) lights;
} lv_draw_list;

// Whether its slice takes some of a box on the land away; and whether it takes all.
bool lv_draw_list_slices_into(const lv_draw_list *list, lv_aabb box);
bool lv_draw_list_slices_off(const lv_draw_list *list, lv_aabb box);

// Empties it, and keeps its memory.
void lv_draw_list_clear(lv_draw_list *list);

void lv_draw_list_free(lv_draw_list *list);
