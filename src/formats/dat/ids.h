// Record types and ids. A record has no type field: its type follows from its id and from the file that it is in.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum lv_dat_type {
    // In the cell file.
    LV_DAT_LANDBLOCK,
    LV_DAT_LANDBLOCK_INFO,
    LV_DAT_ENV_CELL,
    // In the portal file, and images in the high-resolution file too.
    LV_DAT_GFX_OBJ,
    LV_DAT_SETUP,
    LV_DAT_ANIMATION,
    LV_DAT_PALETTE,
    LV_DAT_SURFACE_TEXTURE,
    LV_DAT_IMAGE,
    LV_DAT_SURFACE,
    LV_DAT_MOTION_TABLE,
    LV_DAT_ENVIRONMENT,
    LV_DAT_PALETTE_SET,
    LV_DAT_CLOTHING,
    LV_DAT_DEGRADE,
    LV_DAT_SCENE,
    LV_DAT_REGION,
    LV_DAT_EMITTER,
    LV_DAT_SCRIPT,
    LV_DAT_SCRIPT_TABLE,
    // In any file.
    LV_DAT_ITERATION,
    LV_DAT_UNREAD, // sounds, fonts, game tables and whatever else is not visible in a world
    LV_DAT_TYPES
} lv_dat_type;

// Some records refer to these types by a short number. The full id is the base plus that number.
#define LV_DAT_PALETTE_BASE 0x04000000U
#define LV_DAT_SURFACE_BASE 0x08000000U
#define LV_DAT_ENVIRONMENT_BASE 0x0D000000U
#define LV_DAT_DEGRADE_BASE 0x11000000U

#define LV_DAT_REGION_ID 0x13000000U
#define LV_DAT_OLD_REGION_ID 0x130F0000U // in old files, where LV_DAT_REGION_ID is the software renderer's Region
#define LV_DAT_ITERATION_ID 0xFFFF0001U

// This mesh is missing from the game's own files, although the two Setups below refer to it.
#define LV_DAT_UNSHIPPED_MESH 0x01004E29U

static inline bool lv_dat_names_unshipped_mesh(uint32_t setup) {
    return setup == 0x02001C4FU || setup == 0x02001C50U;
}

// Returns the type of an id in the portal or high-resolution file.
lv_dat_type lv_dat_type_of(uint32_t id);

// Returns the type of an id in the cell file.
lv_dat_type lv_dat_cell_file_type_of(uint32_t id);

// Returns the name that other readers of the format use, such as "GfxObj".
const char *lv_dat_type_name(lv_dat_type type);

// In the cell file an id is 0xXXYYnnnn: a landblock's column and row, then a low word.
enum {
    // Outdoor cells are numbered from 1. Records refer to them, but they are not stored.
    LV_DAT_LAST_OUTDOOR_CELL = 0x40,
    LV_DAT_FIRST_ROOM = 0x100,
    LV_DAT_LAST_ROOM = 0xFFFD,
    LV_DAT_INFO_WORD = 0xFFFE,
    LV_DAT_LANDBLOCK_WORD = 0xFFFF,
};

enum { LV_DAT_MAP_SIDE = 255 }; // landblocks

static inline uint32_t lv_dat_cell_file_id(int bx, int by, int low_word) {
    return (uint32_t)bx << 24 | (uint32_t)by << 16 | (uint32_t)low_word;
}

static inline int lv_dat_id_bx(uint32_t id) {
    return (int)(id >> 24);
}

static inline int lv_dat_id_by(uint32_t id) {
    return (int)(id >> 16 & 0xFF);
}

static inline bool lv_dat_id_is_room(uint32_t id) {
    return (id & 0xFFFF) >= LV_DAT_FIRST_ROOM && (id & 0xFFFF) <= LV_DAT_LAST_ROOM;
}

// The cell id if it is a room's, and otherwise 0.
static inline uint32_t lv_dat_room_of(uint32_t cell) {
    return lv_dat_id_is_room(cell) ? cell : 0;
}

// The game numbers outdoor cells from 1, column by column.
static inline uint32_t lv_dat_outdoor_cell_id(int bx, int by, int cx, int cy) {
    return lv_dat_cell_file_id(bx, by, 8 * cx + cy + 1);
}

// The index cy * 8 + cx of an outdoor cell, by which landblocks are drawn.
static inline int lv_dat_outdoor_cell_index(uint32_t id) {
    const int number = (int)((id - 1) & 63);
    return number % 8 * 8 + number / 8;
}

// Which record an id means. The two files number their records separately, so 0x01000140 is both a GfxObj and a room.
typedef struct lv_dat_key {
    uint32_t id; // 0 for no record
    bool is_in_cell_file;
} lv_dat_key;

// The room with this number in the same landblock as the record `id`.
static inline lv_dat_key lv_dat_room_key(uint32_t id, uint16_t number) {
    return (lv_dat_key){(id & 0xFFFF0000) | number, true};
}

static inline bool lv_dat_key_equal(lv_dat_key a, lv_dat_key b) {
    return a.id == b.id && a.is_in_cell_file == b.is_in_cell_file;
}

// Parses up to eight hexadecimal digits, with or without 0x.
bool lv_dat_id_parse(const char *text, uint32_t *id);
