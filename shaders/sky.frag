in vec3 v_direction;

#ifdef FINE
// There is at most one star in each cell of a grid around the eye.
float star_at(vec3 direction) {
    vec3 point = direction * 110.0, chance = fract(floor(point) * vec3(0.1031, 0.1030, 0.0973));
    chance += dot(chance, chance.yxz + 33.33);
    chance = fract((chance.xxy + chance.yxx) * chance.zyx);
    float off = length(fract(point) - 0.3 - 0.4 * chance) / max(110.0 * u_pixel_per_metre, 0.1);
    return clamp(1.1 - off, 0.0, 1.0) * pow(fract(97.0 * (chance.x + chance.y)), 14.0);
}

// Adds stars when it is dark, and a glow around a low sun.
vec3 with_twilight(vec3 sky, vec3 direction, vec3 sun) {
    float night = 1.0 - smoothstep(0.22, 0.5, u_tint.r), is_low = (1.0 - smoothstep(0.08, 0.3, sun.z)) * (1.0 - night);
    float glow = exp(-3.5 * (1.0 - dot(direction, sun)) - 5.0 * direction.z) * smoothstep(0.0, 0.05, direction.z);
    sky = mix(sky, vec3(1.0, 0.62, 0.28), is_low * glow * min(u_sun_colour.r, 1.0));
    return sky + night * smoothstep(0.02, 0.25, direction.z) * star_at(direction);
}
#endif

// Clouds lie on a dome that moves with the eye. Each is shaded by its neighbour towards the sun, which gives it depth.
vec3 with_clouds(vec3 sky, vec3 direction, vec3 sun) {
    vec2 uv = 0.2 * direction.xy / (abs(direction.z) + 0.14) + 0.37;
    float cloud = texture(u_patterns, uv).a;
    float sunward = texture(u_patterns, uv + 0.012 * sun.xy).a;
    float shade = clamp(0.25 + 4.0 * (sunward - cloud) + 2.0 * (cloud - 0.66), 0.0, 1.0);
#ifdef FINE
    cloud += 0.12 * (texture(u_patterns, rotate_scale(uv, vec2(4.0, 3.0))).a - 0.5);
#endif
    vec3 colour = mix(vec3(1.0), vec3(0.8, 0.84, 0.9), shade);
    return mix(sky, colour * u_tint.rgb, 0.92 * smoothstep(0.54, 0.76, cloud) * smoothstep(0.01, 0.16, direction.z));
}

// The colour beyond the edge of the map.
vec3 below_horizon(float dip) {
#ifdef OVER_SEA
    return mix(SEA_DEEP * u_tint.rgb, u_haze.rgb, haze_at(abs(u_water_z) / max(dip, 1e-7)));
#else
    return mix(u_haze.rgb, vec3(0.42, 0.5, 0.6) * u_tint.rgb, 1.0 - exp(-2.5 * dip));
#endif
}

void main() {
    vec3 terrain_direction = normalize(v_direction), direction = u_to_sky * terrain_direction;
#ifdef OVER_SEA
    float dip = -terrain_direction.z; // the sea tilts with its terrain
#else
    float dip = -direction.z;
#endif
#ifdef HORIZON_ONLY
    // Hazes over the horizon of a world's own sky, which was not made to be seen beyond the edge of the terrain.
    out_colour = vec4(u_haze.rgb, 1.0) * (1.0 - smoothstep(-0.01, 0.06, direction.z));
#elif defined(BELOW_HORIZON)
    out_colour = vec4(below_horizon(dip), 1.0);
#else
    float off_sun = 1.0 - dot(terrain_direction, u_sun.xyz);
    float glare = 0.22 * exp(-9.0 * off_sun) * smoothstep(0.0, 0.2, direction.z) + 0.5 * exp(-500.0 * off_sun);
    vec3 sky = sky_at(direction.z);
#ifdef FINE
    sky = with_twilight(sky, direction, u_to_sky * u_sun.xyz);
#endif
    sky = with_clouds(sky, direction, u_to_sky * u_sun.xyz);
    sky += vec3(1.0, 0.9, 0.7) * (glare * u_tint.r + 1.0 - smoothstep(0.00012, 0.00018, off_sun));
    out_colour = vec4(dip >= 0.0 ? below_horizon(dip) : direction.z > 0.0 ? sky : u_haze.rgb, 1.0);
#endif
}
