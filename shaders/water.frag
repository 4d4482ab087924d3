in vec3 v_position;

// Only what the surface reflects. It is blended over the sea bed, which has the colour of the water already.
void main() {
    float distance_away = length(v_position);
    vec3 sight = u_near > 0.0 ? v_position / distance_away : u_forward.xyz;
    vec4 ripples = texture(u_patterns, pattern_uv(v_position.xy, 193.0)) - 0.5;
    vec4 swell = texture(u_patterns, pattern_uv(v_position.xy, 37.0).yx) - 0.5;
    vec3 normal = normalize(vec3(0.3 * vec2(ripples.a + 0.6 * swell.r, 0.5 * ripples.r + 0.6 * swell.a), 1.0));

    float glancing = 1.0 - abs(dot(sight, normal));
    float share = 0.03 + 0.55 * glancing * glancing * glancing * glancing * glancing;
    vec3 mirrored = reflect(sight, normal);
    float glint = exp(-260.0 * (1.0 - dot(mirrored, u_sun.xyz)));
    float haze = haze_at(distance_away);
    vec3 colour = share * mix(sky_at(abs(mirrored.z) + 0.1), u_haze.rgb, haze) + 0.6 * glint * (1.0 - haze) * u_sun_colour.rgb;
    put_surface(vec4(colour, share), rise_of(vec3(v_position.xy, u_water_z)), KIND_WATER);
}
