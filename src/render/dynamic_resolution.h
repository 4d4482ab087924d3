// Chooses the share of the image's width and height that is drawn while the camera moves, from how long the last few
// frames took. Zero-initialise it.
#pragma once

#define LV_MIN_RENDER_SCALE 0.5
#define LV_TARGET_FRAME_SECONDS (1.0 / 60)

typedef struct lv_dynamic_resolution {
    int reduction;          // steps below the full size
    double full_seconds[3]; // what each of the last frames would have taken at the full size, or 0
} lv_dynamic_resolution;

// From LV_MIN_RENDER_SCALE to 1, in eighths.
double lv_dynamic_resolution_scale(const lv_dynamic_resolution *resolution);

// Records a frame that was drawn at a scale. A single slow frame, as when a shader is compiled, changes nothing.
void lv_dynamic_resolution_record(lv_dynamic_resolution *resolution, double scale, double seconds);
