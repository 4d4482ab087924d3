// Turning and dragging the selection. The world shows each step of a drag at once, and the history gets one command
// when the drag ends.
#include <stdlib.h>

#include "editor/editor_private.h"
#include "world/placement.h"

#define ARROW_STEP 0.01     // metres
#define MIN_ARROW_SINE 0.05 // of the angle between a ray and an arrow, below which it cannot be read

static lv_ray on_terrain(const lv_editor *editor, lv_pick_ray ray) {
    const lv_ray in_world = {ray.origin, lv_vec3_normalise(ray.direction), 0, INFINITY};
    return lv_ray_to_local(in_world, lv_world_placement(lv_editor_world(editor)), 1);
}

// One object turns about its own site, which is not quite its origin if its position is text.
static lv_vec2 pivot_of(const lv_editor *editor, const lv_moved_objects *originals) {
    const bool is_alone = originals->count == 1 && !lv_scene_object_is_road(&originals->items->object);
    return lv_vec3_xy(is_alone ? originals->items->site.position : lv_editor_selection_centre(editor));
}

static bool is_on_point(lv_handle handle) {
    return handle.type == LV_HANDLE_POINT || handle.type == LV_HANDLE_NEW_POINT;
}

static lv_vec2 grabbed_point(const lv_active_drag *drag) {
    const lv_vec2 *points = drag->originals.items->object.points + drag->handle.index;
    return drag->handle.type == LV_HANDLE_POINT ? *points : lv_vec2_lerp(points[-1], points[0], 0.5);
}

static bool show_point_move(lv_editor *editor, const lv_active_drag *drag, lv_error *err) {
    lv_scene_object road = drag->originals.items->object;
    const lv_vec2 point = lv_vec2_add(grabbed_point(drag), drag->move.shift);
    return (lv_vec2_length(drag->move.shift) == 0 ||
            lv_editor_splice_points(editor, &road, drag->handle.index, drag->handle.type == LV_HANDLE_POINT, &point,
                                    err)) &&
           lv_editor_update_objects(editor, &road, 1, err);
}

static bool show_move(lv_editor *editor, const lv_active_drag *drag, lv_error *err) {
    if (is_on_point(drag->handle))
        return show_point_move(editor, drag, err);
    lv_move move = drag->move;
    move.turn += drag->wheel_turn;
    lv_object_list moved = {0};
    const bool ok = lv_editor_move_copies(editor, &drag->originals, &move, &moved, err) &&
                    lv_editor_update_objects(editor, moved.items, moved.count, err);
    free(moved.items);
    return ok;
}

// Takes on a changed copy of the drag, if the world can show it.
static bool continue_drag(lv_editor *editor, lv_active_drag next, lv_error *err) {
    if (!show_move(editor, &next, err))
        return false;
    editor->doc.drag = next;
    return true;
}

bool lv_editor_rotate(lv_editor *editor, double degrees, lv_error *err) {
    lv_document *doc = &editor->doc;
    if (!(fabs(degrees) <= LV_MAX_COORDINATE))
        return LV_FAIL(err, LV_ERROR_LIMIT, "a heading must be a number within %g of zero", LV_MAX_COORDINATE);
    if (doc->drag.command && !doc->drag.is_placing) {
        lv_active_drag next = doc->drag;
        next.wheel_turn += degrees;
        return continue_drag(editor, next, err);
    }
    lv_moved_objects originals = {0};
    lv_object_list turned = {0};
    bool ok =
        lv_editor_list_moved(editor, &originals, err) &&
        lv_editor_move_copies(editor, &originals, &(lv_move){pivot_of(editor, &originals), degrees}, &turned, err);
    free(originals.items);
    if (ok && !doc->drag.is_placing)
        return lv_editor_change_selection(editor, turned, err);
    ok = ok && lv_editor_update_objects(editor, turned.items, turned.count, err);
    if (ok)
        doc->preview_heading = turned.items->heading;
    free(turned.items);
    return ok;
}

// ---- Dragging

