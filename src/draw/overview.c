#include "draw/overview.h"

#include "base/thread.h"
#include "draw/shading.h"

enum { MOST_CELLS = 2048, WIDEST = MOST_CELLS + 3 }; // its samples, and one more at each end

int lv_overview_level(const lv_grid *grid) {
    int level = 0;
    while (lv_max(grid->last_gx - grid->first_gx, grid->last_gy - grid->first_gy) > MOST_CELLS << level)
        level++;
    return level;
}

static int count_cells(int first, int last, int level) {
    return (last - first + (1 << level) - 1) >> level;
}

typedef struct relief_job {
    const lv_land *land;
    lv_image *image;
    int gx[WIDEST], gy[WIDEST];
} relief_job;

static void shade_row(void *context, int row) {
    const relief_job *job = context;
    const lv_land *land = job->land;
    const int cols = job->image->width + 2;
    double heights[3 * WIDEST];
    land->read(land->source, job->gx, cols, &job->gy[row], 3, heights);
    const double step = lv_vec2_length(land->grid.cell) * (job->gx[2] - job->gx[1]);
    for (int i = 1; i + 1 < cols; i++) {
        const double *z = &heights[cols + i];
        const lv_vec3 normal = isnan(*z)
                                   ? (lv_vec3){0, 0, 1}
                                   : lv_smooth_normal(heights, job->gx, cols, &job->gy[row], land->grid.cell, i, 1, *z);
        const double bulge = (4 * z[0] - z[-1] - z[1] - z[-cols] - z[cols]) / step;
        *lv_image_at(job->image, i - 1, row) =
            (lv_rgba){lv_image_byte(0.5 + normal.x / 2), lv_image_byte(0.5 + normal.y / 2),
                      lv_image_byte(isnan(bulge) ? 0.5 : 0.5 + bulge), 255};
    }
}

bool lv_overview_relief(const lv_land *land, lv_image *image, lv_error *err) {
    const lv_grid *grid = &land->grid;
    const int level = lv_overview_level(grid);
    if (!lv_image_new(image, count_cells(grid->first_gx, grid->last_gx, level) + 1,
                      count_cells(grid->first_gy, grid->last_gy, level) + 1, err))
        return false;
    relief_job job = {.land = land, .image = image};
    lv_grid_tile_samples(grid, (lv_tile){level, 0, 0}, -1, WIDEST, job.gx, job.gy);
    lv_parallel_for(image->height, shade_row, &job);
    return true;
}
