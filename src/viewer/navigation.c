#include "viewer/navigation.h"

#include <stdio.h>

#include "tools/viewpoint/viewpoint.h"
#include "viewer/gui/gui.h"
#include "viewer/subject_view.h"
#include "visibility/framing.h"
#include "visibility/stream.h"
#include "world/placement.h"

#define INDOOR_SPEED 4.0 // metres a second
#define ORBIT_MARGIN 1.6 // times the distance at which the selection would just fill the view

// In terrain space.
static lv_vec3 nearest_ground(const lv_world *world, lv_vec3 point) {
    const lv_vec2 nearest = lv_rect_nearest(lv_grid_rect(lv_world_grid(world)), lv_vec3_xy(point));
    return (lv_vec3){nearest.x, nearest.y, lv_world_terrain_height_or(world, nearest, 0)};
}

void lv_navigation_to(lv_session *s, lv_viewpoint viewpoint) {
    if (s->frame.subject) {
        if (!lv_subject_view_leave(s))
            return;
        viewpoint.camera.fov = s->flight.camera.fov; // the subject may have had a longer lens
    }
    const lv_vec3 eye = lv_world_to_terrain(s->hot_reload.world, viewpoint.camera.eye);
    const double clearance = lv_vec3_distance(eye, nearest_ground(s->hot_reload.world, eye));
    s->flight = (lv_flight){viewpoint.camera, viewpoint.room ? INDOOR_SPEED : lv_flight_speed_for(3 * clearance)};
    s->frame.eye = (lv_room_location){viewpoint.room ? LV_IN_ROOM : LV_OUTDOORS, viewpoint.room};
    s->last_camera = (lv_camera){0}; // a jump is not a movement, and is drawn sharp at once
    s->player.is_walking = s->is_orbiting = false;
    s->needs_redraw = true;
}

lv_camera lv_navigation_whole_map(const lv_session *s) {
    const double covered = s->has_panels && s->has_sidebar ? LV_GUI_SIDEBAR_WIDTH / s->window_lines.x : 0;
    return lv_frame_whole_map(s->hot_reload.world, s->flight.camera.fov, s->window_lines.x / s->window_lines.y,
                              lv_min(covered, 0.5));
}

static void go_to_focus(lv_session *s, const lv_focus *focus) {
    const bool stays_on_foot = s->player.is_walking && focus->is_standpoint;
    lv_navigation_to(s, (lv_viewpoint){lv_frame_focus(s->hot_reload.world, focus, s->flight.camera.fov), focus->room});
    if (stays_on_foot)
        lv_navigation_toggle_walking(s);
}

bool lv_navigation_to_place(lv_session *s, const char *text, lv_error *err) {
    lv_focus focus;
    if (!lv_places_find(s->hot_reload.world, text, &focus, err))
        return false;
    go_to_focus(s, &focus);
    return true;
}

void lv_navigation_over(lv_session *s, lv_vec2 point, double radius) {
    const lv_vec3 ground = {point.x, point.y, lv_world_uncut_height_or(s->hot_reload.world, point, NAN)};
    if (isnan(ground.z))
        lv_session_notify(s, "There is no ground there");
    else
        go_to_focus(s, &(lv_focus){ground, radius, .rotation = lv_quat_heading(s->flight.camera.heading)});
}

void lv_navigation_to_instance(lv_session *s, const lv_instance *instance) {
    lv_world *world = s->hot_reload.world;
    lv_subject_view_leave(s);
    const lv_vec3 origin = lv_world_from_terrain(world, instance->transform.origin);
    uint32_t room;
    const lv_camera camera = lv_instance_camera(world, instance, s->flight.camera.fov, &room);
    lv_navigation_to(s, (lv_viewpoint){camera, room});
    lv_editor_select(s->editor, &(lv_pick){instance->kind, origin, {0, 0, 1}, *instance});
}

void lv_navigation_to_bookmark(lv_session *s, const lv_bookmark *bookmark) {
    const lv_camera camera = {
        .eye = bookmark->eye, .heading = bookmark->heading, .pitch = bookmark->pitch, .fov = s->flight.camera.fov};
    lv_navigation_to(s, (lv_viewpoint){camera, bookmark->room});
}

static lv_vec3 rescaled(const lv_world *world, const lv_world *next, lv_vec3 point, double factor) {
    const lv_vec3 before = lv_world_to_terrain(world, point);
    lv_vec3 after = lv_vec3_scale(before, factor);
    after.z = nearest_ground(next, after).z + (before.z - nearest_ground(world, before).z) * factor;
    return lv_world_from_terrain(next, after);
}

