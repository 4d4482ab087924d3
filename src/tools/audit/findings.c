#include "tools/audit/findings.h"

#include <stdio.h>
#include <string.h>

#define OUTLINE ((lv_debug_line){.colour = {255, 200, 40, 255}, .width = 2.5F})
#define CELLAR ((lv_debug_line){.colour = {0, 90, 255, 255}, .width = 4}) // it is seen only faintly, through the ground
#define RULE ((lv_debug_line){.colour = {255, 48, 48, 255}, .width = 4})

#define TICK_FRACTION 0.06 // of the box's radius: half the length of the crosses at a rule's ends

const char *lv_finding_type_name(lv_finding_type type) {
    static const char *const names[LV_FINDING_TYPES] = {"disagreement", "missing_asset", "floating", "buried",
                                                        "flooded",      "off_map",       "seam"};
    return names[type];
}

lv_length_text lv_finding_length(double metres) {
    lv_length_text length;
    if (metres < 0.001)
        snprintf(length.text, sizeof length.text, "%.3f mm", metres * 1000);
    else if (metres < 0.1)
        snprintf(length.text, sizeof length.text, "%.3g mm", metres * 1000);
    else
        snprintf(length.text, sizeof length.text, "%.2f m", metres);
    return length;
}

void lv_finding_describe(const lv_finding *f, char *text, size_t size) {
    const lv_length_text length = lv_finding_length(f->amount);
    switch (f->type) {
    case LV_FINDING_DISAGREEMENT:
        if (f->amount > 0)
            snprintf(text, size, "The %s is %s %s.", f->name, length.text, f->cause);
        else
            snprintf(text, size, "The %s is %s.", f->name, f->cause);
        break;
    case LV_FINDING_MISSING_ASSET:
        if (f->amount > 1)
            snprintf(text, size, "%s and %.0f more lack an asset: %s.", f->name, f->amount - 1, f->cause);
        else
            snprintf(text, size, "%s lacks an asset: %s.", f->name, f->cause);
        break;
    case LV_FINDING_FLOATING:
        snprintf(text, size, "%s floats %s above what is under it.", f->name, length.text);
        break;
    case LV_FINDING_BURIED:
        snprintf(text, size, "%s is buried %s deep.", f->name, length.text);
        break;
    case LV_FINDING_FLOODED:
        snprintf(text, size, "The cellar of %s reaches %s below the water, and so is not dug.", f->name, length.text);
        break;
    case LV_FINDING_OFF_MAP:
        snprintf(text, size, "%s is %s off the map, with nothing under it.", f->name, length.text);
        break;
    default:
        snprintf(text, size, "Landblocks %s differ by up to %s along the edge that they share.", f->name, length.text);
    }
}

static bool add_cross(lv_debug_lines *lines, lv_vec3 centre, lv_quat rotation, double half) {
    bool ok = true;
    for (int axis = 0; ok && axis < 2; axis++) {
        const lv_vec3 arm = lv_quat_rotate(rotation, (lv_vec3){axis ? 0 : half, axis ? half : 0, 0});
        ok = LV_PUSH(lines,
                     (lv_debug_line){lv_vec3_sub(centre, arm), lv_vec3_add(centre, arm), RULE.colour, RULE.width});
    }
    return ok;
}

bool lv_finding_outline(const lv_finding *f, lv_debug_lines *lines) {
    const double half = TICK_FRACTION * lv_aabb_radius(f->box);
    return lv_debug_lines_add_box(lines, f->type == LV_FINDING_FLOODED ? CELLAR : OUTLINE, f->box, f->transform, 1) &&
           (lv_vec3_distance(f->from, f->to) == 0 ||
            (LV_PUSH(lines, (lv_debug_line){f->from, f->to, RULE.colour, RULE.width}) &&
             add_cross(lines, f->from, f->transform.rotation, half) &&
             add_cross(lines, f->to, f->transform.rotation, half)));
}

static int compare(const void *first, const void *second) {
    const lv_finding *a = first, *b = second;
    const int orders[] = {LV_ORDER(a->type, b->type),
                          LV_ORDER(b->amount, a->amount),
                          LV_ORDER(a->position.x, b->position.x),
                          LV_ORDER(a->position.y, b->position.y),
                          strcmp(a->name, b->name),
                          strcmp(a->key, b->key)};
    for (size_t i = 0; i < LV_COUNT(orders); i++)
        if (orders[i])
            return orders[i];
    return strcmp(a->cause, b->cause);
}

void lv_findings_sort(lv_findings *findings) {
    lv_sort(findings->items, findings->count, sizeof *findings->items, compare);
}
