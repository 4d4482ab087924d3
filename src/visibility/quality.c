#include "visibility/quality.h"

#include "core/text.h"

const lv_quality *lv_quality_preset(lv_quality_level level) {
    static const lv_quality presets[LV_QUALITY_COUNT] = {
        [LV_QUALITY_LOW] = {.name = "low",
                            .terrain_error = 1,
                            .max_cell_pixels = 32,
                            .min_scenery_pixels = 4,
                            .min_doorway_pixels = 6,
                            .lod_bias = 0.6,
                            .max_triangles = 250000,
                            .retail_rings = 5,
                            .samples = 1},
        [LV_QUALITY_MEDIUM] = {.name = "medium",
                               .terrain_error = 1,
                               .max_cell_pixels = 24,
                               .min_scenery_pixels = 1.5,
                               .min_doorway_pixels = 3,
                               .lod_bias = 1,
                               .max_triangles = 700000,
                               .retail_rings = 8,
                               .samples = 4,
                               .trilinear = true,
                               .detail_textures = true,
                               .fine_ground = true,
                               .shadows = {.cascades = 3, .side = 1536, .first_radius = 13, .growth = 4.6}},
        [LV_QUALITY_HIGH] =
            {.name = "high",
             .terrain_error = 1,
             .max_cell_pixels = 16,
             .min_scenery_pixels = 0.7,
             .min_doorway_pixels = 3,
             .lod_bias = 2,
             .max_triangles = 1800000,
             .retail_rings = 15,
             .samples = 4,
             .trilinear = true,
             .anisotropic = true,
             .detail_textures = true,
             .fine_ground = true,
             .shadows = {.cascades = 4, .side = 2048, .first_radius = 10, .growth = 4, .is_soft = true}},
    };
    return &presets[level];
}

const lv_quality *lv_quality_named(const char *name) {
    for (lv_quality_level level = 0; name && level < LV_QUALITY_COUNT; level++)
        if (lv_text_equal_nocase(name, lv_quality_preset(level)->name))
            return lv_quality_preset(level);
    return NULL;
}
