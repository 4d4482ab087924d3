// Draws the terrain entries of a draw list.
#pragma once

#include "render/batch_list.h"
#include "render/drape_store.h"
#include "render/relief_maps.h"
#include "render/splat_store.h"
#include "render/terrain_zones.h"
#include "render/tile_pool.h"
#include "visibility/terrain_materials.h"
#include "visibility/terrain_textures.h"

// Metres by which drawn terrain is lowered, so that a floor at ground level wins the depth test. Only the terrain's
// vertex shader ever sees it.
#define LV_TERRAIN_NUDGE 0.00999999978

// The textures of a terrain with a layer set: its types and masks as arrays, and its layer map. They are all zero for
// any other terrain.

// Zero is none.
typedef struct lv_layer_textures {
    GLuint types, masks, cells, table, colours;
} lv_layer_textures;

typedef struct lv_terrain_pass {
    lv_gl_setup setup;
    const lv_world *world;
    lv_grid grid;
    lv_area area;  // as in lv_terrain_textures
    double relief; // metres from the lowest sample to the highest
    lv_tile_pool *pool;
    const char *variant; // of the shaders, for the natural surface
    bool is_plain;
    lv_cache page_textures; // for a paged terrain, in place of `relief_maps`
    lv_altitude_range altitudes;
    bool is_hillshaded;
    lv_drape_store drape, markings;
    lv_elevation_ramp ramp;
    GLuint ramp_texture; // made when it is first shown
    lv_relief_maps relief_maps;
    GLuint roads;
    lv_vec2 roads_corner;
    lv_gl_buffer_texture cutouts;
    lv_layer_textures layers;
    lv_splat_store splat;
    LV_ARRAY(lv_terrain_zone) zones; // of the frame's runs of cells
} lv_terrain_pass;

// The images in `textures` are freed as they are uploaded. The caller closes the pass even on failure.
bool lv_terrain_pass_open(lv_terrain_pass *pass, const lv_gl_setup *setup, const lv_world *world, lv_budget budget,
                          lv_terrain_textures *textures, lv_error *err);
void lv_terrain_pass_close(lv_terrain_pass *pass);

// Replaces the normal map, the layer map and the height range. The images are freed as they are uploaded.
void lv_terrain_pass_set_maps(lv_terrain_pass *pass, lv_terrain_textures *textures);

// Follows a change of the world. Call it between frames, before lv_terrain_pass_prepare for the same list.
bool lv_terrain_pass_update(lv_terrain_pass *pass, const lv_draw_list *list, const lv_world_change *change,
                            lv_error *err);

// Call it once for each frame, before drawing. `is_streamed` is as in lv_draw_options.
bool lv_terrain_pass_prepare(lv_terrain_pass *pass, const lv_draw_list *list, bool is_streamed, lv_error *err);

bool lv_terrain_pass_draw(lv_terrain_pass *pass, const lv_draw_list *list, const lv_batch_list *batches, bool nudge,
                          lv_error *err);
