uniform sampler2D u_normal_map;
uniform vec2 u_normal_map_size;
uniform float u_nudge; // for contours, which are at the true heights

in vec3 v_position;
in vec3 v_normal;
in vec2 v_normal_map_pixel;
in float v_far;
in float v_haze;

#ifdef WITH_SEA
in float v_sea_depth;
#endif

float g_shore = 0.0; // set by main: 1 at the shore of a sea of no depth, and 0 far out; see src/visibility/open_sea.h

// The colour of lit ground as seen through the sea, with foam along the shore.
vec3 through_water(vec3 colour, float ragged) {
#ifdef WITH_SEA
    float open_depth = mix(SEA_OPEN_DEPTH, 0.1 * SEA_OPEN_DEPTH, sqrt(g_shore));
    float depth = abs(v_sea_depth) + fwidth(v_sea_depth) == 0.0 ? open_depth : max(v_sea_depth, 0.0);
    vec3 seen = through_sea(colour, depth);
    float foam = smoothstep(0.0, 0.03, depth) * (1.0 - smoothstep(0.02, 0.3, depth + 0.5 * ragged));
    return mix(seen, 0.95 * u_tint.rgb, SEA_FOAM * foam);
#else
    return colour;
#endif
}

float sunlight_on(vec3 normal) {
#ifdef CASCADES
    return terrain_shadow(v_position, true) * cascade_shadow(u_to_sun * v_position, u_to_sun * normal);
#else
    return 1.0;
#endif
}

uniform float u_hillshade; // 1 on real land, unless a drape brings its own shading

// Where a pixel spans several hills their slopes average out, so real land is lit as if it were steeper, as on a map.
vec3 hillshade_normal(vec3 normal) {
    float gain = 1.0 + u_hillshade * 1.5 * smoothstep(20.0, 200.0, pixel_at(length(v_position)));
    return normalize(vec3(gain * normal.xy, normal.z));
}

vec3 terrain_light(vec3 normal) {
    return outdoor_light(hillshade_normal(normal), TERRAIN_AMBIENT, sunlight_on(normal));
}

// A texture coordinate and its screen-space derivatives.
struct TexCoord {
    vec2 at, ddx, ddy;
};