// A road has no site of its own, so one is made where it is grabbed.
static lv_drag begin_motion(const lv_editor *editor, const lv_active_drag *drag) {
    const lv_world *world = lv_editor_world(editor);
    lv_drag motion = {lv_editor_ground_for(editor, &drag->originals), drag->originals.items->site,
                      lv_world_to_terrain(world, editor->doc.selection.point)};
    if (is_on_point(drag->handle)) {
        const lv_vec2 point = grabbed_point(drag);
        motion.point =
            (lv_vec3){point.x, point.y, lv_nearest_ground_height(&lv_world_terrain(world)->heightfield, point)};
    }
    if (lv_scene_object_is_road(&drag->originals.items->object))
        motion.start = (lv_site){{motion.point.x, motion.point.y, NAN}};
    return motion;
}

bool lv_editor_begin_drag(lv_editor *editor, lv_handle handle) {
    lv_document *doc = &editor->doc;
    lv_error ignored;
    if (!lv_editor_cancel_drag(editor, &ignored) || !lv_editor_selected(editor) ||
        (is_on_point(handle) && handle.index >= lv_editor_selected(editor)->point_count))
        return false;
    lv_active_drag *drag = &doc->drag;
    *drag = (lv_active_drag){lv_change_command_new(editor), .handle = handle,
                             .centre = lv_editor_selection_centre(editor), .first_value = NAN};
    if (!drag->command || !lv_editor_list_moved(editor, &drag->originals, &ignored) || !drag->originals.items) {
        lv_editor_discard_drag(editor);
        return false;
    }
    drag->move.pivot = pivot_of(editor, &drag->originals);
    drag->motion = begin_motion(editor, drag);
    doc->selected_point = handle.type == LV_HANDLE_POINT ? handle.index + 1 : 0;
    editor->revision++;
    return true;
}

// How far along an arrow the ray passes closest to it, or NaN.
static double read_arrow(lv_vec3 centre, lv_vec3 axis, lv_ray ray) {
    const lv_vec3 to_eye = lv_vec3_sub(ray.origin, centre);
    const double cosine = lv_vec3_dot(axis, ray.direction), sine_squared = 1 - cosine * cosine;
    const double along = (lv_vec3_dot(to_eye, axis) - cosine * lv_vec3_dot(to_eye, ray.direction)) / sine_squared;
    const bool is_ahead = along * cosine > lv_vec3_dot(to_eye, ray.direction);
    return is_ahead && sine_squared > MIN_ARROW_SINE * MIN_ARROW_SINE ? along : NAN;
}

// The heading from the centre to where the ray meets the ring's plane, or NaN.
static double read_ring(lv_vec3 centre, lv_ray ray) {
    const double distance = (centre.z - ray.origin.z) / ray.direction.z;
    const lv_vec3 arm = lv_vec3_sub(lv_ray_at(&ray, distance), centre);
    return distance > 0 && isfinite(distance) ? lv_degrees(atan2(arm.x, arm.y)) : NAN;
}

// A ray that cannot be read leaves the move as it is.
static void follow_handle(lv_active_drag *drag, lv_ray ray) {
    const lv_vec3 axis = lv_handle_axis(drag->handle.type);
    const bool is_ring = drag->handle.type == LV_HANDLE_TURN;
    const double value = is_ring ? read_ring(drag->centre, ray) : read_arrow(drag->centre, axis, ray);
    drag->first_value = isnan(drag->first_value) ? value : drag->first_value;
    const double change = value - drag->first_value;
    if (!(fabs(change) < LV_MAX_COORDINATE))
        return;
    const lv_vec3 offset = lv_vec3_scale(axis, round(change / ARROW_STEP) * ARROW_STEP);
    drag->move = (lv_move){drag->move.pivot, is_ring ? round(change) : 0, lv_vec3_xy(offset), offset.z};
}

static void follow_ground(lv_editor *editor, lv_active_drag *drag, lv_ray ray) {
    lv_site site;
    drag->is_off_ground =
        !(lv_vec3_length(ray.direction) > 0 && lv_drag_follow(&drag->motion, editor->collision, ray, &site));
    drag->move.shift =
        drag->is_off_ground ? (lv_vec2){0} : lv_vec3_xy(lv_vec3_sub(site.position, drag->motion.start.position));
}

