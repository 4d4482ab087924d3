#include "visibility/normal_map.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "os/thread.h"
#include "terrain/pager.h"
#include "terrain/shading.h"
#include "visibility/open_sea.h"

enum { MAX_COLUMNS = LV_NORMAL_MAP_MAX_CELLS + 3 }; // the samples, and one more at each end
enum { BAND_ROWS = 32 };                            // rows per parallel job

int lv_normal_map_level(const lv_grid *grid) {
    int level = 0;
    while (lv_max(grid->last_gx - grid->first_gx, grid->last_gy - grid->first_gy) > LV_NORMAL_MAP_MAX_CELLS << level)
        level++;
    return level;
}

static int count_cells(int first, int last, int level) {
    return (last - first + (1 << level) - 1) >> level;
}

lv_area lv_normal_map_area(const lv_grid *grid) {
    const int level = lv_normal_map_level(grid);
    return (lv_area){0, 0, count_cells(grid->first_gx, grid->last_gx, level) + 1,
                     count_cells(grid->first_gy, grid->last_gy, level) + 1};
}

lv_area lv_normal_map_area_near(const lv_grid *grid, lv_rect rect, int margin) {
    const lv_window over = lv_window_grow(grid, lv_window_over(grid, lv_normal_map_level(grid), rect), margin);
    return (lv_area){over.x, over.y, over.cols, over.rows};
}

void lv_normal_map_samples(const lv_grid *grid, lv_area area, int *gx, int *gy) {
    const int step = 1 << lv_normal_map_level(grid);
    for (int i = 0; i < area.cols; i++)
        gx[i] = lv_clamp_int(grid->first_gx + (area.col + i) * step, grid->first_gx, grid->last_gx);
    for (int j = 0; j < area.rows; j++)
        gy[j] = lv_clamp_int(grid->first_gy + (area.row + j) * step, grid->first_gy, grid->last_gy);
}

typedef struct normal_map_job {
    const lv_heightfield *heightfield;
    lv_image *image;
    int gx[MAX_COLUMNS], gy[MAX_COLUMNS];
    float per_run[MAX_COLUMNS]; // 1 / the metres between each column's two neighbours
    atomic_bool out_of_memory;
} normal_map_job;

// `fraction` is from -1 to 1.
static inline uint8_t byte_of(float fraction) {
    return (uint8_t)(int)(128 + 127.49F * fraction);
}

// Has no branches, so that it is vectorised. `z` points at the row's second sample.
static void shade_row_without_voids(lv_rgba *restrict pixels, const double *z, int cols, const float *per_run,
                                    float per_rise_run, float per_step) {
    for (int i = 0; i < cols - 2; i++) {
        const float east = (float)(z[i + 1] - z[i - 1]) * per_run[i],
                    north = (float)(z[i + cols] - z[i - cols]) * per_rise_run;
        const float per_length = -1 / sqrtf(1 + east * east + north * north);
        const float convexity = 2 * per_step * (float)(4 * z[i] - z[i - 1] - z[i + 1] - z[i - cols] - z[i + cols]);
        const float clamped = (fabsf(convexity + 1) - fabsf(convexity - 1)) / 2; // to -1..1
        pixels[i] = (lv_rgba){byte_of(east * per_length), byte_of(north * per_length), byte_of(clamped), 255};
    }
}

// `heights` holds the row and those on either side.
static void shade_row(const normal_map_job *job, const double *heights, int row, bool has_voids) {
    const lv_vec2 cell = job->heightfield->grid.cell;
    const int cols = job->image->width + 2, *gy = &job->gy[row];
    const double step = ldexp(lv_vec2_length(cell), lv_normal_map_level(&job->heightfield->grid));
    if (!has_voids)
        shade_row_without_voids(lv_image_at(job->image, 0, row), &heights[cols + 1], cols, &job->per_run[1],
                                (float)(1 / ((gy[2] - gy[0]) * cell.y)), (float)(1 / step));
    for (int i = 1; has_voids && i + 1 < cols; i++) {
        const double *z = &heights[cols + i];
        const lv_vec3 normal =
            isnan(*z) ? (lv_vec3){0, 0, 1} : lv_smooth_normal(heights, job->gx, cols, gy, cell, i, 1, *z);
        const double convexity = (4 * z[0] - z[-1] - z[1] - z[-cols] - z[cols]) / step;
        *lv_image_at(job->image, i - 1, row) =
            (lv_rgba){lv_image_byte(0.5 + normal.x / 2), lv_image_byte(0.5 + normal.y / 2),
                      lv_image_byte(isnan(convexity) ? 0.5 : 0.5 + convexity), 255};
    }
}

static void shade_band(void *context, int band) {
    normal_map_job *job = context;
    const int first = band * BAND_ROWS, rows = lv_clamp_int(job->image->height - first, 1, BAND_ROWS);
    const size_t cols = (size_t)job->image->width + 2, count = cols * (size_t)(rows + 2);
    double *heights = malloc(count * sizeof *heights);
    job->out_of_memory |= !heights;
    if (!heights)
        return;
    job->heightfield->read(job->heightfield->source, job->gx, (int)cols, &job->gy[first], rows + 2, heights);
    size_t voids = 0;
    for (size_t i = 0; !job->heightfield->samples.first && i < count; i++)
        voids += isnan(heights[i]) != 0;
    for (int row = 0; row < rows; row++)
        shade_row(job, &heights[(size_t)row * cols], first + row, voids > 0);
    free(heights);
}

static bool shade(const lv_heightfield *heightfield, lv_area part, lv_image *image, lv_error *err) {
    const lv_grid *grid = &heightfield->grid;
    if (!lv_image_new(image, part.cols, part.rows, err))
        return false;
    normal_map_job job = {.heightfield = heightfield, .image = image};
    lv_normal_map_samples(grid, lv_area_grow(part, 1), job.gx, job.gy);
    for (int i = 1; i <= image->width; i++)
        job.per_run[i] = (float)(1 / ((job.gx[i + 1] - job.gx[i - 1]) * grid->cell.x));
    lv_parallel_for((image->height + BAND_ROWS - 1) / BAND_ROWS, shade_band, &job);
    if (job.out_of_memory)
        lv_image_free(image);
    return !job.out_of_memory || lv_out_of_memory(err);
}

// The sea needs to know of the shore around the part.
bool lv_normal_map_make(const lv_heightfield *heightfield, double sea_level, lv_area part, lv_image *image,
                        lv_error *err) {
    const lv_area wide = lv_area_intersection(lv_area_grow(part, isnan(sea_level) ? 0 : LV_NORMAL_MAP_REACH),
                                              lv_normal_map_area(&heightfield->grid));
    if (!shade(heightfield, wide, image, err))
        return false;
    if (!isnan(sea_level))
        lv_open_sea_mark(heightfield, sea_level, wide, image);
    lv_image_crop(image, (lv_area){part.col - wide.col, part.row - wide.row, part.cols, part.rows});
    return true;
}
