// `landview audit`: runs the checks of tools/audit, and prints the findings.
#include <stdlib.h>

#include "cli/positions.h"
#include "core/text.h"
#include "tools/audit/ground_comparison.h"
#include "tools/audit/report.h"
#include "tools/audit/scan.h"

// Reads the points of --points that are inside the region. Fails if none of them is on the map.
static bool read_sample_points(lv_cli_context *cli, lv_rect region, lv_sample_points *points, lv_error *err) {
    const char *path = cli->args.values[LV_OPT_POINTS];
    lv_positions positions = {0};
    bool ok = lv_cli_read_positions(cli, path, (const char *[]){"x", "y"}, 2, &positions, err), has_ground = false;
    const lv_table table = positions.table;
    if (ok && (lv_table_has_column(&positions.extras, LV_HEIGHT_COLUMN) || positions.extras.headerless.items))
        lv_warn(cli->log, "%s: audit uses only x and y, and does not check the table's z; `landview compare` does",
                lv_table_name(path));
    for (size_t i = 0; ok && i < table.count; i += 2) {
        const lv_vec2 point = {table.items[i], table.items[i + 1]};
        if (!lv_rect_contains(region, point) || lv_max(fabs(point.x), fabs(point.y)) > LV_MAX_COORDINATE)
            continue;
        has_ground |= !isnan(lv_world_uncut_height_or(cli->world, point, NAN));
        ok = LV_PUSH(points, point) || lv_out_of_memory(err);
    }
    lv_positions_free(&positions);
    return ok &&
           (has_ground || LV_FAIL(err, LV_ERROR_USAGE, "%s: has no point that is on the map%s", lv_table_name(path),
                                  cli->args.values[LV_OPT_REGION] ? " and in the region" : ""));
}

static bool choose_sample_points(lv_cli_context *cli, lv_rect region, lv_sample_points *points, lv_error *err) {
    if (cli->args.values[LV_OPT_POINTS])
        return read_sample_points(cli, region, points, err);
    if (lv_sample_points_choose(cli->world, region, points, err))
        return true;
    lv_error_prefix(err, "%s", lv_cli_world_path(cli, 0));
    return false;
}

static bool compare_ground(lv_cli_context *cli, lv_comparison *comparison, const lv_sample_points *points,
                           lv_error *err) {
    bool ok = true;
    lv_progress_begin(&cli->progress, "measuring the ground");
    for (size_t i = 0; ok && i < points->count; i++) {
        lv_progress_set(&cli->progress, (double)i / (double)points->count);
        ok = lv_comparison_check(comparison, points->items[i], err);
    }
    return ok;
}

static bool run_scan(lv_cli_context *cli, lv_scan *scan, lv_error *err) {
    bool ok = true;
    lv_progress_begin(&cli->progress, "looking for faults");
    while (ok && lv_scan_progress(scan) < 1) {
        lv_progress_set(&cli->progress, lv_scan_progress(scan));
        ok = lv_scan_step(scan, err);
    }
    return ok;
}

