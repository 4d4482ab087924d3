// Part of terrain.frag: the markings of maps and roads.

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
