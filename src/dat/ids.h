// A record has no type field: its id and its file decide.
#pragma once

#include <stdint.h>

// In the portal file, the id's top byte.
typedef enum lv_dat_type {
    LV_DAT_GFX_OBJ = 0x01,
    LV_DAT_SETUP = 0x02,
    LV_DAT_PALETTE = 0x04,
    LV_DAT_SURFACE_TEXTURE = 0x05,
    LV_DAT_IMAGE = 0x06, // and 0x07
    LV_DAT_SURFACE = 0x08,
} lv_dat_type;

static inline lv_dat_type lv_dat_type_of(uint32_t id) {
    return id >> 24 == LV_DAT_IMAGE + 1 ? LV_DAT_IMAGE : (lv_dat_type)(id >> 24);
}

#define LV_DAT_REGION_ID 0x13000000U

// In the cell file an id is 0xXXYYnnnn: a landblock's column and row, then one of these or the number of a cell.
enum { LV_DAT_LANDBLOCK_INFO = 0xFFFE, LV_DAT_LANDBLOCK = 0xFFFF };

enum { LV_DAT_MAP_SIDE = 255 }; // landblocks

static inline uint32_t lv_dat_cell_file_id(int bx, int by, int low_word) {
    return (uint32_t)bx << 24 | (uint32_t)by << 16 | (uint32_t)low_word;
}

// The game numbers outdoor cells from 1, column by column.
static inline uint32_t lv_dat_outdoor_cell_id(int bx, int by, int cx, int cy) {
    return lv_dat_cell_file_id(bx, by, 8 * cx + cy + 1);
}
