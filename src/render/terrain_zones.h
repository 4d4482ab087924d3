// Sorts terrain tiles into zones, each of which has its own variant of the terrain shader. A software renderer pays for
// every term of a shader, even where its weight is zero, so most zones are shortcuts: they leave out the terms that
// cannot show anywhere on their tiles. The picture is the same as with the general shader.
#pragma once

#include "visibility/draw_list.h"

// In the order in which they are drawn, which is roughly front to back.
typedef enum lv_terrain_zone {
    LV_ZONE_INLAND,  // a heightmap's ground that is well above any sea, and has no lane
    LV_ZONE_GENERAL, // has every term
    LV_ZONE_FAR,     // a dat world's ground whose cells show only their mean colours
    LV_ZONE_CUT,     // the same as the general zone, and it tests each pixel against cutouts
    LV_TERRAIN_ZONES
} lv_terrain_zone;

typedef struct lv_zoning {
    const lv_draw_list *list;
    const lv_terrain *terrain;
    bool has_shortcuts; // they are only for the natural palette or a dat world's layers, without fine ground
    bool is_layered;
} lv_zoning;

// A tile that comes without its mesh takes no shortcut.
lv_terrain_zone lv_terrain_zone_of(const lv_zoning *zoning, const lv_draw_terrain *tile);

// The macro that selects the zone in shaders/terrain.frag.
const char *lv_terrain_zone_macro(lv_terrain_zone zone);