// Returns `object` with the member added. On failure it frees the object and returns NULL, so calls can be chained.
static json_t *add_member(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *agreement_as_json(const lv_agreement *agreement) {
    json_t *object =
        json_pack("{s:f, s:f, s:I}", "render_vs_query", agreement->of[LV_PROBE_PIXELS].worst, "query_vs_physics",
                  lv_agreement_of_physics(agreement), "points", (json_int_t)agreement->points);
    for (lv_probe probe = 0; probe < LV_PROBES; probe++) {
        const lv_probe_stats *stats = &agreement->of[probe];
        object = add_member(object, lv_probe_name(probe),
                            json_pack("{s:I, s:f, s:f, s:I}", "count", (json_int_t)stats->count, "mean",
                                      stats->count ? stats->sum / (double)stats->count : 0, "worst", stats->worst,
                                      "unmatched", (json_int_t)stats->unmatched));
    }
    return object;
}

static json_t *finding_as_json(const lv_finding *f) {
    char sentence[LV_FINDING_SENTENCE_SIZE];
    lv_finding_describe(f, sentence, sizeof sentence);
    json_t *object = json_pack("{s:s, s:s, s:[fff], s:f, s:s, s:s*, s:s, s:s*}", "type", lv_finding_type_name(f->type),
                               "name", f->name, "position", f->position.x, f->position.y, f->position.z, "amount",
                               f->amount, "kind", lv_kind_name(f->kind), "key", *f->key ? f->key : NULL, "description",
                               sentence, "file", *f->file ? f->file : NULL);
    return *f->file ? add_member(object, "line", json_integer(f->line)) : object;
}

static bool print_json(FILE *out, const lv_finding_list *list, const lv_agreement *agreement, lv_error *err) {
    json_t *counts = json_object(), *array = json_array();
    for (lv_finding_type type = 0; type < LV_FINDING_TYPES; type++)
        counts = add_member(counts, lv_finding_type_name(type), json_integer((json_int_t)list->found[type]));
    for (size_t i = 0; array && i < list->findings.count; i++) {
        if (json_array_append_new(array, finding_as_json(&list->findings.items[i])) != 0) {
            json_decref(array);
            array = NULL;
        }
    }
    return lv_cli_print_json(out,
                             json_pack("{s:o, s:I, s:I, s:o, s:o}", "agreement", agreement_as_json(agreement),
                                       "landblocks", (json_int_t)list->landblocks, "things",
                                       (json_int_t)list->instances, "counts", counts, "findings", array),
                             err);
}

static void print_text(FILE *out, const lv_finding_list *list, const lv_agreement *agreement) {
    const size_t total = lv_finding_list_total(list);
    for (size_t i = 0; i < list->findings.count; i++) {
        const lv_finding *f = &list->findings.items[i];
        char sentence[LV_FINDING_SENTENCE_SIZE];
        lv_finding_describe(f, sentence, sizeof sentence);
        lv_text_make_printable(sentence);
        if (*f->file) // as compilers write it, so that editors and CI services link to the line
            fprintf(out, "%s:%u: ", f->file, f->line);
        fprintf(out, "%s at %.2f,%.2f,%.2f%s%s: %s\n", lv_finding_type_name(f->type), f->position.x, f->position.y,
                f->position.z, *f->key ? " in " : "", f->key, sentence);
    }
    if (total > list->findings.count)
        fprintf(out, "and %zu more, past the limit of %d of each type\n", total - list->findings.count,
                LV_MAX_FINDINGS);
    fprintf(out, "%srendered vs. queried      %s at worst\nqueried vs. collision     %s at worst\n", total ? "\n" : "",
            lv_finding_length(agreement->of[LV_PROBE_PIXELS].worst).text,
            lv_finding_length(lv_agreement_of_physics(agreement)).text);
    fprintf(out, "points                    %zu\n", agreement->points);
    if (lv_finding_list_shows_landblocks(list))
        fprintf(out, "landblocks                %zu\n", list->landblocks);
    fprintf(out, "objects                   %zu\nfindings                  %zu\n", list->instances, total);
}

static bool write_report(lv_cli_context *cli, lv_comparison *comparison, lv_rect region, lv_error *err) {
    const lv_report report = {.folder = cli->args.values[LV_OPT_OUTPUT],
                              .title = lv_cli_world_path(cli, 0),
                              .list = comparison->list,
                              .agreement = &comparison->agreement,
                              .region = region,
                              .inputs = &cli->inputs,
                              .progress = lv_progress_set,
                              .context = &cli->progress};
    lv_progress_begin(&cli->progress, "taking screenshots");
    return lv_report_write(&report, comparison->render, err);
}

static bool audit(lv_cli_context *cli, lv_scan *scan, lv_render_session *session, const lv_sample_points *points,
                  lv_rect region, lv_error *err) {
    lv_finding_list *list = lv_scan_list(scan);
    lv_comparison comparison;
    bool ok = lv_comparison_open(&comparison, list, session, err) && run_scan(cli, scan, err) &&
              compare_ground(cli, &comparison, points, err) && lv_world_check_reads(cli->world, err);
    lv_findings_sort(&list->findings);
    ok = ok && (!cli->args.values[LV_OPT_OUTPUT] || write_report(cli, &comparison, region, err));
    lv_progress_end(&cli->progress);
    if (ok && cli->args.values[LV_OPT_JSON])
        ok = print_json(cli->out, list, &comparison.agreement, err);
    else if (ok)
        print_text(cli->out, list, &comparison.agreement);
    cli->found_faults = list->findings.count > 0;
    lv_comparison_close(&comparison);
    return ok;
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const lv_args *args = &cli->args;
    const char *folder = args->values[LV_OPT_OUTPUT];
    lv_scan_options options = {.has_region = args->values[LV_OPT_REGION] != NULL,
                               .region = LV_WHOLE_WORLD,
                               .all = args->values[LV_OPT_ALL] != NULL,
                               .inputs = &cli->inputs,
                               .is_blocking = true};
    if ((options.has_region && !lv_args_rect(args, LV_OPT_REGION, &options.region, err)) ||
        !lv_cli_open_world(cli, 0, err))
        return false;
    const lv_render_request request = {.session.no_extensions = getenv("LANDVIEW_NO_CLIP_CONTROL") != NULL};
    lv_sample_points points = {0};
    lv_render_session session = {0};
    lv_progress_begin(&cli->progress, "reading the terrain");
    const bool is_ready = choose_sample_points(cli, options.region, &points, err) &&
                          (!folder || lv_report_prepare(folder, &cli->inputs, err)) &&
                          lv_render_session_open(&session, cli->world, &request, err);
    lv_scan *scan = is_ready ? lv_scan_open(cli->world, &options, err) : NULL;
    const bool ok = scan && audit(cli, scan, &session, &points, options.region, err);
    lv_scan_close(scan);
    lv_render_session_close(&session);
    free(points.items);
    return ok;
}

const lv_command lv_command_audit = {
    .name = "audit",
    .operands = "[WORLD] [-o FOLDER]",
    .summary = "find floating, buried and missing objects",
    .details = "Finds floating and buried objects, flooded cellars, seams in the terrain and missing assets. With "
               "--content, it finds faulty spawns by file and line. It also "
               "checks that rendering, height queries and collision agree about the terrain. The exit status is 1 "
               "if there are findings.",
    .examples = {{"Check a scene, and write report/index.html", "scene.json -o report"},
                 {"Check part of the demo island, for a script", "demo --region 0,0,1500,1500 --json"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_OPTION(OUTPUT), LV_OPTION(POINTS), LV_OPTION(POINTS_CRS), LV_OPTION(REGION),
                LV_OPTION(ALL), LV_OPTION(JSON)},
    .overrides = {{LV_OPT_OUTPUT, "FOLDER", "write an HTML report, index.html, with screenshots of up to 120 findings"},
                  {LV_OPT_POINTS, NULL,
                   "measure the terrain at the x and y of this CSV table; - is standard input (default: 1,000 "
                   "points, and the corners of cutouts)"},
                  {LV_OPT_REGION, NULL, "check only this rectangle"}},
    .run = run,
};
