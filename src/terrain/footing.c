#include "terrain/footing.h"

enum { MOST_CORNERS = 8 }; // of a triangle with four sides clipped

typedef struct outline {
    int count;
    lv_vec3 corners[MOST_CORNERS];
} outline;

static outline keep_in_front(const outline *from, lv_plane plane) {
    outline kept = {0};
    for (int i = 0; i < from->count && kept.count + 2 <= MOST_CORNERS; i++) {
        const lv_vec3 a = from->corners[i], b = from->corners[(i + 1) % from->count];
        const double at_a = lv_plane_distance(plane, a), at_b = lv_plane_distance(plane, b);
        if (at_a >= 0)
            kept.corners[kept.count++] = a;
        if ((at_a >= 0) != (at_b >= 0))
            kept.corners[kept.count++] = lv_vec3_mix(a, b, at_a / (at_a - at_b));
    }
    return kept;
}

// The part of one of a cell's triangles that is in the plot, in the plot's frame.
static outline part_in(const lv_plot *plot, lv_vec2 cell, int gx, int gy, const double z[LV_CORNERS], int triangle) {
    outline part = {3};
    for (int i = 0; i < 3; i++) {
        const lv_corner corner = lv_triangle_corners(lv_pick_diagonal(gx, gy), triangle)[i];
        const lv_vec2 p = lv_plot_local(
            plot, (lv_vec2){(gx + lv_corner_east(corner)) * cell.x, (gy + lv_corner_north(corner)) * cell.y});
        part.corners[i] = (lv_vec3){p.x, p.y, z[corner]};
    }
    const lv_rect r = plot->rect;
    const lv_plane sides[] = {
        {{1, 0, 0}, -r.min.x}, {{-1, 0, 0}, r.max.x}, {{0, 1, 0}, -r.min.y}, {{0, -1, 0}, r.max.y}};
    for (int i = 0; i < 4; i++)
        part = keep_in_front(&part, sides[i]);
    return part;
}

bool lv_plot_heights(const lv_land *land, const lv_plot *plot, double *lowest, double *highest) {
    const lv_grid *grid = &land->grid;
    const lv_rect bounds = lv_plot_bounds(plot);
    const int west = (int)lv_clamp(bounds.min.x / grid->cell.x, grid->first_gx, grid->last_gx - 1);
    const int east = (int)lv_clamp(bounds.max.x / grid->cell.x, grid->first_gx, grid->last_gx - 1);
    const int south = (int)lv_clamp(bounds.min.y / grid->cell.y, grid->first_gy, grid->last_gy - 1);
    const int north = (int)lv_clamp(bounds.max.y / grid->cell.y, grid->first_gy, grid->last_gy - 1);
    *lowest = INFINITY;
    *highest = -INFINITY;
    for (int gy = south; gy <= north; gy++) {
        for (int gx = west; gx <= east; gx++) {
            double z[LV_CORNERS];
            for (int triangle = 0; triangle < 2 && (triangle || lv_land_cell(land, gx, gy, z)); triangle++) {
                const outline part = part_in(plot, grid->cell, gx, gy, z, triangle);
                for (int i = 0; i < part.count; i++) {
                    *lowest = lv_min(*lowest, part.corners[i].z);
                    *highest = lv_max(*highest, part.corners[i].z);
                }
            }
        }
    }
    return *lowest <= *highest;
}
