// A line, as a strip of four vertices with a width in pixels.
layout(location = 0) in vec4 a_from_width;
layout(location = 1) in vec4 a_to_opacity; // the opacity is for where it is occluded
layout(location = 2) in vec4 a_colour;

uniform vec2 u_size; // of the image, in pixels
uniform float u_is_visible;

flat out vec4 v_colour;

// Clips one end of a line to the near plane.
vec4 clip_to_near(vec4 end, vec4 other) {
    float min_w = 1.01 * u_near;
    return end.w < min_w && other.w > min_w ? mix(end, other, (min_w - end.w) / (other.w - end.w)) : end;
}

void main() {
    vec4 a = u_to_clip * vec4(bias_to_eye(a_from_width.xyz), 1.0), b = u_to_clip * vec4(bias_to_eye(a_to_opacity.xyz), 1.0);
    vec4 from = clip_to_near(a, b), to = clip_to_near(b, a);
    vec2 along = (to.xy / to.w - from.xy / from.w) * u_size;
    along *= inversesqrt(max(dot(along, along), 1e-12));
    vec4 end = gl_VertexID < 2 ? from : to;
    float side = float(gl_VertexID % 2 * 2 - 1);
    end.xy += vec2(-along.y, along.x) * (side * a_from_width.w * end.w) / u_size;
    emit_vertex(end);
    skip_slice();
    v_colour = vec4(a_colour.rgb, 1.0) * a_colour.a * max(a_to_opacity.w, u_is_visible);
}
