#include "visibility/debug_draw.h"

static bool add_line(lv_marks *marks, lv_mark pen, lv_vec3 from, lv_vec3 to) {
    return LV_PUSH(marks, (lv_mark){from, to, pen.colour, pen.width});
}

bool lv_marks_add_loop(lv_marks *marks, lv_mark pen, const lv_vec3 *corners, size_t count) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_line(marks, pen, corners[i], corners[(i + 1) % count]);
    return ok;
}

bool lv_marks_add_box(lv_marks *marks, lv_mark pen, lv_box box, lv_frame frame, double scale) {
    lv_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = lv_frame_apply(frame, lv_vec3_scale(lv_box_corner(box, i), scale));
    bool ok = true;
    for (int i = 0; i < 8; i++)
        for (int axis = 1; ok && axis < 8; axis *= 2)
            ok = i & axis || add_line(marks, pen, corners[i], corners[i | axis]);
    return ok;
}

bool lv_marks_add_pin(lv_marks *marks, lv_mark pen, lv_vec3 foot, double height) {
    const lv_vec3 east = {height / 5, 0, 0}, north = {0, height / 5, 0};
    return add_line(marks, pen, foot, lv_vec3_add(foot, (lv_vec3){0, 0, height})) &&
           add_line(marks, pen, lv_vec3_sub(foot, east), lv_vec3_add(foot, east)) &&
           add_line(marks, pen, lv_vec3_sub(foot, north), lv_vec3_add(foot, north));
}
