// `landview dat uses`: lists the placed instances that need a record.
#include <string.h>

#include "cli/command.h"
#include "cli/instance_row.h"
#include "layers/dat/dat_world.h"
#include "tools/records/uses.h"

static bool format_use(void *context, const lv_use *use, lv_bytes *out) {
    const lv_cli_context *cli = context;
    const char *kind = lv_use_kind_name(use);
    return lv_instance_row_append(cli->world, use->block, &use->instance, out) && lv_bytes_append(out, ",", 1) &&
           lv_bytes_append(out, kind, strlen(kind)) && lv_bytes_append(out, "\n", 1);
}

static bool print_rows(void *context, const void *rows, size_t size, lv_error *err) {
    return fwrite(rows, size, 1, ((const lv_cli_context *)context)->out) ||
           LV_FAIL(err, LV_ERROR_IO, "standard output: cannot be written");
}

static bool run(lv_cli_context *cli, lv_error *err) {
    if (!lv_cli_open_world(cli, 1, err))
        return false;
    const lv_dat_database *database = lv_dat_database_of(cli->world);
    if (!database)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: is not a dat world", cli->args.operands[0]);
    lv_use_search search = {
        .produce = format_use, .consume = print_rows, .context = cli, .monitor = {lv_progress_set, &cli->progress}};
    lv_dat_graph graph = {0};
    lv_progress_begin(&cli->progress, "reading the references");
    bool ok = lv_cli_read_record(cli, &database->files, cli->args.operands[1], &search.key, err) &&
              lv_dat_graph_build(&database->files, cli->log, search.monitor, &graph, err);
    lv_progress_end(&cli->progress);
    if (ok)
        fputs(LV_INSTANCE_COLUMNS ",kind\n", cli->out);
    ok = ok && lv_find_uses(cli->world, &graph, &search, err);
    if (ok && search.is_in_region)
        lv_warn(cli->log, "the Region needs 0x%08X for the terrain or the sky, which have no rows", search.key.id);
    lv_dat_graph_free(&graph);
    return ok;
}

const lv_command lv_command_dat_uses = {
    .name = "dat uses",
    .operands = "WORLD ID",
    .summary = "find where a dat record is used",
    .details =
        "Lists everything that is placed in the world and needs the record, directly or indirectly: an image leads "
        "to every barrel that is painted with it. Prints CSV with the columns of `list`, and then kind, which is "
        "building, object, scenery, room, furniture or spawn.\n\n"
        "A room needs its Environment and its Surfaces, but not its furniture. Spawns come from --content, and "
        "include hidden ones and what generators make.",
    .examples = {{"Find everything that has one texture", "dats/ 0x05000123"},
                 {"Find a Setup, in the server's content too", "dats/ 0x02000108 --content sql/"}},
    .min_operands = 2,
    .max_operands = 2,
    .options = {LV_OPTION(CELL_FILE), LV_OPTION(CONTENT), LV_OPTION(TEXT_ENCODING), LV_OPTION(NO_HIGHRES)},
    .run = run,
};
