#include "viewer/dpi.h"

#include <SDL_syswm.h>

#include "math/vec.h"

#define DEFAULT_DPI 96.0

// Reads Xft.dpi, which SDL 2 ignores. Zero if it is not set. Xlib is loaded at run time, as SDL loads it, so that the
// program does not depend on it.
static double desktop_dpi(SDL_Window *window) {
    double dpi = 0;
#ifdef SDL_VIDEO_DRIVER_X11
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version)
    const bool is_x11 = SDL_GetWindowWMInfo(window, &info) && info.subsystem == SDL_SYSWM_X11;
    void *xlib = is_x11 ? SDL_LoadObject("libX11.so.6") : NULL;
    void *address = xlib ? SDL_LoadFunction(xlib, "XGetDefault") : NULL;
    char *(*get_default)(Display *, const char *, const char *);
    SDL_memcpy(&get_default, &address, sizeof address);
    const char *text = address ? get_default(info.info.x11.display, "Xft", "dpi") : NULL;
    dpi = text ? SDL_strtod(text, NULL) : 0;
    SDL_UnloadObject(xlib);
#endif
    (void)window;
    return dpi;
}

double lv_dpi_scale(SDL_Window *window) {
    const double dpi = desktop_dpi(window);
    return dpi > DEFAULT_DPI ? lv_min(dpi / DEFAULT_DPI, 4) : 1;
}
