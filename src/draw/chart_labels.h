// The lettering of a chart: its scale bar, and the names of places.
#pragma once

#include "draw/chart_sheet.h"

// Names are placed in the world's order, each beside its dot. One that cannot be whole on the sheet and clear of all
// before it is left out.
bool lv_chart_labels(const lv_sheet *sheet, lv_log log, lv_error *err);
