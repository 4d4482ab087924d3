// A door, window or hatch.
layout(location = 0) in vec3 a_position;

uniform float u_distance_scale; // scales its distance from the eye, which does not change its outline on screen

out float v_z;
out float v_haze;

void main() {
    emit_vertex(u_to_clip * vec4(a_position, u_near > 0.0 ? 1.0 / u_distance_scale : 1.0));
    slice_at(a_position);
    v_z = height_above_eye(a_position);
    v_haze = haze_at(length(a_position));
}
