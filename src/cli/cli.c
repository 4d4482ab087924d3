// The table of commands, and the code that selects and runs one.
#include "cli/cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "core/text.h"
#include "os/c_locale.h"
#include "os/output.h"

// Help, the manual page and shell completion list the commands in this order.
static const lv_command *const COMMANDS[] = {
    &lv_command_view,      &lv_command_shot,     &lv_command_info,     &lv_command_height,   &lv_command_compare,
    &lv_command_profile,   &lv_command_ray,      &lv_command_list,     &lv_command_locate,   &lv_command_walk,
    &lv_command_drop,      &lv_command_audit,    &lv_command_export,   &lv_command_map,      &lv_command_bench,
    &lv_command_dat_list,  &lv_command_dat_show, &lv_command_dat_uses, &lv_command_dat_diff, &lv_command_dat_texture,
    &lv_command_dat_verify};

const lv_command *lv_command_at(size_t index) {
    return index < LV_COUNT(COMMANDS) ? COMMANDS[index] : NULL;
}

// Messages quote text from files and arguments, so control characters are replaced before they reach the terminal.
static void print_message(lv_progress *progress, const char *label, const char *message) {
    char line[LV_MESSAGE_SIZE + 32];
    snprintf(line, sizeof line, "landview: %s%s", label, message);
    lv_text_make_printable(line);
    lv_progress_print(progress, line);
}

static void print_warning(void *progress, const char *message) {
    print_message(progress, "warning: ", message);
}

// Joins the first `count` words (one or two) with a space, for comparison with a command's name.
static void join_words(const char *const *words, int count, char *name, size_t size) {
    snprintf(name, size, "%s%s%s", words[0], count > 1 ? " " : "", count > 1 ? words[1] : "");
}

static int count_words(const lv_command *command) {
    return strchr(command->name, ' ') ? 2 : 1;
}

// Returns true if a first argument that is not a command should go to `view`, and is not just a mistyped command.
static bool is_world_or_option(const char *word) {
    return word[0] == '-' || strcmp(word, LV_DEMO) == 0 || strpbrk(word, "./\\") || lv_path_exists(word);
}

// Sets `name_words` to the number of arguments that named the command, which is 0 when `view` is implied. Returns NULL
// for an unknown command, with an error that suggests the nearest name.
static const lv_command *find_command(int argc, const char *const *argv, int *name_words, lv_error *err) {
    *name_words = 0;
    if (!argc)
        return &lv_command_view;
    const char *nearest = NULL;
    size_t fewest_edits = SIZE_MAX;
    for (size_t i = 0; i < LV_COUNT(COMMANDS); i++) {
        char typed[128];
        join_words(argv, argc < count_words(COMMANDS[i]) ? argc : count_words(COMMANDS[i]), typed, sizeof typed);
        if (strcmp(typed, COMMANDS[i]->name) == 0) {
            *name_words = count_words(COMMANDS[i]);
            return COMMANDS[i];
        }
        lv_suggestion suggestion = {.typed = typed};
        lv_suggestion_consider(&suggestion, COMMANDS[i]->name);
        if (suggestion.edits < fewest_edits && (strcmp(argv[0], "dat") != 0 || count_words(COMMANDS[i]) == 2)) {
            nearest = suggestion.best;
            fewest_edits = suggestion.edits;
        }
    }
    // When another word follows it, "dat" starts a command even if a folder has that name.
    const bool is_dat_command = strcmp(argv[0], "dat") == 0 && argc > 1 && argv[1][0] != '-';
    if (!is_dat_command && is_world_or_option(argv[0]))
        return &lv_command_view;
    lv_error_set(err, LV_ERROR_USAGE, "'%s%s%s' is neither a command nor a file; the nearest command is `%s`", argv[0],
                 is_dat_command ? " " : "", is_dat_command ? argv[1] : "", nearest);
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

static bool is_help_option(const char *word) {
    const lv_option_info *help = lv_option_get_info(LV_OPT_HELP);
    return strcmp(word, help->name) == 0 || strcmp(word, help->alias) == 0;
}

static bool dispatch(int argc, const char *const *argv, lv_cli_context *cli, lv_error *err) {
    const bool is_help_command = argc && strcmp(argv[0], "help") == 0;
    argc -= is_help_command;
    argv += is_help_command;
    // "dat" alone is not a command, so its help is the overview.
    if (argc && strcmp(argv[0], "dat") == 0 && (argc == 1 ? is_help_command : is_help_option(argv[1]))) {
        lv_help_overview(cli->out);
        return true;
    }
    int name_words;
    const lv_command *command = find_command(argc, argv, &name_words, err);
    cli->accepts_model = command && command->options.has[LV_OPT_MODEL];
    if (!command || !lv_args_parse(&cli->args, argc - name_words, argv + name_words, command->name,
                                   lv_command_accepted_options(command), err))
        return false;
    if (cli->args.values[LV_OPT_VERSION])
        fputs("landview " LV_VERSION "\n", cli->out);
    else if ((is_help_command || cli->args.values[LV_OPT_HELP]) && name_words)
        lv_help_command(cli->out, command);
    else if (is_help_command || cli->args.values[LV_OPT_HELP])
        lv_help_overview(cli->out);
    else
        return check_operands(command, &cli->args, err) && command->run(cli, err);
    return true;
}

int lv_cli_run(int argc, const char *const *argv, FILE *out, FILE *messages) {
    lv_cli_context cli = {.out = out, .log = {print_warning, &cli.progress}};
    lv_progress_init(&cli.progress, messages, lv_output_is_terminal(messages));
    lv_error err;
    lv_c_locale *locale = lv_c_locale_enter();
    bool ok = dispatch(argc, argv, &cli, &err);
    lv_c_locale_leave(locale);
    // A failed read leaves no ground, which may well have caused another error.
    ok = (!cli.world || lv_world_check_reads(cli.world, &err)) && ok;
    if ((fflush(out) != 0 || ferror(out)) && ok)
        ok = LV_FAIL(&err, LV_ERROR_IO, "standard output: cannot be written: %s", strerror(errno));
    // A closed pipe, as with `| head`, is not reported. SIGPIPE has usually ended the program by this point, but the
    // signal may be ignored, and Windows does not have it.
    const bool is_pipe_closed = lv_output_is_broken_pipe(out);
    lv_subject_free(&cli.subject);
    lv_world_close(cli.world);
    lv_inputs_free(&cli.inputs);
    free(cli.content);
    free(cli.features);
    lv_progress_free(&cli.progress);
    if (!ok && !is_pipe_closed)
        print_message(&cli.progress, "", err.message);
    return !ok ? LV_EXIT_FAILED : cli.found_faults ? LV_EXIT_FAULTS : LV_EXIT_DONE;
}
