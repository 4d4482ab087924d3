// Each instance is one wall of src/render/sides_pass.c, from its top edge down to the base.
layout(location = 0) in vec4 a_from;
layout(location = 1) in vec4 a_to;

uniform float u_base; // above the eye

out vec3 v_position;
out vec2 v_top; // the height of the wall's top above the eye, and 1 under a sea of no depth
flat out vec3 v_normal;

void main() {
    vec4 top = gl_VertexID < 2 ? a_from : a_to;
    v_position = vec3(top.xy, gl_VertexID % 2 == 0 ? top.z : u_base);
    v_top = top.zw;
    v_normal = normalize(vec3(a_to.y - a_from.y, a_from.x - a_to.x, 0.0));
    emit_vertex(u_to_clip * vec4(v_position, 1.0));
    slice_at(v_position);
}
