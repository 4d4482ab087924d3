// What a chart shows on the land: roads, trees, objects and buildings.
#pragma once

#include "draw/chart_sheet.h"

// Roads and buildings show at any scale, and the others only where they would be about a pixel wide.
bool lv_chart_features(const lv_sheet *sheet, lv_error *err);
