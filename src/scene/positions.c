#include "scene/positions.h"

#include <stdlib.h>

#include "layers/dat/dat_world.h"
#include "scene/dat_positions.h"
#include "world/geography.h"

typedef enum position_form { METRES, DEGREES, OWN, SERVER } position_form;

// In the order of position_form. Only a dat world has the last.
static const lv_column_pair OTHER_FORMS[] = {
    {"lon|longitude|lng|long", "lat|latitude", .are_angles = true}, {"easting", "northing"}, {"origin_x", "origin_y"}};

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

static bool convert(const lv_world *world, const char *crs, position_form form, lv_vec2 *points, size_t count,
                    lv_error *err) {
    if (crs)
        return from_other_crs(world, crs, points, count, err);
    if (form == DEGREES && !(lv_world_check_on_globe(world, err) && check_latitudes(points, count, err)))
        return false;
    if (!lv_world_terrain(world)->georeference)
        return LV_FAIL(err, LV_ERROR_USAGE,
                       "the world has no eastings and northings, because its file does not say where it lies");
    (form == DEGREES ? lv_world_from_degrees : lv_world_from_own)(world, points, count);
    return true;
}

static bool to_world_space(const lv_world *world, const char *crs, lv_positions *positions, size_t column_count,
                           lv_error *err) {
    const size_t count = positions->table.count / column_count;
    double *values = positions->table.items;
    lv_vec2 *points = malloc((count + 1) * sizeof *points);
    for (size_t i = 0; points && i < count; i++)
        points[i] = (lv_vec2){values[i * column_count], values[i * column_count + 1]};
    const bool ok =
        points ? convert(world, crs, (position_form)positions->extras.pair, points, count, err) : lv_out_of_memory(err);
    for (size_t i = 0; ok && i < count; i++) {
        values[i * column_count] = points[i].x;
        values[i * column_count + 1] = points[i].y;
    }
    free(points);
    return ok;
}

static void turn_z_up(lv_axes axes, lv_table *table, size_t column_count) {
    for (size_t at = 0; axes != LV_AXES_Z_UP && at < table->count; at += column_count) {
        double *row = &table->items[at];
        const double up = row[1];
        row[1] = axes == LV_AXES_GLTF ? -row[2] : row[2];
        row[2] = up;
    }
}

static bool resolve(const lv_world *world, const lv_position_options *options, lv_positions *positions,
                    size_t column_count, lv_error *err) {
    const position_form form = (position_form)positions->extras.pair;
    if (options->crs || form == DEGREES || form == OWN)
        return (!options->axes ||
                LV_FAIL(err, LV_ERROR_USAGE, "--axes is only for the columns x, y and z, in metres")) &&
               to_world_space(world, options->crs, positions, column_count, err);
    turn_z_up(options->axes, &positions->table, column_count);
    lv_positions_check_metres(world, &positions->table, column_count, options->log);
    return lv_positions_apply_cells(world, positions, column_count, err);
}

bool lv_positions_read(const lv_world *world, const char *typed_path, const char *const *columns, size_t column_count,
                       const lv_position_options *options, lv_positions *positions, lv_error *err) {
    const bool is_dat = lv_dat_database_of(world) != NULL;
    *positions = (lv_positions){.extras = {.other_pairs = OTHER_FORMS,
                                           .other_pair_count = LV_COUNT(OTHER_FORMS) - !is_dat,
                                           .keep = options->keep,
                                           .keeps_all = options->keeps_all,
                                           .text_column = is_dat ? LV_CELL_COLUMN : NULL}};
    char *path = lv_path_find(".", typed_path);
    if (!path || !lv_inputs_add(options->inputs, path, lv_file_stamp_of(path))) {
        free(path);
        return lv_out_of_memory(err);
    }
    bool ok = lv_table_read(path, options->encoding, columns, column_count, &positions->extras, &positions->table, err);
    const bool is_log = !ok && is_dat && column_count <= 3 && !options->keep && lv_positions_are_logged(positions);
    if (ok || is_log) {
        ok = is_log ? lv_positions_read_log(world, positions, column_count, options->log, err)
                    : resolve(world, options, positions, column_count, err);
        if (!ok)
            lv_error_prefix(err, "%s", lv_table_name(path));
    }
    free(path);
    return ok;
}

void lv_positions_free(lv_positions *positions) {
    free(positions->table.items);
    free(positions->cells.items);
    lv_table_extras_free(&positions->extras);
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

void lv_positions_check_metres(const lv_world *world, const lv_table *table, size_t column_count, lv_log log) {
    const lv_georeference *georeference = lv_world_terrain(world)->georeference;
    if (lv_georeference_is_on_globe(georeference) &&
        (all_fit(world, table, column_count, DEGREES, false) || all_fit(world, table, column_count, DEGREES, true)))
        lv_warn(log, "x and y look like degrees, but are metres from the south-west sample; for degrees, name the "
                     "columns lon and lat, or use `landview locate`");
    else if (georeference && all_fit(world, table, column_count, OWN, false))
        lv_warn(log, "x and y look like the DEM's own coordinates, but are metres from the south-west sample; for "
                     "those, name the columns easting and northing");
}
