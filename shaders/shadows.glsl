// How much of the sun reaches a point. See src/visibility/shadow_cascades.h and src/visibility/terrain_shadow_map.h.

#ifdef CASCADES

uniform sampler2D u_terrain_shadow;

// Maps a point in light space to a depth from 0 to 1.
float shadow_depth(vec3 point) {
    return 0.5 + point.z * (0.25 / u_shadow_range);
}

// A point below the ground, as in a cutout, is lit if the ground above it would be.
float terrain_shadow(vec3 position, bool is_ground) {
    vec2 shade = textureLod(u_terrain_shadow, position.xy * u_to_terrain_shadow.xy + u_to_terrain_shadow.zw, 0.0).rg;
    float height = is_ground ? 0.0 : max(position.z + u_eye_z - shade.r, 0.0);
    return 1.0 - smoothstep(0.0, u_terrain_shadow_softness, shade.g - height);
}

#if defined(FRAGMENT) && !defined(CASTER)

uniform sampler2DArrayShadow u_shadows;

// Both arguments are in light space. The lookup is offset a few texels along the normal, to prevent shadow acne.
float cascade_shadow(vec3 point, vec3 normal) {
    vec4 cascade = u_cascades[CASCADES - 1];
    float layer = float(CASCADES - 1);
    for (int i = CASCADES - 2; i >= 0; i--) {
        vec2 across = abs(point.xy - u_cascades[i].xy) * u_cascades[i].z;
        bool is_inside = max(across.x, across.y) < 0.98;
        cascade = is_inside ? u_cascades[i] : cascade;
        layer = is_inside ? float(i) : layer;
    }
#ifdef SOFT_SHADOWS
    vec3 biased = point + cascade.w * (2.2 * normal + vec3(0.0, 0.0, 1.0));
#else
    vec3 biased = point + cascade.w * (1.5 * normal + vec3(0.0, 0.0, 1.0));
#endif
    vec2 across = (biased.xy - cascade.xy) * cascade.z;
    vec4 at = vec4(0.5 + 0.5 * across, layer, shadow_depth(biased));
#ifdef SOFT_SHADOWS
    vec4 offset = vec4(0.35, 0.15, 0.0, -0.15) * cascade.z * cascade.w;
    float lit = 0.25 * (texture(u_shadows, at + offset.xyzz) + texture(u_shadows, at - offset.xyzz) +
                        texture(u_shadows, at + offset.wxzz) + texture(u_shadows, at - offset.wxzz));
#else
    float lit = texture(u_shadows, at);
#endif
    vec2 outer = abs(point.xy - u_cascades[CASCADES - 1].xy) * u_cascades[CASCADES - 1].z;
    return max(lit, smoothstep(0.8, 1.0, max(max(outer.x, outer.y), length(point) / u_shadow_range)));
}

#endif
#endif
