// The two records of a landblock. LandBlock (0xXXYYFFFF) has its 9 x 9 terrain vertices, and LandBlockInfo (0xXXYYFFFE)
// has its buildings and objects.
#pragma once

#include "formats/dat/reader.h"
#include "terrain/heightfield.h"

enum { LV_DAT_ROAD = 32, LV_DAT_TERRAIN_TEXTURES = 33 }; // terrain types 0..31, then the road

// Vertex (i east, j north) is element 9 * i + j.
typedef struct lv_dat_landblock {
    uint16_t terrain[LV_PATCH_SAMPLES]; // bit fields, which lv_dat_word_* unpack
    uint8_t height[LV_PATCH_SAMPLES];   // an index into the Region's height table
} lv_dat_landblock;

bool lv_dat_parse_landblock(lv_reader *in, lv_dat_landblock *block, lv_error *err);

// Returns 1 to 3 if a road passes through the vertex, else 0.
static inline unsigned lv_dat_word_road(unsigned word) {
    return word & 3;
}

static inline unsigned lv_dat_word_type(unsigned word) {
    return word >> 2 & 31;
}

static inline unsigned lv_dat_word_scenery_slot(unsigned word) {
    return word >> 11;
}

// ---- LandBlockInfo

// A portal in a building's shell: a door, window or hatch. Rooms are identified by the low 16 bits of their ids.
typedef struct lv_dat_doorway {
    bool front_is_outdoors; // the front of the shell's polygon faces outdoors
    uint16_t room;          // the room behind it, or 0xFFFF for none
    uint16_t portal;        // the portal of that room that leads back
    uint32_t visible_count;
    uint16_t *visible; // the rooms that can be seen through it
} lv_dat_doorway;

typedef struct lv_dat_building {
    lv_dat_placed shell;
    uint32_t doorway_count;
    lv_dat_doorway *doorways;
} lv_dat_building;

typedef struct lv_dat_landblock_info {
    uint32_t stated_rooms; // may be too low; only the file's directory is reliable
    uint32_t object_count, building_count;
    lv_dat_placed *objects;
    lv_dat_building *buildings;
    bool has_restrictions; // on who may enter a house
} lv_dat_landblock_info;

bool lv_dat_parse_landblock_info(lv_reader *in, lv_dat_landblock_info *info, lv_error *err);
