// The reasons for which a feature is left out, and the one warning that counts them.
#pragma once

#include "formats/features/features.h"

typedef enum lv_feature_fault {
    LV_FEATURE_SOUND,
    LV_FEATURE_OFF_LAND,
    LV_FEATURE_DAMAGED,
    LV_FEATURE_OPEN_RING,
    LV_FEATURE_NO_AREA,
    LV_FEATURE_CROSSING,
    LV_FEATURE_ABSURD_HEIGHT,
    LV_FEATURE_ABSURD_SIZE,
    LV_FEATURE_LONE_PART,
    LV_FEATURE_FAULTS
} lv_feature_fault;

// A zeroed tally is empty.
typedef struct lv_fault_tally {
    size_t counts[LV_FEATURE_FAULTS];
    const lv_feature *firsts[LV_FEATURE_FAULTS];
} lv_fault_tally;

void lv_fault_tally_add(lv_fault_tally *tally, lv_feature_fault fault, const lv_feature *feature);

// Warns if any feature was left out, or if the file has nothing to show.
void lv_fault_tally_report(const lv_fault_tally *tally, const lv_feature_file *file, lv_log log);

// Makes an area's rings an outline, in place: drops each repeated point, and turns each ring the right way.
lv_feature_fault lv_area_normalise(lv_feature_file *file, const lv_feature *area);
