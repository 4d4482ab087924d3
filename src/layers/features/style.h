// A building's materials, colours and roof. Its tags decide them where they can. The rest follows from its size and
// use, and from a hash of its number, so that a street is varied and is the same every time.
#pragma once

#include "formats/features/features.h"
#include "model/builtin/mesh_builder.h"

typedef enum lv_roof_shape {
    LV_ROOF_FLAT,
    LV_ROOF_GABLED,
    LV_ROOF_HIPPED,
    LV_ROOF_PYRAMIDAL,
    LV_ROOF_SKILLION
} lv_roof_shape;

typedef struct lv_building_style {
    lv_builder_material walls; // a facade, or a surface with no windows
    lv_builder_material roof;
    lv_roof_shape shape;
    float roof_height;    // metres, or NaN
    float roof_direction; // the heading down a skillion roof, or NaN
    uint8_t levels;       // or 0
    bool is_ridge_across, has_shops, has_chimney;
} lv_building_style;

typedef struct lv_building_traits {
    double area, height; // square metres, and metres
    bool may_guess_roof;
    bool is_upland; // houses there are of stone and slate
} lv_building_traits;

lv_building_style lv_building_style_of(const lv_feature *feature, lv_building_traits traits);

// A part has its building's materials, unless its own tags give others.
lv_building_style lv_part_style_of(lv_tags tags, const lv_building_style *whole);

// The number of levels that the tags give, or NaN.
double lv_tag_levels(lv_tags tags);
