uniform sampler2D u_relief;
uniform vec2 u_relief_size;

in vec3 v_position;
in vec3 v_normal;
in vec2 v_overview;
in float v_far;
in float v_haze;

#ifdef GROUND_TYPES

uniform sampler2DArray u_grounds;
uniform sampler2D u_far_colours;

in vec2 v_uv;
flat in float v_type;

// Each cell in its own texture. A far tile's cells span many of those, so in the distance the overview takes over.
vec3 shade(vec3 normal, float bulge) {
    vec3 near = texture(u_grounds, vec3(v_uv, v_type)).rgb;
    vec3 far = texture(u_far_colours, v_overview / (u_relief_size - 1.0)).rgb;
    return mix(near, far, v_far * v_far) * light_on(normal);
}

#else

uniform vec2 u_climate; // the height of the land's foot, and how far above that the highest snow lies
uniform float u_road_half_width;

in vec4 v_road_wood;

const vec3 LUSH_GRASS = vec3(0.29, 0.44, 0.19);
const vec3 DRY_GRASS = vec3(0.53, 0.57, 0.30);
const vec3 HEATH = vec3(0.50, 0.48, 0.30);
const vec3 WOODLAND = vec3(0.19, 0.29, 0.13);
const vec3 DARK_ROCK = vec3(0.30, 0.30, 0.29);
const vec3 PALE_ROCK = vec3(0.63, 0.62, 0.57);
const vec3 SNOW = vec3(0.90, 0.91, 0.95);
const vec3 SAND = vec3(0.83, 0.76, 0.58);
const vec3 ROAD = vec3(0.62, 0.53, 0.39);
const vec3 SHALLOWS = vec3(0.16, 0.60, 0.62);

// What is seen of lit ground through `depth` metres of sea, with foam along the shore.
vec3 through_water(vec3 colour, float depth, float ragged) {
    vec3 seen = mix(colour, SHALLOWS, 1.0 - exp(-0.75 * depth));
    seen = mix(seen, DEEP_SEA, 1.0 - exp(-0.2 * depth));
    float foam = smoothstep(0.0, 0.03, depth) * (1.0 - smoothstep(0.02, 0.3, depth + 0.5 * ragged));
    return mix(seen, vec3(0.95), 0.6 * foam);
}

// By height and slope. Every border is frayed by the patterns, each of which is read at three sizes to hide its repeat.
vec3 shade(vec3 normal, float bulge) {
    float z = v_position.z + u_eye_z;
    vec2 sheared = v_position.xy + vec2(0.6, -0.45) * z; // so that cliffs are not streaked
    vec4 fine = texture(u_patterns, pattern_uv(sheared, 823.0)) - 0.5;
    vec4 middle = texture(u_patterns, pattern_uv(sheared, 53.0).yx) - 0.5;
    vec4 broad = texture(u_patterns, v_overview / max(u_relief_size.x, u_relief_size.y) * 5.0) - 0.5;

    float above_sea = v_position.z - u_water_z;
    float altitude = (z - u_climate.x) / u_climate.y + 0.2 * broad.a + 0.06 * middle.a;
    float steep = 1.0 - normal.z + 0.07 * middle.a + 0.16 * middle.g + 0.07 * fine.g + 0.12 * bulge;

    vec3 colour = mix(LUSH_GRASS, DRY_GRASS, clamp(0.42 + 0.9 * broad.a + 0.7 * middle.a + bulge, 0.0, 1.0));
    colour = mix(colour, HEATH, smoothstep(0.3, 0.62, altitude));
    colour = mix(colour, WOODLAND, 0.85 * v_road_wood.w);
    colour *= 1.0 + 0.55 * fine.r + 0.3 * middle.r;

    vec3 rock = mix(DARK_ROCK, PALE_ROCK, 0.5 + 1.5 * middle.g + 1.0 * fine.g + 0.6 * broad.g + 0.5 * bulge);
    colour = mix(colour, rock, smoothstep(0.2, 0.245, steep + 0.2 * smoothstep(0.5, 0.8, altitude)));
    colour = mix(colour, SNOW, smoothstep(0.8, 0.86, altitude - 0.4 * steep - 0.2 * bulge + 0.08));

    float grit = 1.0 + 0.4 * fine.b + 0.2 * middle.b;
    float beach = 1.0 - smoothstep(1.2, 2.0, above_sea + 2.4 * middle.a + 1.2 * fine.r + 5.0 * max(steep - 0.1, 0.0));
    colour = mix(colour, SAND * grit * mix(0.82, 1.0, smoothstep(0.05, 0.4, above_sea)), beach);

    float off_road = length(v_road_wood.xy);
    float verge = max(off_road, v_road_wood.z) - u_road_half_width + 1.3 * fine.a + 1.1 * fine.r;
    float ruts = 1.0 - smoothstep(0.0, 0.55, abs(off_road - 0.85));
    colour = mix(colour, ROAD * (grit + 0.07 * ruts), 1.0 - smoothstep(-0.5, 0.4, verge));

    colour *= light_on(normal) * (1.0 + 0.35 * min(bulge, 0.0));
    return through_water(colour, max(-above_sea, 0.0), middle.a + fine.a);
}

#endif

void main() {
    vec3 relief = 2.0 * texture(u_relief, (v_overview + 0.5) / u_relief_size).rgb - 1.0;
    vec3 far_normal = vec3(relief.xy, sqrt(max(1.0 - dot(relief.xy, relief.xy), 0.0)));
    vec3 colour = shade(normalize(mix(v_normal, far_normal, v_far)), relief.z);
    put_surface(vec4(mix(colour, u_haze.rgb, v_haze), 1.0), v_position.z, KIND_TERRAIN);
}
