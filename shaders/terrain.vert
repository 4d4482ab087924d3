// The attributes are lv_terrain_vertex (src/visibility/tile_mesh.h).
layout(location = 0) in vec2 a_sample;
layout(location = 1) in float a_z;
layout(location = 2) in vec4 a_normal_wood;
layout(location = 3) in vec4 a_road_skirt;

uniform vec2 u_cell;
uniform vec3 u_anchor; // a sample near the eye, and a height near the eye's
uniform vec3 u_anchor_to_eye;
uniform float u_nudge;
uniform float u_skirt_pixels;
uniform float u_relief; // from the lowest ground to the highest, which no crack exceeds
uniform float u_sea_level;
uniform vec3 u_normal_map_grid; // the sample at the normal map's first pixel, and samples per pixel

out vec3 v_position;
out vec3 v_normal;
out vec2 v_normal_map_pixel; // in pixels of the normal map
out float v_far;     // 0 where the normal map is too coarse to shade from, and 1 where it is fine enough
out float v_haze;
#ifdef WITH_SEA
out float v_sea_depth; // exactly 0 across a triangle that is at the water level
#endif
#ifdef PLAIN
out vec3 v_lit, v_unlit;
#elif defined(LAYERED)
out vec2 v_cells; // from the anchor, so that it is precise near the eye
#else
out vec4 v_road_wood;
#endif
#ifdef CUT
out vec2 v_unnudged;
#endif
#ifdef OVERLAID
out vec2 v_grid;
out vec3 v_corner;
#endif

const vec3 PLAIN_COLOUR = vec3(0.72, 0.68, 0.6);
const float ROAD_STEPS = 16.0;
const float SKIRT_FLARE = 0.25; // a skirt leans out a little, to cover its crack from straight above too

void main() {
    vec2 cells = a_sample - u_anchor.xy;
    vec3 position = vec3(cells * u_cell, a_z - u_anchor.z) - u_anchor_to_eye;
#ifdef CUT
    v_unnudged = position.xy;
#endif
    position -= u_nudge * u_vertical.xyz;

    float eye_distance = length(position);
    float pixel = pixel_at(eye_distance);
    float skirt_y = round(a_road_skirt.w / 3.0);
    vec2 skirt = vec2(a_road_skirt.w - 3.0 * skirt_y, skirt_y);
    position += vec3(SKIRT_FLARE * skirt, -dot(skirt, skirt)) * min(u_skirt_pixels * pixel, u_relief + pixel);
    emit_vertex(u_to_clip * vec4(position, 1.0));
    slice_at(position);
#ifdef OVERLAID
    v_grid = cells + mod(u_anchor.xy, 8.0);
    v_corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2))); // no two triangles share a vertex
#endif

    v_position = position;
    v_normal = a_normal_wood.xyz;
    v_normal_map_pixel = (a_sample - u_normal_map_grid.xy) / u_normal_map_grid.z;
    v_far = 1.0 - smoothstep(12.0, 24.0, u_normal_map_grid.z * max(u_cell.x, u_cell.y) / max(pixel, 1e-9));
    v_haze = haze_at(eye_distance);
#ifdef WITH_SEA
    v_sea_depth = u_sea_level - a_z;
#endif
#ifdef PLAIN
    v_lit = PLAIN_COLOUR * outdoor_light(v_normal, TERRAIN_AMBIENT, 1.0);
    v_unlit = PLAIN_COLOUR * outdoor_light(v_normal, TERRAIN_AMBIENT, 0.0);
#elif defined(LAYERED)
    v_cells = cells;
#else
    v_road_wood = vec4(a_road_skirt.xyz / ROAD_STEPS, a_normal_wood.w);
#endif
}
