// A full-screen triangle at the far plane.
out vec3 v_direction;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    v_direction = u_forward.xyz + corner.x * u_right.xyz + corner.y * u_up.xyz;
    skip_slice();
    emit_vertex(vec4(corner, 0.0, 1.0));
}
