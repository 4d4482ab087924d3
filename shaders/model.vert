// The attributes are lv_pool_vertex (src/render/mesh_pool.h), then lv_gpu_instance (src/render/batch_list.h).
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_colour;
layout(location = 4) in vec2 a_layers;
layout(location = 5) in mat3x4 a_to_world;
layout(location = 8) in vec4 a_kind_tint_lights;
layout(location = 9) in vec3 a_opacity_glow_diffuse;

uniform float u_glow;
uniform vec2 u_scroll;
uniform float u_is_back;

out vec4 v_colour;
out vec2 v_uv;
out float v_z;
out float v_haze;
flat out uint v_kind;
flat out float v_layer;

const vec3 TINT = vec3(0.2, 0.11, 0.02);

float glow() {
    return a_opacity_glow_diffuse.y < 0.0 ? u_glow : a_opacity_glow_diffuse.y;
}

#ifdef INDOORS

uniform samplerBuffer u_lights; // two texels each: position and falloff, then colour and intensity

// A light's range, in multiples of its falloff. src/visibility/room_list.c culls lights beyond the larger.
const float WALL_RANGE = 1.3;
const float FURNITURE_RANGE = 1.5;

// The headlight: a white light just above the eye, which is on if u_indoor_ambient.w is 1.
const vec3 HEADLIGHT_POSITION = vec3(0.0, 0.0, 0.3);
const float HEADLIGHT_INTENSITY = 2.25;
const float HEADLIGHT_RANGE = 15.0;

// The lighting that the game bakes into its rooms. It wraps a little way around corners.
float wall_attenuation(vec3 normal, vec3 to_light, float falloff) {
    float d = max(length(to_light), 1e-3);
    float fading = max(1.0 - d / (WALL_RANGE * falloff), 0.0);
    return fading * (dot(normal, to_light) + 0.5 * d) / (1.5 * (d > 1.0 ? d * d * d : d));
}

float furniture_attenuation(vec3 normal, vec3 to_light, float range) {
    float squared = max(dot(to_light, to_light), 1e-6);
    return squared < range * range ? max(dot(normal, to_light), 0.0) / squared : 0.0;
}

vec3 light_at(vec3 position, vec3 normal) {
    // The game cuts the headlight off abruptly. Here it fades out, so that its edge does not crawl.
    float headlight = HEADLIGHT_INTENSITY * furniture_attenuation(normal, HEADLIGHT_POSITION - position, HEADLIGHT_RANGE) *
                (1.0 - smoothstep(0.6, 1.0, length(position) / HEADLIGHT_RANGE));
    vec3 light = u_indoor_ambient.rgb + glow() + u_indoor_ambient.w * headlight;
    int first = int(a_kind_tint_lights.z);
    for (int i = first; i < first + int(a_kind_tint_lights.w); i++) {
        vec4 position_falloff = texelFetch(u_lights, 2 * i), colour_intensity = texelFetch(u_lights, 2 * i + 1);
        vec3 to_light = position_falloff.xyz - position;
        light += colour_intensity.rgb * (uint(a_kind_tint_lights.x) == KIND_ROOM
                                  ? clamp(colour_intensity.w * wall_attenuation(normal, to_light, position_falloff.w), 0.0, 1.0)
                                  : colour_intensity.w * furniture_attenuation(normal, to_light, FURNITURE_RANGE * position_falloff.w));
    }
    return clamp(light, 0.0, 1.0);
}

#elif defined(SKY)

uniform float u_sun_fraction;

vec3 light_at(vec3 position, vec3 normal) {
    return min(glow() + u_ambient.rgb + u_sun_fraction * u_sun_colour.rgb * max(dot(normal, u_sun.xyz), 0.0), 1.0);
}

#elif defined(WIRE)

vec3 light_at(vec3 position, vec3 normal) {
    return vec3(0.0);
}

#else

const vec3 LAMPLIGHT = vec3(0.92, 0.8, 0.63);

vec3 light_with(float sunlight, vec3 position, vec3 normal) {
    vec3 light = outdoor_light(normal, u_ambient.rgb, sunlight);
#ifdef FINE
    // A roof keeps the sun out, so a building that contains the eye gets lamplight. It varies with the normal, so that
    // walls can be told apart.
    float shelter = u_sun.w * (1.0 - smoothstep(14.0, 24.0, length(position)));
    light = mix(light, max(light, LAMPLIGHT * (0.95 + dot(normal, vec3(-0.12, 0.07, 0.14)))), shelter);
#endif
    return max(light, min(light + glow(), 1.0));
}

vec3 light_at(vec3 position, vec3 normal) {
#ifdef CASCADES
    return light_with(terrain_shadow(position, false), position, normal);
#else
    return light_with(1.0, position, normal);
#endif
}

#endif

#ifdef EMISSIVE
flat out float v_emissive_layer;
#endif

#ifdef BLENDED
flat out float v_opacity;
#endif

#ifdef DETAILED
out vec3 v_light;
#endif

#if defined(OUTDOORS) && defined(CASCADES)
out vec3 v_in_shadow; // the fraction of the colour that remains in shadow
out vec3 v_sun_point, v_sun_normal;
#endif

void main() {
    vec3 position = vec4(a_position, 1.0) * a_to_world;
    vec3 normal = vec4(a_normal, 0.0) * a_to_world * (1.0 - 2.0 * u_is_back);
    normal *= inversesqrt(max(dot(normal, normal), 1e-12));
    vec3 light = light_at(position, normal);
#if defined(OUTDOORS) && defined(CASCADES)
    v_in_shadow = light_with(0.0, position, normal) / max(light, 1e-4);
    v_sun_point = u_to_sun * position;
    v_sun_normal = u_to_sun * normal;
#endif
    v_colour = vec4(a_colour.rgb * (1.0 + a_kind_tint_lights.y * TINT) * a_opacity_glow_diffuse.z * light, a_colour.a);
    v_uv = a_uv + u_scroll;
    v_z = height_above_eye(position);
    v_kind = uint(a_kind_tint_lights.x);
    v_layer = a_layers.x;
#ifdef EMISSIVE
    v_emissive_layer = a_layers.y;
#endif
#ifdef BLENDED
    v_opacity = a_opacity_glow_diffuse.x;
#endif
#ifdef SKY
    emit_vertex(u_to_clip * vec4(position, 1e-8)); // so far away that it is behind everything
    v_haze = 0.0;
    skip_slice();
#else
#ifdef WIRE
    emit_vertex(u_to_clip * vec4(bias_to_eye(position), 1.0));
#else
    emit_vertex(u_to_clip * vec4(position, 1.0));
#endif
    slice_at(position);
    v_haze = haze_at(length(position));
#endif
#ifdef DETAILED
    v_light = light;
#endif
}
