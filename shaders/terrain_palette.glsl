// Part of terrain.frag: the ground of a heightmap that has no materials of its own.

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

#ifndef INLAND
    float grit = 1.0 + 0.4 * fine.b + 0.2 * middle.b;
    float shore = above_sea + 2.4 * middle.a + 1.2 * fine.r + 5.0 * max(steep - 0.1, 0.0);
    colour = mix(colour, SAND_COLOUR * grit * mix(WET_SAND, 1.0, DRY_SAND_WEIGHT(above_sea)), SAND_WEIGHT(shore));
    colour = with_road(colour, fine, grit);
#endif

#ifdef FINE
    float ragged = 0.2 + 0.5 * middle.a + 0.7 * near.a + 0.8 * fine.r;
#else
    float ragged = middle.a + fine.a;
#endif
    return Ground(colour * (1.0 + HOLLOW_SHADE * min(convexity, 0.0)), ragged);
}
