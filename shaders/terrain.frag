uniform sampler2D u_normal_map;
uniform vec2 u_normal_map_size;
uniform float u_nudge; // for contours, which are at the true heights

in vec3 v_position;
in vec3 v_normal;
in vec2 v_normal_map_pixel;
in float v_far;
in float v_haze;

#ifdef WITH_SEA
in float v_sea_depth;
#endif

float g_shore = 0.0; // set by main: 1 at the shore of a sea of no depth, and 0 far out; see src/visibility/open_sea.h

// The colour of lit ground as seen through the sea, with foam along the shore.
vec3 through_water(vec3 colour, float ragged) {
#ifdef WITH_SEA
    float open_depth = mix(SEA_OPEN_DEPTH, 0.1 * SEA_OPEN_DEPTH, sqrt(g_shore));
    float depth = abs(v_sea_depth) + fwidth(v_sea_depth) == 0.0 ? open_depth : max(v_sea_depth, 0.0);
    vec3 seen = through_sea(colour, depth);
    float foam = smoothstep(0.0, 0.03, depth) * (1.0 - smoothstep(0.02, 0.3, depth + 0.5 * ragged));
    return mix(seen, 0.95 * u_tint.rgb, SEA_FOAM * foam);
#else
    return colour;
#endif
}

float sunlight_on(vec3 normal) {
#ifdef CASCADES
    return terrain_shadow(v_position, true) * cascade_shadow(u_to_sun * v_position, u_to_sun * normal);
#else
    return 1.0;
#endif
}

// Where a pixel spans several hills their slopes average out, so real land is lit as if it were steeper, as on a map.
// A drape brings its own shading.
vec3 hillshade_normal(vec3 normal) {
#ifdef HILLSHADED
    float gain = 1.0 + 1.5 * smoothstep(20.0, 200.0, pixel_at(length(v_position)));
#else
    float gain = 1.0;
#endif
    return normalize(vec3(gain * normal.xy, normal.z));
}

vec3 terrain_light(vec3 normal) {
    return outdoor_light(hillshade_normal(normal), TERRAIN_AMBIENT, sunlight_on(normal));
}

#include "terrain_patterns.glsl"
#include "terrain_pages.glsl"
#include "terrain_markings.glsl"

#ifdef PLAIN

in vec3 v_lit, v_unlit;

#elif defined(ELEVATION) || defined(CLAY)

uniform sampler2D u_surface; // the colour ramp, or src/visibility/occlusion_map.h
uniform vec2 u_ramp_range;   // its lowest height, and its span

vec3 shade(vec3 normal, float convexity) {
#ifdef ELEVATION
    vec3 colour = textureLod(u_surface, vec2((v_position.z + u_eye_z - u_ramp_range.x) / u_ramp_range.y, 0.5), 0.0).rgb;
    colour = with_markings(colour) * terrain_light(normal) * (1.0 + HOLLOW_SHADE * min(convexity, 0.0));
#else
    // A studio light: a white sky, dimmed by what hides it, and a soft sun.
    float sky = texture(u_surface, (v_normal_map_pixel + 0.5) / u_normal_map_size).r;
    float sun = sunlight_on(normal) * max(dot(hillshade_normal(normal), u_sun.xyz), 0.0);
    vec3 light = 0.4 * sky * sky * sky * u_tint.rgb * u_tint.rgb + 1.2 * sun * sun * sqrt(sky) * u_sun_colour.rgb;
    vec3 colour = with_markings(CLAY_COLOUR) * sqrt(light) * (1.0 + clamp(convexity, -0.3, 0.1));
#endif
    return through_water(colour, 0.0);
}

#elif defined(LAYERED)

#include "terrain_layers.glsl"

#else

uniform float u_road_half_width;

in vec4 v_road_wood;

#ifdef WITH_ROAD_MAP
uniform sampler2D u_roads; // see src/visibility/road_map.h
uniform vec2 u_roads_corner;

const float ROAD_MAP_SIDE = 2048.0;
const float ROAD_MAP_REACH = 255.0 / 32.0;
#endif

