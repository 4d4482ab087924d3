// The terrain overlays: lv_overlay in src/visibility/debug_draw.h.

#if defined(OVERLAID) && defined(FRAGMENT)

uniform vec3 u_overlays; // the bit set, metres between contours, and the minimum z of a walkable normal

in vec2 v_grid;   // in samples, from the corner of a landblock
in vec3 v_corner; // barycentric coordinates

const int WIREFRAME = 1, GRID = 2, CONTOURS = 4, SLOPE = 8, WALKABLE = 16;

bool is_on(int overlay) {
    return (int(u_overlays.x) & overlay) != 0;
}

// Returns 1 on each whole number. Lines that are too close together to resolve fade out.
float lines_at(float value, float pixels_wide) {
    float per_pixel = max(length(vec2(dFdx(value), dFdy(value))), 1e-9);
    float off = abs(fract(value + 0.5) - 0.5) / per_pixel;
    float apart = 1.0 - smoothstep(0.08, 0.35, per_pixel * pixels_wide);
    return clamp(0.5 + 0.5 * pixels_wide - off, 0.0, 1.0) * apart * step(1e-6, per_pixel);
}

float grid_at(vec2 value, float pixels_wide) {
    return max(lines_at(value.x, pixels_wide), lines_at(value.y, pixels_wide));
}

// Grey when level, then green, yellow and red at 15, 30 and 45 degrees, and purple at 60.
vec3 slope_colour(float up) {
    float steps = degrees(acos(clamp(up, 0.0, 1.0))) / 15.0;
    vec3 colour = mix(vec3(0.76, 0.78, 0.76), vec3(0.25, 0.7, 0.35), clamp(steps, 0.0, 1.0));
    colour = mix(colour, vec3(0.95, 0.85, 0.2), clamp(steps - 1.0, 0.0, 1.0));
    colour = mix(colour, vec3(0.85, 0.2, 0.15), clamp(steps - 2.0, 0.0, 1.0));
    return mix(colour, vec3(0.45, 0.1, 0.5), clamp(steps - 3.0, 0.0, 1.0));
}

vec3 with_overlays(vec3 colour, vec3 position, float nudge) {
    float up = abs(height_above_eye(normalize(cross(dFdx(position), dFdy(position))))); // of the triangle itself
    // A millimetre is subtracted, so that level ground at a round height is not one solid contour.
    float height = (height_above_eye(position) + u_vertical.w + nudge - 0.001) / u_overlays.y;
    vec3 across = max(fwidth(v_corner), 1e-9), from_edges = v_corner / across;
    float wire = clamp(1.0 - min(from_edges.x, min(from_edges.y, from_edges.z)), 0.0, 1.0);
    wire *= 1.0 - 0.8 * smoothstep(0.05, 0.4, max(across.x, max(across.y, across.z)));
    float contour = max(0.55 * lines_at(height, 1.0), 0.85 * lines_at(height / 5.0, 2.0));
    float cell = grid_at(v_grid, 1.0), block = grid_at(v_grid / 8.0, 2.0);
    float lightness = 0.6 + dot(colour, vec3(0.2, 0.4, 0.1));
    bool is_walkable = up >= u_overlays.z;

    colour = mix(colour, slope_colour(up) * lightness, is_on(SLOPE) ? 0.85 : 0.0);
    colour = mix(colour, vec3(0.2, 0.75, 0.3) * lightness, is_on(WALKABLE) && is_walkable && !is_on(SLOPE) ? 0.4 : 0.0);
    colour = mix(colour, vec3(0.95, 0.05, 0.1) * lightness, is_on(WALKABLE) && !is_walkable ? 0.8 : 0.0);
    colour = mix(colour, vec3(0.25, 0.12, 0.03), is_on(CONTOURS) ? contour : 0.0);
    colour = mix(colour, vec3(0.03), is_on(WIREFRAME) ? 0.75 * wire : 0.0);
    colour = mix(colour, vec3(1.0), is_on(GRID) ? 0.45 * cell : 0.0);
    return mix(colour, vec3(1.0, 0.8, 0.15), is_on(GRID) ? 0.9 * block : 0.0);
}

#endif
