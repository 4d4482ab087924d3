#include "viewer/viewer.h"

#include <SDL.h>

#include "base/meters.h"
#include "base/text.h"
#include "draw/framing.h"
#include "render/banner.h"
#include "viewer/input.h"
#include "viewer/player.h"
#include "world/home.h"
#include "world/live.h"
#include "world/placement.h"

// Seconds.
#define LONGEST_STEP 1.0  // a longer gap between frames is a stall, and must not throw the camera across the map
#define FIRST_STEP 0.016  // for a key that has just woken the window
#define POLL_STEP 0.15    // between looks at the world's files
#define OPENING_STEP 0.01 // and at a world that is being opened
#define LONGEST_HOLD 0.5  // for which the last picture stays, while that of a reloaded world is not whole
#define NOTICE_TIME 10.0  // for which the window says why it could not do something

enum { DAY_MINUTES = 24 * 60, TIME_STEP = 30 }; // minutes

#define INDOOR_SPEED 4.0 // metres a second

typedef struct viewer {
    lv_live live;
    lv_stage stage;
    lv_flight flight;
    lv_player player;
    lv_plan_options plan;
    bool no_nudge;
    double next_poll;
    lv_error refusal; // of a dropped file, or of a key
    double refusal_end;
    size_t lacking; // of the last frame
    double hold_end;

    // Made on the thread that opens a world.
    lv_stage_options wanted;
    double fov;
    lv_props props;
    lv_camera home;
} viewer;

static int minute_of(const viewer *v) {
    return lv_floor(v->plan.moment.time * DAY_MINUTES + 0.5) % DAY_MINUTES;
}

static void step_time(viewer *v, int steps) {
    const int minute = (minute_of(v) + steps * TIME_STEP) % DAY_MINUTES;
    v->plan.moment.time = (double)(minute < 0 ? minute + DAY_MINUTES : minute) / DAY_MINUTES;
}

// NULL if all is well.
static const char *trouble_of(const viewer *v) {
    return v->refusal.code ? v->refusal.message : v->live.fault.code ? v->live.fault.message : NULL;
}

static const char *name_of(const char *path) {
    return *lv_path_name(path) ? lv_path_name(path) : path;
}

// The title is the read-out.
static void set_title(const viewer *v) {
    const lv_camera *c = &v->flight.camera;
    const double speed = v->player.is_walking ? LV_WALKING_SPEED : v->flight.speed;
    char title[512 + LV_MESSAGE_SIZE], room[32] = "";
    if (v->plan.eye.presence == LV_IN_ROOM)
        SDL_snprintf(room, sizeof room, " | room 0x%08X", v->plan.eye.room);
    SDL_snprintf(
        title, sizeof title,
        "landview: %.200s | eye %.1f,%.1f,%.1f | heading %.0f pitch %.0f | %.*f m/s | nudge %s (N) | %02d:%02d%s",
        name_of(v->live.path), c->eye.x, c->eye.y, c->eye.z, c->heading, c->pitch, speed < 10 ? 2 : 0, speed,
        v->no_nudge ? "off" : "on", minute_of(v) / 60, minute_of(v) % 60, room);
    if (v->player.is_walking)
        lv_text_append(title, sizeof title, " | walking (F)");
    if (v->player.balls.count) {
        char balls[48];
        SDL_snprintf(balls, sizeof balls, " | balls %d %s (B)", (int)v->player.balls.count,
                     lv_bodies_are_moving(&v->player.bodies) ? "moving" : "resting");
        lv_text_append(title, sizeof title, balls);
    }
    if (lv_live_opening(&v->live) || v->lacking) {
        char work[256];
        if (lv_live_opening(&v->live))
            SDL_snprintf(work, sizeof work, " | opening %.200s", name_of(lv_live_opening(&v->live)));
        else
            SDL_snprintf(work, sizeof work, " | loading %d", (int)v->lacking);
        lv_text_append(title, sizeof title, work);
    }
    if (trouble_of(v)) {
        lv_text_append(title, sizeof title, " | error: ");
        lv_text_append(title, sizeof title, trouble_of(v));
    }
    lv_text_make_printable(title);
    SDL_SetWindowTitle(lv_context_window(v->stage.context), title);
}

