#include "viewer/subject_view.h"

#include "layers/dat/cycles.h"
#include "layers/dat/dat_world.h"
#include "layers/dat/models.h"
#include "scene/model_file.h"
#include "viewer/debug_shapes.h"
#include "viewer/gui/gui.h"
#include "visibility/framing.h"

#define MIN_ASPECT 0.6   // of the space between the panels
#define AXIS_LENGTH 0.35 // of the subject's radius

void lv_subject_view_frame(lv_session *s) {
    const lv_subject *subject = s->frame.subject;
    const double sidebar = s->has_panels && s->has_sidebar ? LV_GUI_SIDEBAR_WIDTH : 0;
    const double panel = lv_max(sidebar, s->workbench.browser.is_open ? LV_GUI_BROWSER_WIDTH : 0);
    const double aspect = lv_max((s->window_lines.x - 2 * panel) / s->window_lines.y, MIN_ASPECT);
    const lv_camera camera = lv_frame_subject(subject, s->workbench.view.flight.camera.fov, aspect);
    s->flight = (lv_flight){camera, lv_aabb_is_empty(subject->bounds) ? 1 : lv_aabb_radius(subject->bounds)};
    s->is_orbiting = s->needs_redraw = true;
}

static void replace_subject(lv_session *s, lv_subject *subject) {
    lv_subject_view *view = &s->workbench.view;
    lv_subject_free(&view->subject);
    view->subject = *subject;
    *subject = (lv_subject){0};
    s->frame.subject = &view->subject;
    s->needs_redraw = true;
}

void lv_subject_view_show(lv_session *s, lv_subject *subject) {
    lv_subject_view *view = &s->workbench.view;
    lv_debug_draw *debug_draw = &s->frame.debug_draw;
    lv_error err;
    lv_session_check(s, lv_editor_cancel_drag(s->editor, &err), &err);
    if (!s->frame.subject)
        *view = (lv_subject_view){.flight = s->flight,
                                  .eye = s->frame.eye,
                                  .was_walking = s->player.is_walking,
                                  .was_sliced = debug_draw->is_sliced,
                                  .slice = debug_draw->slice};
    replace_subject(s, subject);
    view->part = s->frame.subject_lod = 0;
    s->player.is_walking = s->is_placing = s->road_tool.is_on = debug_draw->is_sliced = false;
    lv_subject_view_frame(s);
}

void lv_subject_view_show_model(lv_session *s, const lv_instance *like) {
    lv_subject subject;
    lv_error err;
    if (lv_session_check(s, lv_subject_of_model(s->hot_reload.world, like, &subject, &err), &err))
        lv_subject_view_show(s, &subject);
    lv_subject_free(&subject);
}

bool lv_selection_has_rooms(const lv_session *s) {
    const lv_kind kind = lv_editor_state_of(s->editor).selection.kind;
    return kind == LV_KIND_ROOM || (kind == LV_KIND_BUILDING && lv_world_has_rooms(s->hot_reload.world));
}

bool lv_subject_of_selection(const lv_session *s, bool only_model, lv_subject *subject, lv_error *err) {
    const lv_world *world = s->hot_reload.world;
    const lv_pick pick = lv_editor_state_of(s->editor).selection;
    *subject = (lv_subject){0};
    if (!lv_pick_is_instance(&pick))
        return s->frame.eye.room ? lv_subject_of_room(world, s->frame.eye.room, subject, err)
                                 : LV_FAIL(err, LV_ERROR_USAGE, "click a building or an object first");
    if (!only_model && pick.kind == LV_KIND_ROOM)
        return lv_subject_of_room(world, pick.instance.room, subject, err);
    return !only_model && pick.kind == LV_KIND_BUILDING ? lv_subject_of_building(world, pick.instance.id, subject, err)
                                                        : lv_subject_of_model(world, &pick.instance, subject, err);
}

void lv_subject_view_toggle(lv_session *s) {
    lv_subject subject = {0};
    lv_error err;
    if (s->frame.subject)
        lv_subject_view_leave(s);
    else if (lv_session_check(s, lv_subject_of_selection(s, false, &subject, &err), &err))
        lv_subject_view_show(s, &subject);
    lv_subject_free(&subject);
}

void lv_subject_view_close(lv_session *s) {
    lv_subject_view *view = &s->workbench.view;
    if (!s->frame.subject)
        return;
    s->flight = view->flight;
    s->frame.eye = view->eye;
    s->player.is_walking = view->was_walking;
    s->frame.debug_draw.is_sliced = view->was_sliced;
    s->frame.debug_draw.slice = view->slice;
    s->frame.subject = NULL;
    s->is_orbiting = false;
    s->needs_redraw = true;
    lv_subject_free(&view->subject);
}

