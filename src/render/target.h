// A render target: the framebuffer that a frame is drawn into. Zero-initialise it.
#pragma once

#include "render/gl.h"
#include "visibility/camera.h"

// In the order of the outputs in shaders/common.glsl.
typedef enum lv_output { LV_OUTPUT_COLOUR, LV_OUTPUT_Z, LV_OUTPUT_KIND, LV_OUTPUTS } lv_output;

typedef struct lv_target_spec {
    int width, height, samples;
    bool has_probes; // has attachments for z and kind, as well as colour
    bool has_stencil;
} lv_target_spec;

typedef struct lv_target {
    lv_target_spec spec;
    GLuint framebuffer, outputs[LV_OUTPUTS], depth;
} lv_target;

// Binds the target, first recreating it if its format has changed.
bool lv_target_bind(lv_target *target, lv_target_spec spec, lv_error *err);

// Clears the bound target to a colour, a NaN height, the sky's kind and the far depth.
void lv_target_clear(const lv_target *target, const float colour[4]);

// Enables the scissor test for a rectangle in normalised device coordinates, rounded outwards. It may be empty.
void lv_target_scissor(const lv_view *view, lv_rect rect);

// Sets the write masks of the colour and of the probes.
void lv_target_write_mask(bool colour, bool probes);

// Resolves the colour into a target of the same size.
void lv_target_resolve(const lv_target *target, const lv_target *to);

// Stretches the colour over a window of this size. The target must not be multisampled.
void lv_target_present(const lv_target *target, int width, int height);

// Reads one output with the top row first: lv_rgba, float or uint8_t for each pixel.
void lv_target_read(const lv_target *target, lv_output output, void *pixels);

void lv_target_free(lv_target *target);
