#include <stdlib.h>

#include "cli/command.h"
#include "core/text.h"
#include "tools/audit/report.h"
#include "tools/audit/sample_points.h"
#include "tools/audit/scan.h"

static bool read_spots(lv_call *call, lv_rect region, lv_sample_points *spots, lv_error *err) {
    const char *path = call->args.values[LV_OPT_POINTS];
    lv_table table = {0};
    bool ok = lv_call_table(call, path, (const char *[]){"x", "y"}, 2, &table, err), has_ground = false;
    for (size_t i = 0; ok && i < table.count; i += 2) {
        const lv_vec2 spot = {table.items[i], table.items[i + 1]};
        if (!lv_rect_contains(region, spot) || lv_max(fabs(spot.x), fabs(spot.y)) > LV_MAX_COORDINATE)
            continue;
        has_ground |= !isnan(lv_world_uncut_height_or(call->world, spot, NAN));
        ok = LV_PUSH(spots, spot) || lv_out_of_memory(err);
    }
    free(table.items);
    return ok &&
           (has_ground || LV_FAIL(err, LV_ERROR_USAGE, "%s: has no point that is on the map%s", lv_table_name(path),
                                  call->args.values[LV_OPT_REGION] ? " and in the region" : ""));
}

static bool find_spots(lv_call *call, lv_rect region, lv_sample_points *spots, lv_error *err) {
    if (call->args.values[LV_OPT_POINTS])
        return read_spots(call, region, spots, err);
    if (lv_sample_points_choose(call->world, region, spots, err))
        return true;
    lv_error_prefix(err, "%s", lv_call_world_path(call, 0));
    return false;
}

static bool measure(lv_call *call, lv_comparison *comparison, const lv_sample_points *spots, lv_error *err) {
    bool ok = true;
    lv_progress_begin(&call->progress, "measuring the ground");
    for (size_t i = 0; ok && i < spots->count; i++) {
        lv_progress_set(&call->progress, (double)i / (double)spots->count);
        ok = lv_comparison_check(comparison, spots->items[i], err);
    }
    return ok;
}

