// A draw list: what to draw in one frame, in order, as plain data. frame_builder.h makes it, and it is the renderer's
// only source for what is in an image. Everything in it, including the view, is in terrain space.
#pragma once

#include "core/range_allocator.h"
#include "terrain/footprint.h"
#include "visibility/camera.h"
#include "visibility/debug_draw.h"
#include "visibility/drape_pages.h"
#include "visibility/shadow_cascades.h"
#include "visibility/surface.h"
#include "visibility/terrain_page.h"
#include "visibility/terrain_shadow_map.h"
#include "visibility/terrain_sides.h"
#include "world/daylight.h"
#include "world/rooms/room_finder.h"
#include "world/world.h"

// The sides of a tile, counter-clockwise.
typedef enum lv_side { LV_SOUTH, LV_EAST, LV_NORTH, LV_WEST, LV_SIDES } lv_side;

// The offset to the neighbouring tile on that side.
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
    uint8_t skirts;  // a bit for each lv_side that may meet another LOD, and needs a skirt to hide the crack
    lv_span cutouts; // of the list's `cutouts`: those that overlap the tile

    const lv_terrain_page *page;     // that has its heights and its shading. NULL for a terrain in memory
    const struct lv_tile_mesh *mesh; // may be NULL, and then the renderer makes it unless it has it already
    uint64_t mesh_key;               // see tile_mesh.h
} lv_draw_terrain;

// One mesh of an instance.
typedef struct lv_draw_instance {
    const lv_instance *instance; // for a particle, the one that emits it
    lv_model_id id;              // of `whole`
    const lv_model *model;       // the mesh at the chosen LOD. Each part of a model is a separate item
    const lv_model *whole;       // the model that the mesh belongs to
    float pixels;                // the instance's radius on screen
    lv_shading shading;
    float tint; // these three are the instance's, copied to spare a read of it
    bool is_shadowless;
    uint8_t cell;
    lv_transform transform; // as drawn: posed, rotated if it is a billboard, and lifted if it is in a room
    double scale;
    lv_span lights; // of the list's `lights`: those that shine on it indoors
} lv_draw_instance;

typedef struct lv_draw_item {
    lv_kind kind;
    union {
        lv_draw_terrain terrain; // terrain
        lv_draw_instance placed; // building, room, object, scenery, lining, spawn
    };                           // sky and water need nothing
} lv_draw_item;

typedef LV_ARRAY(lv_draw_item) lv_draw_items;

static inline bool lv_draw_item_is_instance(const lv_draw_item *item) {
    return item->kind != LV_KIND_SKY && item->kind != LV_KIND_TERRAIN && item->kind != LV_KIND_WATER;
}

// How a group of rooms is composited. Terrain passes straight through rooms and is never cut for them, so only the way
// that they are drawn keeps it out.
typedef enum lv_interior_mode {
    LV_THROUGH_DOORWAYS, // drawn over whatever is behind the portals, and nowhere else
    LV_FROM_INSIDE,      // drawn over everything, except at the portals
    LV_IN_THE_OPEN,      // drawn like any other instance, because their building is hidden or sliced
} lv_interior_mode;

typedef struct lv_draw_interior {
    lv_interior_mode mode;
    double distance;
    lv_span portals;    // of the list's `portal_triangles`
    lv_span items;      // of the list's `indoor_items`
    lv_span particles;  // of the list's `indoor_particles`
    lv_draw_item shell; // when seen through portals: the building, parts of which may be behind them
} lv_draw_interior;

// One mesh of the sky.
typedef struct lv_draw_sky {
    const lv_sky_object *object;
    const lv_model *model, *whole;
    lv_transform transform;
} lv_draw_sky;

typedef LV_ARRAY(lv_vec3) lv_triangles; // three vertices per triangle

typedef struct lv_draw_list {
    uint64_t serial;        // counts the lists of its frame builder, from 1
    lv_view view;           // its `clip_rect` is the part of the image in which the outdoors is visible
    double top_depth;       // in a top-down view, everything is within this many metres in front of or behind view.eye
    double skirt_pixels;    // how far a skirt hangs down, on screen
    bool is_retail;         // whether to use the game's own fog
    bool has_subject;       // it shows one subject alone, with no haze
    lv_transform placement; // from terrain space to world space, which defines where down is
    lv_quat to_sky;         // from terrain space to the sky's axes
    lv_daylight daylight;
    lv_surface surface; // never the default
    bool has_fine_ground;
    double shelter; // 0 to 1: how far the eye is inside a building that has no rooms, and so no lights of its own
    lv_shadows shadows;
    lv_debug_draw debug_draw; // with its own copy of the lines
    double step;              // of the clock; see model/motion/motion.h
    bool is_moving;           // a later step would give another image
    size_t pending;           // the number of landblocks, interiors, models and tiles that are still loading
    size_t late_tiles;        // terrain tiles that were meshed with the list, because no worker had done so in time
    size_t blocked;           // how many of those are pages that wait for overviews, which may take minutes
    const lv_terrain_shadow_map *terrain_shadow; // for a paged terrain: its heights around the eye, or NULL

    lv_instances dynamic;               // a copy of those of lv_frame_options, for the items to point to
    lv_draw_items items;                // the outdoors
    lv_draw_items particles;            // outdoors. They are in the image only: they have no height, kind or shadow
    lv_draw_items casters;              // instances outside the image whose shadows may fall inside it
    LV_ARRAY(lv_oriented_rect) cutouts; // holes in the terrain
    lv_drape_pages drape_pages[LV_DRAPE_KINDS]; // each after the coarser ones that contain it
    lv_side_walls sides;                        // of the terrain's block
    double base, base_thickness;                // its height, and how far that is below the lowest ground
    LV_ARRAY(lv_draw_sky) sky;                  // in drawing order, if the world has its own sky
    lv_triangles closed_doorways; // drawn dark: portals too small to look into, and the slit under the others

    lv_room_location eye;
    lv_vec3 indoor_ambient;
    bool has_headlight;                   // a light above the eye shines on rooms
    LV_ARRAY(lv_draw_interior) interiors; // far to near. The one that contains the eye is last
    lv_draw_items indoor_items, indoor_particles;
    lv_draw_items prefetch; // uploaded but not drawn: the rooms that a step or a turn may reveal
    lv_triangles portal_triangles;
    LV_ARRAY(lv_light) lights;
} lv_draw_list;

// Returns true if something inside a box, or its shadow, may be in the image.
static inline bool lv_draw_list_may_show(const lv_draw_list *list, lv_aabb box) {
    return lv_view_overlaps(&list->view, box) || lv_shadows_may_be_visible(&list->shadows, &list->view, box);
}

// Returns true if the list's slice removes any of a box (`slices_into`), or all of it (`slices_off`).
bool lv_draw_list_slices_into(const lv_draw_list *list, lv_aabb box);
bool lv_draw_list_slices_off(const lv_draw_list *list, lv_aabb box);

// Empties the list, but keeps its memory for the next frame.
void lv_draw_list_clear(lv_draw_list *list);

void lv_draw_list_free(lv_draw_list *list);
