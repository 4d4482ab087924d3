#include "formats/heightmap/samples.h"

#include <stdlib.h>
#include <string.h>

bool lv_samples_new(lv_samples *samples, int cols, int rows, const lv_raster *like, lv_error *err) {
    *samples = (lv_samples){0};
    if (!lv_raster_new(&samples->raster, cols, rows, 1, like->type, err))
        return false;
    samples->raster.white = like->white;
    samples->voids = malloc(lv_raster_area(&samples->raster));
    if (samples->voids)
        memset(samples->voids, LV_VOID_NOT_LAND, lv_raster_area(&samples->raster));
    return samples->voids || lv_out_of_memory(err);
}

void lv_samples_free(lv_samples *samples) {
    lv_raster_free(&samples->raster);
    free(samples->voids);
    *samples = (lv_samples){0};
}

static lv_raster voids_as_raster(const lv_samples *samples) {
    return (lv_raster){samples->raster.cols, samples->raster.rows, 1, LV_SAMPLE_U8, .samples = samples->voids};
}

void lv_samples_copy(const lv_samples *from, lv_area area, lv_samples *to, int col, int row) {
    const lv_raster sources[] = {from->raster, voids_as_raster(from)}, targets[] = {to->raster, voids_as_raster(to)};
    for (int k = 0; k < 2; k++)
        for (int j = 0; j < area.rows; j++)
            memcpy(lv_raster_pixel(&targets[k], col, row + j), lv_raster_pixel(&sources[k], area.col, area.row + j),
                   (size_t)area.cols * lv_raster_pixel_bytes(&targets[k]));
}

void lv_samples_gather(const lv_samples *from, const lv_lattice *lattice, lv_samples *to, int col, int row) {
    lv_raster source = voids_as_raster(from), target = voids_as_raster(to);
    lv_raster_gather(&from->raster, lattice, &to->raster, col, row);
    lv_raster_gather(&source, lattice, &target, col, row);
}

void lv_samples_flip(lv_samples *samples, bool left_to_right, bool top_to_bottom) {
    lv_raster voids = voids_as_raster(samples);
    lv_raster_flip(&samples->raster, left_to_right, top_to_bottom);
    lv_raster_flip(&voids, left_to_right, top_to_bottom);
}

size_t lv_samples_count_voids(const lv_samples *samples) {
    size_t count = 0;
    for (size_t at = 0, area = lv_raster_area(&samples->raster); at < area; at++)
        count += samples->voids[at] != LV_HAS_DATA;
    return count;
}

bool lv_lattice_of_area(lv_lattice *lattice, lv_area area, int step) {
    const int cols = (area.cols + step - 1) / step, rows = (area.rows + step - 1) / step;
    int *numbers = malloc((size_t)(cols + rows) * sizeof *numbers);
    for (int i = 0; numbers && i < cols + rows; i++)
        numbers[i] = i < cols ? area.col + i * step : area.row + (i - cols) * step;
    *lattice = (lv_lattice){numbers, numbers ? numbers + cols : NULL, cols, rows};
    return numbers != NULL;
}
