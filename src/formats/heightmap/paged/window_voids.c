#include "formats/heightmap/paged/window_voids.h"

#include <string.h>

#include "formats/heightmap/coast.h"

// Samples around a window, at level 0. The second is enough to show that a void which spans it is too wide to be
// inland, and the last to show that of any void.
static const int MARGINS[] = {16, (LV_MAX_INLAND_VOID - LV_HEIGHT_PAGE_SIDE) / 2 + 8, LV_MAX_INLAND_VOID + 8};

static bool has_voids_to_fill(const lv_samples *samples, lv_area area) {
    for (int row = area.row; row < area.row + area.rows; row++)
        if (memchr(&samples->voids[lv_raster_index(&samples->raster, area.col, row)], LV_VOID_FILLED,
                   (size_t)area.cols))
            return true;
    return false;
}

// `samples` are those of `around`, which contains the window. If they are enough, this fills the window's voids.
static bool settle(const lv_grid *grid, lv_window window, lv_window around, lv_samples *samples, bool *is_settled,
                   lv_error *err) {
    const int level = window.level;
    const lv_coast_window rules = {
        .core = {window.x - around.x, window.y - around.y, window.cols, window.rows},
        .map = {-around.x, -around.y, lv_level_size(grid->last_gx, level), lv_level_size(grid->last_gy, level)},
        .max_depth = LV_MAX_FILLED_DEPTH >> level,
        .max_span = lv_clamp_int(LV_MAX_INLAND_VOID >> level, 2, LV_MAX_INLAND_VOID)};
    return lv_coast_judge_window(samples, &rules, is_settled, err) &&
           (!*is_settled || !has_voids_to_fill(samples, rules.core) ||
            lv_voids_fill(&samples->raster, samples->voids, err));
}

bool lv_window_read_filled(lv_overviews *overviews, const lv_grid *grid, lv_window window, lv_samples *block,
                           lv_read_report *report) {
    if (!lv_overviews_read(overviews, window, block, report))
        return false;
    bool is_settled = !has_voids_to_fill(block, (lv_area){0, 0, window.cols, window.rows});
    bool ok = is_settled || settle(grid, window, window, block, &is_settled, &report->err);
    for (size_t i = 0; ok && !is_settled && i < LV_COUNT(MARGINS); i++) {
        const lv_window around = lv_window_grow(grid, window, (MARGINS[i] >> window.level) + 3);
        lv_samples samples;
        ok = lv_overviews_read(overviews, around, &samples, report) &&
             settle(grid, window, around, &samples, &is_settled, &report->err);
        if (ok && is_settled)
            lv_samples_copy(&samples, (lv_area){window.x - around.x, window.y - around.y, window.cols, window.rows},
                            block, 0, 0);
        lv_samples_free(&samples);
    }
    return ok;
}
