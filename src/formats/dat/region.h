// Region (0x13000000), which holds the settings of the whole world: its height table, sky, terrain textures and scenery
// rules. Also Scene (0x12), the lists of scenery that the Region refers to.
#pragma once

#include "formats/dat/landblock.h"
#include "formats/dat/reader.h"
#include "formats/dat/sky.h"

typedef struct lv_dat_terrain_texture {
    uint32_t texture; // a SurfaceTexture, or 0 if the Region has none
    uint32_t repeats; // times across one cell; for a detail texture, across one repeat of the base texture
} lv_dat_terrain_texture;

// An alpha mask that blends one terrain texture into another.
typedef struct lv_dat_mask {
    uint32_t corners; // the cell corners that it covers when unrotated: bit n for lv_corner n
    uint32_t texture;
} lv_dat_mask;

typedef struct lv_dat_masks {
    uint32_t count;
    lv_dat_mask *items;
} lv_dat_masks;

typedef enum lv_dat_mask_use {
    LV_DAT_CORNER_MASKS,
    LV_DAT_SIDE_MASKS,
    LV_DAT_ROAD_MASKS,
    LV_DAT_MASK_USES
} lv_dat_mask_use;

typedef struct lv_dat_numbers {
    uint32_t count;
    uint32_t *items;
} lv_dat_numbers;

typedef struct lv_dat_terrain_type {
    char name[32];
    lv_rgba colour;            // on the game's map
    lv_dat_numbers scene_sets; // for each scenery slot, an index into the Region's scene sets; out of range for none
} lv_dat_terrain_type;

typedef struct lv_dat_region {
    float height_table[256]; // metres for each height byte. Not linear
    lv_dat_sky sky;
    uint32_t scene_set_count, terrain_type_count;
    lv_dat_numbers *scene_sets; // each a list of Scene ids
    lv_dat_terrain_type *terrain_types;
    lv_dat_masks masks[LV_DAT_MASK_USES];
    lv_dat_terrain_texture grounds[LV_DAT_TERRAIN_TEXTURES];
    lv_dat_terrain_texture shell_detail, room_detail;
} lv_dat_region;

// A Region for the old software renderer, which shifts palettes instead of blending, has no masks or terrain textures.
bool lv_dat_parse_region(lv_reader *in, lv_dat_region *region, lv_error *err);

// Fills in the height table of the game's final release, for use when there is no Region.
void lv_dat_default_height_table(float table[256]);

// ---- Scene: the trees and rocks that may be placed around one terrain vertex

typedef struct lv_dat_scene_item {
    lv_dat_placed base; // relative to the vertex. Its model may be 0
    float chance;
    float displace_x, displace_y; // the maximum offsets, in metres
    float min_scale, max_scale;
    float max_heading;    // degrees
    float min_up, max_up; // limits on the z of the terrain's unit normal
    bool faces_uphill;
    bool is_spawned; // the server spawns it, so it is not scenery
} lv_dat_scene_item;

typedef struct lv_dat_scene {
    uint32_t item_count;
    lv_dat_scene_item *items;
} lv_dat_scene;

bool lv_dat_parse_scene(lv_reader *in, lv_dat_scene *scene, lv_error *err);
