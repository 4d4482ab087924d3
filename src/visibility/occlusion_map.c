#include "visibility/occlusion_map.h"

#include <stdlib.h>
#include <string.h>

#include "os/thread.h"
#include "visibility/normal_map.h"

enum { DIRECTIONS = 16, MAX_SIDE = LV_NORMAL_MAP_MAX_CELLS + 1 };

#define STEP_GROWTH 1.6 // from one step along a direction to the next

typedef struct occlusion_job {
    const lv_heightfield *heightfield;
    lv_image *image;
    lv_area seen;  // the pixels whose heights are needed, relative to the image
    lv_vec2 pixel; // metres
    int reach;     // pixels
    int gx[MAX_SIDE], gy[MAX_SIDE];
    float *heights; // NaN where there is no ground
} occlusion_job;

static void read_row(void *context, int row) {
    occlusion_job *job = context;
    double z[MAX_SIDE];
    job->heightfield->read(job->heightfield->source, job->gx, job->seen.cols, &job->gy[row], 1, z);
    for (int col = 0; col < job->seen.cols; col++)
        job->heights[row * job->seen.cols + col] = (float)z[col];
}

// Raises each point's horizon, which is a slope, to the ground at one offset. The loop vectorises, and ignores NaN.
static void raise_horizons(const occlusion_job *job, int row, int dx, int dy, float *restrict horizons) {
    const lv_area seen = job->seen;
    if (row + dy < seen.row || row + dy >= seen.row + seen.rows)
        return;
    const float *here = &job->heights[(ptrdiff_t)(row - seen.row) * seen.cols - seen.col],
                *there = here + (ptrdiff_t)dy * seen.cols;
    const float per_run = (float)(1 / hypot(dx * job->pixel.x, dy * job->pixel.y));
    const int end = lv_clamp_int(seen.col + seen.cols - dx, 0, job->image->width);
    for (int col = lv_clamp_int(seen.col - dx, 0, end); col < end; col++) {
        const float slope = (there[col + dx] - here[col]) * per_run;
        horizons[col] = slope > horizons[col] ? slope : horizons[col];
    }
}

// The sky view factor is one minus the mean sine of the horizon's elevation.
static void shade_row(void *context, int row) {
    const occlusion_job *job = context;
    float hidden[MAX_SIDE] = {0};
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const double angle = 2 * LV_PI * direction / DIRECTIONS;
        float horizons[MAX_SIDE];
        memset(horizons, 0, (size_t)job->image->width * sizeof *horizons);
        for (int reach = 1 + direction % 2; reach <= job->reach; reach = (int)ceil(reach * STEP_GROWTH))
            raise_horizons(job, row, (int)lround(reach * cos(angle)), (int)lround(reach * sin(angle)), horizons);
        for (int col = 0; col < job->image->width; col++)
            hidden[col] += horizons[col] / sqrtf(1 + horizons[col] * horizons[col]);
    }
    for (int col = 0; col < job->image->width; col++)
        *lv_image_at(job->image, col, row) = (lv_rgba){lv_image_byte(1 - hidden[col] / DIRECTIONS), 0, 0, UINT8_MAX};
}

bool lv_occlusion_map_make(const lv_heightfield *heightfield, int reach, lv_area part, lv_image *image, lv_error *err) {
    const lv_grid *grid = &heightfield->grid;
    const lv_area seen = lv_area_intersection(lv_area_grow(part, reach), lv_normal_map_area(grid));
    if (!lv_image_new(image, part.cols, part.rows, err))
        return false;
    occlusion_job job = {heightfield,
                         image,
                         {seen.col - part.col, seen.row - part.row, seen.cols, seen.rows},
                         lv_vec2_scale(grid->cell, 1 << lv_normal_map_level(grid)),
                         reach,
                         .heights = malloc((size_t)seen.cols * (size_t)seen.rows * sizeof(float))};
    if (!job.heights) {
        lv_image_free(image);
        return lv_out_of_memory(err);
    }
    lv_normal_map_samples(grid, seen, job.gx, job.gy);
    lv_parallel_for(seen.rows, read_row, &job);
    lv_parallel_for(image->height, shade_row, &job);
    free(job.heights);
    return true;
}
