// Rings around the eye, each four times as wide as the last, so that no triangle is huge compared with its distance.
uniform float u_first_radius;

out vec3 v_position;

const float NEARER = 1.00001; // the sea wins the depth test against ground at its own level, even from far away
const int SIDES = 8;
const ivec2 CORNERS[6] = ivec2[](ivec2(0, 0), ivec2(0, 1), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(1, 0));

void main() {
    int quad = gl_VertexID / 6;
    ivec2 at = ivec2(quad % SIDES, quad / SIDES) + CORNERS[gl_VertexID % 6];
    float angle = radians(360.0) * float(at.x % SIDES) / float(SIDES);
    float radius = at.y == 0 ? 0.0 : u_first_radius * float(1 << (2 * at.y - 2));
    v_position = vec3(radius * cos(angle), radius * sin(angle), u_water_z);
    emit_vertex(u_to_clip * vec4(v_position, 1.0) * vec4(1.0, 1.0, NEARER, 1.0));
    slice_at(v_position);
}
