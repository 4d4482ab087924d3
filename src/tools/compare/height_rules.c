#include "tools/compare/height_rules.h"

#include "terrain/sampler.h"

lv_height_rule lv_height_rule_at(int index) {
    static const lv_vec2 shifts[LV_SHIFTS] = {{0, 0}, {0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}};
    return (lv_height_rule){(lv_interpolation)(index % LV_INTERPOLATIONS),
                            shifts[index / LV_INTERPOLATIONS % LV_SHIFTS],
                            (lv_flip)(index / LV_INTERPOLATIONS / LV_SHIFTS)};
}

int lv_height_rule_mistakes(lv_height_rule rule) {
    return (rule.interpolation != LV_TRUE_TRIANGLES) + (rule.shift.x != 0) + (rule.flip != LV_NOT_FLIPPED);
}

static bool is_fixed(lv_diagonal_rule rule) {
    return rule == LV_DIAGONALS_SW_NE || rule == LV_DIAGONALS_SE_NW;
}

static lv_diagonal_rule diagonals_of(lv_interpolation how, lv_diagonal_rule own) {
    return how == LV_FIXED_SW_NE   ? LV_DIAGONALS_SW_NE
           : how == LV_FIXED_SE_NW ? LV_DIAGONALS_SE_NW
           : how == LV_ALTERNATING ? LV_DIAGONALS_ALTERNATE
           : how == LV_GAME_HASH   ? LV_DIAGONALS_GAME
                                   : own;
}

// In a mirror, each fixed diagonal is the other one.
bool lv_height_rule_diagonals(lv_height_rule rule, lv_diagonal_rule own, lv_diagonal_rule *diagonals) {
    *diagonals = diagonals_of(rule.interpolation, own);
    if (rule.flip == LV_MIRRORED && is_fixed(*diagonals))
        *diagonals = *diagonals == LV_DIAGONALS_SW_NE ? LV_DIAGONALS_SE_NW : LV_DIAGONALS_SW_NE;
    return (rule.interpolation == LV_TRUE_TRIANGLES || rule.interpolation >= LV_FIXED_SW_NE) &&
           (rule.flip != LV_MIRRORED || is_fixed(*diagonals));
}

bool lv_height_rule_is_redundant(lv_height_rule rule, lv_diagonal_rule own) {
    return rule.interpolation == LV_SWAPPED_DIAGONAL
               ? is_fixed(own)
               : rule.interpolation >= LV_FIXED_SW_NE && diagonals_of(rule.interpolation, own) == own;
}

static double interpolate(lv_interpolation how, lv_cell_point at, lv_diagonal_rule own, const double z[LV_CORNERS]) {
    const lv_diagonal diagonal = lv_pick_diagonal(diagonals_of(how, own), at.gx, at.gy);
    switch (how) {
    case LV_BILINEAR:
        return lv_lerp(lv_lerp(z[LV_SW], z[LV_SE], at.s), lv_lerp(z[LV_NW], z[LV_NE], at.s), at.t);
    case LV_NEAREST:
        return z[lv_corner_at(at.s >= 0.5, at.t >= 0.5)];
    case LV_NEAREST_EVEN:
        return z[lv_corner_at(rint(at.gx + at.s) > at.gx, rint(at.gy + at.t) > at.gy)];
    case LV_SWAPPED_DIAGONAL:
        return lv_pick_facet(diagonal == LV_SW_TO_NE ? LV_SE_TO_NW : LV_SW_TO_NE, z, at.s, at.t).z;
    default:
        return lv_pick_facet(diagonal, z, at.s, at.t).z;
    }
}

double lv_height_rule_apply(const lv_heightfield *heightfield, lv_height_rule rule, lv_vec2 point) {
    const lv_grid *grid = &heightfield->grid;
    point = (lv_vec2){point.x + rule.shift.x * grid->cell.x, point.y + rule.shift.y * grid->cell.y};
    if (rule.flip == LV_MIRRORED)
        point.y = (grid->first_gy + grid->last_gy) * grid->cell.y - point.y;
    const bool is_reversed = rule.flip == LV_ROWS_REVERSED;
    lv_cell_point at;
    double z[LV_CORNERS];
    if (!lv_cell_point_of(grid, point, &at) ||
        !lv_heightfield_cell(heightfield, at.gx, is_reversed ? grid->first_gy + grid->last_gy - 1 - at.gy : at.gy, z))
        return NAN;
    const double reversed[LV_CORNERS] = {
        [LV_SW] = z[LV_NW], [LV_SE] = z[LV_NE], [LV_NE] = z[LV_SE], [LV_NW] = z[LV_SW]};
    return interpolate(rule.interpolation, at, grid->diagonals, is_reversed ? reversed : z);
}
