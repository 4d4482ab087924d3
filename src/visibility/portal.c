#include "visibility/portal.h"

// Metres. This is much nearer than the near plane, so that a portal still counts while the eye passes through it.
#define CLIP_DISTANCE 1e-4

enum { MAX_CORNERS = 256 }; // a dat polygon has up to 255, and clipping may add one

typedef struct clipped_polygon {
    size_t count;
    lv_vec3 corners[MAX_CORNERS]; // in terrain space
} clipped_polygon;

static double depth_of(const lv_view *view, lv_vec3 point) {
    return view->is_top ? 1 : lv_vec3_dot(lv_vec3_sub(point, view->eye), view->forward);
}

static void clip_to_front(const lv_view *view, lv_placed_portal portal, clipped_polygon *ahead) {
    lv_vec3 placed[MAX_CORNERS];
    size_t count = 0;
    for (; count < portal.polygon->count && count < MAX_CORNERS; count++)
        placed[count] = lv_transform_apply(portal.transform, portal.polygon->corners[count]);
    const lv_plane near = view->is_top
                              ? (lv_plane){.offset = 1}
                              : (lv_plane){view->forward, -lv_vec3_dot(view->forward, view->eye) - CLIP_DISTANCE};
    ahead->count = lv_polygon_clip(placed, count, near, ahead->corners, MAX_CORNERS);
}

double lv_portal_eye_distance(const lv_view *view, lv_placed_portal portal) {
    const lv_plane plane = portal.polygon->plane;
    return view->is_top ? -lv_vec3_dot(lv_quat_rotate(portal.transform.rotation, plane.normal), view->forward)
                        : lv_plane_distance(plane, lv_transform_to_local(portal.transform, view->eye));
}

lv_rect lv_portal_screen_rect(const lv_view *view, lv_placed_portal portal) {
    clipped_polygon ahead;
    clip_to_front(view, portal, &ahead);
    lv_rect rect = LV_EMPTY_RECT;
    for (size_t i = 0; i < ahead.count; i++) {
        const lv_vec3 offset = lv_vec3_sub(ahead.corners[i], view->eye);
        const double depth = depth_of(view, ahead.corners[i]);
        const lv_vec2 at = {lv_vec3_dot(offset, view->right) / (depth * view->half_size.x),
                            lv_vec3_dot(offset, view->up) / (depth * view->half_size.y)};
        rect = lv_rect_union(rect, (lv_rect){at, at});
    }
    return rect;
}

double lv_portal_pixels(const lv_view *view, lv_placed_portal portal) {
    const lv_sphere bounds = lv_polygon_bounds(portal.polygon);
    return bounds.radius /
           lv_view_pixel_size(view, lv_vec3_distance(view->eye, lv_transform_apply(portal.transform, bounds.centre)));
}

bool lv_portal_add_triangles(const lv_view *view, lv_placed_portal portal, lv_triangles *triangles) {
    clipped_polygon ahead;
    clip_to_front(view, portal, &ahead);
    for (size_t i = 2; i < ahead.count; i++) {
        if (!LV_RESERVE(triangles, 3))
            return false;
        triangles->items[triangles->count++] = ahead.corners[0];
        triangles->items[triangles->count++] = ahead.corners[i - 1];
        triangles->items[triangles->count++] = ahead.corners[i];
    }
    return true;
}
