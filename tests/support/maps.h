// Helpers that write heightmaps and other files, open them as worlds, and compare the ground with what was written.
#pragma once

#include "scene/open.h"
#include "support/check.h"

typedef struct opened {
    lv_world *world; // NULL if opening failed
    lv_error err;
    warnings warned;
} opened;

// `settings` is a list such as "cell_size=2 flip_y". `o` must not be moved while its world is open.
bool try_open(opened *o, const char *path, const char *settings);
void must_open(opened *o, const char *path, const char *settings);

// Converts "--cell-size 2 --flip-y" to "cell_size=2 flip_y".
void as_settings(const char *options, char *settings);

// Asserts that opening fails with a message that contains both `words` and the path.
void assert_not_opened(const char *path, const char *settings, const char *words);

// Asserts that the file opens with a warning that contains `words`, or with no warning if `words` is NULL.
void assert_warning(const char *path, const char *settings, const char *words);

// The ground height at a sample. Rows are counted from the north.
double sample_of(const opened *o, int col, int row);

// A smooth test pattern from 0 to 250, which changes under any flip, rotation or shift.
enum { COLS = 11, ROWS = 7 };
int slope_at(int col, int row);

// Asserts that the file has COLS x ROWS samples, with heights of offset + scale * slope_at.
void assert_is_slope(const char *path, const char *settings, double offset, double scale);

// Asserts that every truncated copy of a file is rejected, from `min` bytes up to `spare` bytes short of the whole.
void assert_truncations_are_rejected(const char *path, const char *settings, size_t min, size_t spare);

// These build a file's content in memory.
void put_bytes(lv_bytes *out, const void *bytes, size_t size);
void put_number(lv_bytes *out, uint64_t value, int size); // little-endian, or with a negative size big-endian
void put_text(lv_bytes *out, const char *format, ...) LV_PRINTF(2);
void save_bytes(const char *path, lv_bytes *out); // and frees them

// The caller frees it.
lv_image read_image(const char *path);

void write_printf(const char *path, const char *format, ...) LV_PRINTF(2);

// The same, but each ' in the result becomes ".
void write_json(const char *path, const char *format, ...) LV_PRINTF(2);

// Writes an ASCII PGM of whole centimetres, for use with "height_range": [0, 655.35].
void write_terrain(const char *path, int cols, int rows, double (*height)(int gx, int gy));

// Writes an OBJ file of one solid box.
void write_box(const char *path, lv_aabb box);

lv_instances instances_of(const lv_world *world, lv_kinds kinds);
