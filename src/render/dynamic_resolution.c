#include "render/dynamic_resolution.h"

#include "math/vec.h"

#define STEP 0.125    // every change of size allocates new targets, so there are few sizes
#define TOLERANCE 1.2 // times the target: a frame may take this long before the scale drops

double lv_dynamic_resolution_scale(const lv_dynamic_resolution *resolution) {
    return 1 - STEP * resolution->reduction;
}

// The fewest steps that bring a frame within `seconds`, if its time is in proportion to its pixels.
static int reduction_for(double full_seconds, double seconds) {
    return (int)ceil((1 - lv_clamp(sqrt(seconds / lv_max(full_seconds, seconds)), LV_MIN_RENDER_SCALE, 1)) / STEP);
}

// Part of a frame's time does not shrink with it, so a small frame overstates the time of a larger one. The scale
// therefore rises only to a size that will be fast enough, and does not oscillate.
void lv_dynamic_resolution_record(lv_dynamic_resolution *resolution, double scale, double seconds) {
    double *last = resolution->full_seconds;
    last[2] = last[1];
    last[1] = last[0];
    last[0] = seconds / (scale * scale);
    const double median = lv_clamp(last[0], lv_min(last[1], last[2]), lv_max(last[1], last[2]));
    resolution->reduction =
        lv_clamp_int(resolution->reduction, reduction_for(median, TOLERANCE * LV_TARGET_FRAME_SECONDS),
                     reduction_for(median, LV_TARGET_FRAME_SECONDS));
}
