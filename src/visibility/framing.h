// Automatic camera placement: finds a good view of a place.
#pragma once

#include "visibility/camera.h"
#include "world/places.h"
#include "world/subject.h"

// Returns a camera centred on the focus. The eye is above the ground, no hill or tree blocks its view, and the sun at
// the default time of day is to one side. If the focus is a standpoint, the camera looks out from it instead.
lv_camera lv_frame_focus(lv_world *world, const lv_focus *focus, double fov);

#define LV_DEFAULT_ASPECT (16.0 / 9)

// A view from the south-east that has all of the land in it, with its sides. `aspect` is the image's width over its
// height, and `covered` the fraction of that width, at the right, that a panel hides.
lv_camera lv_frame_whole_map(const lv_world *world, double fov, double aspect, double covered);

// A view of all of a subject: a model or a building from the front and one side, and a dungeon from above.
lv_camera lv_frame_subject(const lv_subject *subject, double fov, double aspect);
