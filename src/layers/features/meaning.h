// What a feature is, going by OpenStreetMap's tags, and the lengths and colours that tags hold.
#pragma once

#include "formats/features/features.h"
#include "world/markings.h"

typedef enum lv_feature_role { LV_ROLE_NONE, LV_ROLE_BUILDING, LV_ROLE_PART, LV_ROLE_MARKING } lv_feature_role;

// Returns true if the file says which of its areas are buildings. Otherwise all are, except plain land cover.
bool lv_file_tags_buildings(const lv_feature_file *file);

// For a marking, this also sets its type, width and leaves. A line that is a building is a ring that was never closed.
lv_feature_role lv_feature_role_of(const lv_feature_file *file, const lv_feature *feature, bool tags_buildings,
                                   lv_marking *marking);

// Metres from which the feature's name is shown, or 0 if it is not a settlement, a peak or a waypoint.
double lv_place_range_of(const lv_feature_file *file, const lv_feature *feature);

// Reads "12", "12,5 m", "40 ft" or 12'6" as metres, and of a list such as "6;9" the first. NaN for NULL, or any other
// text.
double lv_tag_length(const char *text);

// Reads "#c33", "#cc3333" or a common name as 0xRRGGBB. Accepts NULL.
bool lv_tag_colour(const char *text, uint32_t *colour);

// Returns true if the text is one of a list of words such as "house hut", in any letter case. Accepts NULL.
bool lv_tag_is_any(const char *text, const char *words);
