// Where the picture is taken from, and what it can see.
#pragma once

#include "math/vec.h"

#define LV_DEFAULT_FOV 60.0

typedef struct lv_camera {
    lv_vec3 eye;
    double heading, pitch; // pitch is -90 (down) to 90. There is no roll
    double fov;            // vertical

    bool is_top;    // instead of all that: orthographic, straight down, north up,
    lv_rect region; // and showing exactly this
} lv_camera;

// The two points must differ. Looking straight down or up, the heading is north.
lv_camera lv_camera_looking(lv_vec3 eye, lv_vec3 look, double fov);

// A camera with a picture size: all that culling and drawing need to know of it.
typedef struct lv_view {
    int width, height;
    bool is_top;
    lv_vec3 eye; // everything is drawn relative to this, so that floats are exact where it matters
    lv_vec3 right, up, forward;
    lv_vec2 half_size; // of the picture in metres: one metre ahead of the eye, or for a top view anywhere
    lv_rect window;    // the part of the picture that counts, from -1 to 1 rightwards and upwards. It may be empty
} lv_view;

lv_view lv_view_of(const lv_camera *camera, int width, int height);

// The same view, in the coordinates of a frame. A top view then no longer looks straight down, if the frame is tilted.
lv_view lv_view_to_local(const lv_view *view, lv_transform transform);

// False only if no part of the box is in the window. There is no far limit.
bool lv_view_sees(const lv_view *view, lv_aabb box);

// Metres across one pixel, at this distance from the eye.
static inline double lv_view_pixel(const lv_view *view, double distance) {
    const double size = 2 * lv_min(view->half_size.x / view->width, view->half_size.y / view->height);
    return view->is_top ? size : size * distance;
}
