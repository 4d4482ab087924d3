// The quality presets, which trade image quality for speed.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct lv_quality {
    const char *name;
    double terrain_error;      // pixels by which distant terrain may deviate from the true surface
    double max_cell_pixels;    // the most pixels that a cell of distant terrain may span
    double min_scenery_pixels; // screen radius under which scenery is culled
    double min_doorway_pixels; // screen radius under which a building's portals are drawn dark and not looked into
    double lod_bias;           // multiplies a model's size when its LOD is chosen
    size_t max_triangles;      // in perspective, the smallest scenery is dropped to stay within this
    int retail_rings;          // rings of landblocks around the eye that have terrain in retail mode
    int samples;               // for multisample anti-aliasing; 1 for none
    bool trilinear;            // trilinear filtering, which doubles the cost of a texture on a software renderer
    bool anisotropic;          // used only on a GPU, because it costs ten times as much in software
    bool detail_textures;      // the fine grain on buildings and rooms, which takes a second texture read
    bool fine_ground;          // cliffs are textured from the side, tiling is broken up, and the sky has stars
    struct {
        int cascades, side;          // see shadow_cascades.h. With no cascades there are no shadows at all
        double first_radius, growth; // metres; and the ratio of each cascade's radius to the previous one
        bool is_soft;                // four shadow map samples per pixel instead of one
    } shadows;
} lv_quality;

typedef enum lv_quality_level { LV_QUALITY_LOW, LV_QUALITY_MEDIUM, LV_QUALITY_HIGH, LV_QUALITY_COUNT } lv_quality_level;

const lv_quality *lv_quality_preset(lv_quality_level level);

// Finds a preset by its name, ignoring case. NULL if there is none.
const lv_quality *lv_quality_named(const char *name);
