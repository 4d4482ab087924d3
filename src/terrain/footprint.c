#include "terrain/footprint.h"

#include "math/polygon.h"
#include "terrain/mesher.h"

enum { MOST_CORNERS = 3 + LV_PLOT_SIDES }; // of a triangle that each side has clipped

void lv_plot_sides(const lv_plot *plot, lv_plane sides[LV_PLOT_SIDES]) {
    const lv_vec3 east = lv_quat_rotate(plot->frame.rotation, (lv_vec3){1, 0, 0}), north = {-east.y, east.x, 0};
    const double x = lv_vec3_dot(east, plot->frame.origin), y = lv_vec3_dot(north, plot->frame.origin);
    sides[0] = (lv_plane){east, -x - plot->rect.min.x};
    sides[1] = lv_plane_reversed((lv_plane){east, -x - plot->rect.max.x});
    sides[2] = (lv_plane){north, -y - plot->rect.min.y};
    sides[3] = lv_plane_reversed((lv_plane){north, -y - plot->rect.max.y});
}

lv_box lv_plot_bounds_of_part(const lv_plot *plot, const lv_triangle *triangle) {
    lv_plane sides[LV_PLOT_SIDES];
    lv_plot_sides(plot, sides);
    lv_vec3 part[2][MOST_CORNERS] = {{triangle->corners[0], triangle->corners[1], triangle->corners[2]}};
    size_t count = 3;
    for (int i = 0; i < LV_PLOT_SIDES; i++)
        count = lv_polygon_clip(part[i % 2], count, sides[i], part[!(i % 2)], MOST_CORNERS);
    lv_box bounds = LV_EMPTY_BOX;
    for (size_t i = 0; i < count; i++)
        bounds = lv_box_include(bounds, part[LV_PLOT_SIDES % 2][i]);
    return bounds;
}

typedef struct survey {
    const lv_plot *plot;
    lv_box bounds;
} survey;

static void include_part(void *context, const lv_triangle *triangle) {
    survey *s = context;
    s->bounds = lv_box_union(s->bounds, lv_plot_bounds_of_part(s->plot, triangle));
}

bool lv_plot_heights(const lv_land *land, const lv_plot *plot, double *lowest, double *highest) {
    survey s = {plot, LV_EMPTY_BOX};
    lv_mesh_visit(land, lv_box_over(lv_plot_bounds(plot), -INFINITY, INFINITY), include_part, &s);
    *lowest = s.bounds.min.z;
    *highest = s.bounds.max.z;
    return !lv_box_is_empty(s.bounds);
}
