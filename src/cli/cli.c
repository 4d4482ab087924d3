#include "cli/cli.h"

#include <errno.h>
#include <string.h>

#include "cli/command.h"
#include "core/text.h"
#include "os/c_locale.h"
#include "os/output.h"

static const lv_command *const COMMANDS[] = {
    &lv_command_view,  &lv_command_shot,     &lv_command_info,        &lv_command_height,
    &lv_command_ray,   &lv_command_list,     &lv_command_locate,      &lv_command_walk,
    &lv_command_drop,  &lv_command_audit,    &lv_command_export,      &lv_command_map,
    &lv_command_bench, &lv_command_dat_list, &lv_command_dat_texture, &lv_command_dat_verify};

const lv_command *lv_command_at(size_t index) {
    return index < LV_COUNT(COMMANDS) ? COMMANDS[index] : NULL;
}

// Messages repeat what files and users said, so control characters are kept from the terminal.
static void print_message(lv_progress *progress, const char *label, const char *message) {
    char line[LV_MESSAGE_SIZE + 32];
    snprintf(line, sizeof line, "landview: %s%s", label, message);
    lv_text_make_printable(line);
    lv_progress_print(progress, line);
}

static void print_warning(void *progress, const char *message) {
    print_message(progress, "warning: ", message);
}

// The first word, or the first two, as a command's name would be written.
static void join_words(const char *const *words, int count, char *name, size_t size) {
    snprintf(name, size, "%s%s%s", words[0], count > 1 ? " " : "", count > 1 ? words[1] : "");
}

static int count_words(const lv_command *command) {
    return strchr(command->name, ' ') ? 2 : 1;
}

// A first word that is not a command is the world to view, unless nothing has that name and it is no path either.
static bool is_world_or_option(const char *word) {
    return word[0] == '-' || strcmp(word, LV_DEMO) == 0 || strpbrk(word, "./\\") || lv_path_exists(word);
}

// `used` gets how many of the words named it: none for `view`, if that was left out.
static const lv_command *find_command(int count, const char *const *words, int *used, lv_error *err) {
    *used = 0;
    if (!count)
        return &lv_command_view;
    const char *nearest = NULL;
    size_t fewest_edits = SIZE_MAX;
    for (size_t i = 0; i < LV_COUNT(COMMANDS); i++) {
        char typed[128];
        join_words(words, count < count_words(COMMANDS[i]) ? count : count_words(COMMANDS[i]), typed, sizeof typed);
        if (strcmp(typed, COMMANDS[i]->name) == 0) {
            *used = count_words(COMMANDS[i]);
            return COMMANDS[i];
        }
        lv_suggestion suggestion = {.typed = typed};
        lv_suggestion_offer(&suggestion, COMMANDS[i]->name);
        if (suggestion.edits < fewest_edits && (strcmp(words[0], "dat") != 0 || count_words(COMMANDS[i]) == 2)) {
            nearest = suggestion.best;
            fewest_edits = suggestion.edits;
        }
    }
    // With more words after it, "dat" is the start of a command even if a folder has that name.
    const bool starts_command = strcmp(words[0], "dat") == 0 && count > 1 && words[1][0] != '-';
    if (!starts_command && is_world_or_option(words[0]))
        return &lv_command_view;
    lv_error_set(err, LV_ERROR_USAGE, "'%s%s%s' is neither a command nor a file; the nearest command is `%s`", words[0],
                 starts_command ? " " : "", starts_command ? words[1] : "", nearest);
    return NULL;
}

static bool check_operands(const lv_command *command, const lv_args *args, lv_error *err) {
    if (args->operand_count > command->max_operands)
        return LV_FAIL(err, LV_ERROR_USAGE, "'%s' is one argument too many; usage: landview %s %s",
                       args->operands[command->max_operands], command->name, command->operands);
    return args->operand_count >= command->min_operands ||
           LV_FAIL(err, LV_ERROR_USAGE, "an argument is missing; usage: landview %s %s", command->name,
                   command->operands);
}

static bool run(int count, const char *const *words, lv_call *call, lv_error *err) {
    const bool asks_help = count && strcmp(words[0], "help") == 0;
    count -= asks_help;
    words += asks_help;
    if (count && strcmp(words[0], "dat") == 0 && (count == 1 ? asks_help : strcmp(words[1], "--help") == 0)) {
        lv_help_overview(call->out, COMMANDS, LV_COUNT(COMMANDS));
        return true;
    }
    int used;
    const lv_command *command = find_command(count, words, &used, err);
    if (!command || !lv_args_parse(&call->args, count - used, words + used, command->name,
                                   command->options | LV_OPTION(HELP) | LV_OPTION(VERSION), err))
        return false;
    if (call->args.values[LV_OPT_VERSION])
        fputs("landview " LV_VERSION "\n", call->out);
    else if ((asks_help || call->args.values[LV_OPT_HELP]) && used)
        lv_help_command(call->out, command);
    else if (asks_help || call->args.values[LV_OPT_HELP])
        lv_help_overview(call->out, COMMANDS, LV_COUNT(COMMANDS));
    else
        return check_operands(command, &call->args, err) && command->run(call, err);
    return true;
}

int lv_cli_run(int count, const char *const *words, FILE *out, FILE *messages) {
    lv_call call = {
        .out = out, .progress = {messages, lv_output_is_terminal(messages)}, .log = {print_warning, &call.progress}};
    lv_error err;
    lv_c_locale *locale = lv_c_locale_enter();
    bool ok = run(count, words, &call, &err);
    lv_c_locale_leave(locale);
    if ((fflush(out) != 0 || ferror(out)) && ok)
        ok = LV_FAIL(&err, LV_ERROR_IO, "standard output: cannot be written: %s", strerror(errno));
    // As with `| head`. Mostly SIGPIPE has ended the program by now, but it may be ignored, and Windows has none.
    const bool is_unread = lv_output_is_broken_pipe(out);
    lv_world_close(call.world);
    lv_inputs_free(&call.inputs);
    lv_progress_free(&call.progress);
    if (!ok && !is_unread)
        print_message(&call.progress, "", err.message);
    return !ok ? LV_EXIT_FAILED : call.found_faults ? LV_EXIT_FAULTS : LV_EXIT_DONE;
}
