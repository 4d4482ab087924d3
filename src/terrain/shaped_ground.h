// The land with its pads and graded roads, as one heightfield. Shaping changes samples and nothing else, so the picker,
// the mesher and the sampler know nothing of it.
#pragma once

#include "terrain/shaping.h"

// It must not be moved while a heightfield refers to it.
typedef struct lv_shaped_ground {
    lv_heightfield land;
    lv_shaping shaping;
} lv_shaped_ground;

// The heightfield always shows the current shaping. If the land is paged, so is the heightfield.
lv_heightfield lv_shaped_ground_heightfield(lv_shaped_ground *ground);

// The land under a shaped heightfield. Any other heightfield is returned as it is.
const lv_heightfield *lv_heightfield_unshaped(const lv_heightfield *heightfield);
