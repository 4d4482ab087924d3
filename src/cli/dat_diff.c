// `landview dat diff`: lists what has changed between two versions of the dat files.
#include "cli/command.h"
#include "formats/text/csv.h"
#include "tools/records/diff.h"

static bool print_difference(void *context, const lv_dat_difference *difference, lv_error *err) {
    lv_cli_context *cli = context;
    cli->found_faults = true;
    fprintf(cli->out, "0x%08X,%s,%s,", difference->id, lv_dat_type_name(difference->type),
            lv_dat_difference_name(difference->kind));
    lv_csv_write_text(cli->out, difference->detail);
    return fprintf(cli->out, ",%s\n", lv_dat_role_name(difference->role)) > 0 ||
           LV_FAIL(err, LV_ERROR_IO, "standard output: cannot be written");
}

// An operand that is a file limits the comparison to files of its kind.
static bool choose_files(const lv_cli_context *cli, bool skips[LV_DAT_FILES], lv_error *err) {
    for (int side = 0; side < 2; side++) {
        const char *path = cli->args.operands[side];
        lv_dat_info info;
        if (lv_path_is_folder(path))
            continue;
        if (!lv_dat_identify(path, &info, err))
            return false;
        if (info.role == LV_DAT_OTHER)
            return LV_FAIL(
                err, LV_ERROR_WRONG_KIND,
                "%s: is not a cell, portal or high-resolution file; `landview dat list` gives the checksums of its "
                "records",
                path);
        if (skips[info.role])
            return LV_FAIL(err, LV_ERROR_USAGE, "%s: is a %s file, and %s is not", path, lv_dat_role_name(info.role),
                           cli->args.operands[0]);
        for (lv_dat_role role = LV_DAT_CELL; role <= LV_DAT_HIGHRES; role++)
            skips[role] = role != info.role;
    }
    return true;
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const lv_dat_files_options how = {
        .needed = LV_DAT_OTHER, .no_highres = cli->args.values[LV_OPT_NO_HIGHRES] != NULL, .log = cli->log};
    lv_dat_diff_options options = {.visit = print_difference, .context = cli};
    lv_dat_files before = {0}, after = {0};
    bool ok = choose_files(cli, options.skips, err) && lv_dat_files_open(&before, cli->args.operands[0], &how, err) &&
              lv_dat_files_open(&after, cli->args.operands[1], &how, err);
    if (ok)
        fputs("id,type,change,detail,file\n", cli->out);
    ok = ok && lv_dat_diff(&before, &after, &options, err);
    lv_dat_files_close(&before);
    lv_dat_files_close(&after);
    return ok;
}

const lv_command lv_command_dat_diff = {
    .name = "dat diff",
    .operands = "A B",
    .summary = "say what changed between two versions of dat files",
    .details =
        "Compares two folders of dat files, or two single files, record by record. Prints CSV with the columns "
        "id,type,change,detail,file. change is added (only in B), removed or changed, and detail says what in words: "
        "which heights rose, or which object moved. The exit status is 1 if they differ.",
    .examples = {{"See what a patch did", "retail/ patched/"}},
    .min_operands = 2,
    .max_operands = 2,
    .options = {LV_OPTION(NO_HIGHRES)},
    .overrides = {{LV_OPT_NO_HIGHRES, NULL, "ignore client_highres.dat"}},
    .run = run,
};
