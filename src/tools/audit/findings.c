#include "tools/audit/findings.h"

#include <stdio.h>
#include <string.h>

#include "tools/viewpoint/viewpoint.h"

#define OUTLINE_STYLE ((lv_debug_line){.colour = {255, 200, 40, 255}, .width = 2.5F})
// Strong, because it is seen through the ground.
#define CELLAR_STYLE ((lv_debug_line){.colour = {0, 90, 255, 255}, .width = 4})
#define MEASUREMENT_STYLE ((lv_debug_line){.colour = {255, 48, 48, 255}, .width = 4})

#define TICK_FRACTION 0.06 // of the box's radius: half the length of the crosses at the ends of a measurement
#define CELLAR_MARGIN 1.6  // the camera is this much further from a cellar, so that its building shows too

const char *lv_finding_type_name(lv_finding_type type) {
    static const char *const names[LV_FINDING_TYPES] = {"disagreement", "missing_asset", "floating", "overhang",
                                                        "buried",       "flooded",       "off_map",  "seam",
                                                        "no_room",      "outside_room",  "bad_link", "bad_rotation"};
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

void lv_finding_describe(const lv_finding *finding, char *text, size_t size) {
    const lv_length_text length = lv_finding_length(finding->amount);
    switch (finding->type) {
    case LV_FINDING_DISAGREEMENT:
        if (finding->amount > 0)
            snprintf(text, size, "The %s is %s %s.", finding->name, length.text, finding->cause);
        else
            snprintf(text, size, "The %s is %s.", finding->name, finding->cause);
        break;
    case LV_FINDING_MISSING_ASSET:
        if (finding->amount > 1)
            snprintf(text, size, "%s and %.0f more lack an asset: %s.", finding->name, finding->amount - 1,
                     finding->cause);
        else
            snprintf(text, size, "%s lacks an asset: %s.", finding->name, finding->cause);
        break;
    case LV_FINDING_FLOATING:
        snprintf(text, size, "%s floats %s above what is under it.", finding->name, length.text);
        break;
    case LV_FINDING_OVERHANG:
        snprintf(text, size, "An edge of %s hangs %s above what is under it.", finding->name, length.text);
        break;
    case LV_FINDING_BURIED:
        snprintf(text, size, "%s is buried %s deep.", finding->name, length.text);
        break;
    case LV_FINDING_FLOODED:
        snprintf(text, size, "The cellar of %s reaches %s below the water, and so is not dug.", finding->name,
                 length.text);
        break;
    case LV_FINDING_OFF_MAP:
        snprintf(text, size, "%s is %s%soff the map, with nothing under it.", finding->name,
                 finding->amount > 0 ? length.text : "", finding->amount > 0 ? " " : "");
        break;
    case LV_FINDING_SEAM:
        snprintf(text, size, "Landblocks %s differ by up to %s along the edge that they share.", finding->name,
                 length.text);
        break;
    default:
        snprintf(text, size, "%s %s.", finding->name, finding->cause);
    }
}

static bool add_cross(lv_debug_lines *lines, lv_vec3 centre, lv_quat rotation, double half) {
    bool ok = true;
    for (int axis = 0; ok && axis < 2; axis++) {
        const lv_vec3 arm = lv_quat_rotate(rotation, (lv_vec3){axis ? 0 : half, axis ? half : 0, 0});
        ok = LV_PUSH(lines, (lv_debug_line){.from = lv_vec3_sub(centre, arm),
                                            .to = lv_vec3_add(centre, arm),
                                            .colour = MEASUREMENT_STYLE.colour,
                                            .width = MEASUREMENT_STYLE.width});
    }
    return ok;
}

bool lv_finding_outline(const lv_finding *finding, lv_debug_lines *lines) {
    const double half = TICK_FRACTION * lv_aabb_radius(finding->box);
    return lv_debug_lines_add_box(lines, finding->type == LV_FINDING_FLOODED ? CELLAR_STYLE : OUTLINE_STYLE,
                                  finding->box, finding->transform, 1) &&
           (lv_vec3_distance(finding->from, finding->to) == 0 ||
            (LV_PUSH(lines, (lv_debug_line){.from = finding->from,
                                            .to = finding->to,
                                            .colour = MEASUREMENT_STYLE.colour,
                                            .width = MEASUREMENT_STYLE.width}) &&
             add_cross(lines, finding->from, finding->transform.rotation, half) &&
             add_cross(lines, finding->to, finding->transform.rotation, half)));
}

static int compare_findings(const void *first, const void *second) {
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
    lv_sort(findings->items, findings->count, sizeof *findings->items, compare_findings);
}

// A gap is visible only from near its own level.
lv_camera lv_finding_camera(lv_world *world, const lv_finding *finding, double fov) {
    const lv_view_target target = {
        .transform = finding->transform,
        .box = finding->box,
        .from = finding->from,
        .to = finding->to,
        .room = finding->room,
        .lowest_view = finding->type == LV_FINDING_FLOATING || finding->type == LV_FINDING_OVERHANG ? LV_FROM_LEVEL
                       : finding->box.max.z == 0                                                    ? LV_FROM_HIGH
                                                                                                    : LV_FROM_LOW,
        .margin = finding->type == LV_FINDING_FLOODED ? CELLAR_MARGIN : 1};
    return lv_target_camera(world, &target, fov);
}