void lv_navigation_rescale(lv_session *s, const lv_world *next) {
    const lv_world *world = s->hot_reload.world;
    const double factor = lv_world_grid(next)->cell.x / lv_world_grid(world)->cell.x;
    s->flight.camera.eye = rescaled(world, next, s->flight.camera.eye, factor);
    s->start.camera.eye = rescaled(world, next, s->start.camera.eye, factor);
    s->flight.speed *= factor;
    s->player.is_walking = false;
}

void lv_navigation_toggle_walking(lv_session *s) {
    lv_error err;
    s->notice = (lv_notice){0};
    s->is_orbiting = false;
    if (s->player.is_walking)
        s->player.is_walking = false;
    else
        lv_session_check(s, lv_player_start_walking(&s->player, s->flight.camera.eye, s->frame.eye.room, &err), &err);
}

bool lv_navigation_selection_bounds(lv_session *s, lv_sphere *bounds) {
    if (s->frame.subject) {
        const lv_aabb all = s->frame.subject->bounds;
        *bounds = lv_aabb_is_empty(all) ? (lv_sphere){s->frame.subject->origin.origin}
                                        : (lv_sphere){lv_aabb_centre(all), lv_aabb_radius(all)};
        return true;
    }
    const lv_pick pick = lv_editor_state_of(s->editor).selection;
    const lv_model *model =
        lv_pick_is_instance(&pick) ? lv_assets_model(lv_world_assets(s->hot_reload.world), pick.instance.model) : NULL;
    const lv_aabb box = model ? lv_instance_extent_of(&pick.instance, model).bounds : LV_EMPTY_AABB;
    *bounds = lv_aabb_is_empty(box)
                  ? (lv_sphere){pick.point, 0}
                  : (lv_sphere){lv_world_from_terrain(s->hot_reload.world, lv_aabb_centre(box)), lv_aabb_radius(box)};
    return pick.kind != LV_KIND_SKY;
}

void lv_navigation_toggle_orbiting(lv_session *s) {
    lv_sphere target;
    lv_camera *camera = &s->flight.camera;
    s->is_orbiting = !s->is_orbiting && lv_navigation_selection_bounds(s, &target);
    if (!s->is_orbiting)
        return;
    s->player.is_walking = false;
    const double distance = lv_vec3_distance(camera->eye, target.centre);
    const double fit_distance = ORBIT_MARGIN * target.radius / sin(lv_radians(camera->fov) / 2);
    if (distance > 0)
        *camera = lv_camera_look_at(camera->eye, target.centre, camera->fov);
    camera->heading = fmod(camera->heading + 360, 360);
    if (fit_distance > 0 && distance > fit_distance)
        camera->eye = lv_vec3_lerp(target.centre, camera->eye, fit_distance / distance);
    lv_session_notify(s, "Right-drag to orbit, and use the wheel to zoom");
}

bool lv_navigation_step(lv_session *s, const lv_flight_input *input, bool jump, double seconds, lv_error *err) {
    lv_sphere target;
    const bool is_turning = input->turn.x != 0 || input->turn.y != 0 || input->wheel != 0;
    const bool is_moving = lv_vec3_length(input->move) > 0;
    s->needs_redraw |= is_turning || is_moving || jump || lv_player_is_busy(&s->player);
    s->is_orbiting = s->is_orbiting && !is_moving && lv_navigation_selection_bounds(s, &target);
    if (s->is_orbiting && is_turning)
        s->flight.camera = lv_flight_orbit(s->flight.camera, target.centre, input);
    if (!s->is_orbiting)
        s->flight =
            lv_flight_step(s->flight, s->player.is_walking ? &(lv_flight_input){.turn = input->turn} : input, seconds);
    return lv_player_step(&s->player, input, jump, seconds, &s->flight.camera, err);
}

lv_position lv_navigation_position(const lv_session *s) {
    const lv_camera *camera = &s->flight.camera;
    const lv_transform feet = {{camera->eye.x, camera->eye.y, camera->eye.z - LV_EYE_HEIGHT},
                               lv_quat_heading(camera->heading)};
    const uint32_t room = s->frame.eye.state == LV_IN_ROOM ? s->frame.eye.room : 0;
    lv_position position = {.written = lv_written_position_of(s->hot_reload.world, feet, room)};
    snprintf(position.metres, sizeof position.metres, "%.2f, %.2f, %.2f", camera->eye.x, camera->eye.y, camera->eye.z);
    return position;
}
