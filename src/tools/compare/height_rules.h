// The ways in which other programs get a different height from the same samples. Nothing here is used for landview's
// own ground, which comes from the picker alone.
#pragma once

#include "terrain/sampler.h"

typedef enum lv_interpolation {
    LV_TRUE_TRIANGLES,
    LV_BILINEAR,
    LV_NEAREST,
    LV_NEAREST_EVEN, // a point halfway between two samples takes the even one
    LV_SWAPPED_DIAGONAL,
    LV_FIXED_SW_NE, // this and the rest are the picker's rules, and are mistakes on terrain that has another
    LV_FIXED_SE_NW,
    LV_ALTERNATING,
    LV_GAME_HASH,
    LV_INTERPOLATIONS
} lv_interpolation;

// With rows reversed, each cell keeps the diagonal of its new place. Mirrored, the triangles are reversed too.
typedef enum lv_flip { LV_NOT_FLIPPED, LV_ROWS_REVERSED, LV_MIRRORED, LV_FLIPS } lv_flip;

// A zeroed rule is the right one.
typedef struct lv_height_rule {
    lv_interpolation interpolation;
    lv_vec2 shift; // cells that are added to the point before it is sampled
    lv_flip flip;
} lv_height_rule;

enum { LV_SHIFTS = 5, LV_HEIGHT_RULES = LV_INTERPOLATIONS * LV_SHIFTS * LV_FLIPS };

// Every combination, for an index under LV_HEIGHT_RULES.
lv_height_rule lv_height_rule_at(int index);

// The number of separate mistakes that a rule makes.
int lv_height_rule_mistakes(lv_height_rule rule);

// The rule for diagonals that a program with this rule has, if the terrain's is `own`. False if it has none of them.
bool lv_height_rule_diagonals(lv_height_rule rule, lv_diagonal_rule own, lv_diagonal_rule *diagonals);

// Returns true if, on terrain with these diagonals, the rule only repeats another that is better named.
bool lv_height_rule_is_redundant(lv_height_rule rule, lv_diagonal_rule own);

// The height that a rule gives at a point in terrain space, or NaN if it reads off the map.
double lv_height_rule_apply(const lv_heightfield *heightfield, lv_height_rule rule, lv_vec2 point);
