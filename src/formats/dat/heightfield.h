// The land of a dat world. Each LandBlock is read when first needed and then kept, at 250 bytes each.
#pragma once

#include "formats/dat/database.h"

typedef struct lv_dat_land lv_dat_land;

// The library must outlive it. Fails if the cell file has no landblock at all.
lv_dat_land *lv_dat_land_open(lv_dat_library *library, lv_error *err);
void lv_dat_land_close(lv_dat_land *land);

lv_dat_library *lv_dat_land_library(const lv_dat_land *land);

// Its grid is the least rectangle that holds every landblock of the file.
lv_land lv_dat_land_view(lv_dat_land *land);

// NULL where there is none, or none that can be read. Safe from any number of threads.
const lv_dat_landblock *lv_dat_land_block(lv_dat_land *land, int bx, int by);

void lv_dat_land_extremes(lv_dat_land *land, double *lowest, double *highest);
