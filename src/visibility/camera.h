// Cameras, and the view frustum of a camera at a given image size. Angles are in degrees.
//
//     const lv_camera camera = lv_camera_look_at(eye, target, LV_DEFAULT_FOV);
//     const lv_view view = lv_view_of(&camera, 1280, 720);
//     if (lv_view_overlaps(&view, bounds))
//         printf("%g m a pixel\n", lv_view_pixel_size(&view, lv_aabb_distance(bounds, view.eye)));
#pragma once

#include "math/vec.h"

#define LV_DEFAULT_FOV 60.0

typedef struct lv_camera {
    lv_vec3 eye;
    double heading, pitch; // pitch is -90 (down) to 90. There is no roll
    double fov;            // vertical field of view

    bool is_top;    // an orthographic view, straight down with north up. The members above are ignored
    lv_rect region; // the exact area that a top-down view shows
} lv_camera;

// The two points must differ. If the camera looks straight down or up, its heading is north.
lv_camera lv_camera_look_at(lv_vec3 eye, lv_vec3 target, double fov);

// A camera combined with an image size: everything that culling and drawing need to know about it.
typedef struct lv_view {
    int width, height;
    bool is_top;
    lv_vec3 eye; // everything is drawn relative to this point, so that floats are precise near the camera
    lv_vec3 right, up, forward;
    lv_vec2 half_size; // of the image, in metres. In perspective it is measured one metre ahead of the eye
    lv_rect clip_rect; // the part of the image to cull against, in normalised device coordinates. May be empty
} lv_view;

lv_view lv_view_of(const lv_camera *camera, int width, int height);

// Returns the same view with only this share of the pixels along each side.
lv_view lv_view_reduced(const lv_view *view, double scale);

// Returns the same view in a transform's local space. If the transform is tilted, a top-down view does not look
// straight down in that space.
lv_view lv_view_to_local(const lv_view *view, lv_transform transform);

// A conservative frustum test: false only if no part of the box is inside `clip_rect`. There is no far plane.
bool lv_view_overlaps(const lv_view *view, lv_aabb box);

// Returns true if all of the box is inside `clip_rect`.
bool lv_view_contains(const lv_view *view, lv_aabb box);

// What a point's offset is divided by to project it: its distance ahead of the eye, or 1 in a top-down view.
static inline double lv_view_depth(const lv_view *view, lv_vec3 point) {
    return view->is_top ? 1 : lv_vec3_dot(lv_vec3_sub(point, view->eye), view->forward);
}

// Projects a point of positive depth to normalised device coordinates.
static inline lv_vec2 lv_view_project(const lv_view *view, lv_vec3 point) {
    const lv_vec3 offset = lv_vec3_sub(point, view->eye);
    const double depth = lv_view_depth(view, point);
    return (lv_vec2){lv_vec3_dot(offset, view->right) / (depth * view->half_size.x),
                     lv_vec3_dot(offset, view->up) / (depth * view->half_size.y)};
}

// The same, to pixels from the top left corner of the image.
static inline lv_vec2 lv_view_pixel(const lv_view *view, lv_vec3 point) {
    const lv_vec2 at = lv_view_project(view, point);
    return (lv_vec2){(at.x + 1) / 2 * view->width, (1 - at.y) / 2 * view->height};
}

// The width of one pixel in metres, at this distance from the eye.
static inline double lv_view_pixel_size(const lv_view *view, double distance) {
    const double size = 2 * lv_min(view->half_size.x / view->width, view->half_size.y / view->height);
    return view->is_top ? size : size * distance;
}