static bool draw_frame(viewer *v, lv_error *err) {
    SDL_Window *window = lv_context_window(v->stage.context);
    int width, height; // in pixels, which on a high-DPI screen are not the window's units
    SDL_GL_GetDrawableSize(window, &width, &height);
    const lv_view view = lv_view_of(&v->flight.camera, SDL_max(width, 1), SDL_max(height, 1));
    v->plan.quality = v->stage.options.quality;
    v->plan.loose = v->player.balls;
    v->plan.is_streamed = true;
    const lv_draw_list *list = lv_plan(v->stage.planner, &view, &v->plan, err);
    if (!list ||
        !lv_renderer_draw(v->stage.renderer, list, (lv_draw_options){.no_nudge = v->no_nudge, .is_streamed = true},
                          err) || (lv_renderer_show(v->stage.renderer), false) ||
        (trouble_of(v) && !lv_banner_draw(trouble_of(v), view.width, view.height, err)))
        return false;
    v->plan.eye = list->eye;
    v->lacking = list->lacking + lv_renderer_tally(v->stage.renderer).lacking;
    if (!v->lacking || lv_seconds_now() > v->hold_end)
        SDL_GL_SwapWindow(window);
    set_title(v);
    return true;
}

// From far above the land, or far outside it, flight starts fast.
static double starting_speed(const lv_world *world, lv_vec3 eye) {
    eye = lv_world_to_land(world, eye);
    const lv_vec2 nearest = lv_rect_nearest(lv_grid_rect(&lv_world_source(world)->land.grid), lv_vec3_xy(eye));
    const lv_vec3 ground = {nearest.x, nearest.y, lv_world_land_height_or(world, nearest, 0)};
    return lv_flight_speed_for(3 * lv_vec3_distance(eye, ground));
}

static void refuse(viewer *v, const lv_error *why) {
    v->refusal = *why;
    v->refusal_end = lv_seconds_now() + NOTICE_TIME;
}

static void start_afresh(viewer *v) {
    v->player.is_walking = false;
    lv_player_clear_balls(&v->player);
    v->flight.camera = v->home;
    v->flight.speed = starting_speed(v->live.world, v->flight.camera.eye);
    v->plan.eye = (lv_whereabouts){LV_OUTDOORS};
    v->plan.is_retail &= lv_world_source(v->live.world)->has_game_ids;
}

// True if there is something new to show.
static bool follow_files(viewer *v, const char *dropped) {
    lv_error err;
    const bool was_opening = lv_live_opening(&v->live);
    const lv_live_news news =
        dropped && !lv_live_open(&v->live, dropped, &err) ? LV_REFUSED : lv_live_collect(&v->live, &err);
    const bool refusal_ends = v->refusal.code && (news || lv_seconds_now() > v->refusal_end);
    v->refusal.code = refusal_ends ? LV_OK : v->refusal.code;
    if (news == LV_OPENED)
        start_afresh(v);
    if (news == LV_REFUSED) {
        refuse(v, &err);
        lv_warn(v->live.options.log, "%s", err.message);
    }
    if (news == LV_FOLLOWED && v->live.fault.code)
        lv_warn(v->live.options.log, "%s; the window keeps the world as it was", v->live.fault.message);
    if (lv_seconds_now() >= v->next_poll) {
        lv_live_poll(&v->live);
        v->next_poll = lv_seconds_now() + POLL_STEP;
    }
    if (!was_opening && lv_live_opening(&v->live))
        set_title(v);
    return news || refusal_ends;
}

