// The terrain of a dat world, as a heightfield. Each LandBlock is read on first use and then cached, at 250 bytes each.
#pragma once

#include "formats/dat/database.h"

typedef struct lv_dat_heightfield lv_dat_heightfield;

// The database must outlive the heightfield. Fails if the cell file has no landblocks.
lv_dat_heightfield *lv_dat_heightfield_open(lv_dat_database *database, lv_error *err);
void lv_dat_heightfield_close(lv_dat_heightfield *heightfield);

lv_dat_database *lv_dat_heightfield_database(const lv_dat_heightfield *heightfield);

// The view's grid is the smallest rectangle that contains every landblock of the file.
lv_heightfield lv_dat_heightfield_view(lv_dat_heightfield *heightfield);

// Returns NULL if the landblock is missing or unreadable. Safe from any number of threads.
const lv_dat_landblock *lv_dat_heightfield_block(lv_dat_heightfield *heightfield, int bx, int by);

// Reads every landblock. Both heights are zero if none is readable.
void lv_dat_heightfield_range(lv_dat_heightfield *heightfield, double *lowest, double *highest);