// Triplanar mapping without blending: returns the projection onto the plane that the ground faces most, so that a cliff
// is textured from the side. `ragged` frays the border between two planes.
mat3x2 plane_for(vec3 normal, float ragged) {
    vec3 facing = abs(normal) * vec3(1.0 + ragged, 1.0 - ragged, 1.15 + 1.5 * ragged);
    return facing.z >= max(facing.x, facing.y) ? mat3x2(1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
           : facing.x > facing.y               ? mat3x2(0.0, 0.0, 1.0, 0.0, 0.0, 1.0)
                                               : mat3x2(1.0, 0.0, 0.0, 0.0, 0.0, 1.0);
}

// Texture coordinates in metres. The derivatives are scaled down, because ground is mostly seen at a grazing angle.
TexCoord project_onto(mat3x2 plane) {
    return TexCoord(plane * (v_position + vec3(u_pattern_origin, u_eye_z)), plane * dFdx(0.7 * v_position),
                plane * dFdy(0.7 * v_position));
}

// Samples the noise patterns, centred on zero. `repeats` must be whole numbers. Its length is the number of repeats in
// 4096 m, and its angle rotates them, so that different sizes do not line up.
vec4 pattern_at(TexCoord coord, vec2 repeats) {
    vec2 by = repeats / 4096.0;
    return textureGrad(u_patterns, rotate_scale(coord.at, by), rotate_scale(coord.ddx, by), rotate_scale(coord.ddy, by)) - 0.5;
}

// Bump mapping for rock: where the pattern falls towards the sun, the surface faces the sun and is lighter.
float crags_at(TexCoord coord, mat3x2 plane, vec2 repeats, float here) {
    coord.at += plane * u_sun.xyz * (45.0 / length(repeats));
    return here - pattern_at(coord, repeats).g;
}

// ---- Virtual textures; see src/visibility/drape_pages.h and src/render/drape_store.h

const float PAGE_SIDE = 256.0, PAGE_BORDER = 4.0, PAGE_CORE = PAGE_SIDE - 2.0 * PAGE_BORDER;
const int TABLE_WINDOW = 64;

struct Layout {
    vec2 scale, origin; // from a position to the image's texture coordinates
    vec2 size;          // in pixels
    vec2 centre;        // the page of level 0 that the page table is centred on
    vec2 eye;           // in such pages, from that one
    vec2 levels;        // x is the number that are finer than the overview
};

// The factor by which derivatives are scaled down at a grazing angle, as in project_onto.
float sharpening(vec2 ddx, vec2 ddy) {
    return mix(0.45, 1.0, min(length(ddx), length(ddy)) / max(length(ddx), length(ddy)));
}

TexCoord coord_in(Layout image, vec2 position) {
    vec2 ddx = dFdx(position), ddy = dFdy(position);
    vec2 scale = sharpening(ddx, ddy) * image.scale;
    return TexCoord(position * image.scale + image.origin, ddx * scale, ddy * scale);
}

float is_inside(TexCoord coord) {
    return step(max(abs(coord.at.x - 0.5), abs(coord.at.y - 0.5)), 0.5);
}

// The colour of the finest page at a position, or `otherwise` if there is none.
vec4 page_colour(sampler2DArray pages, usampler2D table, Layout image, vec2 position, TexCoord coord, vec4 otherwise) {
    vec2 in_pages = image.size / PAGE_CORE;
    vec2 at = clamp(position * image.scale * in_pages + image.eye, -image.centre, in_pages - image.centre - 1e-3);
    float reach = max(max(abs(at.x), abs(at.y)), 1.0) / float(TABLE_WINDOW / 2 - 2);
    int window = int(clamp(ceil(log2(reach)), 0.0, image.levels.x));
    ivec2 finest = ivec2(image.centre) + ivec2(floor(at));
    ivec2 slot = ((finest >> window) & (TABLE_WINDOW - 1)) + ivec2(0, window * TABLE_WINDOW);
    ivec2 entry = ivec2(texelFetch(table, slot, 0).rg);
    int level = max(entry.y - 1, 0);
    float per_page = PAGE_CORE / (float(1 << level) * PAGE_SIDE);
    vec2 in_page = (at + vec2(ivec2(image.centre) - (finest >> level << level))) * per_page + PAGE_BORDER / PAGE_SIDE;
    vec2 per_uv = in_pages * per_page;
    vec4 sharp = textureGrad(pages, vec3(in_page, float(entry.x)), coord.ddx * per_uv, coord.ddy * per_uv);
    return entry.y > 0 ? sharp : otherwise;
}

// Green ground gets the grain of grass, and the rest that of gravel.
float grain_of(vec3 colour, vec4 fine, vec4 finest) {
    float green = smoothstep(0.0, 0.06, colour.g - 0.5 * (colour.r + colour.b));
    return mix(1.2 * fine.b + 1.8 * finest.b + fine.g, 1.6 * fine.r + 2.4 * finest.r, green) + 0.5 * fine.a;
}

#if defined(MARKED) || defined(MARKED_BY_PAGES)
#define WITH_MARKINGS
uniform sampler2D u_markings;
uniform sampler2DArray u_marking_pages;
uniform usampler2D u_marking_table;
uniform Layout u_markings_layout;

const float MARKING_GRAIN = 0.16;

vec4 g_reflected = vec4(0.0); // set by with_markings: what its water reflects

// Paints a map's roads, fields and water over the unlit ground; see src/visibility/marking_paint.h.
vec3 with_markings(vec3 ground) {
    TexCoord coord = coord_in(u_markings_layout, v_position.xy);
    vec4 paint = textureGrad(u_markings, coord.at, coord.ddx, coord.ddy);
#ifdef MARKED_BY_PAGES
    paint = page_colour(u_marking_pages, u_marking_table, u_markings_layout, v_position.xy, coord, paint);
#endif
    paint *= is_inside(coord);
    vec4 fine = texture(u_patterns, pattern_uv(v_position.xy, 607.0)) - 0.5;
    vec4 finest = texture(u_patterns, pattern_uv(v_position.xy, 2617.0).yx) - 0.5;
    float wet = smoothstep(0.1, 0.22, paint.b - paint.r);
    g_reflected = wet * reflected_by_water(v_position, 0.6 * fine, 0.3 * finest, 0.5);
    float grain = MARKING_GRAIN * (1.0 - wet) * grain_of(paint.rgb, fine, finest);
    return ground * (1.0 - paint.a) + paint.rgb * (1.0 + grain);
}
#else
vec3 with_markings(vec3 ground) {
    return ground;
}
#endif

#ifdef PLAIN

in vec3 v_lit, v_unlit;

#elif defined(ELEVATION) || defined(CLAY)

uniform sampler2D u_surface; // the colour ramp, or src/visibility/occlusion_map.h
uniform vec2 u_ramp_range;   // its lowest height, and its span

vec3 shade(vec3 normal, float convexity) {
#ifdef ELEVATION
    vec3 colour = textureLod(u_surface, vec2((v_position.z + u_eye_z - u_ramp_range.x) / u_ramp_range.y, 0.5), 0.0).rgb;
    colour = with_markings(colour) * terrain_light(normal) * (1.0 + HOLLOW_SHADE * min(convexity, 0.0));
#else
    // A studio light: a white sky, dimmed by what hides it, and a soft sun.
    float sky = texture(u_surface, (v_normal_map_pixel + 0.5) / u_normal_map_size).r;
    float sun = sunlight_on(normal) * max(dot(hillshade_normal(normal), u_sun.xyz), 0.0);
    vec3 light = 0.4 * sky * sky * sky * u_tint.rgb * u_tint.rgb + 1.2 * sun * sun * sqrt(sky) * u_sun_colour.rgb;
    vec3 colour = with_markings(CLAY_COLOUR) * sqrt(light) * (1.0 + clamp(convexity, -0.3, 0.1));
#endif
    return through_water(colour, 0.0);
}

#elif defined(LAYERED)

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

// Where a cell is only a few pixels wide, its mean colour takes over.
vec3 shade(vec3 normal, float convexity) {
    vec2 ddx = dFdx(v_cells) * vec2(1.0, -1.0), ddy = dFdy(v_cells) * vec2(1.0, -1.0);
    float far = smoothstep(0.3, 0.7, sqrt(max(dot(ddx, ddx), dot(ddy, ddy))));
    vec4 mixed = far * texture(u_far_colours, v_normal_map_pixel / (u_normal_map_size - 1.0));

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

#else

uniform float u_road_half_width;

in vec4 v_road_wood;

#ifdef WITH_ROAD_MAP
uniform sampler2D u_roads; // see src/visibility/road_map.h
uniform vec2 u_roads_corner;

const float ROAD_MAP_SIDE = 2048.0;
const float ROAD_MAP_REACH = 255.0 / 32.0;
#endif

vec3 with_road(vec3 colour, vec4 fine, float grit) {
    float off_road = max(length(v_road_wood.xy), v_road_wood.z);
#ifdef WITH_ROAD_MAP
    vec2 uv = (v_position.xy - u_roads_corner) / ROAD_MAP_SIDE;
    float beyond = step(0.499, max(abs(uv.x - 0.5), abs(uv.y - 0.5)));
    off_road = mix(ROAD_MAP_REACH * textureLod(u_roads, uv, 0.0).r, off_road, beyond);
#endif
    float verge = off_road - u_road_half_width + 1.3 * fine.a + 1.1 * fine.r;
    float ruts = 1.0 - smoothstep(0.0, 0.55, abs(off_road - 0.85));
    return mix(colour, ROAD_COLOUR * (grit + 0.07 * ruts), ROAD_WEIGHT(verge));
}

// The unlit colour of the ground, and noise for the edge of the foam.
struct Ground {
    vec3 colour;
    float ragged;
};

// lv_altitude_range in src/visibility/terrain_materials.h.
uniform vec2 u_altitude_range;
uniform vec3 u_dryness;
uniform vec3 u_to_whole_map; // an offset and a scale, from pixels of the normal map to fractions of the terrain

// Repeats of 78, 6.7 and 1.6 m.
const vec2 MIDDLE = vec2(19.0, 49.0), NEAR = vec2(523.0, -311.0), FINEST = vec2(2203.0, 1409.0);

#ifdef SPLAT_LAYERS
// The scene's own materials; see src/world/splat.h and src/render/splat_store.h.
uniform sampler2DArray u_terrain_types, u_masks; // their textures, and the splat map
uniform vec2 u_splat_scale, u_splat_origin;      // as in Layout
uniform float u_splat_reach;                     // from the middle of the splat map to where it ends
uniform vec4 u_material_frames[8]; // the eye's position in repeats; and repeats per metre, negated for random tiling

// Each has its mean colour in three bytes, and above them its layer of the textures, counted from 1, or else 0. A
// software renderer takes a fifth longer over a frame if these are uniforms.
const int MATERIALS[8] = int[8](SPLAT_MATERIALS);

vec4 unpack(int material) {
    return vec4(ivec4(material) >> ivec4(16, 8, 0, 24) & 255) / vec4(255.0, 255.0, 255.0, 1.0);
}

// The weighted sum of the unpacked materials.
vec4 blend(vec4 low, vec4 high) {
    return mat4(unpack(MATERIALS[0]), unpack(MATERIALS[1]), unpack(MATERIALS[2]), unpack(MATERIALS[3])) * low +
           mat4(unpack(MATERIALS[4]), unpack(MATERIALS[5]), unpack(MATERIALS[6]), unpack(MATERIALS[7])) * high;
}

vec2 fray(vec2 at, float frequency, float amplitude) {
    return at + amplitude * (abs(fract(at.yx * frequency) - 0.5) - 0.25);
}

// A point in a material's texture.
struct Repeat {
    vec2 uv;         // in repeats
    vec2 in_patches; // as in lv_splat_patch_at in src/visibility/splat_tiling.h
    float scale, layer, is_random;
    vec3 mean;
};

// `metres` is the position, from the eye, on the plane of projection.
Repeat repeat_at(int material, mat3x2 plane, vec2 metres) {
    vec4 frame = u_material_frames[material];
    vec4 own = blend(vec4(equal(ivec4(material), ivec4(0, 1, 2, 3))), vec4(equal(ivec4(material), ivec4(4, 5, 6, 7))));
    vec2 uv = (metres * abs(frame.w) + plane * frame.xyz) * vec2(1.0, -1.0);
    vec2 in_patches = fray(fray(rotate_scale(uv, vec2(0.75, 0.5)), 6.0, 0.15), 1.25, 0.6);
    return Repeat(uv, in_patches, abs(frame.w), own.w - 1.0, step(frame.w, 0.0), own.rgb);
}

// How the texture differs from its mean colour, with the offset of the patch that is `steps` away.
vec3 detail_of(Repeat repeat, vec2 steps, TexCoord metres) {
    ivec2 index = ivec2(floor(repeat.in_patches) + steps) & (int(SPLAT_PATCHES) - 1);
    uint hash = uint(index.x + int(SPLAT_PATCHES) * index.y) * 0x9E3779B1u;
    hash = (hash ^ hash >> 15) * 0x85EBCA6Bu;
    vec2 uv = repeat.uv + repeat.is_random / 256.0 * vec2(ivec2(hash >> 24, hash >> 16 & 255u));
    vec2 ddx = metres.ddx * repeat.scale, ddy = metres.ddy * repeat.scale;
    return textureGrad(u_terrain_types, vec3(uv, repeat.layer), ddx, ddy).rgb - repeat.mean;
}

// A key is a texture's weight, with its material's index in the lowest three bits.
const float KEY_STEPS = 4080.0;

ivec4 keys_of(vec4 weights, int first) {
    ivec4 layers = ivec4(MATERIALS[first], MATERIALS[first + 1], MATERIALS[first + 2], MATERIALS[first + 3]) >> 24;
    return ivec4(weights * vec4(min(layers, 1)) * KEY_STEPS + 0.5) * 8 + first + ivec4(0, 1, 2, 3);
}

float weight_of(int key) {
    return float(key >> 3) / KEY_STEPS;
}

// Returns the greatest key, and zeroes it.
int take_heaviest(inout ivec4 low, inout ivec4 high) {
    ivec4 both = max(low, high);
    int key = max(max(both.x, both.y), max(both.z, both.w));
    low &= (low - key) >> 31;
    high &= (high - key) >> 31;
    return key;
}

// Blends the mean colours of all materials, and adds the detail of the textures that have the most weight.
Ground bare_ground(vec3 normal, float convexity) {
    vec2 at = v_position.xy * u_splat_scale + u_splat_origin;
    float is_covered = step(max(abs(at.x - 0.5), abs(at.y - 0.5)), u_splat_reach);
    vec4 low = mix(vec4(1.0, 0.0, 0.0, 0.0), texture(u_masks, vec3(at, 0.0)), is_covered);
#if SPLAT_LAYERS > 1
    vec4 high = is_covered * texture(u_masks, vec3(at, 1.0));
#else
    vec4 high = vec4(0.0);
#endif

#ifdef ALL_SPLAT_DETAIL
    vec2 sheared = v_position.xy + vec2(0.6, -0.45) * (v_position.z + u_eye_z);
    vec4 fine = texture(u_patterns, pattern_uv(sheared, 823.0)) - 0.5;
#else
    vec4 fine = vec4(0.0);
#endif
    // A top view has no cliffs to texture from the side, and so matches maps and exports.
    mat3x2 plane = plane_for(u_near > 0.0 ? normal : vec3(0.0, 0.0, 1.0), 0.3 * fine.a);
    vec2 ddx = plane * dFdx(v_position), ddy = plane * dFdy(v_position);
    TexCoord metres = TexCoord(plane * v_position, sharpening(ddx, ddy) * ddx, sharpening(ddx, ddy) * ddy);

    ivec4 low_keys = keys_of(low, 0), high_keys = keys_of(high, 4);
    int first = take_heaviest(low_keys, high_keys), second = take_heaviest(low_keys, high_keys);
    Repeat repeat = repeat_at(first & 7, plane, metres.at);
    vec2 within = fract(repeat.in_patches) - 0.5;
    float outwards = max(abs(within.x), abs(within.y));
    vec2 to_neighbour = sign(within) * step(outwards, abs(within));
    float feather = repeat.is_random * weight_of(first) * 0.5 * max(1.0 - (0.5 - outwards) / SPLAT_FEATHER, 0.0);
#ifdef ALL_SPLAT_DETAIL
    int third = take_heaviest(low_keys, high_keys);
    vec3 detail = feather * detail_of(repeat, to_neighbour, metres);
    detail += weight_of(second) * detail_of(repeat_at(second & 7, plane, metres.at), vec2(0.0), metres);
    detail += weight_of(third) * detail_of(repeat_at(third & 7, plane, metres.at), vec2(0.0), metres);
#else
    // There is time for only one more read: the neighbouring patch or the second texture, whichever has more weight.
    bool is_feathered = feather > weight_of(second);
    Repeat other = repeat_at((is_feathered ? first : second) & 7, plane, metres.at);
    vec3 detail = max(feather, weight_of(second)) * detail_of(other, float(is_feathered) * to_neighbour, metres);
    feather *= float(is_feathered);
#endif
    detail += (weight_of(first) - feather) * detail_of(repeat, vec2(0.0), metres);
    vec3 colour = (blend(low, high).rgb + detail) / dot(low + high, vec4(1.0));
#ifndef ALL_SPLAT_DETAIL
    fine = vec4(detail.g); // which frays roads and foam as well as noise does
#endif
#ifdef WITH_LANES
    colour = with_road(colour, fine, 1.0 + 0.4 * fine.b);
#endif
    return Ground(colour, fine.a);
}
#else
// Blends the palette's materials (src/visibility/terrain_materials.h) by height and slope. The noise patterns fray
// every border, and are sampled at several sizes to hide their repeats.
Ground bare_ground(vec3 normal, float convexity) {
    float z = v_position.z + u_eye_z;
    vec4 broad = texture(u_patterns, (u_to_whole_map.xy + v_normal_map_pixel * u_to_whole_map.z) * 5.0) - 0.5;
#ifdef FINE
    vec4 between = texture(u_patterns, pattern_uv(v_position.xy + vec2(0.6, -0.45) * z, 197.0)) - 0.5;
    mat3x2 plane = plane_for(normal, 0.5 * between.a + 0.4 * between.r);
    TexCoord coord = project_onto(plane);
    vec4 middle = pattern_at(coord, MIDDLE), near = pattern_at(coord, NEAR), finest = pattern_at(coord, FINEST);
    vec4 fine = vec4(0.65, 0.9, 0.6, 1.0) * near + vec4(1.0, 0.5, 1.0, 0.0) * finest;
    fine.rg += vec2(0.3, 0.4) * between.rg;
    float crags = crags_at(coord, plane, MIDDLE, middle.g) + 0.6 * crags_at(coord, plane, NEAR, near.g);
#else
    vec2 sheared = v_position.xy + vec2(0.6, -0.45) * z; // so that most cliffs are not streaked
    vec4 fine = texture(u_patterns, pattern_uv(sheared, 823.0)) - 0.5;
    vec4 middle = texture(u_patterns, pattern_uv(sheared, 53.0).yx) - 0.5;
#endif

    float above_sea = v_position.z - u_water_z;
    float altitude = (z - u_altitude_range.x) / u_altitude_range.y + 0.2 * broad.a + 0.06 * middle.a;
    float steep = 1.0 - normal.z + 0.07 * middle.a + 0.16 * middle.g + 0.07 * fine.g + 0.12 * convexity;
    float dryness = 0.42 + u_dryness.x * broad.a + 0.7 * middle.a + convexity + u_dryness.z * (z - u_dryness.y);

    vec3 colour = mix(LUSH_GRASS_COLOUR, DRY_GRASS_COLOUR, DRY_GRASS_WEIGHT(dryness));
    colour = mix(colour, HEATH_COLOUR, HEATH_WEIGHT(altitude));
    colour = mix(colour, WOODLAND_COLOUR, WOODLAND_WEIGHT(v_road_wood.w));
    colour *= 1.0 + 0.55 * fine.r + 0.3 * middle.r;

    vec3 rock = mix(ROCK_COLOUR, ROCK_HIGHLIGHT, 0.5 + 1.5 * middle.g + 1.0 * fine.g + 0.6 * broad.g + 0.5 * convexity);
#ifdef FINE
    rock *= 1.0 + 2.2 * crags;
    colour *= 1.0 + (between.a + near.a) * vec3(0.3, 0.12, 0.1);
    float meadow = smoothstep(0.03, 0.12, between.a + 0.5 * near.a - 0.5 * v_road_wood.w);
    float flowers = meadow * smoothstep(0.2, 0.3, finest.b);
    colour = mix(colour, vec3(0.95, 0.92, 0.6 + 2.0 * near.g), 0.85 * flowers);
#endif
    colour = mix(colour, rock, ROCK_WEIGHT(steep + ALPINE_WEIGHT(altitude)));
    colour = mix(colour, SNOW_COLOUR, SNOW_WEIGHT(altitude - 0.4 * steep - 0.2 * convexity + 0.08));

    float grit = 1.0 + 0.4 * fine.b + 0.2 * middle.b;
    float shore = above_sea + 2.4 * middle.a + 1.2 * fine.r + 5.0 * max(steep - 0.1, 0.0);
    colour = mix(colour, SAND_COLOUR * grit * mix(WET_SAND, 1.0, DRY_SAND_WEIGHT(above_sea)), SAND_WEIGHT(shore));

#ifdef FINE
    float ragged = 0.2 + 0.5 * middle.a + 0.7 * near.a + 0.8 * fine.r;
#else
    float ragged = middle.a + fine.a;
#endif
    return Ground(with_road(colour, fine, grit) * (1.0 + HOLLOW_SHADE * min(convexity, 0.0)), ragged);
}
#endif

#ifdef DRAPED
uniform sampler2D u_drape;
uniform sampler2DArray u_drape_pages;
uniform usampler2D u_drape_table;
uniform Layout u_drape_layout;

// The draped image, with premultiplied alpha.
vec4 drape_at(vec2 position) {
    TexCoord coord = coord_in(u_drape_layout, position);
    vec4 colour = textureGrad(u_drape, coord.at, coord.ddx, coord.ddy);
#ifdef WITH_DRAPE_PAGES
    colour = page_colour(u_drape_pages, u_drape_table, u_drape_layout, position, coord, colour);
#endif
#ifdef SEE_THROUGH
    colour *= is_inside(coord);
#endif
    return colour;
}

// Noise at three scales gives the image a grain where its own pixels are large. Mipmaps fade it out with distance.
Ground draped_ground(vec3 normal, float convexity) {
    vec4 drape = drape_at(v_position.xy);
#ifdef FINE
    // An image taken from above has almost no pixels on a cliff, so cliffs get the noise of rock.
    TexCoord coord = project_onto(plane_for(normal, 0.0));
    vec4 middle = pattern_at(coord, MIDDLE), fine = pattern_at(coord, NEAR), finest = pattern_at(coord, FINEST);
    float cliff = smoothstep(0.3, 0.5, 1.0 - normal.z);
#else
    vec4 middle = vec4(0.0), fine = texture(u_patterns, pattern_uv(v_position.xy, 607.0)) - 0.5;
    vec4 finest = texture(u_patterns, pattern_uv(v_position.xy, 2617.0).yx) - 0.5;
    float cliff = 0.0;
#endif
    float grain = grain_of(drape.rgb, fine, finest);
    float pixels_per_metre = u_drape_layout.scale.x * u_drape_layout.size.x;
    float is_magnified = smoothstep(1.0, 6.0, 1.0 / (pixels_per_metre * pixel_at(length(v_position))));
    vec3 colour = drape.rgb * (1.0 + DRAPE_GRAIN * is_magnified * mix(grain, 2.8 * fine.g + 3.6 * middle.g, cliff));
#ifdef SEE_THROUGH
    colour += (1.0 - drape.a) * bare_ground(normal, convexity).colour;
#endif
    return Ground(with_road(colour, fine, 1.0 + 0.4 * fine.b), fine.a);
}
#endif

vec3 shade(vec3 normal, float convexity) {
#ifdef DRAPED
    Ground ground = draped_ground(normal, convexity);
#else
    Ground ground = bare_ground(normal, convexity);
#endif
    return through_water(with_markings(ground.colour) * terrain_light(normal), ground.ragged);
}

#endif

#ifdef CUT
uniform samplerBuffer u_cutouts; // two texels each: its local x axis, then its corners along its own axes
uniform vec2 u_tile_cutouts;      // the first cutout that overlaps this tile, and their count

in vec2 v_unnudged;

bool is_in_cutout() {
    for (int i = int(u_tile_cutouts.x); i < int(u_tile_cutouts.x + u_tile_cutouts.y); i++) {
        vec2 axis = texelFetch(u_cutouts, 2 * i).xy;
        vec4 corners = texelFetch(u_cutouts, 2 * i + 1);
        vec2 local = v_unnudged * mat2(axis, -axis.y, axis.x);
        if (all(greaterThan(local, corners.xy)) && all(lessThan(local, corners.zw)))
            return true;
    }
    return false;
}
#endif

void main() {
#ifdef PLAIN
    vec3 colour = through_water(mix(v_unlit, v_lit, sunlight_on(v_normal)), 0.0);
#else
    vec4 texel = texture(u_normal_map, (v_normal_map_pixel + 0.5) / u_normal_map_size);
    vec3 normal_sample = 2.0 * texel.rgb - 1.0;
    g_shore = texel.a;
    vec3 far_normal = vec3(normal_sample.xy, sqrt(max(1.0 - dot(normal_sample.xy, normal_sample.xy), 0.0)));
    vec3 colour = shade(normalize(mix(v_normal, far_normal, v_far)), normal_sample.z);
#endif
#ifdef WITH_MARKINGS
    colour = colour * (1.0 - g_reflected.a) + g_reflected.rgb;
#endif
#ifdef OVERLAID
    colour = with_overlays(colour, v_position, u_nudge);
#endif
#ifdef CUT
    if (is_in_cutout()) // after all texture reads, whose derivatives need the neighbouring pixels
        discard;
#endif
    emit_surface(vec4(mix(colour, u_haze.rgb, v_haze), 1.0), height_above_eye(v_position), KIND_TERRAIN);
}
