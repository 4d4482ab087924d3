// Opening files as worlds, and comparing their ground with what was written.
#pragma once

#include "scene/open.h"
#include "support/check.h"

typedef struct opened {
    lv_world *world; // NULL if it was refused
    lv_error err;
    warnings warned;
} opened;

// `settings` is a list such as "cell_size=2 flip_y". `o` must stay where it is until it is closed.
bool try_open(opened *o, const char *path, const char *settings);
void must_open(opened *o, const char *path, const char *settings);

// `words` must be in the message, and so must the path.
void assert_not_opened(const char *path, const char *settings, const char *words);

// With `words` NULL there must be no warning.
void assert_warning(const char *path, const char *settings, const char *words);

// The ground at a sample, whose row is counted from the north.
double sample_of(const opened *o, int col, int row);

// A smooth pattern from 0 to 250 that no flip, turn or shift leaves the same.
enum { COLS = 11, ROWS = 7 };
int slope_at(int col, int row);

// It has COLS x ROWS samples, with heights of offset + scale * slope_at.
void assert_is_slope(const char *path, const char *settings, double offset, double scale);

// Every shorter copy of a file is refused, from `min` bytes up to `spare` short of the whole.
void assert_cutouts_are_refused(const char *path, const char *settings, size_t min, size_t spare);

// Bytes for a file.
void put_bytes(lv_bytes *out, const void *bytes, size_t size);
void put_number(lv_bytes *out, uint64_t value, int size); // little-endian, or with a negative size big-endian
void put_text(lv_bytes *out, const char *format, ...) LV_PRINTF(2);
void save_bytes(const char *path, lv_bytes *out); // and frees them

void write_printf(const char *path, const char *format, ...) LV_PRINTF(2);

// A plain PGM of whole centimetres, to go with "height_range": [0, 655.35].
void write_terrain(const char *path, int cols, int rows, double (*height)(int gx, int gy));

// An OBJ of one solid box.
void write_box(const char *path, lv_aabb box);

lv_instances instances_of(const lv_world *world, lv_kinds kinds);
