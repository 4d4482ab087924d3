// Part of terrain.frag: an image that is draped over the ground.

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
