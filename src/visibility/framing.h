// Putting the camera where a place looks its best.
#pragma once

#include "visibility/camera.h"
#include "world/places.h"

// The focus is in the middle of the picture, and the eye is above the ground with a view that no hill or tree blocks,
// and with the sun of the usual moment to one side. A standpoint is looked out from instead.
lv_camera lv_frame_focus(lv_world *world, const lv_focus *focus, double fov);
