// A made-up dat world of any size up to the game's own, whose full size has the game's counts of records.
//
// Its models are the vale's, copied in many styles. Each style has its own ids and images, so nothing is shared.
#pragma once

#include "support/dat_records.h"

enum { ALL_STYLES = 240, SCENERY_STYLES = 30, VALE_SCENES = 6 };

#define WHOLE_MAP ((lv_block_range){0, 0, LV_DAT_MAP_SIDE - 1, LV_DAT_MAP_SIDE - 1})

// Round Holtburg's landblock, as the vale is.
#define SIX_BY_SIX ((lv_block_range){0xA7, 0xB2, 0xAC, 0xB7})

typedef LV_ARRAY(record) records;

// What the two files must agree on.
typedef struct wardrobe {
    lv_dat_files vale;
    lv_arena arena;
    int styles;
    LV_ARRAY(uint32_t) originals; // the vale's records that each style has a copy of
} wardrobe;

wardrobe open_wardrobe(int styles);
void close_wardrobe(wardrobe *w);

lv_dat_record load_from_vale(wardrobe *w, uint32_t id, bool is_in_cell_file);

// The id of a record's copy. Zero stays zero.
uint32_t in_style(wardrobe *w, uint32_t id, int style);

// A landblock is the same in every range that holds it.
void write_large_cell_file(wardrobe *w, const char *path, lv_block_range range);

// With ALL_STYLES its images have the game's sizes, and records that nothing names make up the game's counts.
void write_large_portal_file(wardrobe *w, const char *path);

// Both, in the current folder.
void write_large_world(lv_block_range range, int styles);
