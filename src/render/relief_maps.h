// The textures that shade a whole terrain in memory: its normal map and its occlusion map. They follow the ground as it
// is shaped. For a paged terrain, page_textures.h takes their place.
#pragma once

#include "render/gl.h"
#include "world/terrain.h"

typedef struct lv_relief_map {
    GLuint texture;
    lv_mipmaps mipmaps; // kept only if the terrain can be shaped
} lv_relief_map;

// A zeroed struct has neither.
typedef struct lv_relief_maps {
    const lv_terrain *terrain;
    lv_relief_map normals, occlusion;
} lv_relief_maps;

// Takes the mipmaps of the normal map.
void lv_relief_maps_open(lv_relief_maps *maps, const lv_gl_setup *setup, const lv_terrain *terrain,
                         lv_mipmaps *normals);
void lv_relief_maps_close(lv_relief_maps *maps);

// Makes the occlusion map, unless it has been made.
bool lv_relief_maps_need_occlusion(lv_relief_maps *maps, const lv_gl_setup *setup, lv_error *err);

// Follows a change of the heights within a rectangle. Without `with_occlusion`, that map is dropped instead.
bool lv_relief_maps_update(lv_relief_maps *maps, lv_rect changed, bool with_occlusion, lv_error *err);