vec3 with_road(vec3 colour, vec4 fine, float grit) {
    float off_road = max(length(v_road_wood.xy), v_road_wood.z);
#ifdef WITH_ROAD_MAP
    vec2 uv = (v_position.xy - u_roads_corner) / ROAD_MAP_SIDE;
    float beyond = step(0.499, max(abs(uv.x - 0.5), abs(uv.y - 0.5)));
    off_road = mix(ROAD_MAP_REACH * textureLod(u_roads, uv, 0.0).r, off_road, beyond);
#endif
    float verge = off_road - u_road_half_width + 1.3 * fine.a + 1.1 * fine.r;
    float ruts = 1.0 - smoothstep(0.0, 0.55, abs(off_road - 0.85));
    return mix(colour, ROAD_COLOUR * (grit + 0.07 * ruts), ROAD_WEIGHT(verge));
}

// The unlit colour of the ground, and noise for the edge of the foam.
struct Ground {
    vec3 colour;
    float ragged;
};

// lv_altitude_range in src/visibility/terrain_materials.h.
uniform vec2 u_altitude_range;
uniform vec3 u_dryness;
uniform vec3 u_to_whole_map; // an offset and a scale, from pixels of the normal map to fractions of the terrain

// Repeats of 78, 6.7 and 1.6 m.
const vec2 MIDDLE = vec2(19.0, 49.0), NEAR = vec2(523.0, -311.0), FINEST = vec2(2203.0, 1409.0);

#ifdef SPLAT_LAYERS
#include "terrain_splat.glsl"
#else
#include "terrain_palette.glsl"
#endif

#ifdef DRAPED
#include "terrain_drape.glsl"
#endif

vec3 shade(vec3 normal, float convexity) {
#ifdef DRAPED
    Ground ground = draped_ground(normal, convexity);
#else
    Ground ground = bare_ground(normal, convexity);
#endif
    return through_water(with_markings(ground.colour) * terrain_light(normal), ground.ragged);
}

#endif

#ifdef CUT
uniform samplerBuffer u_cutouts; // two texels each: its local x axis, then its corners along its own axes
uniform vec2 u_tile_cutouts;      // the first cutout that overlaps this tile, and their count

in vec2 v_unnudged;

bool is_in_cutout() {
    for (int i = int(u_tile_cutouts.x); i < int(u_tile_cutouts.x + u_tile_cutouts.y); i++) {
        vec2 axis = texelFetch(u_cutouts, 2 * i).xy;
        vec4 corners = texelFetch(u_cutouts, 2 * i + 1);
        vec2 local = v_unnudged * mat2(axis, -axis.y, axis.x);
        if (all(greaterThan(local, corners.xy)) && all(lessThan(local, corners.zw)))
            return true;
    }
    return false;
}
#endif

void main() {
#ifdef PLAIN
    vec3 colour = through_water(mix(v_unlit, v_lit, sunlight_on(v_normal)), 0.0);
#else
    vec4 texel = texture(u_normal_map, (v_normal_map_pixel + 0.5) / u_normal_map_size);
    vec3 normal_sample = 2.0 * texel.rgb - 1.0;
    g_shore = texel.a;
    vec3 far_normal = vec3(normal_sample.xy, sqrt(max(1.0 - dot(normal_sample.xy, normal_sample.xy), 0.0)));
    vec3 colour = shade(normalize(mix(v_normal, far_normal, v_far)), normal_sample.z);
#endif
#ifdef WITH_MARKINGS
    colour = colour * (1.0 - g_reflected.a) + g_reflected.rgb;
#endif
#ifdef OVERLAID
    colour = with_overlays(colour, v_position, u_nudge);
#endif
#ifdef CUT
    if (is_in_cutout()) // after all texture reads, whose derivatives need the neighbouring pixels
        discard;
#endif
    emit_surface(vec4(mix(colour, u_haze.rgb, v_haze), 1.0), height_above_eye(v_position), KIND_TERRAIN);
}
