// Part of terrain.frag: the scene's own materials; see src/world/splat.h and src/render/splat_store.h.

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
