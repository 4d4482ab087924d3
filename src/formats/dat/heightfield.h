// The land of a dat world. Each LandBlock is read when first needed and then kept, at 250 bytes each.
#pragma once

#include "formats/dat/database.h"

typedef struct lv_dat_heightfield lv_dat_heightfield;

// The library must outlive it. Fails if the cell file has no landblock at all.
lv_dat_heightfield *lv_dat_heightfield_open(lv_dat_database *database, lv_error *err);
void lv_dat_heightfield_close(lv_dat_heightfield *heightfield);

lv_dat_database *lv_dat_heightfield_database(const lv_dat_heightfield *heightfield);

// Its grid is the least rectangle that holds every landblock of the file.
lv_heightfield lv_dat_heightfield_view(lv_dat_heightfield *heightfield);

// NULL where there is none, or none that can be read. Safe from any number of threads.
const lv_dat_landblock *lv_dat_heightfield_block(lv_dat_heightfield *heightfield, int bx, int by);

void lv_dat_heightfield_range(lv_dat_heightfield *heightfield, double *lowest, double *highest);
