#include "layers/dat/marker.h"

// Metres.
#define HEIGHT 1.2
#define WAIST 0.85
#define RADIUS 0.3

void lv_marker_add(lv_model *model, lv_rgba colour) {
    for (int face = 0; face < 8; face++) {
        const bool is_upper = face >= 4;
        lv_triangle triangle = {{{0, 0, is_upper ? HEIGHT : 0}}};
        for (int i = 0; i < 2; i++)
            triangle.corners[1 + i] = lv_vec3_add_scaled((lv_vec3){0, 0, WAIST},
                                                         lv_vec3_direction(90.0 * (face + (i != is_upper)), 0), RADIUS);
        const lv_vec3 normal = lv_vec3_normalise(lv_triangle_normal(&triangle));
        lv_vertex corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = lv_vertex_make(triangle.corners[i], normal, (lv_vec2){0}, colour);
        lv_model_add_polygon(model, &(lv_material){.glow = 0.35F}, corners, 3);
    }
}
