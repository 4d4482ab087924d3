// The tables of an ACE server's world database that say what stands where, and the columns of each that are kept.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum lv_table_id {
    LV_TABLE_INSTANCE,
    LV_TABLE_LINK,
    LV_TABLE_ENCOUNTER,
    LV_TABLE_POINT_OF_INTEREST,
    LV_TABLE_LABEL, // not a real table: the names that comments give to class ids
    LV_TABLE_WEENIE,
    // The rest hold a weenie's properties, and go when it is deleted.
    LV_TABLE_DATA_ID,
    LV_TABLE_STRING,
    LV_TABLE_FLOAT,
    LV_TABLE_INT,
    LV_TABLE_BOOL,
    LV_TABLE_POSITION,
    LV_TABLE_GENERATOR,
    LV_TABLE_CREATE_LIST,
    LV_TABLE_PALETTE,
    LV_TABLE_TEXTURE_MAP,
    LV_TABLE_ANIM_PART,
    LV_TABLES
} lv_table_id;

// The cells of each table's rows. Cell 0 is what rows are usually deleted by. A position is eight cells: the cell id,
// x, y and z, and a quaternion with w first.
enum { LV_POSITION_CELLS = 8, LV_MAX_CELLS = 16 };
enum { LV_INSTANCE_LANDBLOCK, LV_INSTANCE_GUID, LV_INSTANCE_WCID, LV_INSTANCE_IS_CHILD, LV_INSTANCE_POSITION };
enum { LV_LINK_PARENT, LV_LINK_CHILD };
enum { LV_ENCOUNTER_LANDBLOCK, LV_ENCOUNTER_X, LV_ENCOUNTER_Y, LV_ENCOUNTER_WCID };
enum { LV_NAMED_TEXT, LV_NAMED_WCID }; // points of interest and labels
enum { LV_WEENIE_WCID, LV_WEENIE_TYPE, LV_WEENIE_CLASS_NAME };
enum { LV_PROPERTY_WCID, LV_PROPERTY_TYPE, LV_PROPERTY_VALUE };
enum {
    LV_PROFILE_PROBABILITY = 1,
    LV_PROFILE_WCID,
    LV_PROFILE_INIT_CREATE,
    LV_PROFILE_MAX_CREATE,
    LV_PROFILE_WHERE,
    LV_PROFILE_DYE,
    LV_PROFILE_SHADE,
    LV_PROFILE_POSITION
};
enum { LV_CREATE_DESTINATION = 1, LV_CREATE_WCID, LV_CREATE_DYE, LV_CREATE_SHADE };
enum { LV_PALETTE_ID = 1, LV_PALETTE_OFFSET, LV_PALETTE_LENGTH };
enum { LV_SWAP_PART = 1, LV_SWAP_NEW, LV_SWAP_OLD }; // texture maps and animation parts

// The properties that are kept. Each table numbers its own.
enum { LV_DID_SETUP = 1, LV_DID_MOTION_TABLE = 2, LV_DID_BASE_PALETTE = 6, LV_DID_CLOTHING = 7 };
enum { LV_STRING_NAME = 1, LV_STRING_EVENT = 34 };
enum { LV_FLOAT_SHADE = 12, LV_FLOAT_SCALE = 39, LV_FLOAT_RADIUS = 43, LV_FLOAT_TRANSLUCENCY = 76 };
enum {
    LV_INT_ITEM_TYPE = 1,
    LV_INT_DYE = 3,
    LV_INT_MAX_GENERATED = 81,
    LV_INT_INIT_GENERATED = 82,
    LV_INT_PHYSICS = 93
};
enum { LV_BOOL_GRAVITY = 14, LV_BOOL_UNSEEN = 18, LV_BOOL_OPEN = 34, LV_BOOL_NOT_DRAWN = 71 };
enum { LV_POSITION_DESTINATION = 2 };
enum { LV_CREATE_WIELDED = 0x2, LV_CREATE_BY_CHANCE = 0x8 }; // bits of a create list's destination

typedef enum lv_column_type {
    LV_COLUMN_IGNORED,
    LV_COLUMN_UNSIGNED,
    LV_COLUMN_SIGNED,
    LV_COLUMN_REAL,
    LV_COLUMN_BIT,
    LV_COLUMN_TEXT, // a table has one at most. Its cell holds a hash that ignores case
} lv_column_type;

typedef union lv_cell {
    uint32_t u;
    int32_t i;
    float real;
} lv_cell;

typedef struct lv_column {
    const char *name;
    lv_column_type type;
    int cell;
    bool is_optional; // it may be NULL or left out
    int otherwise;    // its value then
} lv_column;

typedef struct lv_table_info {
    char name[32];
    const lv_column *columns; // in the order of ACE's schema
    int column_count, cell_count;
    int key_cells;   // how many leading cells are unique together, or 0
    uint8_t kept[6]; // for a table of numbered properties, those that are kept; ended by 0
} lv_table_info;

const lv_table_info *lv_table_info_of(lv_table_id table);

// Names match in any letter case, and need no terminating NUL. LV_TABLES and NULL mean that there is none.
lv_table_id lv_table_named(const char *name, size_t length);
const lv_column *lv_column_named(lv_table_id table, const char *name, size_t length);

// False for a row that nothing here needs. `second` is its cell 1.
bool lv_table_keeps(lv_table_id table, double second);

// Converts a number as the column would store it. False if it is out of the column's range.
bool lv_cell_of_number(lv_column_type type, double number, lv_cell *cell);
lv_cell lv_cell_of_text(const char *text);

// Compares text that need not end in NUL with a word, ignoring case.
bool lv_is_word(const char *text, size_t length, const char *word);
