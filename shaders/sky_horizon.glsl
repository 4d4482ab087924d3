// Part of sky.vert and sky.frag: where the horizon lies.

const float HORIZON_HAZE_TOP = 0.06; // the rise at which the haze over a world's own sky ends

// How far a direction in terrain space rises above the horizon.
float horizon_rise(vec3 direction) {
#ifdef OVER_SEA
    return direction.z; // the sea tilts with its terrain
#else
    return (u_to_sky * direction).z;
#endif
}
