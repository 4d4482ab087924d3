#include "editor/history.h"

#include <stdlib.h>

static void push(lv_command **stack, lv_command *command) {
    command->next = *stack;
    *stack = command;
}

static lv_command *pop(lv_command **stack) {
    lv_command *command = *stack;
    *stack = command->next;
    return command;
}

static void free_stack(lv_command **stack) {
    while (*stack) {
        lv_command *command = pop(stack);
        command->ops->free(command);
    }
}

void lv_command_free(lv_command *command) {
    free(command);
}

void lv_history_free(lv_history *history) {
    free_stack(&history->undo);
    free_stack(&history->redo);
}

bool lv_history_execute(lv_history *history, lv_command *command, lv_error *err) {
    if (!command->ops->apply(command, err)) {
        command->ops->free(command);
        return false;
    }
    lv_history_record(history, command);
    return true;
}

void lv_history_record(lv_history *history, lv_command *command) {
    free_stack(&history->redo);
    push(&history->undo, command);
}

bool lv_history_undo(lv_history *history, lv_error *err) {
    if (!history->undo)
        return true;
    if (!history->undo->ops->revert(history->undo, err))
        return false;
    push(&history->redo, pop(&history->undo));
    return true;
}

bool lv_history_redo(lv_history *history, lv_error *err) {
    if (!history->redo)
        return true;
    if (!history->redo->ops->apply(history->redo, err))
        return false;
    push(&history->undo, pop(&history->redo));
    return true;
}

static bool visit_stack(lv_command *top, lv_object_visitor *visit, void *context) {
    for (lv_command *command = top; command; command = command->next)
        if (command->ops->visit_objects && !command->ops->visit_objects(command, visit, context))
            return false;
    return true;
}

bool lv_history_visit_objects(const lv_history *history, lv_object_visitor *visit, void *context) {
    return visit_stack(history->undo, visit, context) && visit_stack(history->redo, visit, context);
}
