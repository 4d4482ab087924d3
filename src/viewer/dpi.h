// How large things should be on the user's screen.
#pragma once

#include <SDL.h>

// What to multiply sizes in the window's units by. Wayland, Windows and macOS scale those units, and so it is 1. On X11
// they are pixels, and the desktop's setting decides.
double lv_screen_zoom(SDL_Window *window);
