#include "visibility/debug_draw.h"

static bool add_line(lv_debug_lines *lines, lv_debug_line style, lv_vec3 from, lv_vec3 to) {
    return LV_PUSH(lines, (lv_debug_line){.from = from, .to = to, .colour = style.colour, .width = style.width});
}

bool lv_debug_lines_add_loop(lv_debug_lines *lines, lv_debug_line style, const lv_vec3 *corners, size_t count) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_line(lines, style, corners[i], corners[(i + 1) % count]);
    return ok;
}

bool lv_debug_lines_add_box(lv_debug_lines *lines, lv_debug_line style, lv_aabb box, lv_transform transform,
                            double scale) {
    lv_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = lv_transform_apply(transform, lv_vec3_scale(lv_aabb_corner(box, i), scale));
    bool ok = true;
    for (int i = 0; i < 8; i++)
        for (int axis = 1; ok && axis < 8; axis *= 2)
            ok = i & axis || add_line(lines, style, corners[i], corners[i | axis]);
    return ok;
}

bool lv_debug_lines_add_pin(lv_debug_lines *lines, lv_debug_line style, lv_vec3 foot, double height) {
    const lv_vec3 east = {height / 5, 0, 0}, north = {0, height / 5, 0};
    return add_line(lines, style, foot, lv_vec3_add(foot, (lv_vec3){0, 0, height})) &&
           add_line(lines, style, lv_vec3_sub(foot, east), lv_vec3_add(foot, east)) &&
           add_line(lines, style, lv_vec3_sub(foot, north), lv_vec3_add(foot, north));
}
