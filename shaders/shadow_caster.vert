// Draws a model into a shadow cascade. The attributes are those of model.vert.
layout(location = 0) in vec3 a_position;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_colour;
layout(location = 4) in vec2 a_layers;
layout(location = 5) in mat3x4 a_to_world;

uniform float u_cascade;

#ifdef ALPHA_TEST
uniform vec2 u_scroll;

out vec4 v_uv_layer_alpha;
#endif

void main() {
    vec3 position = vec4(a_position, 1.0) * a_to_world, point = u_to_sun * position;
    vec4 cascade = u_cascades[int(u_cascade)];
    emit_vertex(vec4((point.xy - cascade.xy) * cascade.z, shadow_depth(point), 1.0));
    slice_at(position);
#ifdef ALPHA_TEST
    v_uv_layer_alpha = vec4(a_uv + u_scroll, a_layers.x, a_colour.a);
#endif
}
