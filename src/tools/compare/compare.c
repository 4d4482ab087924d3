#include "tools/compare/compare.h"

#include <stdlib.h>

#include "formats/dat/ids.h"
#include "layers/dat/dat_world.h"
#include "terrain/pager.h"
#include "tools/compare/floor.h"
#include "world/placement.h"

enum { COLUMNS = 3 };
enum { MAX_SAMPLED = 2000 }; // rows, by which the nearest rule is chosen when none fits

typedef struct checker {
    lv_world *world;
    lv_height_check *check;
    lv_collision_world collision;
    size_t *order; // in which a paged terrain reads fastest, or NULL
    bool is_level; // the rules mean nothing on tilted terrain
} checker;

static lv_checked_height *row_at(const checker *c, size_t n) {
    return &c->check->rows[c->order ? c->order[n] : n];
}

// In world space. A floor is the same under every rule.
static double predict(const checker *c, lv_height_rule rule, const lv_checked_height *row) {
    if (!row->has_cell || !lv_height_rule_mistakes(rule))
        return row->ground;
    const lv_vec2 on_terrain = lv_vec3_xy(lv_world_to_terrain(c->world, row->point));
    return lv_world_placement(c->world).origin.z +
           lv_height_rule_apply(&lv_world_terrain(c->world)->heightfield, rule, on_terrain);
}

// A dungeon may run through the open air, so a point with no cell is taken as indoors only if it is no nearer to the
// terrain than to that floor.
static void measure(checker *c, uint32_t cell, lv_checked_height *row) {
    if (!(lv_vec3_max_component(row->point) <= LV_MAX_COORDINATE) || isnan(row->point.x))
        return;
    const lv_vec3 on_terrain = lv_world_to_terrain(c->world, row->point);
    const double terrain = lv_world_height_or(c->world, lv_vec3_xy(row->point), NAN);
    row->room = lv_dat_room_of(cell);
    if (!cell && lv_world_has_rooms(c->world))
        row->room = lv_room_finder_room_under(&c->collision.finder, on_terrain, (lv_room_location){LV_UNKNOWN});
    row->ground = row->room ? lv_floor_height(&c->collision, row->room, row->point) : NAN;
    lv_room_finder_trim(&c->collision.finder);
    if (row->room &&
        (cell || fabs(lv_height_error(row)) <= fabs(row->point.z - terrain) + c->check->tolerance || isnan(terrain)))
        return;
    row->room = 0;
    row->ground = terrain;
    row->has_cell =
        c->is_level && !isnan(terrain) && lv_cell_point_of(lv_world_grid(c->world), lv_vec3_xy(on_terrain), &row->cell);
    row->other = row->has_cell ? predict(c, (lv_height_rule){LV_SWAPPED_DIAGONAL}, row) : NAN;
}

static bool measure_all(checker *c, lv_error *err) {
    lv_height_check *check = c->check;
    const lv_positions *positions = &check->positions;
    lv_vec2 *points = malloc((check->count + 1) * sizeof *points);
    check->rows = calloc(check->count + 1, sizeof *check->rows);
    const bool ok = points && check->rows;
    for (size_t i = 0; ok && i < check->count; i++) {
        const double *xyz = &positions->table.items[i * COLUMNS];
        points[i] = (lv_vec2){xyz[0], xyz[1]};
        check->rows[i] = (lv_checked_height){
            .point = {xyz[0], xyz[1], xyz[2]}, .ground = NAN, .line = positions->extras.lines.items[i], .other = NAN};
    }
    c->order = ok ? lv_page_order(&lv_world_terrain(c->world)->heightfield, points, check->count) : NULL;
    free(points);
    for (size_t n = 0; ok && n < check->count; n++)
        measure(c, positions->cells.count ? positions->cells.items[row_at(c, n) - check->rows] : 0, row_at(c, n));
    return (ok || lv_out_of_memory(err)) && lv_collision_world_check(&c->collision, err);
}

static void count_errors(lv_height_check *check) {
    for (const lv_checked_height *row = check->rows; row < check->rows + check->count; row++) {
        const double error = lv_height_error(row);
        check->not_compared += isnan(error) != 0;
        check->beyond += lv_height_check_is_beyond(check, error);
        if (!isnan(error) && (!check->worst || fabs(error) > fabs(lv_height_error(check->worst))))
            check->worst = row;
    }
}

// Returns true if the rule explains every row, with a constant if `offset` is not NULL. Where a rule reads off the map
// another program may do anything, so those rows are passed over, as long as they are the fewer.
static bool explains_all(const checker *c, lv_height_rule rule, double *offset) {
    const lv_height_check *check = c->check;
    double low = INFINITY, high = -INFINITY;
    size_t tested = 0;
    for (size_t n = 0; n < check->count; n++) {
        const lv_checked_height *row = row_at(c, n);
        const double residual = row->point.z - predict(c, rule, row);
        if (isnan(residual))
            continue;
        tested++;
        low = lv_min(low, residual);
        high = lv_max(high, residual);
        if (lv_height_check_is_beyond(check, offset ? (high - low) / 2 : residual))
            return false;
    }
    if (2 * tested <= check->count - check->not_compared)
        return false;
    if (offset)
        *offset = (low + high) / 2;
    return true;
}

