#include "cli/positions.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/text/csv.h"
#include "world/geography.h"

typedef enum position_form { METRES, DEGREES, OWN } position_form;

// In the order of position_form.
static const lv_column_pair OTHER_FORMS[] = {{"lon|longitude|lng|long", "lat|latitude", .are_angles = true},
                                             {"easting", "northing"}};

static bool check_latitudes(const lv_vec2 *points, size_t count, lv_error *err) {
    for (size_t i = 0; i < count; i++)
        if (fabs(points[i].y) > 90)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "row %zu: the latitude is %.10g, and must be from -90 to 90", i + 1,
                           points[i].y);
    return true;
}

static bool from_other_crs(const lv_world *world, const char *definition, lv_vec2 *points, size_t count,
                           lv_error *err) {
    lv_crs crs = {0};
    const bool is_usable = lv_world_check_on_globe(world, err) && lv_crs_parse(&crs, definition, err);
    lv_reprojection *reprojection =
        is_usable ? lv_reprojection_new(crs.horizontal, lv_world_terrain(world)->georeference->crs.horizontal, err)
                  : NULL;
    if (!reprojection)
        lv_error_prefix(err, "--points-crs");
    const bool ok =
        reprojection && (crs.kind != LV_CRS_GEOGRAPHIC || crs.unit != 1 || check_latitudes(points, count, err));
    if (ok) {
        lv_reproject(reprojection, LV_FORWARD, points, count);
        lv_world_from_own(world, points, count);
    }
    lv_reprojection_free(reprojection);
    lv_crs_free(&crs);
    return ok;
}

static bool convert(const lv_cli_context *cli, position_form form, lv_vec2 *points, size_t count, lv_error *err) {
    const char *crs = cli->args.values[LV_OPT_POINTS_CRS];
    if (crs)
        return from_other_crs(cli->world, crs, points, count, err);
    if (form == DEGREES && !(lv_world_check_on_globe(cli->world, err) && check_latitudes(points, count, err)))
        return false;
    if (!lv_world_terrain(cli->world)->georeference)
        return LV_FAIL(err, LV_ERROR_USAGE,
                       "the world has no eastings and northings, because its file does not say where it lies");
    (form == DEGREES ? lv_world_from_degrees : lv_world_from_own)(cli->world, points, count);
    return true;
}

static bool to_world_space(const lv_cli_context *cli, lv_positions *positions, size_t column_count, lv_error *err) {
    const size_t count = positions->table.count / column_count;
    double *values = positions->table.items;
    lv_vec2 *points = malloc((count + 1) * sizeof *points);
    for (size_t i = 0; points && i < count; i++)
        points[i] = (lv_vec2){values[i * column_count], values[i * column_count + 1]};
    const bool ok =
        points ? convert(cli, (position_form)positions->extras.pair, points, count, err) : lv_out_of_memory(err);
    for (size_t i = 0; ok && i < count; i++) {
        values[i * column_count] = points[i].x;
        values[i * column_count + 1] = points[i].y;
    }
    free(points);
    return ok;
}

bool lv_positions_read(lv_cli_context *cli, const char *typed_path, const char *const *columns, size_t column_count,
                       lv_positions *positions, lv_error *err) {
    *positions = (lv_positions){.extras = {OTHER_FORMS, LV_COUNT(OTHER_FORMS), cli->args.values[LV_OPT_KEEP]}};
    char *path = lv_path_find(".", typed_path);
    bool ok = ((path && lv_inputs_add(&cli->inputs, path, lv_file_stamp_of(path))) || lv_out_of_memory(err)) &&
              lv_table_read(path, cli->args.values[LV_OPT_TEXT_ENCODING], columns, column_count, &positions->extras,
                            &positions->table, err);
    if (ok && positions->extras.pair == METRES && !cli->args.values[LV_OPT_POINTS_CRS]) {
        lv_positions_check_metres(cli, &positions->table, column_count);
    } else if (ok && !to_world_space(cli, positions, column_count, err)) {
        lv_error_prefix(err, "%s", lv_table_name(path));
        ok = false;
    }
    free(path);
    return ok;
}

void lv_positions_free(lv_positions *positions) {
    free(positions->table.items);
    free(positions->extras.kept.items);
}

// Returns true if the first few positions would all be on the map in another form.
static bool all_fit(const lv_world *world, const lv_table *table, size_t column_count, position_form form,
                    bool swapped) {
    enum { PROBES = 16 };
    const lv_georeference *georeference = lv_world_terrain(world)->georeference;
    for (size_t at = 0; at < table->count && at < PROBES * column_count; at += column_count) {
        lv_vec2 point = {table->items[at + swapped], table->items[at + !swapped]};
        if (form == DEGREES ? fabs(point.x) > 180 || fabs(point.y) > 90
                            : lv_rect_contains(lv_grid_rect(lv_world_grid(world)), point))
            return false;
        (form == DEGREES ? lv_georeference_from_degrees : lv_georeference_from_own)(georeference, &point, 1);
        if (!lv_rect_contains(lv_grid_rect(lv_world_grid(world)), point))
            return false;
    }
    return table->count > 0;
}

void lv_positions_check_metres(const lv_cli_context *cli, const lv_table *table, size_t column_count) {
    const lv_georeference *georeference = lv_world_terrain(cli->world)->georeference;
    if (lv_georeference_is_on_globe(georeference) && (all_fit(cli->world, table, column_count, DEGREES, false) ||
                                                      all_fit(cli->world, table, column_count, DEGREES, true)))
        lv_warn(cli->log, "x and y look like degrees, but are metres from the south-west sample; for degrees, name the "
                          "columns lon and lat, or use `landview locate`");
    else if (georeference && all_fit(cli->world, table, column_count, OWN, false))
        lv_warn(cli->log, "x and y look like the DEM's own coordinates, but are metres from the south-west sample; for "
                          "those, name the columns easting and northing");
}

// Numbers are printed as they were written, so a minus sign is not taken for the start of a formula.
static void print_kept(lv_positions *positions, const char *prefix, FILE *out) {
    const char *field = positions->next_kept;
    fprintf(out, ",%s", prefix);
    if (lv_text_number(field, &(double){0}))
        fputs(field, out);
    else
        lv_csv_write_text(out, field);
    positions->next_kept += strlen(field) + 1;
}

static bool has_column(const char *header, const char *name) {
    for (char column[32]; *header; header += *header == ',') {
        snprintf(column, sizeof column, "%.*s", (int)strcspn(header, ","), header);
        if (lv_text_equal_nocase(column, name))
            return true;
        header += strlen(column);
    }
    return false;
}

void lv_positions_print_header(lv_positions *positions, const char *header, FILE *out) {
    fputs(header, out);
    positions->next_kept = positions->extras.kept.items;
    for (size_t i = 0; i < positions->extras.kept_count; i++)
        print_kept(positions, has_column(header, positions->next_kept) ? "input_" : "", out);
    fputc('\n', out);
}

void lv_positions_end_row(lv_positions *positions, FILE *out) {
    for (size_t i = 0; i < positions->extras.kept_count; i++)
        print_kept(positions, "", out);
    fputc('\n', out);
}
