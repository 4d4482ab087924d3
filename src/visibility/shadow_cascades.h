// Cascaded shadow maps for instances: a few squares that face the sun and follow the eye, each larger than the last.
// The cascades are stabilised: each keeps its size and moves by whole texels, so that shadow edges do not shimmer when
// the camera moves or turns.
#pragma once

#include "visibility/camera.h"
#include "visibility/quality.h"

enum { LV_MAX_CASCADES = 4 }; // as in shaders/common.glsl

typedef struct lv_cascade {
    lv_vec2 centre; // along `right` and `up`, relative to the eye
    double radius;  // half its side
} lv_cascade;

// A zeroed struct means no shadows.
typedef struct lv_shadows {
    int count, side; // the number of cascades, and the texels along a side of each
    lv_cascade cascades[LV_MAX_CASCADES];
    lv_vec3 right, up, sun;
    double range; // metres from the eye at which shadows have faded out
} lv_shadows;

// `height` is the eye's height above the ground. From higher up, shadows are coarser and reach further.
lv_shadows lv_shadows_fit(const lv_view *view, const lv_quality *quality, lv_vec3 sun, double height);

// Returns true if something inside this box may cast a shadow into the image.
bool lv_shadows_may_be_visible(const lv_shadows *shadows, const lv_view *view, lv_aabb box);

// Returns a bit for each cascade that a sphere must be drawn into. The sphere's centre is relative to the eye.
unsigned lv_shadows_cascades_of(const lv_shadows *shadows, lv_sphere sphere);
