// Measures how an engine's ground will differ from the world's, and says what would make them agree.
#include "tools/export/heights.h"

#include <stdlib.h>
#include <string.h>

#include "layers/dat/dat_world.h"
#include "tools/export/surface_error.h"
#include "world/placement.h"

#define TOLERANCE 0.002 // metres, as in `compare`

#define MESH_ADVICE "a .glb keeps the true triangles"

static const char *title_of(const lv_export_job *job) {
    return lv_engine_get_info(job->options.engine)->title;
}

static bool warn_of_triangles(const lv_exported_heights *heights) {
    const lv_export_job *job = heights->job;
    const lv_heightfield *heightfield = &lv_world_terrain(job->world)->heightfield;
    const lv_height_grid *grid = &heights->grid;
    const lv_diagonal_rule own = heightfield->grid.diagonals, rule = lv_engine_diagonals(job->options.engine, own);
    const bool is_resampled = lv_height_grid_is_resampled(grid), is_dat = lv_dat_database_of(job->world) != NULL;
    lv_surface_error error = {0};
    if ((is_resampled || rule != own) && !lv_surface_error_measure(heightfield, grid, rule, &error))
        return false;
    if (error.worst <= TOLERANCE)
        return true;
    const lv_vec3 at = lv_world_from_terrain(job->world, (lv_vec3){error.where.x, error.where.y, 0});
    char option[32] = "", cure[128] = MESH_ADVICE;
    if (rule != own)
        snprintf(option, sizeof option, "%s--diagonals %s", is_resampled ? " and give " : "give ",
                 lv_diagonal_rule_name(rule));
    if (!is_dat && is_resampled && !job->options.cols)
        snprintf(cure, sizeof cure, "to make them agree, square the cells with --cell-size %.6g%s", grid->cell.x,
                 option);
    else if (!is_dat)
        snprintf(cure, sizeof cure, "to make them agree, %s%s", is_resampled ? "leave out --samples" : "", option);
    if (is_resampled)
        lv_warn(
            job->options.log,
            "%s: resampled to cells of %.6g x %.6g m, so the ground in %s differs from the world's by up to %.3f m, "
            "at %.1f,%.1f; %s",
            job->path, grid->cell.x, grid->cell.y, title_of(job), error.worst, at.x, at.y, cure);
    else
        lv_warn(job->options.log,
                "%s: the diagonals in %s are %s and the world's are %s, so the ground differs by up to %.3f m, at "
                "%.1f,%.1f, and by over %g cm on %.1f%% of the map; %s",
                job->path, title_of(job), lv_diagonal_rule_name(rule), lv_diagonal_rule_name(own), error.worst, at.x,
                at.y, 100 * LV_VISIBLE_ERROR, 100 * error.visible_fraction, cure);
    return true;
}

static double rounded_height(const lv_exported_heights *heights, double z) {
    const lv_quantisation scale = heights->scale;
    if (scale.step == 0)
        return (float)z;
    const double per_step = (double)LV_UNITY_SAMPLE_RANGE / LV_UNITY_STEPS, sample = lv_quantise(scale, z);
    return scale.low +
           scale.step *
               (heights->job->options.engine == LV_ENGINE_UNITY ? round(sample / per_step) * per_step : sample);
}

static void warn_of_rounding(const lv_exported_heights *heights) {
    const lv_export_job *job = heights->job;
    double worst = 0;
    for (int row = 0; row < heights->grid.land_rows; row++) {
        const double *z = lv_height_reader_row(heights->reader, row);
        for (int i = 0; i < heights->grid.land_cols; i++)
            worst = isnan(z[i]) ? worst : lv_max(worst, fabs(rounded_height(heights, z[i]) - z[i]));
    }
    if (worst > TOLERANCE)
        lv_warn(job->options.log, "%s: %s rounds heights of %.6g to %.6g m by up to %.1f mm; %s", job->path,
                title_of(job), heights->lowest, heights->highest, 1000 * worst,
                heights->scale.step == 0 ? "heights nearer to zero have finer steps"
                                         : "a --region with a smaller range of heights has finer steps");
}

// Jolt rounds every height to 16 bits, and again to 8 bits of the range of its block, which is 3 x 3 samples. This
// takes the range of every such square, and so is an upper bound.
static bool warn_of_jolt_compression(const lv_exported_heights *heights) {
    enum { SIDE = 3 };
    const lv_height_grid *grid = &heights->grid;
    const size_t cols = (size_t)grid->land_cols;
    double *last_rows = calloc(SIDE * cols, sizeof *last_rows), relief = 0;
    if (!last_rows)
        return false;
    for (int row = 0; row < grid->land_rows; row++) {
        memcpy(&last_rows[(size_t)(row % SIDE) * cols], lv_height_reader_row(heights->reader, row),
               cols * sizeof *last_rows);
        for (size_t col = 0; col + 1 < cols; col++) {
            double low = INFINITY, high = -INFINITY;
            for (size_t j = 0; j < SIDE && j <= (size_t)row; j++) {
                for (size_t i = col; i < col + SIDE && i < cols; i++) {
                    low = lv_min(low, last_rows[j * cols + i]);
                    high = lv_max(high, last_rows[j * cols + i]);
                }
            }
            relief = lv_max(relief, high - low);
        }
    }
    free(last_rows);
    const double in_16_bits = (heights->highest - heights->lowest) / (UINT16_MAX - 1);
    const double in_8_bits = in_16_bits + relief / UINT8_MAX / 2;
    if (in_8_bits > TOLERANCE)
        lv_warn(
            heights->job->options.log,
            "%s: Jolt compresses these heights, by an estimated %.1f mm at most; an mBitsPerSample of 16 makes that "
            "%.1f mm, and a --region with a smaller range of heights less",
            heights->job->path, 1000 * in_8_bits, 1000 * in_16_bits);
    return true;
}

bool lv_engine_warn_of_differences(const lv_exported_heights *heights) {
    const lv_export_job *job = heights->job;
    if (heights->gap_count && !lv_engine_get_info(job->options.engine)->has_gaps)
        lv_warn(job->options.log,
                "%s: %zu samples have no ground, and %s gets the lowest height there, %.6g m; --region can leave them "
                "out, and " MESH_ADVICE,
                job->path, heights->gap_count, title_of(job), heights->lowest);
    if (!warn_of_triangles(heights))
        return false;
    if (job->options.engine == LV_ENGINE_JOLT)
        return warn_of_jolt_compression(heights);
    warn_of_rounding(heights);
    return true;
}
