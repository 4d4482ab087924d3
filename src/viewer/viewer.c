#include "viewer/viewer.h"

#include <SDL.h>

#include "viewer/input.h"

// Seconds.
#define LONGEST_STEP 1.0 // a longer gap between frames is a stall, and must not throw the camera across the map
#define FIRST_STEP 0.016 // for a key that has just woken the window

enum { DAY_MINUTES = 24 * 60, TIME_STEP = 30 }; // minutes

#define INDOOR_SPEED 4.0 // metres a second

typedef struct viewer {
    const lv_picture_request *request;
    lv_stage stage;
    lv_flight flight;
    lv_plan_options plan;
    bool no_nudge;
} viewer;

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static int minute_of(const viewer *v) {
    return lv_floor(v->plan.moment.time * DAY_MINUTES + 0.5) % DAY_MINUTES;
}

static void step_time(viewer *v, int steps) {
    const int minute = (minute_of(v) + steps * TIME_STEP) % DAY_MINUTES;
    v->plan.moment.time = (double)(minute < 0 ? minute + DAY_MINUTES : minute) / DAY_MINUTES;
}

// The window has no text of its own, so its title is the read-out.
static void set_title(const viewer *v) {
    const lv_camera *c = &v->flight.camera;
    char title[512], room[32] = "";
    if (v->plan.eye.presence == LV_IN_ROOM)
        SDL_snprintf(room, sizeof room, " | room 0x%08X", v->plan.eye.room);
    SDL_snprintf(
        title, sizeof title,
        "landview: %.200s | eye %.1f,%.1f,%.1f | heading %.0f pitch %.0f | %.*f m/s | nudge %s (N) | %02d:%02d%s",
        v->request->stage.window_title, c->eye.x, c->eye.y, c->eye.z, c->heading, c->pitch,
        v->flight.speed < 10 ? 2 : 0, v->flight.speed, v->no_nudge ? "off" : "on", minute_of(v) / 60, minute_of(v) % 60,
        room);
    SDL_SetWindowTitle(lv_context_window(v->stage.context), title);
}

static bool draw_frame(viewer *v, lv_error *err) {
    SDL_Window *window = lv_context_window(v->stage.context);
    int width, height; // in pixels, which on a high-DPI screen are not the window's units
    SDL_GL_GetDrawableSize(window, &width, &height);
    const lv_view view = lv_view_of(&v->flight.camera, SDL_max(width, 1), SDL_max(height, 1));
    v->plan.quality = v->stage.quality;
    const lv_draw_list *list = lv_plan(v->stage.planner, &view, &v->plan, err);
    if (!list || !lv_renderer_show(v->stage.renderer, list, (lv_draw_options){.no_nudge = v->no_nudge}, err))
        return false;
    v->plan.eye = list->eye;
    SDL_GL_SwapWindow(window);
    set_title(v);
    return true;
}

// Nothing moves by itself, so a window that is left alone sleeps and costs nothing.
static bool run(viewer *v, long frames, lv_error *err) {
    bool asleep = false;
    double last_step = now();
    for (long drawn = 0; !frames || drawn < frames;) {
        const lv_input input = lv_input_gather(asleep);
        if (input.quit)
            break;
        const double time = now();
        v->flight =
            lv_flight_step(v->flight, &input.flight, asleep ? FIRST_STEP : lv_min(time - last_step, LONGEST_STEP));
        v->no_nudge ^= input.switch_nudge;
        step_time(v, input.time_steps);
        last_step = time;
        asleep = !input.changed && drawn && !frames;
        if (asleep)
            continue;
        if (!draw_frame(v, err))
            return false;
        drawn++;
    }
    return true;
}

// There is no flying in an orthographic view, so the window starts high above the middle of its rectangle instead.
static lv_camera flyable(const lv_world *world, lv_camera camera) {
    if (!camera.is_top)
        return camera;
    const lv_vec2 middle = lv_vec2_mix(camera.region.min, camera.region.max, 0.5);
    const lv_vec2 half = lv_vec2_sub(camera.region.max, middle);
    const double height = lv_max(half.x, half.y) / tan(lv_radians(LV_DEFAULT_FOV) / 2);
    return (lv_camera){.eye = {middle.x, middle.y, lv_world_height_or(world, middle, 0) + height},
                       .pitch = -90,
                       .fov = LV_DEFAULT_FOV};
}

// From far above the land, or far outside it, flight starts fast.
static double starting_speed(const lv_world *world, lv_vec3 eye) {
    const lv_rect map = lv_grid_rect(&lv_world_source(world)->land.grid);
    const lv_vec2 nearest = {lv_clamp(eye.x, map.min.x, map.max.x), lv_clamp(eye.y, map.min.y, map.max.y)};
    const lv_vec3 ground = {nearest.x, nearest.y, lv_world_height_or(world, nearest, 0)};
    return lv_flight_speed_for(3 * lv_vec3_distance(eye, ground));
}

bool lv_viewer_run(lv_world *world, const lv_picture_request *request, long frames, lv_error *err) {
    viewer v = {.request = request,
                .flight.camera = flyable(world, request->camera),
                .plan = request->plan,
                .no_nudge = request->no_nudge};
    v.flight.speed = v.plan.eye.room ? INDOOR_SPEED : starting_speed(world, v.flight.camera.eye);
    const bool ok = lv_stage_open(&v.stage, world, &request->stage, err) && run(&v, frames, err);
    lv_stage_close(&v.stage);
    return ok;
}
