// The attributes are lv_vertex, of src/model/model.h, and then lv_instance, of src/render/model_store.h.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_colour;
layout(location = 4) in mat3x4 a_to_world;
layout(location = 7) in vec2 a_kind_tinge;

uniform float u_glow;

out vec4 v_colour;
out vec2 v_uv;
out float v_z;
out float v_haze;
flat out uint v_kind;

const vec3 TINGE = vec3(0.2, 0.11, 0.02);

void main() {
    vec3 position = vec4(a_position, 1.0) * a_to_world;
    vec3 normal = vec4(a_normal, 0.0) * a_to_world;
    gl_Position = u_to_clip * vec4(position, 1.0);

    vec3 light = light_on(normal * inversesqrt(max(dot(normal, normal), 1e-12)));
    light = max(light, min(light + u_glow, 1.0));
    v_colour = vec4(a_colour.rgb * (1.0 + a_kind_tinge.y * TINGE) * light, a_colour.a);
    v_uv = a_uv;
    v_z = position.z;
    v_haze = haze_at(length(position));
    v_kind = uint(a_kind_tinge.x);
}
