// The command that changes the fields of some objects, and the edits that issue it.
#include <stdlib.h>

#include "editor/editor_private.h"
#include "terrain/earthwork.h"

typedef struct change_command {
    lv_command base;
    lv_editor *editor;
    lv_object_list before, after; // of the same objects
} change_command;

// Sets only the fields in which `from` and `to` differ, so that what another program has done to the others stays. An
// object that has been deleted meanwhile stays deleted.
static bool change_fields(lv_editor *editor, const lv_object_list *from, const lv_object_list *to, lv_error *err) {
    lv_object_list wanted = {0};
    bool ok = LV_RESERVE(&wanted, to->count) || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < to->count; i++) {
        const lv_scene_object *object = lv_editor_find(editor, to->items[i].id);
        if (!object)
            continue;
        wanted.items[wanted.count] = *object;
        lv_scene_object_copy_fields(&wanted.items[wanted.count++], &to->items[i],
                                    lv_scene_object_differences(&from->items[i], &to->items[i]));
    }
    ok = ok && lv_editor_update_objects(editor, wanted.items, wanted.count, err);
    free(wanted.items);
    if (ok)
        lv_editor_select_objects(editor, to->items, to->count);
    return ok;
}

static bool apply(lv_command *base, lv_error *err) {
    const change_command *command = (change_command *)base;
    return change_fields(command->editor, &command->before, &command->after, err);
}

static bool revert(lv_command *base, lv_error *err) {
    const change_command *command = (change_command *)base;
    return change_fields(command->editor, &command->after, &command->before, err);
}

static void free_command(lv_command *base) {
    change_command *command = (change_command *)base;
    free(command->before.items);
    free(command->after.items);
    free(command);
}

static bool visit_objects(lv_command *base, lv_object_visitor *visit, void *context) {
    change_command *command = (change_command *)base;
    bool ok = true;
    for (size_t i = 0; ok && i < command->before.count; i++)
        ok = visit(context, &command->before.items[i]) && visit(context, &command->after.items[i]);
    return ok;
}

static const lv_command_ops OPS = {
    .apply = apply, .revert = revert, .free = free_command, .visit_objects = visit_objects};

lv_command *lv_change_command_new(lv_editor *editor) {
    change_command *command = malloc(sizeof *command);
    if (!command)
        return NULL;
    *command = (change_command){.base.ops = &OPS, .editor = editor};
    if (lv_editor_copy_selection(editor, &command->before, &(lv_error){0}) &&
        lv_object_list_copy(&command->before, &command->after))
        return &command->base;
    free_command(&command->base);
    return NULL;
}

bool lv_change_command_finish(lv_command *base) {
    change_command *command = (change_command *)base;
    for (size_t i = 0; i < command->after.count; i++)
        command->after.items[i] = *lv_editor_find(command->editor, command->after.items[i].id);
    return !lv_object_list_is_same(&command->before, &command->after);
}

bool lv_editor_change_selection(lv_editor *editor, lv_object_list wanted, lv_error *err) {
    bool ok = true;
    for (size_t i = 0; ok && i < wanted.count; i++)
        ok = lv_editor_validate(editor, &wanted.items[i], err);
    change_command *command = ok ? (change_command *)lv_change_command_new(editor) : NULL;
    if (!command) {
        free(wanted.items);
        return ok && lv_out_of_memory(err);
    }
    free(command->after.items);
    command->after = wanted;
    if (!lv_object_list_is_same(&command->before, &command->after))
        return lv_history_execute(&editor->doc.history, &command->base, err);
    free_command(&command->base);
    return true;
}

// Copies the selection once any drag has been cancelled. On failure the list is freed.
static bool begin_change(lv_editor *editor, lv_object_list *selection, lv_error *err) {
    if (lv_editor_cancel_drag(editor, err) && lv_editor_copy_selection(editor, selection, err))
        return true;
    free(selection->items);
    return false;
}

bool lv_editor_change(lv_editor *editor, const lv_scene_object *wanted, lv_error *err) {
    const lv_scene_object fields = *wanted; // which may be the world's own, and change with it
    lv_object_list selection = {0};
    if (!begin_change(editor, &selection, err))
        return false;
    lv_scene_object *changed = selection.items;
    const bool had_empty_name = changed->name && !*changed->name;
    lv_scene_object_copy_fields(changed, &fields, LV_ALL_OBJECT_FIELDS);
    if (changed->name && !*changed->name && !had_empty_name) // clearing a name removes its key from the file
        changed->name = NULL;
    return lv_editor_change_selection(editor, selection, err);
}

bool lv_editor_set_pads(lv_editor *editor, bool has_pad, lv_error *err) {
    lv_object_list selection = {0};
    if (!begin_change(editor, &selection, err))
        return false;
    for (lv_scene_object *object = selection.items; object < selection.items + selection.count; object++) {
        if (object->kind == LV_KIND_BUILDING && object->has_pad != has_pad) {
            object->has_pad = has_pad;
            object->pad_blend = LV_DEFAULT_PAD_BLEND;
        }
    }
    return lv_editor_change_selection(editor, selection, err);
}
