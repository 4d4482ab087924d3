#include "visibility/occlusion_map.h"

#include <stdlib.h>
#include <string.h>

#include "os/thread.h"
#include "visibility/terrain_textures.h"

enum { DIRECTIONS = 16, MAX_SIDE = LV_NORMAL_MAP_MAX_CELLS + 1 };

#define STEP_GROWTH 1.6 // from one step along a direction to the next

typedef struct occlusion_job {
    const lv_heightfield *heightfield;
    lv_image *image;
    lv_vec2 pixel; // metres
    int reach;     // pixels
    int gx[MAX_SIDE], gy[MAX_SIDE];
    float *heights; // NaN where there is no ground
} occlusion_job;

static void read_row(void *context, int row) {
    occlusion_job *job = context;
    double z[MAX_SIDE];
    job->heightfield->read(job->heightfield->source, job->gx, job->image->width, &job->gy[row], 1, z);
    for (int col = 0; col < job->image->width; col++)
        job->heights[row * job->image->width + col] = (float)z[col];
}

// Raises each point's horizon, which is a slope, to the ground at one offset. The loop vectorises, and ignores NaN.
static void raise_horizons(const occlusion_job *job, int row, int dx, int dy, float *restrict horizons) {
    const int cols = job->image->width;
    if (row + dy < 0 || row + dy >= job->image->height)
        return;
    const float *here = &job->heights[(ptrdiff_t)row * cols], *there = &job->heights[(ptrdiff_t)(row + dy) * cols];
    const float per_run = (float)(1 / hypot(dx * job->pixel.x, dy * job->pixel.y));
    for (int col = dx < 0 ? -dx : 0, end = dx > 0 ? cols - dx : cols; col < end; col++) {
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

bool lv_occlusion_map_make(const lv_heightfield *heightfield, int reach, lv_image *image, lv_error *err) {
    const int level = lv_normal_map_level(&heightfield->grid);
    if (!lv_normal_map_new(&heightfield->grid, image, err))
        return false;
    occlusion_job job = {heightfield, image, lv_vec2_scale(heightfield->grid.cell, 1 << level), reach,
                         .heights = malloc(lv_image_area(image) * sizeof(float))};
    if (!job.heights) {
        lv_image_free(image);
        return lv_out_of_memory(err);
    }
    lv_grid_tile_samples(&heightfield->grid, (lv_tile){level, 0, 0}, 0, MAX_SIDE, job.gx, job.gy);
    lv_parallel_for(image->height, read_row, &job);
    lv_parallel_for(image->height, shade_row, &job);
    free(job.heights);
    return true;
}
