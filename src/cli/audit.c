#include <stdlib.h>

#include "cli/command.h"
#include "core/text.h"
#include "tools/audit/report.h"
#include "tools/audit/sample_points.h"
#include "tools/audit/scan.h"

static bool read_spots(lv_call *call, lv_rect region, lv_spots *spots, lv_error *err) {
    const char *path = call->args.values[LV_OPT_POINTS];
    lv_table table = {0};
    bool ok = lv_call_table(call, path, (const char *[]){"x", "y"}, 2, &table, err), has_ground = false;
    for (size_t i = 0; ok && i < table.count; i += 2) {
        const lv_vec2 spot = {table.items[i], table.items[i + 1]};
        if (!lv_rect_holds(region, spot) || lv_max(fabs(spot.x), fabs(spot.y)) > LV_FURTHEST)
            continue;
        has_ground |= !isnan(lv_world_uncut_height_or(call->world, spot, NAN));
        ok = LV_PUSH(spots, spot) || lv_out_of_memory(err);
    }
    free(table.items);
    return ok &&
           (has_ground || LV_FAIL(err, LV_ERROR_USAGE, "%s: has no point that is on the map%s", lv_table_name(path),
                                  call->args.values[LV_OPT_REGION] ? " and in the region" : ""));
}

static bool find_spots(lv_call *call, lv_rect region, lv_spots *spots, lv_error *err) {
    if (call->args.values[LV_OPT_POINTS])
        return read_spots(call, region, spots, err);
    if (lv_spots_choose(call->world, region, spots, err))
        return true;
    lv_error_prefix(err, "%s", lv_call_world_path(call, 0));
    return false;
}

static bool measure(lv_call *call, lv_hearing *hearing, const lv_spots *spots, lv_error *err) {
    bool ok = true;
    lv_progress_begin(&call->progress, "measuring the ground");
    for (size_t i = 0; ok && i < spots->count; i++) {
        lv_progress_set(&call->progress, (double)i / (double)spots->count);
        ok = lv_hearing_try(hearing, spots->items[i], err);
    }
    return ok;
}

static bool finish_survey(lv_call *call, lv_survey *survey, lv_error *err) {
    bool ok = true;
    lv_progress_begin(&call->progress, "looking for faults");
    while (ok && lv_survey_progress(survey) < 1) {
        lv_progress_set(&call->progress, lv_survey_progress(survey));
        ok = lv_survey_step(survey, err);
    }
    return ok;
}

// Adds a member, or else frees the object and gives NULL.
static json_t *with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *agreement_as_json(const lv_agreement *a) {
    json_t *object = json_pack("{s:f, s:f, s:I}", "render_vs_query", a->of[LV_WITNESS_PIXELS].worst, "query_vs_physics",
                               lv_agreement_of_physics(a), "points", (json_int_t)a->spots);
    for (lv_witness witness = 0; witness < LV_WITNESSES; witness++) {
        const lv_testimony *t = &a->of[witness];
        object = with(object, lv_witness_name(witness),
                      json_pack("{s:I, s:f, s:f, s:I}", "count", (json_int_t)t->count, "mean",
                                t->count ? t->sum / (double)t->count : 0, "worst", t->worst, "unmatched",
                                (json_int_t)t->unmatched));
    }
    return object;
}

static json_t *finding_as_json(const lv_finding *f) {
    char sentence[LV_FINDING_SENTENCE_SIZE];
    lv_finding_describe(f, sentence, sizeof sentence);
    return json_pack("{s:s, s:s, s:[fff], s:f, s:s, s:s*, s:s}", "type", lv_finding_type_name(f->type), "name", f->name,
                     "position", f->position.x, f->position.y, f->position.z, "amount", f->amount, "kind",
                     lv_kind_name(f->kind), "key", *f->key ? f->key : NULL, "description", sentence);
}

static bool print_json(FILE *out, const lv_ledger *ledger, const lv_agreement *agreement, lv_error *err) {
    json_t *counts = json_object(), *list = json_array();
    for (lv_finding_type type = 0; type < LV_FINDING_TYPES; type++)
        counts = with(counts, lv_finding_type_name(type), json_integer((json_int_t)ledger->found[type]));
    for (size_t i = 0; list && i < ledger->findings.count; i++) {
        if (json_array_append_new(list, finding_as_json(&ledger->findings.items[i])) != 0) {
            json_decref(list);
            list = NULL;
        }
    }
    return lv_json_print(out,
                         json_pack("{s:o, s:I, s:I, s:o, s:o}", "agreement", agreement_as_json(agreement), "landblocks",
                                   (json_int_t)ledger->landblocks, "things", (json_int_t)ledger->things, "counts",
                                   counts, "findings", list),
                         err);
}

