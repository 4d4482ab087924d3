// HiDPI scaling of the panels.
#pragma once

#include <SDL.h>

// The factor for sizes in the window's units. It is 1 on Wayland, Windows and macOS, which scale those units
// themselves. On X11 the units are pixels, and the factor comes from Xft.dpi.
double lv_dpi_scale(SDL_Window *window);
