#include "visibility/open_sea.h"

#include "visibility/normal_map.h"

enum { MAX_SIDE = LV_NORMAL_MAP_MAX_CELLS + 1 };
enum { STRAIGHT = 30, DIAGONAL = 42 }; // the fall in alpha from one pixel to the next

static void spread(lv_image *image, int x, int y, int dx, int dy) {
    if (x + dx < 0 || x + dx >= image->width || y + dy < 0 || y + dy >= image->height)
        return;
    const int alpha = lv_image_at(image, x + dx, y + dy)->a - (dx && dy ? DIAGONAL : STRAIGHT);
    lv_rgba *pixel = lv_image_at(image, x, y);
    pixel->a = alpha > pixel->a ? (uint8_t)alpha : pixel->a;
}

// One of the two passes of a chamfer distance transform. `step` is 1 or -1.
static void sweep(lv_image *image, int step) {
    for (int y = step > 0 ? 0 : image->height - 1; y >= 0 && y < image->height; y += step) {
        for (int x = step > 0 ? 0 : image->width - 1; x >= 0 && x < image->width; x += step) {
            if (lv_image_at(image, x, y)->a == UINT8_MAX)
                continue;
            spread(image, x, y, -step, 0);
            for (int dx = -1; dx <= 1; dx++)
                spread(image, x, y, dx, -step);
        }
    }
}

void lv_open_sea_mark(const lv_heightfield *heightfield, double water_level, lv_area part, lv_image *normal_map) {
    int gx[MAX_SIDE], gy[MAX_SIDE];
    lv_normal_map_samples(&heightfield->grid, part, gx, gy);
    bool has_any = false;
    for (int y = 0; y < normal_map->height; y++) {
        double z[MAX_SIDE];
        heightfield->read(heightfield->source, gx, normal_map->width, &gy[y], 1, z);
        for (int x = 0; x < normal_map->width; x++) {
            has_any |= z[x] == water_level;
            lv_image_at(normal_map, x, y)->a = z[x] == water_level || isnan(z[x]) ? 0 : UINT8_MAX;
        }
    }
    for (int step = 1; has_any && step >= -1; step -= 2)
        sweep(normal_map, step);
}