static void switch_walking(viewer *v) {
    lv_error err;
    v->refusal.code = LV_OK;
    if (v->player.is_walking)
        v->player.is_walking = false;
    else if (!lv_player_start_walking(&v->player, v->flight.camera.eye, v->plan.eye.room, &err))
        refuse(v, &err);
}

static bool move(viewer *v, const lv_input *input, double seconds, lv_error *err) {
    if (input->switch_walking)
        switch_walking(v);
    const lv_flight_input looking = {.turn = input->flight.turn};
    v->flight = lv_flight_step(v->flight, v->player.is_walking ? &looking : &input->flight, seconds);
    for (int i = 0; i < input->throws; i++)
        if (!lv_player_throw(&v->player, &v->flight.camera, v->plan.eye.room, err))
            refuse(v, err);
    return lv_player_step(&v->player, &input->flight, input->jump, seconds, &v->flight.camera, err);
}

// Once all has come in, and come to rest, a window that is left alone draws nothing, and wakes only to look at its
// files.
static bool run(viewer *v, long frames, lv_error *err) {
    bool asleep = false;
    double last_step = lv_seconds_now();
    for (long drawn = 0; !frames || drawn < frames;) {
        const lv_input input = lv_input_gather(!asleep ? 0 : lv_live_opening(&v->live) ? OPENING_STEP : POLL_STEP);
        const double seconds = asleep ? FIRST_STEP : lv_min(lv_seconds_now() - last_step, LONGEST_STEP);
        const bool has_news = !input.quit && follow_files(v, input.dropped);
        SDL_free(input.dropped);
        if (input.quit)
            break;
        last_step = lv_seconds_now();
        const bool was_busy = lv_player_is_busy(&v->player);
        if (!move(v, &input, seconds, err))
            return false;
        v->no_nudge ^= input.switch_nudge;
        step_time(v, input.time_steps);
        asleep = !input.changed && !has_news && !was_busy && !v->lacking && drawn && !frames;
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

static bool prepare(void *context, lv_world *world, bool is_another, lv_error *err) {
    viewer *v = context;
    lv_focus home;
    if (!lv_props_make(&v->props, world, &v->wanted, err) || (is_another && !lv_home_find(world, &home, err)))
        return false;
    if (is_another)
        v->home = lv_frame_focus(world, &home, v->fov);
    return true;
}

static bool adopt(void *context, lv_world *world, lv_error *err) {
    viewer *v = context;
    const bool ok = world && lv_stage_set(&v->stage, &v->props, err);
    lv_props_free(&v->props);
    if (ok) {
        lv_player_set_world(&v->player, world);
        v->hold_end = lv_seconds_now() + LONGEST_HOLD;
    }
    return ok;
}

bool lv_viewer_run(lv_world *world, const char *path, const lv_open_options *options, const lv_picture_request *request,
                   lv_viewer_options wanted, lv_error *err) {
    viewer v = {.flight.camera = flyable(world, request->camera), .plan = request->plan, .no_nudge = request->no_nudge};
    v.flight.speed = v.plan.eye.room ? INDOOR_SPEED : starting_speed(world, v.flight.camera.eye);
    v.fov = v.flight.camera.fov;
    v.wanted = request->stage;
    lv_picture_request first = {request->stage, v.flight.camera, request->plan};
    first.stage.window_title = name_of(path);
    const bool ok =
        lv_live_begin(&v.live, world, path, options, (lv_live_user){prepare, adopt, &v}, err) &&
        lv_player_begin(&v.player, world, err) &&
        (!wanted.starts_walking || lv_player_start_walking(&v.player, v.flight.camera.eye, v.plan.eye.room, err)) &&
        lv_stage_open(&v.stage, world, &first, err) && run(&v, wanted.frames, err);
    lv_player_end(&v.player);
    lv_stage_close(&v.stage);
    lv_live_end(&v.live);
    return ok;
}