static void print_text(FILE *out, const lv_ledger *ledger, const lv_agreement *agreement) {
    const size_t total = lv_ledger_total(ledger);
    for (size_t i = 0; i < ledger->findings.count; i++) {
        const lv_finding *f = &ledger->findings.items[i];
        char sentence[LV_FINDING_SENTENCE_SIZE];
        lv_finding_describe(f, sentence, sizeof sentence);
        lv_text_make_printable(sentence);
        fprintf(out, "%s at %.2f,%.2f,%.2f%s%s: %s\n", lv_finding_type_name(f->type), f->position.x, f->position.y,
                f->position.z, *f->key ? " in " : "", f->key, sentence);
    }
    if (total > ledger->findings.count)
        fprintf(out, "and %zu more, past the limit of %d of each type\n", total - ledger->findings.count,
                LV_MOST_FINDINGS);
    fprintf(out, "%sdrawn against queried     %s at worst\nqueried against collided  %s at worst\n", total ? "\n" : "",
            lv_finding_length(agreement->of[LV_WITNESS_PIXELS].worst).text,
            lv_finding_length(lv_agreement_of_physics(agreement)).text);
    fprintf(out,
            "points                    %zu\nlandblocks                %zu\nthings                    %zu\n"
            "findings                  %zu\n",
            agreement->spots, ledger->landblocks, ledger->things, total);
}

static bool write_report(lv_call *call, lv_hearing *hearing, lv_rect region, lv_error *err) {
    const lv_report report = {call->args.values[LV_OPT_OUTPUT],
                              lv_call_world_path(call, 0),
                              hearing->ledger,
                              &hearing->agreement,
                              region,
                              &call->inputs,
                              lv_progress_set,
                              &call->progress};
    lv_progress_begin(&call->progress, "taking pictures");
    return lv_report_write(&report, hearing->stage, err);
}

static bool audit(lv_call *call, lv_survey *survey, lv_stage *stage, const lv_spots *spots, lv_rect region,
                  lv_error *err) {
    lv_ledger *ledger = lv_survey_ledger(survey);
    lv_hearing hearing;
    bool ok = lv_hearing_open(&hearing, ledger, stage, err) && finish_survey(call, survey, err) &&
              measure(call, &hearing, spots, err);
    lv_findings_sort(&ledger->findings);
    ok = ok && (!call->args.values[LV_OPT_OUTPUT] || write_report(call, &hearing, region, err));
    lv_progress_end(&call->progress);
    if (ok && call->args.values[LV_OPT_JSON])
        ok = print_json(call->out, ledger, &hearing.agreement, err);
    else if (ok)
        print_text(call->out, ledger, &hearing.agreement);
    call->found_faults = ledger->findings.count > 0;
    lv_hearing_close(&hearing);
    return ok;
}

static bool run(lv_call *call, lv_error *err) {
    const lv_args *args = &call->args;
    const char *folder = args->values[LV_OPT_OUTPUT];
    lv_survey_options options = {args->values[LV_OPT_REGION] != NULL, LV_WHOLE_WORLD, args->values[LV_OPT_ALL] != NULL,
                                 &call->inputs, .is_hurried = true};
    if ((options.has_region && !lv_args_rect(args, LV_OPT_REGION, &options.region, err)) ||
        !lv_call_open_world(call, 0, err))
        return false;
    const lv_picture_request request = {.stage.no_extensions = getenv("LANDVIEW_NO_CLIP_CONTROL") != NULL};
    lv_spots spots = {0};
    lv_stage stage = {0};
    lv_progress_begin(&call->progress, "reading the land");
    const bool is_ready = find_spots(call, options.region, &spots, err) &&
                          (!folder || lv_report_prepare(folder, &call->inputs, err)) &&
                          lv_stage_open(&stage, call->world, &request, err);
    lv_survey *survey = is_ready ? lv_survey_open(call->world, &options, err) : NULL;
    const bool ok = survey && audit(call, survey, &stage, &spots, options.region, err);
    lv_survey_close(survey);
    lv_stage_close(&stage);
    free(spots.items);
    return ok;
}

const lv_command lv_command_audit = {
    .name = "audit",
    .operands = "[WORLD] [-o FOLDER]",
    .summary = "find what floats, is buried or is missing",
    .details =
        "Measures the drawn and the collided ground against the queried, at 1,000 points or at --points, and finds\n"
        "floating and buried things, flooded cellars, seams and missing assets. The exit status is 1 if it finds any.\n"
        "-o names a folder, which gets index.html, with a picture of each finding up to 120.",
    .most_operands = 1,
    .options =
        LV_WORLD_OPTIONS | LV_OPTION(OUTPUT) | LV_OPTION(POINTS) | LV_OPTION(REGION) | LV_OPTION(ALL) | LV_OPTION(JSON),
    .run = run,
};
