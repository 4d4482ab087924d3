// Part of terrain.frag: projecting textures and the noise patterns onto the ground.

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
