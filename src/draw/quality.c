#include "draw/quality.h"

const lv_quality *lv_quality_preset(lv_quality_level level) {
    static const lv_quality presets[LV_QUALITY_COUNT] = {
        [LV_QUALITY_LOW] = {"low", 1, 32, 4, 6, 0.6, 250000, 5, 1, false, false, false},
        [LV_QUALITY_MEDIUM] = {"medium", 1, 24, 1.5, 3, 1, 700000, 8, 4, true, false, true},
        [LV_QUALITY_HIGH] = {"high", 1, 16, 0.7, 3, 2, 1800000, 15, 4, true, true, true},
    };
    return &presets[level];
}
