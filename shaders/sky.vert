// A full-screen triangle at the far plane, clipped to where its variant of sky.frag has something to show.
#include "sky_horizon.glsl"

out vec3 v_direction;

const float OVERLAP = 0.005; // of the two halves of the sky, so that no pixel falls between them

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    v_direction = u_forward.xyz + corner.x * u_right.xyz + corner.y * u_up.xyz;
    skip_slice();
    emit_vertex(vec4(corner, 0.0, 1.0));
    float longest = length(u_forward.xyz + u_right.xyz + u_up.xyz);
    float rise = horizon_rise(v_direction);
#if defined(HORIZON_ONLY)
    gl_ClipDistance[1] = HORIZON_HAZE_TOP * longest - rise;
#elif defined(BELOW_HORIZON)
    gl_ClipDistance[1] = -rise - OVERLAP;
#else
    gl_ClipDistance[1] = rise + 2.0 * OVERLAP;
#endif
}
