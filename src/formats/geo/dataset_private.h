// The members of lv_dataset, for dataset.c, which opens one, and dataset_read.c.
#pragma once

#include "formats/geo/dataset.h"
#include "formats/geo/gdal.h"
#include "os/thread.h"

enum { LV_MASK_BAND = -1 };        // in place of a band number: the first band's mask
enum { LV_MAX_SPARE_HANDLES = 3 }; // each holds the file open, and decodes its own copy of a block

struct lv_dataset {
    char *name;
    GDALDatasetH handle;
    lv_dataset_info info;
    int bands[4]; // for each channel
    int block_rows;
    bool has_random_access; // a second handle is cheap, and can start anywhere in the file

    // A handle is not thread-safe, so a read borrows one.
    lv_mutex *lock; // guards the members below
    bool is_lent;   // `handle` is in use
    GDALDatasetH spares[LV_MAX_SPARE_HANDLES];
    int spare_count, lent_spares; // those that are idle, and the others
};

extern const GDALDataType LV_GDAL_TYPES[]; // for each lv_sample_type

GDALDatasetH lv_dataset_open_handle(const lv_gdal *gdal, const char *name);
