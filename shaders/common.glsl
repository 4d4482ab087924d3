// Comes before every shader. Positions are metres from the eye, with the world's own axes.

// Filled in by src/render/frame_uniforms.c.
layout(std140) uniform Frame {
    mat4 u_to_clip;
    vec4 u_right, u_up, u_forward;
    vec4 u_sun;
    vec4 u_haze;
    vec2 u_pattern_origin;
    float u_eye_z;
    float u_water_z;
    float u_pixel_flat, u_pixel_per_metre;
    float u_near;
};

const uint KIND_TERRAIN = 1u;
const uint KIND_WATER = 6u;

const vec3 SUNLIGHT = vec3(1.3, 1.14, 0.9);
const vec3 SKYLIGHT = vec3(0.25, 0.32, 0.46);
const vec3 GROUNDLIGHT = vec3(0.21, 0.2, 0.15);
const vec3 ZENITH = vec3(0.22, 0.45, 0.82);
const vec3 DEEP_SEA = vec3(0.05, 0.25, 0.42);

// Colours stay as stored, with a gamma of about 2. Light adds up linearly, so its square root is what multiplies them.
vec3 light_on(vec3 normal) {
    return sqrt(SUNLIGHT * max(dot(normal, u_sun.xyz), 0.0) + mix(GROUNDLIGHT, SKYLIGHT, 0.5 + 0.5 * normal.z));
}

// The share of a colour that haze replaces.
float haze_at(float distance_away) {
    return 1.0 - exp(-distance_away * u_haze.w);
}

// Metres across one pixel.
float pixel_at(float distance_away) {
    return u_pixel_flat + u_pixel_per_metre * distance_away;
}

// The clear sky, `rise` being the z of a unit direction.
vec3 sky_at(float rise) {
    float low = 1.0 - clamp(rise, 0.0, 1.0);
    low *= low;
    return mix(ZENITH, u_haze.rgb, 0.25 * low + 0.75 * low * low * low);
}

// Where a point is in a pattern that repeats a whole number of times in 4096 m. The eye's position is known only
// within that period, which keeps these numbers small anywhere on the map.
vec2 pattern_uv(vec2 position, float repeats) {
    return (position + u_pattern_origin) * (repeats / 4096.0);
}

#ifdef FRAGMENT

uniform sampler2D u_patterns; // red: grass, green: rock, blue: gravel, alpha: soft clouds

layout(location = 0) out vec4 out_colour;
layout(location = 1) out float out_z;
layout(location = 2) out uint out_kind;

// `colour` is premultiplied by its alpha.
void put_surface(vec4 colour, float z_from_eye, uint kind) {
    out_colour = colour;
    out_z = z_from_eye + u_eye_z;
    out_kind = kind;
#ifdef WRITE_DEPTH
    // Without clip control, GL's own depth has been through -1..1 and lost the precision that we need.
    gl_FragDepth = u_near > 0.0 ? u_near * gl_FragCoord.w : gl_FragCoord.z;
#endif
}

#endif
