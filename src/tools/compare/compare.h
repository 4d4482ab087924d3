// Checks another program's heights against the world's, and works out why they differ.
//
//     lv_height_check check;
//     if (lv_height_check_run(world, "heights.csv", options, LV_DEFAULT_TOLERANCE, &check, &err))
//         puts(lv_height_check_verdict(&check).text);
//     lv_height_check_free(&check);
//
// height_rules.h has the mistakes that it knows.
#pragma once

#include "scene/positions.h"
#include "tools/compare/height_rules.h"

#define LV_DEFAULT_TOLERANCE 0.002 // metres: twice the error of a float at the top of a dat world, with three decimals

// One row of the table. Heights are in world space.
typedef struct lv_checked_height {
    lv_vec3 point;
    double ground; // NaN where there is none
    uint32_t room; // whose floor the ground is, or 0
    uint32_t line; // in the file

    // On terrain only.
    bool has_cell;
    lv_cell_point cell;
    double other; // the height with the other diagonal
} lv_checked_height;

static inline double lv_height_error(const lv_checked_height *row) {
    return row->point.z - row->ground;
}

typedef struct lv_height_check {
    lv_positions positions;
    lv_checked_height *rows;
    size_t count, beyond, not_compared; // rows in all, those beyond the tolerance, and those with nothing to compare
    const lv_checked_height *worst;
    double tolerance;

    // The simplest rule that explains every row, with the constant that it needs. If there is none, they are the one
    // that explains the most.
    lv_height_rule rule;
    double offset;
    size_t unexplained;

    lv_diagonal_rule diagonals; // the world's
    bool can_choose_diagonals;
} lv_height_check;

// Reads the table, and keeps all its columns. Fails if no row has any ground. The caller frees it even on failure.
bool lv_height_check_run(lv_world *world, const char *path, lv_position_options options, double tolerance,
                         lv_height_check *check, lv_error *err);
void lv_height_check_free(lv_height_check *check);

// A tolerance that is met exactly counts as met, however the decimals were rounded.
static inline bool lv_height_check_is_beyond(const lv_height_check *check, double error) {
    return fabs(error) > check->tolerance + 1e-9;
}

// The cause as JSON names it, such as "swapped_diagonal". It is "unknown" unless one mistake explains every row.
const char *lv_height_check_cause(const lv_height_check *check);

typedef struct lv_verdict {
    char text[768];
} lv_verdict;

// How far off the heights are and why, in a sentence or two.
lv_verdict lv_height_check_verdict(const lv_height_check *check);

// Draws the rows as dots on a map, coloured by their errors. The caller frees the image.
bool lv_height_check_plot(lv_world *world, const lv_height_check *check, int width, int height, lv_log log,
                          lv_image *image, lv_error *err);
