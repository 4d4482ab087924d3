// The undo history by itself, with a command that appends a letter to a string.
#include "editor/history.h"
#include "scene/scene.h"
#include "support/check.h"

static struct {
    lv_history history;
    char text[16];
    int live_commands;
    bool commands_fail;
} doc;

static lv_error err;

typedef struct letter_command {
    lv_command base;
    char letter;
    lv_scene_object object;
} letter_command;

static bool apply(lv_command *base, lv_error *error) {
    if (doc.commands_fail)
        return LV_FAIL(error, LV_ERROR_LIMIT, "cannot apply");
    doc.text[strlen(doc.text)] = ((letter_command *)base)->letter;
    return true;
}

static bool revert(lv_command *base, lv_error *error) {
    if (doc.commands_fail)
        return LV_FAIL(error, LV_ERROR_LIMIT, "cannot revert");
    char *last = &doc.text[strlen(doc.text) - 1];
    assert_int_equal(*last, ((letter_command *)base)->letter);
    *last = '\0';
    return true;
}

static void free_command(lv_command *base) {
    doc.live_commands--;
    free(base);
}

static bool visit_objects(lv_command *base, lv_object_visitor *visit, void *context) {
    return visit(context, &((letter_command *)base)->object);
}

static const lv_command_ops OPS = {.apply = apply, .revert = revert, .free = free_command};
static const lv_command_ops OPS_WITH_OBJECT = {
    .apply = apply, .revert = revert, .free = free_command, .visit_objects = visit_objects};

// The command for a capital letter holds an object.
static lv_command *new_command(char letter) {
    letter_command *command = malloc(sizeof *command);
    assert_that(command);
    *command = (letter_command){.base.ops = letter < 'a' ? &OPS_WITH_OBJECT : &OPS, .letter = letter};
    doc.live_commands++;
    return &command->base;
}

// Runs a script in which "<" is undo, ">" is redo and a letter is its command, and checks the text that results.
static void run(const char *script, const char *expected) {
    for (; *script; script++)
        assert_ok(*script == '<'   ? lv_history_undo(&doc.history, &err)
                  : *script == '>' ? lv_history_redo(&doc.history, &err)
                                   : lv_history_execute(&doc.history, new_command(*script), &err));
    assert_string_equal(doc.text, expected);
}

static int set_up(void **state) {
    memset(&doc, 0, sizeof doc);
    return 0;
}

static int free_history(void **state) {
    lv_history_free(&doc.history);
    assert_that(doc.live_commands == 0 && !doc.history.undo && !doc.history.redo);
    return 0;
}

static void undo_and_redo_go_in_order_and_stop_at_the_ends(void **state) {
    run("<>", "");
    run("abc<", "ab");
    run("<<<<", "");
    run(">", "a");
    run(">>>>", "abc");
    run("<", "ab");
}

static void a_new_command_discards_the_redo_stack(void **state) {
    run("abc<<d>", "ad");
    assert_int_equal(doc.live_commands, 2);
}

static void a_recorded_command_is_not_applied_again(void **state) {
    run("ab<", "a");
    doc.text[1] = 'c';
    lv_history_record(&doc.history, new_command('c'));
    run(">", "ac");
    run("<", "a");
    run(">", "ac");
}

static void a_failure_leaves_the_history_as_it_was(void **state) {
    run("abc<", "ab");
    doc.commands_fail = true;
    assert_fails(lv_history_execute(&doc.history, new_command('d'), &err), LV_ERROR_LIMIT, "cannot apply");
    assert_fails(lv_history_undo(&doc.history, &err), LV_ERROR_LIMIT, "cannot revert");
    assert_fails(lv_history_redo(&doc.history, &err), LV_ERROR_LIMIT, "cannot apply");
    assert_int_equal(doc.live_commands, 3);
    doc.commands_fail = false;
    run(">", "abc");
    run("<<<", "");
}

// Fails when the count reaches zero.
static bool count_down(void *context, lv_scene_object *object) {
    int *count = context;
    return --*count > 0;
}

static void the_objects_of_both_stacks_are_visited_until_one_fails(void **state) {
    run("AbCDe<<", "AbC");
    int count = 10;
    assert_that(lv_history_visit_objects(&doc.history, count_down, &count) && count == 7);
    count = 1;
    assert_that(!lv_history_visit_objects(&doc.history, count_down, &count) && count == 0);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, free_history)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(undo_and_redo_go_in_order_and_stop_at_the_ends),
        CASE(a_new_command_discards_the_redo_stack),
        CASE(a_recorded_command_is_not_applied_again),
        CASE(a_failure_leaves_the_history_as_it_was),
        CASE(the_objects_of_both_stacks_are_visited_until_one_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
