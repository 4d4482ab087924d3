// A line, as a strip of four vertices with a width in pixels.
layout(location = 0) in vec4 a_from_width;
layout(location = 1) in vec3 a_to;
layout(location = 2) in vec4 a_colour;

uniform vec2 u_size; // of the image, in pixels
uniform float u_strength;

flat out vec4 v_colour;

// Clips one end of a line to the near plane.
vec4 in_front(vec4 end, vec4 other) {
    float least = 1.01 * u_near;
    return end.w < least && other.w > least ? mix(end, other, (least - end.w) / (other.w - end.w)) : end;
}

void main() {
    vec4 a = u_to_clip * vec4(nearer(a_from_width.xyz), 1.0), b = u_to_clip * vec4(nearer(a_to), 1.0);
    vec4 from = in_front(a, b), to = in_front(b, a);
    vec2 along = (to.xy / to.w - from.xy / from.w) * u_size;
    along *= inversesqrt(max(dot(along, along), 1e-12));
    vec4 end = gl_VertexID < 2 ? from : to;
    float side = float(gl_VertexID % 2 * 2 - 1);
    end.xy += vec2(-along.y, along.x) * (side * a_from_width.w * end.w) / u_size;
    put_vertex(end);
    leave_unsliced();
    v_colour = vec4(a_colour.rgb, 1.0) * a_colour.a * u_strength;
}
