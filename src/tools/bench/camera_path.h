// A fixed flight over any world, to time it by. It goes round the first view, crosses the map, skims the ground on the
// far side, and climbs until all of the map is in view.
#pragma once

#include "visibility/camera.h"
#include "world/world.h"

// `fraction` runs from 0, where the camera is `first`, to 1.
lv_camera lv_camera_path_at(const lv_world *world, const lv_camera *first, double fraction);
