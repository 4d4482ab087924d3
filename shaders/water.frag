uniform vec2 u_map_min, u_map_max;

in vec3 v_position;

// Only the reflection. It is blended over the sea bed, which already has the water's colour.
void main() {
#ifdef FINE
    // Each size of wave warps the next, to hide the repeats.
    vec2 uv = pattern_uv(v_position.xy, 1.0);
    vec4 broad = texture(u_patterns, rotate_scale(uv, vec2(4.0, 3.0))) - 0.5;
    vec4 swell = texture(u_patterns, 29.0 * uv.yx + 1.5 * vec2(broad.a, -broad.a)) - 0.5;
    vec4 ripples = texture(u_patterns, rotate_scale(uv, vec2(173.0, 61.0)) + vec2(1.3 * swell.a, 6.0 * broad.a)) - 0.5;
    vec4 wavelets = texture(u_patterns, rotate_scale(uv, vec2(1103.0, -701.0)) + 0.6 * ripples.a) - 0.5;
    ripples = ripples * (0.7 + broad.a) + wavelets.abgr;
    swell = 0.6 * swell + 0.4 * broad;
#else
    vec4 ripples = texture(u_patterns, pattern_uv(v_position.xy, 193.0)) - 0.5;
    vec4 swell = texture(u_patterns, pattern_uv(v_position.xy, 37.0).yx) - 0.5;
#endif
#ifdef CASCADES
    vec4 reflected = reflected_by_water(v_position, ripples, swell, terrain_shadow(v_position, false));
#else
    vec4 reflected = reflected_by_water(v_position, ripples, swell, 1.0);
#endif
#ifdef BOUNDED
    if (any(lessThan(v_position.xy, u_map_min)) || any(greaterThan(v_position.xy, u_map_max)))
        discard;
#endif
    emit_surface(reflected, height_above_eye(vec3(v_position.xy, u_water_z)), KIND_WATER);
}
