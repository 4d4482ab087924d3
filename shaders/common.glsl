// Included before every shader. Positions are in metres from the eye, with the axes of terrain space.

// Without clip control, GL maps depth through -1..1, which loses the precision that we need. Each fragment then writes
// its own depth. It must do so per sample, or the line where two surfaces meet would be aliased.
#if __VERSION__ >= 400
#define PER_SAMPLE sample
#elif defined(WRITE_DEPTH) && defined(GL_ARB_gpu_shader5)
#extension GL_ARB_gpu_shader5 : enable
#define PER_SAMPLE sample
#else
#define PER_SAMPLE
#endif

// Filled in by src/render/frame_uniforms.c.
layout(std140) uniform Frame {
    mat4 u_to_clip;
    vec4 u_right, u_up, u_forward;
    vec4 u_sun, u_sun_colour, u_ambient, u_terrain_ambient, u_indoor_ambient, u_zenith, u_tint;
    vec4 u_haze;
    vec4 u_vertical;
    mat3 u_to_sky, u_to_sun;
    vec4 u_cascades[4];
    vec4 u_to_terrain_shadow;
    vec2 u_pattern_origin;
    float u_eye_z;
    float u_water_z;
    float u_pixel_flat, u_pixel_per_metre;
    float u_near;
    float u_fog_start, u_fog_per_metre;
    float u_shadow_range, u_terrain_shadow_softness;
    float u_slice;
};

const uint KIND_TERRAIN = 1u;
const uint KIND_ROOM = 3u;
const uint KIND_WATER = 6u;

// The height of a point above the eye, along the world's z axis.
float height_above_eye(vec3 position) {
    return dot(position, u_vertical.xyz);
}

// `ambient` is u_ambient, or TERRAIN_AMBIENT for the terrain. `sunlight` is 1 in full sun, and less in shadow.
#ifdef GAME_LIGHT
#define TERRAIN_AMBIENT u_terrain_ambient.rgb
vec3 outdoor_light(vec3 normal, vec3 ambient, float sunlight) {
    return min(u_sun_colour.rgb * (sunlight * max(dot(normal, u_sun.xyz), 0.0)) + ambient, 1.0);
}
#else
#define TERRAIN_AMBIENT u_ambient.rgb
// Colours are gamma-encoded, with a gamma of about 2. Light adds linearly, so its square root multiplies them.
vec3 outdoor_light(vec3 normal, vec3 ambient, float sunlight) {
    vec3 hemisphere = mix(u_terrain_ambient.rgb, ambient, 0.5 + 0.5 * height_above_eye(normal));
    return sqrt(u_sun_colour.rgb * (sunlight * max(dot(normal, u_sun.xyz), 0.0)) + hemisphere);
}
#endif

// The fraction of a colour that is replaced by haze or by the game's own fog. At most one of the two is enabled.
float haze_at(float eye_distance) {
    return 1.0 - exp(-eye_distance * u_haze.w) + clamp((eye_distance - u_fog_start) * u_fog_per_metre, 0.0, 1.0);
}

// Metres across one pixel.
float pixel_at(float eye_distance) {
    return u_pixel_flat + u_pixel_per_metre * eye_distance;
}

// The colour of the clear sky. `rise` is the z of a unit direction.
vec3 sky_at(float rise) {
    float low = 1.0 - clamp(rise, 0.0, 1.0);
    low *= low;
    return mix(u_zenith.rgb, u_haze.rgb, 0.25 * low + 0.75 * low * low * low);
}

// The UV of a point in a pattern that repeats a whole number of times in 4096 m. The eye's position is passed modulo
// that period, which keeps these numbers small anywhere on the map.
vec2 pattern_uv(vec2 position, float repeats) {
    return (position + u_pattern_origin) * (repeats / 4096.0);
}

// Rotates and scales, as a complex product does. If `by` is whole numbers, a pattern keeps its period.
vec2 rotate_scale(vec2 point, vec2 by) {
    return mat2(by, -by.y, by.x) * point;
}

#ifdef VERTEX

// Tiles that share an edge may be drawn by different programs, which a driver could otherwise round differently.
invariant gl_Position;

#if defined(WRITE_DEPTH) && !defined(CASTER)
PER_SAMPLE out vec2 v_depth; // z and w
#endif

// Every vertex shader calls this instead of setting gl_Position. `clip` has z from 0 to w.
void emit_vertex(vec4 clip) {
#ifdef WRITE_DEPTH
#ifndef CASTER
    v_depth = clip.zw;
#endif
    clip.z = 2.0 * clip.z - clip.w;
#endif
    gl_Position = clip;
}

// Moves a point a few pixels' worth towards the eye, so that a line is in front of the surface that it lies on.
vec3 bias_to_eye(vec3 position) {
    return position * (1.0 - min(3.0 * u_pixel_per_metre, 0.1)) - 3.0 * u_pixel_flat * u_forward.xyz;
}

// Every vertex shader calls one of these two.
void slice_at(vec3 position) {
#ifdef SLICED
    gl_ClipDistance[0] = u_slice - height_above_eye(position);
#endif
}

void skip_slice() {
#ifdef SLICED
    gl_ClipDistance[0] = 1.0;
#endif
}

#endif

#if defined(FRAGMENT) && !defined(CASTER)

uniform sampler2D u_patterns; // red: grass, green: rock, blue: gravel, alpha: soft clouds

#ifdef WRITE_DEPTH
PER_SAMPLE in vec2 v_depth;
#endif

layout(location = 0) out vec4 out_colour;
#ifdef PROBED
layout(location = 1) out float out_z;
layout(location = 2) out uint out_kind;
#endif

// The light that a water surface reflects towards the eye, with premultiplied alpha.
vec4 reflected_by_water(vec3 position, vec4 ripples, vec4 swell, float sunlight) {
    float eye_distance = length(position);
    vec3 view_dir = u_near > 0.0 ? position / eye_distance : u_forward.xyz;
    vec3 normal = normalize(vec3(0.3 * vec2(ripples.a + 0.6 * swell.r, 0.5 * ripples.r + 0.6 * swell.a), 1.0));
    float grazing = 1.0 - abs(dot(view_dir, normal));
    float weight = 0.03 + 0.55 * grazing * grazing * grazing * grazing * grazing;
    vec3 mirrored = reflect(view_dir, normal);
    float glint = sunlight * exp(-260.0 * (1.0 - dot(mirrored, u_sun.xyz)));
    float haze = haze_at(eye_distance);
#ifdef GAME_LIGHT
    vec3 sky = u_haze.rgb;
#else
    vec3 sky = mix(sky_at(abs(mirrored.z) + 0.1), u_haze.rgb, haze);
#endif
    return vec4(weight * sky + 0.6 * glint * (1.0 - haze) * u_sun_colour.rgb, weight);
}

// The colour of a lit surface as seen through this many metres of sea.
vec3 through_sea(vec3 colour, float depth) {
    vec3 seen = mix(colour, SEA_SHALLOW * u_tint.rgb, 1.0 - exp(-SEA_SHALLOW_RATE * depth));
    return mix(seen, SEA_DEEP * u_tint.rgb, 1.0 - exp(-SEA_DEEP_RATE * depth));
}

// Every fragment shader of a surface ends with this. `colour` is premultiplied by its alpha, and `height` is from
// height_above_eye.
void emit_surface(vec4 colour, float height, uint kind) {
    out_colour = colour;
#ifdef PROBED
    out_z = height + u_vertical.w;
    out_kind = kind;
#endif
#ifdef WRITE_DEPTH
    gl_FragDepth = v_depth.x / v_depth.y;
#endif
}

#endif
