// Part of terrain.frag: the ground of a dat world, blended from its layers of textures.

uniform vec3 u_anchor, u_normal_map_grid;
uniform vec2 u_cell;
uniform sampler2DArray u_terrain_types, u_masks;
uniform usampler2D u_cells, u_layers; // lv_layer_map in src/visibility/layer_map.h
uniform sampler2D u_far_colours;

in vec2 v_cells;

const int TABLE_WIDTH = 4096;
const int MAX_LAYERS = 6;

// Blends a cell's layers, from the top down. `uv` runs east and south from the cell's north-west corner. Neighbouring
// pixels may be in different cells, so the derivatives are explicit. Masks are sampled at `uv`, and textures at
// `ground`. The result's alpha is the fraction that is not water.
vec4 composite(int entry, vec2 uv, vec2 ddx, vec2 ddy, TexCoord ground, float weight) {
    vec4 colour = vec4(0.0);
    int last = entry + MAX_LAYERS;
    do {
        vec4 layer = vec4(texelFetch(u_layers, ivec2(entry % TABLE_WIDTH, entry / TABLE_WIDTH), 0));
        float type = layer.x, repeats = layer.y, mask = layer.z, turns = layer.w;
        vec2 cos_sin = vec2(abs(turns - 2.0) - 1.0, 1.0 - abs(turns - 1.0));
        mat2 turn = mat2(cos_sin, -cos_sin.y, cos_sin.x);
        float kept = textureGrad(u_masks, vec3(turn * (uv - 0.5) + 0.5, mask - 1.0), turn * ddx, turn * ddy).r;
        kept *= min(mask, 1.0); // nothing shows through the base layer
        vec3 at = vec3(ground.at * repeats, type);
        colour += weight * (1.0 - kept) * textureGrad(u_terrain_types, at, ground.ddx * repeats, ground.ddy * repeats);
        weight *= kept;
    } while (weight > 0.002 && ++entry < last);
    return colour;
}

vec4 mean_colour() {
    return texture(u_far_colours, v_normal_map_pixel / (u_normal_map_size - 1.0));
}

#ifdef FAR_GROUND

vec3 shade(vec3 normal, float convexity) {
    return through_water(with_markings(mean_colour().rgb) * terrain_light(normal), 0.0);
}

#else

// Where a cell is only a few pixels wide, its mean colour takes over.
vec3 shade(vec3 normal, float convexity) {
    vec2 ddx = dFdx(v_cells) * vec2(1.0, -1.0), ddy = dFdy(v_cells) * vec2(1.0, -1.0);
    float far = smoothstep(0.3, 0.7, sqrt(max(dot(ddx, ddx), dot(ddy, ddy))));
    vec4 mixed = far * mean_colour();

    vec2 first = u_normal_map_grid.xy - u_anchor.xy;
    vec2 corner = clamp(floor(v_cells), first, first + u_normal_map_size - 2.0);
    int entry = int(texelFetch(u_cells, ivec2(corner + u_anchor.xy - u_normal_map_grid.xy), 0).r);
    vec2 uv = vec2(v_cells.x - corner.x, 1.0 - (v_cells.y - corner.y));
#ifdef FINE
    // The textures are warped and mottled to hide their repeats, and get detail noise where their texels are large.
    vec4 broad = texture(u_patterns, pattern_uv(v_position.xy, 7.0)) - 0.5;
    vec4 middle = texture(u_patterns, pattern_uv(v_position.xy, 29.0).yx) - 0.5;
    mat3x2 plane = plane_for(normal, 0.4 * middle.r);
    vec3 cells = vec3(v_cells, (v_position.z + u_eye_z) / u_cell.x) * vec3(1.0, -1.0, -1.0);
    TexCoord ground = TexCoord(plane * cells + 0.9 * vec2(broad.a, 0.2 * middle.a), plane * dFdx(cells), plane * dFdy(cells));
    mixed += composite(entry, uv, ddx, ddy, ground, 1.0 - far);
    vec4 fine = pattern_at(project_onto(plane), vec2(1601.0, 907.0));
    vec2 bent = rotate_scale(pattern_uv(v_position.xy, 1.0), vec2(211.0, 97.0)) + 1.5 * broad.ag + 0.5 * middle.a;
    vec4 ripples = texture(u_patterns, bent) - 0.5;
    float wet = 1.0 - smoothstep(0.25, 0.6, mixed.a + 0.3 * ripples.a);
    float grain = 0.4 * fine.r + 0.15 * ripples.r + 0.2 * middle.a + 0.12 * middle.r + 0.25 * min(convexity, 0.0);
    vec3 mottling = (1.0 + grain) * (1.0 + broad.a * vec3(0.34, 0.24, 0.1));
    float sunlight = sunlight_on(normal);
    vec4 reflected = wet * reflected_by_water(v_position, 0.5 * ripples + 0.7 * fine, 0.5 * middle, sunlight);
    vec3 colour = with_markings(mixed.rgb * mix(mottling, vec3(1.0), wet)) * outdoor_light(normal, TERRAIN_AMBIENT, sunlight);
    return through_water(colour * (1.0 - reflected.a) + reflected.rgb, 0.0);
#else
    mixed += composite(entry, uv, ddx, ddy, TexCoord(uv, ddx, ddy), 1.0 - far);
    return through_water(with_markings(mixed.rgb) * terrain_light(normal), 0.0);
#endif
}

#endif
