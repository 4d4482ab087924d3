// Where the shadows of things are drawn: in a few squares that face the sun, each larger than the last, which go along
// with the eye. A square moves by whole texels and keeps its size, so no shadow's edge crawls as the eye moves or
// turns.
#pragma once

#include "visibility/camera.h"
#include "visibility/quality.h"

enum { LV_MAX_CASCADES = 4 }; // as in shaders/common.glsl

typedef struct lv_cascade {
    lv_vec2 centre; // along `right` and `up`, from the eye
    double radius;  // half its side
} lv_cascade;

// Zero is no shadows.
typedef struct lv_shadows {
    int count, side; // of the cascades; and texels along each
    lv_cascade cascades[LV_MAX_CASCADES];
    lv_vec3 right, up, sun;
    double range; // metres from the eye, at which they have faded out
} lv_shadows;

// `height` is the eye's above the ground: from higher up, shadows are coarser and reach further.
lv_shadows lv_shadows_plan(const lv_view *view, const lv_quality *quality, lv_vec3 sun, double height);

// Whether the shadow of something in this box may be in the picture.
bool lv_shadows_may_show(const lv_shadows *shadows, const lv_view *view, lv_aabb box);

// Whether a sphere, whose centre is given from the eye, must be drawn into one of the cascades.
bool lv_shadows_take(const lv_shadows *shadows, int cascade, lv_sphere sphere);
