// The first layer of a chart: the land in its colours, hill-shaded from the north-west, with contours and water.
#pragma once

#include "draw/chart_sheet.h"

// Metres between contours.
double lv_chart_contour_step(const lv_sheet *sheet);

// Colours every pixel.
bool lv_chart_land(const lv_sheet *sheet, lv_error *err);
