// Draws the ground in its own colours.
#pragma once

#include "support/offscreen.h"

// A top view in plain white light.
static inline void shoot_unlit(offscreen_fixture *s, lv_rect region, int width, int height) {
    const lv_vec3 white = {1, 1, 1};
    shoot(s, (lv_camera){.is_top = true, .region = region}, width, height);
    s->list->daylight = (lv_daylight){.ambient = white, .terrain_ambient = white, .tint = white};
    draw(s, true);
}
