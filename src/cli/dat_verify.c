#include <stdlib.h>

#include "cli/command.h"
#include "world/dat/verify.h"

static void print_examples(FILE *out, const char *label, const char *type, const lv_verify_tally *tally) {
    for (size_t i = 0; i < tally->count && i < LV_VERIFY_EXAMPLES; i++)
        fprintf(out, "  %s: %s %s\n", label, type, tally->examples[i]);
    if (tally->count > LV_VERIFY_EXAMPLES)
        fprintf(out, "  %s: %zu more of type %s\n", label, tally->count - LV_VERIFY_EXAMPLES, type);
}

static void print_types(FILE *out, const lv_verified_file *file) {
    fprintf(out, "  %-18s %9s %9s %11s\n", "type", "records", "failed", "incomplete");
    for (lv_dat_type type = 0; type < LV_DAT_UNREAD; type++) {
        const lv_verified_type *t = &file->types[type];
        if (t->records)
            fprintf(out, "  %-18s %9zu %9zu %11zu\n", lv_dat_type_name(type), t->records, t->failed.count,
                    t->incomplete.count);
    }
    if (file->types[LV_DAT_UNREAD].records)
        fprintf(out, "  %-18s %9zu\n", "other, not read", file->types[LV_DAT_UNREAD].records);
    if (file->empty_entries)
        fprintf(out, "  %-18s %9zu\n", "empty", file->empty_entries);
    for (lv_dat_type type = 0; type < LV_DAT_UNREAD; type++)
        print_examples(out, "failed", lv_dat_type_name(type), &file->types[type].failed);
    for (lv_dat_type type = 0; type < LV_DAT_UNREAD; type++)
        print_examples(out, "incomplete", lv_dat_type_name(type), &file->types[type].incomplete);
    for (lv_dat_type type = 0; type < LV_DAT_UNREAD; type++)
        print_examples(out, "expected", lv_dat_type_name(type), &file->types[type].expected);
}

static void print_file(FILE *out, lv_dat_role role, const lv_verified_file *file) {
    static const char *const roles[LV_DAT_FILES] = {"cell", "portal", "high-resolution"};
    const lv_dat_facts *facts = &file->facts;
    if (!*file->name) {
        fprintf(out, "\n%s file: none\n", roles[role]);
        return;
    }
    fprintf(out, "\n%s file: %s, %s format, %llu bytes in blocks of %u\n", roles[role], file->name,
            facts->is_old ? "old" : "modern", (unsigned long long)facts->size, facts->block_size);
    if (*file->failure) {
        fprintf(out, "  failed: %s\n", file->failure);
        return;
    }
    fprintf(out, "  iteration %u, %zu entries in %zu directory nodes\n", file->iteration, file->entries, facts->nodes);
    if (facts->lost_nodes)
        fprintf(out, "  failed: damaged directory nodes, whose records are lost: %zu\n", facts->lost_nodes);
    print_types(out, file);
}

static void print_report(FILE *out, const lv_verify_report *report) {
    fputs("landview " LV_VERSION ", dat verify\n", out);
    for (lv_dat_role role = LV_DAT_CELL; role <= LV_DAT_HIGHRES; role++)
        print_file(out, role, &report->files[role]);
    const size_t failures = lv_verify_count_failures(report);
    if (failures)
        fprintf(out, "\nfailures: %zu\n", failures);
    else
        fputs("\nno failures\n", out);
}

static bool run(lv_call *call, lv_error *err) {
    const lv_verify_options options = {.no_highres = call->args.values[LV_OPT_NO_HIGHRES] != NULL,
                                       .log = call->log,
                                       .progress = lv_progress_set,
                                       .user = &call->progress};
    lv_progress_begin(&call->progress, "reading each file");
    lv_verify_report *report = malloc(sizeof *report);
    const bool ok = report ? lv_dat_verify(call->args.operands[0], &options, report, err) : lv_out_of_memory(err);
    lv_progress_end(&call->progress);
    if (ok) {
        print_report(call->out, report);
        call->found_faults = lv_verify_count_failures(report) > 0;
    }
    free(report);
    return ok;
}

const lv_command lv_command_dat_verify = {
    .name = "dat verify",
    .operands = "WORLD",
    .summary = "read every record, and report the failures",
    .details = "Parses each record of a type that landview uses to its last byte, and decodes each image. The report\n"
               "has counts and failures by type, and names no folder, so it can be pasted into a bug report.\n"
               "An incomplete record names another that is not there. The exit status is 1 if anything failed.",
    .least_operands = 1,
    .most_operands = 1,
    .options = LV_OPTION(NO_HIGHRES),
    .run = run,
};
