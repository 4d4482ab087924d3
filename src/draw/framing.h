// Putting the camera where a place looks its best.
#pragma once

#include "draw/camera.h"
#include "world/places.h"

// The sun stands still, in the south-west.
#define LV_SUN_HEADING 228.0
#define LV_SUN_PITCH 37.0

// The focus is in the middle of the picture, and the eye is above the ground with a clear view of it.
lv_camera lv_frame_focus(const lv_world *world, const lv_focus *focus, double fov);
