// Generates a synthetic dat world of any size up to the game's. At full size it has the game's numbers of records.
//
// Its models are the vale's, copied in many styles. Each style has its own ids and images, so nothing is shared.
#pragma once

#include "support/dat_records.h"

enum { ALL_STYLES = 240, SCENERY_STYLES = 30, VALE_SCENES = 6 };

#define WHOLE_MAP ((lv_block_range){0, 0, LV_DAT_MAP_SIDE - 1, LV_DAT_MAP_SIDE - 1})

// The landblocks around Holtburg: the same range as the vale.
#define SIX_BY_SIX ((lv_block_range){0xA7, 0xB2, 0xAC, 0xB7})

typedef LV_ARRAY(record) records;

// The state that the cell file and the portal file share: which of the vale's records have styled copies.
typedef struct style_set {
    lv_dat_files vale;
    lv_arena arena;
    int styles;
    LV_ARRAY(uint32_t) originals; // the vale's records that each style has a copy of
} style_set;

style_set open_style_set(int styles);
void close_style_set(style_set *set);

lv_dat_record load_from_vale(style_set *set, uint32_t id, bool is_in_cell_file);

// The id of a record's copy in a style. Zero stays zero.
uint32_t styled_id(style_set *set, uint32_t id, int style);

// A landblock is the same in every range that holds it.
void write_large_cell_file(style_set *set, const char *path, lv_block_range range);

// With ALL_STYLES, the images have the game's sizes, and unreferenced filler records bring the counts up to the game's.
void write_large_portal_file(style_set *set, const char *path);

// Writes both files into the current folder.
void write_large_world(lv_block_range range, int styles);