bool lv_editor_drag(lv_editor *editor, lv_pick_ray ray, lv_error *err) {
    lv_active_drag next = editor->doc.drag;
    if (!next.command || next.is_placing)
        return true;
    if (next.handle.type == LV_HANDLE_BODY || is_on_point(next.handle))
        follow_ground(editor, &next, on_terrain(editor, ray));
    else
        follow_handle(&next, on_terrain(editor, ray));
    return continue_drag(editor, next, err);
}

// ---- Previews

// The preview itself must not be in the way. A building's ray ignores all but the land, even the hole of its own
// cellar.
static bool find_site(lv_editor *editor, lv_kind kind, lv_pick_ray ray, lv_frame_options options, lv_site *site) {
    lv_world *world = lv_editor_world(editor);
    if (kind == LV_KIND_BUILDING) {
        lv_vec2 point;
        *site = (lv_site){{NAN, NAN, NAN}};
        return !options.eye.room &&
               lv_ground_under_ray(world, lv_world_unshaped(world), on_terrain(editor, ray), 0, &point) &&
               lv_site_move(editor->collision, lv_world_unshaped(world), site, point);
    }
    options.hidden |= LV_KINDS_OF(LV_KIND_OBJECT);
    const lv_pick pick = lv_pick_along(editor->collision, ray, &options);
    return pick.kind != LV_KIND_SKY && lv_site_under(editor->collision, &pick, site);
}

static bool begin_preview(lv_editor *editor, lv_kind kind, const char *model, lv_site site, lv_error *err) {
    lv_document *doc = &editor->doc;
    if (!lv_editor_cancel_drag(editor, err))
        return false;
    const bool was_unsaved = doc->has_unsaved_objects;
    lv_command *command = lv_editor_insert_model(editor, kind, model, site, err);
    if (command) {
        doc->drag = (lv_active_drag){command, .is_placing = true};
        doc->has_unsaved_objects = was_unsaved;
    }
    return command != NULL;
}

bool lv_editor_preview(lv_editor *editor, lv_kind kind, const char *model, lv_pick_ray ray,
                       const lv_frame_options *options, lv_error *err) {
    lv_site site;
    if (!find_site(editor, kind, ray, *options, &site))
        return lv_editor_cancel_drag(editor, err);
    if (!editor->doc.drag.is_placing && !begin_preview(editor, kind, model, site, err))
        return false;
    lv_scene_object object = *lv_editor_selected(editor);
    object.heading = editor->doc.preview_heading;
    return lv_editor_place(editor, &object, site, err) && lv_editor_update_objects(editor, &object, 1, err);
}

// ---- Ending a drag

void lv_editor_discard_drag(lv_editor *editor) {
    lv_active_drag *drag = &editor->doc.drag;
    if (drag->command)
        drag->command->ops->free(drag->command);
    free(drag->originals.items);
    *drag = (lv_active_drag){0};
}

void lv_editor_abandon_drag(lv_editor *editor) {
    lv_document *doc = &editor->doc;
    for (size_t i = 0; i < doc->drag.originals.count; i++)
        *lv_editor_find(editor, doc->drag.originals.items[i].object.id) = doc->drag.originals.items[i].object;
    if (doc->drag.is_placing)
        lv_object_list_remove(&doc->objects, lv_editor_selected(editor));
    lv_editor_discard_drag(editor);
}

bool lv_editor_end_drag(lv_editor *editor, lv_error *err) {
    lv_active_drag *drag = &editor->doc.drag;
    if (!drag->command || drag->is_off_ground)
        return lv_editor_cancel_drag(editor, err);
    if (drag->is_placing || lv_change_command_finish(drag->command)) {
        lv_history_record(&editor->doc.history, drag->command);
        drag->command = NULL;
    }
    lv_editor_discard_drag(editor);
    lv_editor_refresh(editor);
    return true;
}

bool lv_editor_cancel_drag(lv_editor *editor, lv_error *err) {
    const lv_active_drag *drag = &editor->doc.drag;
    if (!drag->command)
        return true;
    if ((drag->is_placing || lv_change_command_finish(drag->command)) &&
        !drag->command->ops->revert(drag->command, err))
        return false;
    lv_editor_discard_drag(editor);
    lv_editor_refresh(editor);
    return true;
}
