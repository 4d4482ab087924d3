// The benchmark's camera path, which works over any world. It orbits the first view, crosses the map, skims the ground
// on the far side, and climbs until the whole map is in view.
#pragma once

#include "visibility/camera.h"
#include "world/world.h"

// `fraction` runs from 0, where the camera is `first`, to 1.
lv_camera lv_camera_path_at(const lv_world *world, const lv_camera *first, double fraction);
