#include "layers/features/faults.h"

#include <stdio.h>
#include <string.h>

#define MIN_STEP 1e-3 // metres: points that are closer are one

void lv_fault_tally_add(lv_fault_tally *tally, lv_feature_fault fault, const lv_feature *feature) {
    if (!tally->counts[fault]++)
        tally->firsts[fault] = feature;
}

void lv_fault_tally_report(const lv_fault_tally *tally, const lv_feature_file *file, lv_log log) {
    static const char *const reasons[LV_FEATURE_FAULTS] = {[LV_FEATURE_OFF_LAND] = "off the land",
                                                           [LV_FEATURE_DAMAGED] = "with damaged or no geometry",
                                                           [LV_FEATURE_OPEN_RING] = "with an open ring",
                                                           [LV_FEATURE_NO_AREA] = "with no area",
                                                           [LV_FEATURE_CROSSING] = "with crossing edges",
                                                           [LV_FEATURE_ABSURD_HEIGHT] = "with an absurd height",
                                                           [LV_FEATURE_ABSURD_SIZE] = "too large to be a building",
                                                           [LV_FEATURE_LONE_PART] =
                                                               "tagged building:part outside any building"};
    char list[LV_MESSAGE_SIZE] = "", id[96];
    size_t total = 0;
    for (lv_feature_fault fault = LV_FEATURE_SOUND + 1; fault < LV_FEATURE_FAULTS; fault++) {
        if (!tally->counts[fault])
            continue;
        lv_feature_id("", tally->firsts[fault], id, sizeof id);
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%zu %s (%s%s)", total ? ", " : "",
                 tally->counts[fault], reasons[fault], tally->counts[fault] > 1 ? "the first is " : "", id);
        total += tally->counts[fault];
    }
    if (total)
        lv_warn(log, "%s: %zu of %zu features %s left out: %s", file->path, total,
                total + tally->counts[LV_FEATURE_SOUND], total == 1 ? "is" : "are", list);
    else if (!tally->counts[LV_FEATURE_SOUND])
        lv_warn(log, "%s: has no buildings, roads, lines, land cover or named places", file->path);
}

static lv_feature_fault normalise_ring(lv_vec2 *all, lv_ring *ring) {
    lv_vec2 *points = all + ring->first;
    uint32_t count = 0;
    for (size_t i = 0; i < ring->count; i++)
        if (!(lv_vec2_length(points[i]) < LV_MAX_COORDINATE))
            return LV_FEATURE_OFF_LAND;
    if (lv_vec2_distance(points[0], points[ring->count - 1]) >= MIN_STEP)
        return LV_FEATURE_OPEN_RING;
    for (size_t i = 0; i < ring->count; i++)
        if (!count || lv_vec2_distance(points[i], points[count - 1]) >= MIN_STEP)
            points[count++] = points[i];
    while (count > 1 && lv_vec2_distance(points[0], points[count - 1]) < MIN_STEP)
        count--;
    ring->count = count;
    lv_ring_orient(all, *ring);
    return count < 3 ? LV_FEATURE_NO_AREA : LV_FEATURE_SOUND;
}

lv_feature_fault lv_area_normalise(lv_feature_file *file, const lv_feature *area) {
    lv_ring *rings = file->rings.items + area->first_ring;
    lv_feature_fault fault = area->is_incomplete ? LV_FEATURE_OPEN_RING
                             : rings->is_hole    ? LV_FEATURE_NO_AREA
                                                 : LV_FEATURE_SOUND;
    for (size_t i = 0; !fault && i < area->ring_count; i++)
        fault = normalise_ring(file->points.items, &rings[i]);
    return fault;
}
