#include "visibility/camera.h"

lv_camera lv_camera_look_at(lv_vec3 eye, lv_vec3 target, double fov) {
    const lv_vec3 direction = lv_vec3_sub(target, eye);
    const double horizontal = lv_vec2_length(lv_vec3_xy(direction));
    return (lv_camera){.eye = eye,
                       .heading = horizontal > 0 ? lv_heading_of(lv_vec3_xy(direction)) : 0,
                       .pitch = lv_degrees(atan2(direction.z, horizontal)),
                       .fov = fov};
}

lv_view lv_view_of(const lv_camera *camera, int width, int height) {
    lv_view view = {.width = width, .height = height, .is_top = camera->is_top, .clip_rect = {{-1, -1}, {1, 1}}};
    if (camera->is_top) {
        const lv_vec2 middle = lv_vec2_lerp(camera->region.min, camera->region.max, 0.5);
        view.eye = (lv_vec3){middle.x, middle.y, 0};
        view.right = (lv_vec3){1, 0, 0};
        view.forward = (lv_vec3){0, 0, -1};
        view.half_size = lv_vec2_sub(camera->region.max, middle);
    } else {
        const double half_height = tan(lv_radians(camera->fov) / 2);
        view.eye = camera->eye;
        view.right = lv_vec3_direction(camera->heading + 90, 0);
        view.forward = lv_vec3_direction(camera->heading, camera->pitch);
        view.half_size = (lv_vec2){half_height * width / height, half_height};
    }
    view.up = lv_vec3_cross(view.right, view.forward);
    return view;
}

lv_view lv_view_reduced(const lv_view *view, double scale) {
    lv_view reduced = *view;
    reduced.width = (int)ceil(scale * view->width);
    reduced.height = (int)ceil(scale * view->height);
    return reduced;
}

lv_view lv_view_to_local(const lv_view *view, lv_transform transform) {
    const lv_quat inverse = lv_quat_inverse(transform.rotation);
    lv_view local = *view;
    local.eye = lv_transform_to_local(transform, view->eye);
    local.right = lv_quat_rotate(inverse, view->right);
    local.up = lv_quat_rotate(inverse, view->up);
    local.forward = lv_quat_rotate(inverse, view->forward);
    return local;
}

// Returns true if a box's nearest point (`side` -1) or furthest point (1) is outside one side plane of the view
// frustum. `centre` is the box's centre relative to the eye.
static inline bool is_outside_plane(const lv_view *view, lv_vec3 outwards, double half_size, lv_vec3 centre,
                                    lv_aabb box, double side) {
    const lv_vec3 normal = view->is_top ? outwards : lv_vec3_add_scaled(outwards, view->forward, -half_size);
    return lv_vec3_dot(normal, centre) + side * lv_aabb_half_extent(box, normal) > (view->is_top ? half_size : 0);
}

static inline bool is_inside_planes(const lv_view *view, lv_aabb box, double side) {
    const lv_vec3 centre = lv_vec3_sub(lv_aabb_centre(box), view->eye);
    const lv_rect window = view->clip_rect;
    return !lv_rect_is_empty(window) &&
           !is_outside_plane(view, view->right, view->half_size.x * window.max.x, centre, box, side) &&
           !is_outside_plane(view, lv_vec3_scale(view->right, -1), -view->half_size.x * window.min.x, centre, box,
                             side) &&
           !is_outside_plane(view, view->up, view->half_size.y * window.max.y, centre, box, side) &&
           !is_outside_plane(view, lv_vec3_scale(view->up, -1), -view->half_size.y * window.min.y, centre, box, side);
}

bool lv_view_overlaps(const lv_view *view, lv_aabb box) {
    return is_inside_planes(view, box, -1);
}

bool lv_view_contains(const lv_view *view, lv_aabb box) {
    return is_inside_planes(view, box, 1);
}
