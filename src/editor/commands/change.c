// The command that changes an object's name, position, heading or scale, and the edits that issue it.
#include <stdlib.h>

#include "editor/editor_private.h"
#include "world/placement.h"

#define STEPS_PER_DEGREE 1e6 // headings are rounded, so that many small rotations add up to a short number

typedef struct change_command {
    lv_command base;
    lv_editor *editor;
    lv_scene_object before, after;
} change_command;

// Sets only the fields in which `from` and `to` differ, so that what another program has done to the others stays. An
// object that has been deleted meanwhile stays deleted.
static bool change_fields(lv_editor *editor, const lv_scene_object *from, const lv_scene_object *to, lv_error *err) {
    lv_object_list objects = {0};
    if (!lv_object_list_copy(&editor->doc.objects, &objects)) {
        free(objects.items);
        return lv_out_of_memory(err);
    }
    lv_scene_object *object = lv_object_list_find(&objects, to->id);
    if (object)
        lv_scene_object_copy_fields(object, to, lv_scene_object_differences(from, to));
    if (!lv_editor_apply_objects(editor, objects, err))
        return false;
    lv_editor_select_object(editor, to->id);
    return true;
}

static bool apply(lv_command *base, lv_error *err) {
    const change_command *command = (change_command *)base;
    return change_fields(command->editor, &command->before, &command->after, err);
}

static bool revert(lv_command *base, lv_error *err) {
    const change_command *command = (change_command *)base;
    return change_fields(command->editor, &command->after, &command->before, err);
}

static bool visit_objects(lv_command *base, lv_object_visitor *visit, void *context) {
    change_command *command = (change_command *)base;
    return visit(context, &command->before) && visit(context, &command->after);
}

static const lv_command_ops OPS = {
    .apply = apply, .revert = revert, .free = lv_command_free, .visit_objects = visit_objects};

// A command that changes the selected object to `after`. NULL when memory ran out.
static lv_command *new_command(lv_editor *editor, const lv_scene_object *after) {
    change_command *command = malloc(sizeof *command);
    if (!command)
        return NULL;
    *command =
        (change_command){.base.ops = &OPS, .editor = editor, .before = *lv_editor_selected(editor), .after = *after};
    return &command->base;
}

// Changes the selected object to `after`. During a drag the change becomes part of the drag's command.
static bool change_selected(lv_editor *editor, const lv_scene_object *after, lv_error *err) {
    const lv_scene_object before = *lv_editor_selected(editor);
    if (!lv_scene_object_differences(&before, after))
        return true;
    if (editor->doc.drag.command)
        return change_fields(editor, &before, after, err);
    lv_command *command = new_command(editor, after);
    return command ? lv_history_execute(&editor->doc.history, command, err) : lv_out_of_memory(err);
}

bool lv_editor_change(lv_editor *editor, const lv_scene_object *wanted, lv_error *err) {
    if (!lv_editor_check_selection(editor, err))
        return false;
    lv_scene_object changed = *lv_editor_selected(editor);
    const bool had_empty_name = changed.name && !*changed.name;
    lv_scene_object_copy_fields(&changed, wanted, LV_ALL_OBJECT_FIELDS);
    if (changed.name && !*changed.name && !had_empty_name) // clearing a name removes its key from the file
        changed.name = NULL;
    return lv_editor_validate(editor, &changed, err) && lv_editor_cancel_drag(editor, err) &&
           change_selected(editor, &changed, err);
}

bool lv_editor_rotate(lv_editor *editor, double degrees, lv_error *err) {
    if (!lv_editor_check_selection(editor, err))
        return false;
    lv_scene_object rotated = *lv_editor_selected(editor);
    const double steps = round(fmod(rotated.heading + degrees, 360) * STEPS_PER_DEGREE);
    const double circle = 360 * STEPS_PER_DEGREE;
    if (degrees != 0)
        rotated.heading = fmod(steps + circle, circle) / STEPS_PER_DEGREE;
    // A model in map coordinates rotates where it stands, not about its origin, which is far off the map.
    const bool is_shifted = lv_vec3_length(lv_editor_model_shift(editor, &rotated)) > 0;
    if (is_shifted && !lv_editor_place(editor, &rotated, lv_editor_selected_site(editor), err))
        return false;
    return lv_editor_validate(editor, &rotated, err) && change_selected(editor, &rotated, err);
}

// ---- Dragging. The world shows each step at once, and the history gets one command when the drag ends.

bool lv_editor_begin_drag(lv_editor *editor) {
    lv_error ignored;
    if (!lv_editor_cancel_drag(editor, &ignored) || !lv_editor_selected(editor))
        return false;
    const lv_scene_object *object = lv_editor_selected(editor);
    const lv_vec3 grab_point = lv_world_to_terrain(lv_editor_world(editor), editor->doc.selection.point);
    editor->doc.drag = (lv_active_drag){.command = new_command(editor, object),
                                        .original = *object,
                                        .motion = lv_drag_make(lv_editor_selected_site(editor), grab_point)};
    return editor->doc.drag.command != NULL;
}

bool lv_editor_drag(lv_editor *editor, lv_pick_ray ray, lv_error *err) {
    lv_active_drag *drag = &editor->doc.drag;
    if (!drag->command)
        return true;
    const lv_ray in_world = {ray.origin, lv_vec3_normalise(ray.direction), 0, INFINITY};
    const lv_ray on_terrain = lv_ray_to_local(in_world, lv_world_placement(lv_editor_world(editor)), 1);
    lv_site site;
    const bool is_on_ground =
        lv_vec3_length(in_world.direction) > 0 && lv_drag_follow(&drag->motion, editor->collision, on_terrain, &site);

    lv_scene_object moved = *lv_editor_selected(editor);
    if (!is_on_ground || lv_vec2_distance(lv_vec3_xy(site.position), lv_vec3_xy(drag->motion.start.position)) == 0)
        lv_scene_object_copy_fields(&moved, &drag->original, LV_OBJECT_POSITION);
    else if (!lv_editor_place(editor, &moved, site, err))
        return false;
    if (!change_selected(editor, &moved, err))
        return false;
    drag->is_off_ground = !is_on_ground;
    return true;
}

bool lv_editor_end_drag(lv_editor *editor, lv_error *err) {
    lv_active_drag *drag = &editor->doc.drag;
    if (!drag->command || drag->is_off_ground)
        return lv_editor_cancel_drag(editor, err);
    change_command *command = (change_command *)drag->command;
    command->after = *lv_editor_selected(editor);
    if (lv_scene_object_differences(&command->before, &command->after)) {
        lv_history_record(&editor->doc.history, drag->command);
        drag->command = NULL;
    }
    lv_editor_discard_drag(editor);
    return true;
}

bool lv_editor_cancel_drag(lv_editor *editor, lv_error *err) {
    const lv_active_drag *drag = &editor->doc.drag;
    if (drag->command && !change_fields(editor, lv_editor_selected(editor), &drag->original, err))
        return false;
    lv_editor_discard_drag(editor);
    return true;
}
