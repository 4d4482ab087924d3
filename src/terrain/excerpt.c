#include "terrain/excerpt.h"

#include <stdlib.h>
#include <string.h>

#include "terrain/sampler.h"

bool lv_excerpt_read(lv_excerpt *excerpt, const lv_heightfield *paged, lv_window window) {
    *excerpt = (lv_excerpt){paged->grid, window, malloc((size_t)window.cols * (size_t)window.rows * sizeof(double))};
    if (excerpt->z)
        paged->pager->read_window(paged->source, window, excerpt->z);
    return excerpt->z != NULL;
}

void lv_excerpt_free(lv_excerpt *excerpt) {
    free(excerpt->z);
    *excerpt = (lv_excerpt){0};
}

static double *at(const lv_excerpt *excerpt, int i, int j) {
    return &excerpt->z[(size_t)j * (size_t)excerpt->window.cols + (size_t)i];
}

void lv_excerpt_crop(lv_excerpt *excerpt, lv_window part) {
    const size_t cols = (size_t)part.cols;
    for (int j = 0; j < part.rows; j++)
        memmove(&excerpt->z[(size_t)j * cols], at(excerpt, part.x - excerpt->window.x, part.y - excerpt->window.y + j),
                cols * sizeof(double));
    double *smaller = realloc(excerpt->z, cols * (size_t)part.rows * sizeof(double));
    excerpt->z = smaller ? smaller : excerpt->z;
    excerpt->window = part;
}

// A position between two samples of the window. `index` is negative outside it.
typedef struct between {
    int index, first_sample;
    double fraction;
} between;

// `position` is in cells of the grid.
static between locate(double position, int last, int level, int first, int count) {
    const int low = lv_level_sample(last, level, first), high = lv_level_sample(last, level, first + count - 1);
    if (!(position >= low - LV_EDGE_TOLERANCE && position <= high + LV_EDGE_TOLERANCE))
        return (between){-1};
    if (position >= high)
        return (between){count - 1, high};
    const int index = (int)lv_max(position, low) >> level, from = index << level;
    return (between){index - first, from,
                     lv_max(0, position - from) / (lv_level_sample(last, level, index + 1) - from)};
}

static double height_between(const lv_excerpt *excerpt, between x, between y) {
    if (x.index < 0 || y.index < 0)
        return NAN;
    const int east = x.index + (x.fraction > 0), north = y.index + (y.fraction > 0);
    const double z[LV_CORNERS] = {*at(excerpt, x.index, y.index), *at(excerpt, east, y.index),
                                  *at(excerpt, east, north), *at(excerpt, x.index, north)};
    if (east == x.index && north == y.index)
        return z[LV_SW];
    return isnan(z[LV_SW] + z[LV_SE] + z[LV_NE] + z[LV_NW])
               ? NAN
               : lv_pick_facet(lv_pick_diagonal(excerpt->grid.diagonals, x.first_sample, y.first_sample), z, x.fraction,
                               y.fraction)
                     .z;
}

static between locate_x(const lv_excerpt *e, double position) {
    return locate(position, e->grid.last_gx, e->window.level, e->window.x, e->window.cols);
}

static between locate_y(const lv_excerpt *e, double position) {
    return locate(position, e->grid.last_gy, e->window.level, e->window.y, e->window.rows);
}

double lv_excerpt_height(const lv_excerpt *excerpt, lv_vec2 point) {
    const lv_vec2 cell = excerpt->grid.cell;
    return height_between(excerpt, locate_x(excerpt, point.x / cell.x), locate_y(excerpt, point.y / cell.y));
}

static void read_on_grid(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    enum { RUN = 16 };
    const lv_excerpt *excerpt = source;
    for (int first = 0; first < cols; first += RUN) {
        between x[RUN];
        const int count = lv_clamp_int(cols - first, 1, RUN);
        for (int i = 0; i < count; i++)
            x[i] = locate_x(excerpt, gx[first + i]);
        for (int j = 0; j < rows; j++) {
            const between y = locate_y(excerpt, gy[j]);
            for (int i = 0; i < count; i++)
                z[j * cols + first + i] = height_between(excerpt, x[i], y);
        }
    }
}

lv_heightfield lv_excerpt_heightfield(lv_excerpt *excerpt) {
    return (lv_heightfield){excerpt->grid, read_on_grid, excerpt};
}

static void read_own(void *source, const int *gx, int cols, const int *gy, int rows, double *z) {
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < cols; i++)
            *z++ = *at(source, gx[i], gy[j]);
}

lv_heightfield lv_excerpt_as_map(lv_excerpt *excerpt) {
    const lv_window w = excerpt->window;
    const lv_grid grid = {lv_vec2_scale(excerpt->grid.cell, 1 << w.level), .last_gx = w.cols - 1, .last_gy = w.rows - 1,
                          .diagonals = excerpt->grid.diagonals};
    return (lv_heightfield){grid, read_own, excerpt};
}