bool lv_subject_view_leave(lv_session *s) {
    if (!lv_world_is_model_file(s->hot_reload.world))
        lv_subject_view_close(s);
    return !s->frame.subject;
}

const lv_instance *lv_subject_view_instance(const lv_session *s) {
    return s->frame.subject && s->frame.subject->kind == LV_SUBJECT_MODEL ? s->frame.subject->instances.items : NULL;
}

void lv_subject_view_play(lv_session *s, uint32_t command) {
    lv_instance *instance = s->workbench.view.subject.instances.items;
    const lv_model_id model = lv_dat_model_playing(lv_dat_catalogue_of(s->hot_reload.world), instance->model, command);
    instance->model = model ? model : instance->model;
    s->frame.clock = 0;
    s->needs_redraw = true;
}

// Other ids are numbered anew in each world.
static bool has_lasting_id(lv_model_id model) {
    return lv_asset_source_of(model) == LV_ASSET_BUILTIN ||
           (lv_asset_source_of(model) == LV_ASSET_PROVIDED && !lv_dat_model_obj_desc(model));
}

static bool take_again(const lv_world *world, const lv_subject *old, bool is_replaced, lv_subject *subject,
                       lv_error *err) {
    if (old->room)
        return lv_subject_of_room(world, old->room, subject, err);
    lv_instance first = old->instances.items[0];
    first.name = NULL;
    return old->kind == LV_SUBJECT_BUILDING
               ? lv_subject_of_building(world, first.id, subject, err)
               : (!is_replaced || has_lasting_id(first.model)) && lv_subject_of_model(world, &first, subject, err);
}

void lv_subject_view_refresh(lv_session *s, bool is_replaced) {
    const lv_world *world = s->hot_reload.world;
    lv_subject subject = {0};
    lv_error err;
    const bool ok = lv_world_is_model_file(world)
                        ? lv_subject_of_model_file(world, &subject, &err)
                        : s->frame.subject && take_again(world, s->frame.subject, is_replaced, &subject, &err);
    if (ok)
        (s->frame.subject ? replace_subject : lv_subject_view_show)(s, &subject);
    else
        lv_subject_view_close(s);
    lv_subject_free(&subject);
}

// Red is east, green north and blue up.
static bool outline_axes(const lv_instance *instance, double length, lv_debug_lines *lines) {
    static const lv_rgba colours[3] = {{235, 80, 70, 255}, {90, 210, 90, 255}, {80, 150, 255, 255}};
    bool ok = true;
    for (int axis = 0; ok && axis < 3; axis++) {
        const lv_vec3 tip = lv_vec3_scale((lv_vec3){axis == 0, axis == 1, axis == 2}, length);
        ok = LV_PUSH(lines, (lv_debug_line){instance->transform.origin, lv_transform_apply(instance->transform, tip),
                                            colours[axis], 1.5F});
    }
    return ok;
}

static bool outline_part(const lv_session *s, const lv_instance *instance, lv_debug_lines *lines) {
    const lv_model *model = lv_assets_model(lv_world_assets(s->hot_reload.world), instance->model);
    if (!model || s->workbench.view.part > model->parts.count)
        return model != NULL;
    const lv_model_part *part = &model->parts.items[s->workbench.view.part - 1];
    const lv_mover mover = lv_instance_mover(instance, model);
    const lv_pose pose = model->motion ? lv_pose_at(&mover, lv_clock_step(s->frame.clock), LV_WHOLE_MODEL)
                                       : (lv_pose){instance->transform, instance->scale};
    const lv_aabb own = lv_part_own_bounds(part),
                  box = {lv_vec3_multiply(own.min, part->scale), lv_vec3_multiply(own.max, part->scale)};
    return lv_debug_lines_add_box(
        lines, LV_HIGHLIGHT, box,
        lv_transform_compose(pose.transform, pose.scale, lv_pose_part(&pose, part->index, part->transform)),
        pose.scale);
}

bool lv_subject_view_outline(lv_session *s, bool is_screenshot, lv_debug_lines *lines) {
    const lv_subject *subject = s->frame.subject;
    const lv_instance *instance = is_screenshot || !s->has_panels ? NULL : lv_subject_view_instance(s);
    const double radius = lv_aabb_is_empty(subject->bounds) ? 1 : lv_aabb_radius(subject->bounds);
    return (!s->shows_collision || lv_outline_collision_of(&s->player.collision, &subject->instances, lines)) &&
           (!instance || (outline_axes(instance, AXIS_LENGTH * radius, lines) &&
                          (!s->workbench.view.part || outline_part(s, instance, lines))));
}
