// Undo and redo, by the command pattern. The history is two stacks of commands, and knows no kind of command.
//
// A command embeds an lv_command as its first member, and holds all that it needs to make its change and to take it
// back. The editor's commands are in commands/.
//
//     my_command *command = malloc(sizeof *command);
//     if (!command)
//         return lv_out_of_memory(err);
//     *command = (my_command){.base.ops = &OPS, .editor = editor, .before = 1, .after = 2};
//     return lv_history_execute(history, &command->base, err);
//
// The stacks are linked through the commands, so the history allocates nothing: once a change has been made, recording
// it cannot fail.
#pragma once

#include "core/error.h"

typedef struct lv_command lv_command;

struct lv_scene_object;
typedef bool lv_object_visitor(void *context, struct lv_scene_object *object);

typedef struct lv_command_ops {
    // Each changes nothing if it fails. Another program may have edited the scene since the command last ran, so a
    // command refers to objects by id, changes only its own fields, and expects that an object may be gone.
    bool (*apply)(lv_command *command, lv_error *err);
    bool (*revert)(lv_command *command, lv_error *err);

    void (*free)(lv_command *command);

    // Calls `visit` for each copy of a scene object that the command holds, and returns false as soon as `visit` does.
    // The copies must move with the terrain when it is rescaled, and get new model paths when the scene is saved in
    // another folder. NULL if the command holds none.
    bool (*visit_objects)(lv_command *command, lv_object_visitor *visit, void *context);
} lv_command_ops;

struct lv_command {
    const lv_command_ops *ops;
    lv_command *next; // the command below it on its stack; only the history sets it
};

// The `free` operation of a command that is one malloc block and owns nothing else.
void lv_command_free(lv_command *command);

// Zero is an empty history.
typedef struct lv_history {
    lv_command *undo, *redo; // the top of each stack, or NULL
} lv_history;

// Frees every command, and leaves the history empty.
void lv_history_free(lv_history *history);

// Applies a command and records it. On failure the command is freed, and the history is unchanged.
bool lv_history_execute(lv_history *history, lv_command *command, lv_error *err);

// Takes ownership of a command whose change has already been made, as by a drag. The redo stack is discarded.
void lv_history_record(lv_history *history, lv_command *command);

// Each does nothing if its stack is empty. On failure the history is unchanged.
bool lv_history_undo(lv_history *history, lv_error *err);
bool lv_history_redo(lv_history *history, lv_error *err);

// Calls visit_objects for the commands of both stacks, and returns false as soon as one does.
bool lv_history_visit_objects(const lv_history *history, lv_object_visitor *visit, void *context);
