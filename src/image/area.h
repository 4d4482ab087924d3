// A rectangle of the pixels of an image or a raster.
#pragma once

#include <stdbool.h>

typedef struct lv_area {
    int col, row, cols, rows;
} lv_area;

static inline bool lv_area_is_empty(lv_area area) {
    return area.cols <= 0 || area.rows <= 0;
}

static inline bool lv_area_equals(lv_area a, lv_area b) {
    return a.col == b.col && a.row == b.row && a.cols == b.cols && a.rows == b.rows;
}

static inline lv_area lv_area_grow(lv_area area, int margin) {
    return (lv_area){area.col - margin, area.row - margin, area.cols + 2 * margin, area.rows + 2 * margin};
}

static inline lv_area lv_area_intersection(lv_area a, lv_area b) {
    const int col = a.col > b.col ? a.col : b.col, row = a.row > b.row ? a.row : b.row;
    return (lv_area){col, row, (a.col + a.cols < b.col + b.cols ? a.col + a.cols : b.col + b.cols) - col,
                     (a.row + a.rows < b.row + b.rows ? a.row + a.rows : b.row + b.rows) - row};
}
