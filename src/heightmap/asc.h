// ESRI's ASCII grid, also after an editor or a spreadsheet has saved it: in any encoding and letter case, under a
// title, with tabs, semicolons or commas between the values, and with decimal commas. Errors give the line.
#pragma once

#include "heightmap/reading.h"

bool lv_asc_has_signature(const lv_file *file);
bool lv_asc_read(const lv_file *file, lv_reading *r, lv_error *err);
