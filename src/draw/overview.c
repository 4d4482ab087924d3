#include "draw/overview.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/thread.h"
#include "draw/shading.h"

enum { MOST_CELLS = 2048, WIDEST = MOST_CELLS + 3 }; // its samples, and one more at each end
enum { BAND_ROWS = 32 };                             // that one thread reads at a time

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
    float per_run[WIDEST]; // one over the metres between each column's neighbours
    atomic_bool out_of_memory;
} relief_job;

// `share` is from -1 to 1.
static inline uint8_t byte_of(float share) {
    return (uint8_t)(int)(128 + 127.49F * share);
}

// With no branch, so that it is done several pixels at a time. `z` is the row's second sample.
static void shade_plainly(lv_rgba *restrict pixels, const double *z, int cols, const float *per_run, float per_rise_run,
                          float per_step) {
    for (int i = 0; i < cols - 2; i++) {
        const float east = (float)(z[i + 1] - z[i - 1]) * per_run[i],
                    north = (float)(z[i + cols] - z[i - cols]) * per_rise_run;
        const float per_length = -1 / sqrtf(1 + east * east + north * north);
        const float bulge = 2 * per_step * (float)(4 * z[i] - z[i - 1] - z[i + 1] - z[i - cols] - z[i + cols]);
        const float clamped = (fabsf(bulge + 1) - fabsf(bulge - 1)) / 2; // to -1..1
        pixels[i] = (lv_rgba){byte_of(east * per_length), byte_of(north * per_length), byte_of(clamped), 255};
    }
}

// `heights` holds the row and those on either side.
static void shade_row(const relief_job *job, const double *heights, int row, bool has_holes) {
    const lv_vec2 cell = job->land->grid.cell;
    const int cols = job->image->width + 2, *gy = &job->gy[row];
    const double step = lv_vec2_length(cell) * (job->gx[2] - job->gx[1]);
    if (!has_holes)
        shade_plainly(lv_image_at(job->image, 0, row), &heights[cols + 1], cols, &job->per_run[1],
                      (float)(1 / ((gy[2] - gy[0]) * cell.y)), (float)(1 / step));
    for (int i = 1; has_holes && i + 1 < cols; i++) {
        const double *z = &heights[cols + i];
        const lv_vec3 normal =
            isnan(*z) ? (lv_vec3){0, 0, 1} : lv_smooth_normal(heights, job->gx, cols, gy, cell, i, 1, *z);
        const double bulge = (4 * z[0] - z[-1] - z[1] - z[-cols] - z[cols]) / step;
        *lv_image_at(job->image, i - 1, row) =
            (lv_rgba){lv_image_byte(0.5 + normal.x / 2), lv_image_byte(0.5 + normal.y / 2),
                      lv_image_byte(isnan(bulge) ? 0.5 : 0.5 + bulge), 255};
    }
}

static void shade_band(void *context, int band) {
    relief_job *job = context;
    const int first = band * BAND_ROWS, rows = lv_clamp_int(job->image->height - first, 1, BAND_ROWS);
    const size_t cols = (size_t)job->image->width + 2, count = cols * (size_t)(rows + 2);
    double *heights = malloc(count * sizeof *heights);
    job->out_of_memory |= !heights;
    if (!heights)
        return;
    job->land->read(job->land->source, job->gx, (int)cols, &job->gy[first], rows + 2, heights);
    size_t holes = 0;
    for (size_t i = 0; !job->land->samples.first && i < count; i++)
        holes += isnan(heights[i]) != 0;
    for (int row = 0; row < rows; row++)
        shade_row(job, &heights[(size_t)row * cols], first + row, holes > 0);
    free(heights);
}

bool lv_overview_relief(const lv_land *land, lv_image *image, lv_error *err) {
    const lv_grid *grid = &land->grid;
    const int level = lv_overview_level(grid);
    if (!lv_image_new(image, count_cells(grid->first_gx, grid->last_gx, level) + 1,
                      count_cells(grid->first_gy, grid->last_gy, level) + 1, err))
        return false;
    relief_job job = {.land = land, .image = image};
    lv_grid_tile_samples(grid, (lv_tile){level, 0, 0}, -1, WIDEST, job.gx, job.gy);
    for (int i = 1; i <= image->width; i++)
        job.per_run[i] = (float)(1 / ((job.gx[i + 1] - job.gx[i - 1]) * grid->cell.x));
    lv_parallel_for((image->height + BAND_ROWS - 1) / BAND_ROWS, shade_band, &job);
    if (job.out_of_memory)
        lv_image_free(image);
    return !job.out_of_memory || lv_out_of_memory(err);
}
