in float v_z;
in float v_haze;

// The colour is visible only in a closed doorway, where it stands in for the room behind.
void main() {
    emit_surface(vec4(mix(0.35 * u_indoor_ambient.rgb, u_haze.rgb, v_haze), 1.0), v_z, KIND_ROOM);
#ifdef FAR_DEPTH
    gl_FragDepth = 0.0;
#endif
}
