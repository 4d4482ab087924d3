// How much work goes into a picture.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct lv_quality {
    const char *name;
    double terrain_error;    // pixels by which far land may stray from the true ground
    double largest_cell;     // pixels that a cell of far land may span
    double smallest_plant;   // radius in pixels under which scenery is left out
    double smallest_doorway; // and under which a building's doorways are drawn dark, and not looked into
    double model_bias;       // a model is taken to be this many times its size when its level of detail is chosen
    size_t max_triangles;    // in perspective: the smallest scenery is left out to keep to this
    int retail_rings;        // of landblocks round the eye that have land, under the game's own limits
    int samples;             // for anti-aliasing; 1 for none
    bool smooth_mipmaps;     // blend between mipmap levels, which doubles what a texture costs a software renderer
    bool anisotropic;        // only a GPU is ever asked: it is ten times the cost in software
    bool detail_textures;    // the fine grain on buildings and rooms, which is a second texture to read
    bool fine_ground;        // cliffs are textured from the side, repeats are broken up, and the sky has stars
    struct {
        int cascades, side;          // of visibility/shadow_cascades.h. No cascades means no shadows at all
        double first_radius, growth; // in metres; and from each to the next
        bool is_soft;                // four readings a pixel, and not one
    } shadows;
} lv_quality;

typedef enum lv_quality_level { LV_QUALITY_LOW, LV_QUALITY_MEDIUM, LV_QUALITY_HIGH, LV_QUALITY_COUNT } lv_quality_level;

const lv_quality *lv_quality_preset(lv_quality_level level);

// In any letter case. NULL if there is none.
const lv_quality *lv_quality_named(const char *name);
