// The other records that a record names.
#pragma once

#include "formats/dat/files.h"
#include "formats/dat/record.h"

// The id of the first that is not in the files, or 0 if all are. Those of a file that is not open are taken on trust.
uint32_t lv_dat_missing_reference(const lv_dat_files *files, lv_dat_type type, uint32_t id,
                                  const lv_dat_record *record);
