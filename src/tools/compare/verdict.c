// Puts the result of a height check into words.
#include "tools/compare/compare.h"

#include <stdio.h>

#include "core/text.h"

static const struct {
    const char *cause, *clause;
} INTERPOLATIONS[LV_INTERPOLATIONS] = {
    [LV_BILINEAR] = {"bilinear", "blends each cell's four corners bilinearly, where the ground is two flat triangles"},
    [LV_NEAREST] = {"nearest", "takes the nearest sample, and does not interpolate"},
    [LV_NEAREST_EVEN] = {"nearest", "takes the nearest sample, and does not interpolate"},
    [LV_SWAPPED_DIAGONAL] = {"swapped_diagonal", "splits every cell along the wrong diagonal"},
    [LV_FIXED_SW_NE] = {"fixed_sw_ne", "splits every cell from south-west to north-east"},
    [LV_FIXED_SE_NW] = {"fixed_se_nw", "splits every cell from south-east to north-west"},
    [LV_ALTERNATING] = {"alternate_diagonals", "alternates its diagonals like a chequerboard"},
    [LV_GAME_HASH] = {"game_diagonals", "splits its cells by the game's rule"},
};

const char *lv_height_check_cause(const lv_height_check *check) {
    const lv_height_rule rule = check->rule;
    if (check->unexplained || lv_height_rule_mistakes(rule) > 1)
        return "unknown";
    return rule.interpolation  ? INTERPOLATIONS[rule.interpolation].cause
           : rule.shift.x != 0 ? "half_cell_shift"
           : rule.flip         ? "flipped_y"
           : check->beyond     ? "offset"
                               : "none";
}

static void add_clause(lv_verdict *clauses, const char *clause) {
    lv_text_append(clauses->text, sizeof clauses->text, *clauses->text ? ", and " : "");
    lv_text_append(clauses->text, sizeof clauses->text, clause);
}

// What the other program does, such as "reads the rows in reverse, and adds 0.005 m".
static lv_verdict describe_rule(const lv_height_check *check) {
    const lv_height_rule rule = check->rule;
    lv_verdict clauses = {""};
    char clause[96];
    if (rule.flip)
        add_clause(&clauses, "has north and south reversed");
    snprintf(clause, sizeof clause, "reads the ground half a cell too far %s and %s",
             rule.shift.y > 0 ? "north" : "south", rule.shift.x > 0 ? "east" : "west");
    if (rule.shift.x != 0)
        add_clause(&clauses, clause);
    if (rule.interpolation)
        add_clause(&clauses, INTERPOLATIONS[rule.interpolation].clause);
    snprintf(clause, sizeof clause, "%s a constant %.*f m", check->offset > 0 ? "adds" : "subtracts",
             fabs(check->offset) < 0.002 ? 5 : 3, fabs(check->offset));
    if (check->offset != 0)
        add_clause(&clauses, clause);
    return clauses;
}

static void advise_on_diagonals(const lv_height_check *check, lv_verdict *verdict) {
    lv_diagonal_rule theirs;
    if (!check->can_choose_diagonals || !lv_height_rule_diagonals(check->rule, check->diagonals, &theirs) ||
        theirs == check->diagonals)
        return;
    char advice[96];
    snprintf(advice, sizeof advice, " To split the world's cells as it does, give --diagonals %s.",
             lv_diagonal_rule_name(theirs));
    lv_text_append(verdict->text, sizeof verdict->text, advice);
}

lv_verdict lv_height_check_verdict(const lv_height_check *check) {
    const size_t compared = check->count - check->not_compared;
    const double worst = lv_height_error(check->worst);
    const lv_verdict rule = describe_rule(check);
    lv_verdict verdict;
    if (!check->beyond) {
        snprintf(verdict.text, sizeof verdict.text, "All %zu heights agree with the ground to within %g m.", compared,
                 check->tolerance);
        return verdict;
    }
    const size_t length = (size_t)snprintf(
        verdict.text, sizeof verdict.text,
        "%zu of %zu heights are more than %g m off, and the worst is %.4g m too %s, on line %u", check->beyond,
        compared, check->tolerance, fabs(worst), worst > 0 ? "high" : "low", check->worst->line);
    char *rest = verdict.text + length;
    const size_t room = sizeof verdict.text - length;
    if (check->unexplained && 2 * check->unexplained >= check->beyond) {
        snprintf(rest, room, ". No known rule explains that.");
        return verdict;
    }
    if (check->unexplained)
        snprintf(rest, room, ". No rule explains them all, but all except %zu fit a program that %.400s.",
                 check->unexplained, rule.text);
    else
        snprintf(rest, room, ": the other program %.400s.", rule.text);
    advise_on_diagonals(check, &verdict);
    return verdict;
}
