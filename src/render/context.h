// A GL 3.3 core context, with a window or without. One at a time, on the main thread.
#pragma once

#include "core/error.h"

typedef struct lv_context lv_context;
struct SDL_Window;

// Needs no display and no GPU.
lv_context *lv_context_open_offscreen(lv_error *err);

// The size is in the desktop's own units, which on a high-DPI screen are larger than pixels.
lv_context *lv_context_open_window(const char *title, int width, int height, lv_error *err);

void lv_context_close(lv_context *context);

struct SDL_Window *lv_context_window(const lv_context *context);

// As GL names itself.
const char *lv_context_renderer(const lv_context *context);

// Whether GL is being imitated on the CPU.
bool lv_context_is_software(const lv_context *context);
