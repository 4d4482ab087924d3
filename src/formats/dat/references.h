// Checking that the records that a record refers to exist.
#pragma once

#include "formats/dat/files.h"
#include "formats/dat/record.h"

// Returns the id of the first referenced record that is missing, or 0 if none is. References into a file that is not
// open are not checked.
uint32_t lv_dat_missing_reference(const lv_dat_files *files, lv_dat_type type, uint32_t id,
                                  const lv_dat_record *record);
