uniform sampler2D u_texture;
uniform float u_cutoff;
uniform vec2 u_blend; // each 0 or 1: whether alpha weakens the surface, and whether it hides what is behind

in vec4 v_colour;
in vec2 v_uv;
in float v_z;
in float v_haze;
flat in uint v_kind;

void main() {
    vec4 colour = texture(u_texture, v_uv) * v_colour;
#ifndef SOLID
    if (colour.a < max(u_cutoff, 0.004))
        discard;
#endif
#ifdef BLENDED
    // A surface that only adds light takes no haze.
    colour.rgb = mix(colour.rgb, u_haze.rgb, v_haze * u_blend.y) * mix(1.0, colour.a, u_blend.x);
    put_surface(vec4(colour.rgb, colour.a * u_blend.y), v_z, v_kind);
#else
    put_surface(vec4(mix(colour.rgb, u_haze.rgb, v_haze), 1.0), v_z, v_kind);
#endif
}
