uniform float u_base, u_thickness; // of the block under its lowest ground
uniform float u_earthiness;        // 1 for soil and rock, and 0 for clay

in vec3 v_position;
in vec2 v_top;
flat in vec3 v_normal;

const vec3 SOIL = vec3(0.33, 0.26, 0.19), BEDROCK = vec3(0.52, 0.46, 0.39);

void main() {
    float below_top = (v_top.x - v_position.z) / u_thickness, above_base = (v_position.z - u_base) / u_thickness;
    float beds = texture(u_patterns, vec2(0.37, 0.09 * (above_base - 0.5 * below_top))).a - 0.5;
    vec3 earth = mix(SOIL, BEDROCK * (1.0 + 0.35 * beds), smoothstep(0.05, 0.3, below_top));
    vec3 colour = mix(0.85 * CLAY_COLOUR, earth, u_earthiness);
    colour = mix(colour, 1.3 * SEA_DEEP, v_top.y * (1.0 - smoothstep(0.2, 0.22, below_top)));
    colour *= outdoor_light(v_normal, u_ambient.rgb, 1.0) * mix(0.8, 1.0, smoothstep(0.0, 1.0, above_base));
#ifdef WITH_SEA
    colour = through_sea(colour, max(u_water_z - v_position.z, 0.0));
#endif
    emit_surface(vec4(mix(colour, u_haze.rgb, haze_at(length(v_position))), 1.0), 0.0, KIND_TERRAIN);
}