// Fewer mistakes are simpler, and so is having no constant.
static bool find_rule(const checker *c) {
    enum { MAX_MISTAKES = 3 };
    lv_height_check *check = c->check;
    for (int mistakes = 0; mistakes <= (c->is_level ? MAX_MISTAKES : 0); mistakes++) {
        for (int i = 0; i < 2 * LV_HEIGHT_RULES; i++) {
            check->rule = lv_height_rule_at(i % LV_HEIGHT_RULES);
            if (lv_height_rule_mistakes(check->rule) == mistakes &&
                !lv_height_rule_is_redundant(check->rule, check->diagonals) &&
                explains_all(c, check->rule, i < LV_HEIGHT_RULES ? NULL : &check->offset))
                return true;
        }
    }
    return false;
}

static size_t count_unexplained(const checker *c, lv_height_rule rule, double offset, size_t stride) {
    size_t count = 0;
    for (size_t n = 0; n < c->check->count; n += stride) {
        const lv_checked_height *row = row_at(c, n);
        const double residual = row->point.z - predict(c, rule, row) - offset;
        count += !isnan(lv_height_error(row)) && (isnan(residual) || lv_height_check_is_beyond(c->check, residual));
    }
    return count;
}

static double median_residual(const checker *c, lv_height_rule rule, size_t stride) {
    double residuals[MAX_SAMPLED];
    size_t count = 0;
    for (size_t n = 0; n < c->check->count; n += stride) {
        residuals[count] = row_at(c, n)->point.z - predict(c, rule, row_at(c, n));
        if (!isnan(residuals[count]))
            count++;
    }
    lv_sort_doubles(residuals, count);
    return count && lv_height_check_is_beyond(c->check, residuals[count / 2]) ? residuals[count / 2] : 0;
}

// A log may have a few rows of someone who was jumping, and a mistake in all the rest.
static void find_nearest_rule(const checker *c) {
    lv_height_check *check = c->check;
    const size_t stride = check->count / MAX_SAMPLED + 1;
    size_t fewest = SIZE_MAX;
    for (int i = 0; i < (c->is_level ? LV_HEIGHT_RULES : 1); i++) {
        const lv_height_rule rule = lv_height_rule_at(i);
        if (lv_height_rule_mistakes(rule) > 1 || lv_height_rule_is_redundant(rule, check->diagonals))
            continue;
        const double offset = median_residual(c, rule, stride);
        const size_t count = count_unexplained(c, rule, offset, stride);
        if (count < fewest) {
            fewest = count;
            check->rule = rule;
            check->offset = offset;
        }
    }
    check->unexplained = count_unexplained(c, check->rule, check->offset, 1);
}

static bool check_has_ground(const lv_world *world, const char *path, const lv_height_check *check, lv_error *err) {
    const lv_aabb map = lv_world_bounds(world);
    if (!check->count)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: has no rows under its header", lv_table_name(path));
    return check->worst ||
           LV_FAIL(err, LV_ERROR_USAGE,
                   "%s: has no height at a point with ground; the map runs from %.10g,%.10g to %.10g,%.10g. %s",
                   lv_table_name(path), map.min.x, map.min.y, map.max.x, map.max.y,
                   lv_world_has_rooms(world) ? "Positions within a landblock need a column named cell"
                                             : "If y is up in the table, give --axes");
}

bool lv_height_check_run(lv_world *world, const char *path, lv_position_options options, double tolerance,
                         lv_height_check *check, lv_error *err) {
    *check = (lv_height_check){.tolerance = tolerance,
                               .diagonals = lv_world_grid(world)->diagonals,
                               .can_choose_diagonals = !lv_dat_database_of(world)};
    options.keeps_all = true;
    if (!lv_positions_read(world, path, (const char *[]){"x", "y", LV_HEIGHT_COLUMN "?"}, COLUMNS, &options,
                           &check->positions, err))
        return false;
    check->count = check->positions.table.count / COLUMNS;
    checker c = {world, check, lv_collision_world_make(world, (lv_budget){0}),
                 .is_level = lv_quat_is_level(lv_world_placement(world).rotation)};
    bool ok = measure_all(&c, err);
    if (ok)
        count_errors(check);
    ok = ok && lv_world_check_reads(world, err) && check_has_ground(world, path, check, err);
    if (ok && !find_rule(&c))
        find_nearest_rule(&c);
    free(c.order);
    lv_collision_world_free(&c.collision);
    return ok && lv_world_check_reads(world, err);
}

void lv_height_check_free(lv_height_check *check) {
    lv_positions_free(&check->positions);
    free(check->rows);
    *check = (lv_height_check){0};
}
