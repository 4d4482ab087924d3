// Automatic camera placement: finds a good view of a place.
#pragma once

#include "visibility/camera.h"
#include "world/places.h"

// Returns a camera centred on the focus. The eye is above the ground, no hill or tree blocks its view, and the sun at
// the default time of day is to one side. If the focus is a standpoint, the camera looks out from it instead.
lv_camera lv_frame_focus(lv_world *world, const lv_focus *focus, double fov);
