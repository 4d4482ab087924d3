// An OpenGL 3.3 core context, with a window or headless. Open only one at a time, on the main thread.
#pragma once

#include "core/error.h"

typedef struct lv_context lv_context;
struct SDL_Window;

// Opens a headless context, which needs no display and no GPU.
lv_context *lv_context_open_offscreen(lv_error *err);

// The size is in desktop units, which are larger than pixels on a high-DPI screen.
lv_context *lv_context_open_window(const char *title, int width, int height, lv_error *err);

void lv_context_close(lv_context *context);

struct SDL_Window *lv_context_window(const lv_context *context);

// Returns GL_RENDERER.
const char *lv_context_renderer(const lv_context *context);

// Returns true for a software rasteriser, such as llvmpipe.
bool lv_context_is_software(const lv_context *context);