static bool finish_survey(lv_call *call, lv_scan *scan, lv_error *err) {
    bool ok = true;
    lv_progress_begin(&call->progress, "looking for faults");
    while (ok && lv_scan_progress(scan) < 1) {
        lv_progress_set(&call->progress, lv_scan_progress(scan));
        ok = lv_scan_step(scan, err);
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
    json_t *object = json_pack("{s:f, s:f, s:I}", "render_vs_query", a->of[LV_PROBE_PIXELS].worst, "query_vs_physics",
                               lv_agreement_of_physics(a), "points", (json_int_t)a->points);
    for (lv_probe probe = 0; probe < LV_PROBES; probe++) {
        const lv_probe_stats *t = &a->of[probe];
        object = with(object, lv_probe_name(probe),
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

static bool print_json(FILE *out, const lv_finding_list *list, const lv_agreement *agreement, lv_error *err) {
    json_t *counts = json_object(), *array = json_array();
    for (lv_finding_type type = 0; type < LV_FINDING_TYPES; type++)
        counts = with(counts, lv_finding_type_name(type), json_integer((json_int_t)list->found[type]));
    for (size_t i = 0; array && i < list->findings.count; i++) {
        if (json_array_append_new(array, finding_as_json(&list->findings.items[i])) != 0) {
            json_decref(array);
            array = NULL;
        }
    }
    return lv_json_print(out,
                         json_pack("{s:o, s:I, s:I, s:o, s:o}", "agreement", agreement_as_json(agreement), "landblocks",
                                   (json_int_t)list->landblocks, "things", (json_int_t)list->instances, "counts",
                                   counts, "findings", array),
                         err);
}

static void print_text(FILE *out, const lv_finding_list *list, const lv_agreement *agreement) {
    const size_t total = lv_finding_list_total(list);
    for (size_t i = 0; i < list->findings.count; i++) {
        const lv_finding *f = &list->findings.items[i];
        char sentence[LV_FINDING_SENTENCE_SIZE];
        lv_finding_describe(f, sentence, sizeof sentence);
        lv_text_make_printable(sentence);
        fprintf(out, "%s at %.2f,%.2f,%.2f%s%s: %s\n", lv_finding_type_name(f->type), f->position.x, f->position.y,
                f->position.z, *f->key ? " in " : "", f->key, sentence);
    }
    if (total > list->findings.count)
        fprintf(out, "and %zu more, past the limit of %d of each type\n", total - list->findings.count,
                LV_MAX_FINDINGS);
    fprintf(out, "%sdrawn against queried     %s at worst\nqueried against collided  %s at worst\n", total ? "\n" : "",
            lv_finding_length(agreement->of[LV_PROBE_PIXELS].worst).text,
            lv_finding_length(lv_agreement_of_physics(agreement)).text);
    fprintf(out,
            "points                    %zu\nlandblocks                %zu\nthings                    %zu\n"
            "findings                  %zu\n",
            agreement->points, list->landblocks, list->instances, total);
}

static bool write_report(lv_call *call, lv_comparison *comparison, lv_rect region, lv_error *err) {
    const lv_report report = {call->args.values[LV_OPT_OUTPUT],
                              lv_call_world_path(call, 0),
                              comparison->list,
                              &comparison->agreement,
                              region,
                              &call->inputs,
                              lv_progress_set,
                              &call->progress};
    lv_progress_begin(&call->progress, "taking pictures");
    return lv_report_write(&report, comparison->render, err);
}

static bool audit(lv_call *call, lv_scan *scan, lv_render_session *session, const lv_sample_points *spots,
                  lv_rect region, lv_error *err) {
    lv_finding_list *list = lv_scan_list(scan);
    lv_comparison comparison;
    bool ok = lv_comparison_open(&comparison, list, session, err) && finish_survey(call, scan, err) &&
              measure(call, &comparison, spots, err);
    lv_findings_sort(&list->findings);
    ok = ok && (!call->args.values[LV_OPT_OUTPUT] || write_report(call, &comparison, region, err));
    lv_progress_end(&call->progress);
    if (ok && call->args.values[LV_OPT_JSON])
        ok = print_json(call->out, list, &comparison.agreement, err);
    else if (ok)
        print_text(call->out, list, &comparison.agreement);
    call->found_faults = list->findings.count > 0;
    lv_comparison_close(&comparison);
    return ok;
}

static bool run(lv_call *call, lv_error *err) {
    const lv_args *args = &call->args;
    const char *folder = args->values[LV_OPT_OUTPUT];
    lv_scan_options options = {args->values[LV_OPT_REGION] != NULL, LV_WHOLE_WORLD, args->values[LV_OPT_ALL] != NULL,
                               &call->inputs, .is_hurried = true};
    if ((options.has_region && !lv_args_rect(args, LV_OPT_REGION, &options.region, err)) ||
        !lv_call_open_world(call, 0, err))
        return false;
    const lv_render_request request = {.session.no_extensions = getenv("LANDVIEW_NO_CLIP_CONTROL") != NULL};
    lv_sample_points spots = {0};
    lv_render_session session = {0};
    lv_progress_begin(&call->progress, "reading the land");
    const bool is_ready = find_spots(call, options.region, &spots, err) &&
                          (!folder || lv_report_prepare(folder, &call->inputs, err)) &&
                          lv_render_session_open(&session, call->world, &request, err);
    lv_scan *scan = is_ready ? lv_scan_open(call->world, &options, err) : NULL;
    const bool ok = scan && audit(call, scan, &session, &spots, options.region, err);
    lv_scan_close(scan);
    lv_render_session_close(&session);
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
    .max_operands = 1,
    .options =
        LV_WORLD_OPTIONS | LV_OPTION(OUTPUT) | LV_OPTION(POINTS) | LV_OPTION(REGION) | LV_OPTION(ALL) | LV_OPTION(JSON),
    .run = run,
};
