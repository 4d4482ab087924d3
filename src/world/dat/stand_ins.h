// Ground textures of our own, for a dat world whose portal file or Region is missing.
#pragma once

#include "model/model.h"

// One plain colour for each terrain type, and for the road.
lv_texture_id lv_stand_in_ground(int type);

// A soft mask that covers these corners of a cell: bit n for lv_corner n.
lv_texture_id lv_stand_in_mask(unsigned corners, bool is_road);

bool lv_is_stand_in(lv_texture_id id);
bool lv_stand_in_texture(lv_texture_id id, lv_image *image, lv_error *err);
