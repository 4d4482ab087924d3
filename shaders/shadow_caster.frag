#ifdef ALPHA_TEST
uniform sampler2DArray u_texture;
uniform float u_cutoff;

in vec4 v_uv_layer_alpha;
#endif

void main() {
#ifdef ALPHA_TEST
    if (texture(u_texture, v_uv_layer_alpha.xyz).a * v_uv_layer_alpha.w < u_cutoff)
        discard;
#endif
}
