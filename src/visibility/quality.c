#include "visibility/quality.h"

#include "core/text.h"

const lv_quality *lv_quality_preset(lv_quality_level level) {
    static const lv_quality presets[LV_QUALITY_COUNT] = {
        [LV_QUALITY_LOW] = {"low", 1, 32, 4, 6, 0.6, 250000, 5, 1, false, false, false},
        [LV_QUALITY_MEDIUM] =
            {"medium", 1, 24, 1.5, 3, 1, 700000, 8, 4, true, false, true, true, {3, 1536, 13, 4.6, false}},
        [LV_QUALITY_HIGH] = {"high", 1, 16, 0.7, 3, 2, 1800000, 15, 4, true, true, true, true, {4, 2048, 10, 4, true}},
    };
    return &presets[level];
}

const lv_quality *lv_quality_named(const char *name) {
    for (lv_quality_level level = 0; name && level < LV_QUALITY_COUNT; level++)
        if (lv_text_equal_nocase(name, lv_quality_preset(level)->name))
            return lv_quality_preset(level);
    return NULL;
}
