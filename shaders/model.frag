uniform sampler2DArray u_texture;
uniform float u_cutoff;
uniform vec3 u_blend; // the surface's strength is x * alpha + y; z is 1 for alpha blending and 0 for additive

in vec4 v_colour;
in vec2 v_uv;
in float v_z;
in float v_haze;
flat in uint v_kind;
flat in float v_layer;

#ifdef EMISSIVE
uniform sampler2DArray u_emissive_texture;
uniform vec3 u_emissive;
flat in float v_emissive_layer;
#endif

#ifdef DETAILED
uniform sampler2DArray u_detail;
uniform float u_detail_repeats;
in vec3 v_light;
#endif

#if defined(OUTDOORS) && defined(CASCADES)
in vec3 v_in_shadow;
in vec3 v_sun_point, v_sun_normal;
#endif

#ifdef BLENDED
flat in float v_opacity;
#endif

void main() {
    vec4 colour = texture(u_texture, vec3(v_uv, v_layer)) * v_colour;
#ifdef DETAILED
    vec4 grain = texture(u_detail, vec3(v_uv * u_detail_repeats, 0.0));
    colour.rgb *= grain.rgb * v_light + 1.0 - grain.a;
#endif
#if defined(OUTDOORS) && defined(CASCADES)
    colour.rgb *= mix(v_in_shadow, vec3(1.0), cascade_shadow(v_sun_point, v_sun_normal));
#endif
#ifdef EMISSIVE
    // Light adds linearly, and colours have a gamma of about 2.
    vec3 emitted = u_emissive * texture(u_emissive_texture, vec3(v_uv, v_emissive_layer)).rgb;
    colour.rgb = min(sqrt(colour.rgb * colour.rgb + emitted * emitted), 1.0);
#endif
#ifdef ALPHA_TEST
    if (colour.a < u_cutoff)
        discard;
#endif
#ifdef BLENDED
    float strength = (u_blend.x * colour.a + u_blend.y) * v_opacity;
    if (colour.a < u_cutoff || strength < 0.002)
        discard;
    // An additive surface gets no haze.
    emit_surface(strength * vec4(mix(colour.rgb, u_haze.rgb, v_haze * u_blend.z), u_blend.z), v_z, v_kind);
#else
    emit_surface(vec4(mix(colour.rgb, u_haze.rgb, v_haze), 1.0), v_z, v_kind);
#endif
}
