#include "render/context.h"

#include <glad/gl.h>

#include <SDL.h>

#include "core/array.h"

#define REMEDY "update the graphics driver, or use Mesa's software one"

struct lv_context {
    SDL_Window *window;
    SDL_GLContext gl;
};

static GLADapiproc find_function(const char *name) {
    // ISO C has no cast from an object pointer to a function pointer.
    void *address = SDL_GL_GetProcAddress(name);
    GLADapiproc function;
    SDL_memcpy(&function, &address, sizeof function);
    return function;
}

static void request_version(int major, int minor, int profile, int flags) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, flags);
}

// Retries with any GL version, so that the error can say what the driver does support.
static bool report_unsupported_gl(lv_context *context, lv_error *err) {
    lv_error_set(err, LV_ERROR_GRAPHICS, "OpenGL 3.3 is needed and could not be started (%s); " REMEDY, SDL_GetError());
    request_version(1, 0, 0, 0);
    if (context->window && !context->gl)
        context->gl = SDL_GL_CreateContext(context->window);
    const PFNGLGETSTRINGPROC get_string = context->gl ? (PFNGLGETSTRINGPROC)find_function("glGetString") : NULL;
    const GLubyte *version = get_string ? get_string(GL_VERSION) : NULL,
                  *name = get_string ? get_string(GL_RENDERER) : NULL;
    if (version && name && SDL_strcmp((const char *)version, "3.3") < 0)
        lv_error_set(err, LV_ERROR_GRAPHICS, "OpenGL 3.3 is needed, and %s has only %s; " REMEDY, name, version);
    return false;
}

static bool start_gl(lv_context *context, const char *title, int width, int height, Uint32 flags, lv_error *err) {
    request_version(3, 3, SDL_GL_CONTEXT_PROFILE_CORE,
                    SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG); // macOS requires the flag
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // we draw into our own framebuffers
    context->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                       flags | SDL_WINDOW_OPENGL);
    context->gl = context->window ? SDL_GL_CreateContext(context->window) : NULL;
    if (!context->gl || !gladLoadGL(find_function) || !GLAD_GL_VERSION_3_3)
        return report_unsupported_gl(context, err);
    gladUninstallGLDebug(); // its hooks would check for errors after every call
    return true;
}

static lv_context *start(const char *title, int width, int height, Uint32 flags, lv_error *err) {
    lv_context *context = SDL_calloc(1, sizeof *context);
    if (context ? start_gl(context, title, width, height, flags, err) : lv_out_of_memory(err))
        return context;
    lv_context_close(context);
    SDL_VideoQuit();
    return NULL;
}

static bool is_one_of(const char *text, const char *const *words, size_t count) {
    for (size_t i = 0; text && i < count; i++)
        if (SDL_strstr(text, words[i]))
            return true;
    return false;
}

// Returns false if there is no display, in which case SDL would fall back to a driver with invisible windows.
static bool start_display(void) {
    static const char *const invisible_drivers[] = {"offscreen", "dummy", "evdev"};
#ifdef __linux__
    // If allowed to probe, SDL would take over a text console, and Wayland's library would print its own errors.
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER"))
        return false;
#endif
    if (SDL_VideoInit(NULL) == 0 &&
        !is_one_of(SDL_GetCurrentVideoDriver(), invisible_drivers, LV_COUNT(invisible_drivers)))
        return true;
    SDL_VideoQuit();
    return false;
}

lv_context *lv_context_open_offscreen(lv_error *err) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // nothing polls SDL's events here, so Ctrl+C must keep working
    lv_error_set(err, LV_ERROR_GRAPHICS, "this SDL cannot draw without a display, and there is none");
    lv_context *context = SDL_VideoInit("offscreen") == 0 ? start("", 1, 1, SDL_WINDOW_HIDDEN, err) : NULL;
    return context || !start_display() ? context : start("", 1, 1, SDL_WINDOW_HIDDEN, err);
}

lv_context *lv_context_open_window(const char *title, int width, int height, lv_error *err) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1"); // by name, because SDL before 2.24 has no macro for it
    if (!start_display()) {
        lv_error_set(err, LV_ERROR_GRAPHICS,
                     "there is no display to open a window on; `landview shot -o shot.png` draws without one");
        return NULL;
    }
    lv_context *context = start(title, width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, err);
    if (context)
        SDL_GL_SetSwapInterval(1);
    return context;
}

void lv_context_close(lv_context *context) {
    if (!context)
        return;
    if (context->gl)
        SDL_GL_DeleteContext(context->gl);
    if (context->window)
        SDL_DestroyWindow(context->window);
    SDL_free(context);
    SDL_VideoQuit();
    SDL_Quit();
}

struct SDL_Window *lv_context_window(const lv_context *context) {
    return context->window;
}

const char *lv_context_renderer(const lv_context *context) {
    (void)context; // it is always the current context
    const GLubyte *name = glGetString(GL_RENDERER);
    return name ? (const char *)name : "";
}

bool lv_context_is_software(const lv_context *context) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    return is_one_of(lv_context_renderer(context), names, LV_COUNT(names));
}
