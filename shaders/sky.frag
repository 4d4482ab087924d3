in vec3 v_direction;

// Clouds lie on a dome that moves with the eye. One towards the sun shades the next, which gives them some body.
vec3 with_clouds(vec3 sky, vec3 direction, vec3 sun) {
    vec2 uv = 0.2 * direction.xy / (abs(direction.z) + 0.14) + 0.37;
    float cloud = texture(u_patterns, uv).a;
    float sunward = texture(u_patterns, uv + 0.012 * sun.xy).a;
    vec3 colour = mix(vec3(1.0), vec3(0.8, 0.84, 0.9), clamp(0.25 + 4.0 * (sunward - cloud) + 2.0 * (cloud - 0.66), 0.0, 1.0));
    return mix(sky, colour * u_tint.rgb, 0.92 * smoothstep(0.54, 0.76, cloud) * smoothstep(0.01, 0.16, direction.z));
}

// Beyond the end of the map.
vec3 below_horizon(float dip) {
#ifdef OVER_SEA
    return mix(DEEP_SEA * u_tint.rgb, u_haze.rgb, haze_at(abs(u_water_z) / max(dip, 1e-7)));
#else
    return mix(u_haze.rgb, vec3(0.42, 0.5, 0.6) * u_tint.rgb, 1.0 - exp(-2.5 * dip));
#endif
}

void main() {
    vec3 over_land = normalize(v_direction), direction = u_to_sky * over_land;
#ifdef HORIZON_ONLY
    // Over a world's own sky, which was not made to be seen beyond the end of the land.
    out_colour = vec4(u_haze.rgb, 1.0) * (1.0 - smoothstep(-0.01, 0.06, direction.z));
#else
    float off_sun = 1.0 - dot(over_land, u_sun.xyz);
    float glare = 0.22 * exp(-9.0 * off_sun) * smoothstep(0.0, 0.2, direction.z) + 0.5 * exp(-500.0 * off_sun);
    vec3 sky = with_clouds(sky_at(direction.z), direction, u_to_sky * u_sun.xyz);
    sky += vec3(1.0, 0.9, 0.7) * (glare * u_tint.r + 1.0 - smoothstep(0.00012, 0.00018, off_sun));
#ifdef OVER_SEA
    float dip = -over_land.z; // the sea tilts with its land
#else
    float dip = -direction.z;
#endif
    out_colour = vec4(dip >= 0.0 ? below_horizon(dip) : direction.z > 0.0 ? sky : u_haze.rgb, 1.0);
#endif
}
