#include "viewer/audit_panel.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/thread.h"
#include "tools/audit/finding_list.h"
#include "viewer/navigation.h"
#include "world/placement.h"

enum { MAX_COMPARED = 1000 }; // the worst rows, which become findings

#define MARK_SIZE 0.5            // metres from such a row to the sides of its box
#define SCAN_TIME_PER_FRAME 0.02 // seconds; events are handled in between

// The scene's building that the current finding is about, or NULL. After a reload its id may be another's.
static const lv_scene_object *overhanging_building(const lv_session *s, lv_instance *instance) {
    const lv_world *world = s->hot_reload.world;
    const lv_finding *finding =
        s->audit_panel.current ? &s->audit_panel.findings.items[s->audit_panel.current - 1] : NULL;
    const bool is_in_place = finding && finding->type == LV_FINDING_OVERHANG &&
                             lv_world_find_instance(world, finding->instance, instance, &(lv_block){0}) &&
                             lv_vec3_distance(instance->transform.origin, finding->transform.origin) == 0;
    return is_in_place ? lv_scene_object_of(world, finding->instance) : NULL;
}

bool lv_audit_panel_offers_pad(const lv_session *s) {
    const lv_scene_object *building = overhanging_building(s, &(lv_instance){0});
    return building && !building->has_pad && lv_world_terrain(s->hot_reload.world)->is_shapeable;
}

void lv_audit_panel_add_pad(lv_session *s) {
    lv_instance instance;
    lv_error err;
    if (!overhanging_building(s, &instance))
        return;
    const lv_vec3 origin = lv_world_from_terrain(s->hot_reload.world, instance.transform.origin);
    lv_editor_select(s->editor, &(lv_pick){instance.kind, origin, {0, 0, 1}, instance});
    lv_session_check(s, lv_editor_set_pads(s->editor, true, &err), &err);
}

void lv_audit_panel_invalidate(lv_audit_panel *audit_panel) {
    lv_scan_close(audit_panel->scan);
    audit_panel->scan = NULL;
    audit_panel->is_outdated = audit_panel->is_complete;
    audit_panel->current = 0;
}

void lv_audit_panel_free(lv_audit_panel *audit_panel) {
    lv_scan_close(audit_panel->scan);
    free(audit_panel->findings.items);
    *audit_panel = (lv_audit_panel){0};
}

void lv_audit_panel_start_scan(lv_session *s) {
    lv_error err;
    lv_audit_panel_free(&s->audit_panel);
    s->audit_panel.scan = lv_scan_open(s->hot_reload.world, &(lv_scan_options){.inputs = &s->hot_reload.inputs}, &err);
    lv_session_check(s, s->audit_panel.scan != NULL, &err);
    s->needs_redraw = true;
}

static bool finish_scan(lv_audit_panel *audit_panel, lv_error *err) {
    const lv_findings *found = lv_scan_findings(audit_panel->scan);
    for (size_t i = 0; i < found->count; i++)
        if (!LV_PUSH(&audit_panel->findings, found->items[i]))
            return lv_out_of_memory(err);
    lv_findings_sort(&audit_panel->findings);
    lv_audit_panel_invalidate(audit_panel);
    return audit_panel->is_complete = true;
}

static int compare_worst_first(const void *first, const void *second) {
    const lv_checked_height *a = first, *b = second;
    const double a_error = lv_max(0, fabs(lv_height_error(a))); // 0 for NaN
    const double b_error = lv_max(0, fabs(lv_height_error(b)));
    return a_error != b_error ? LV_ORDER(b_error, a_error) : LV_ORDER(a->line, b->line);
}

static lv_finding finding_of_row(const lv_world *world, const lv_checked_height *row) {
    const double error = lv_height_error(row);
    const lv_vec3 ground = lv_world_to_terrain(world, (lv_vec3){row->point.x, row->point.y, row->ground});
    char name[48];
    snprintf(name, sizeof name, "height on line %u", row->line);
    lv_finding finding = lv_finding_of_terrain(world, LV_FINDING_DISAGREEMENT, name, ground,
                                               (lv_aabb){{-MARK_SIZE, -MARK_SIZE, 0}, {MARK_SIZE, MARK_SIZE, 0}});
    snprintf(finding.cause, sizeof finding.cause, "%s the %s", error > 0 ? "above" : "below",
             row->room ? "floor" : "ground");
    finding.amount = fabs(error);
    finding.room = row->room;
    finding.to = lv_world_to_terrain(world, row->point);
    return finding;
}

bool lv_audit_panel_compare(lv_session *s, const char *path, lv_position_options options, double tolerance,
                            lv_error *err) {
    lv_audit_panel *audit_panel = &s->audit_panel;
    lv_height_check check;
    bool ok = lv_height_check_run(s->hot_reload.world, path, options, tolerance, &check, err);
    if (ok) {
        lv_audit_panel_free(audit_panel);
        *audit_panel = (lv_audit_panel){.is_complete = true, .verdict = lv_height_check_verdict(&check)};
        lv_session_notify(s, "%s", audit_panel->verdict.text);
        lv_sort(check.rows, check.count, sizeof *check.rows, compare_worst_first);
    }
    for (size_t i = 0; ok && i < check.beyond && i < MAX_COMPARED; i++)
        ok = LV_PUSH(&audit_panel->findings, finding_of_row(s->hot_reload.world, &check.rows[i])) ||
             lv_out_of_memory(err);
    lv_height_check_free(&check);
    return ok;
}

void lv_audit_panel_update(lv_session *s) {
    lv_audit_panel *audit_panel = &s->audit_panel;
    lv_error err;
    bool ok = true;
    for (const double end = lv_seconds_now() + SCAN_TIME_PER_FRAME;
         ok && audit_panel->scan && lv_seconds_now() < end;) {
        ok = lv_scan_progress(audit_panel->scan) < 1 ? lv_scan_step(audit_panel->scan, &err)
                                                     : finish_scan(audit_panel, &err);
        if (audit_panel->is_complete && audit_panel->pending_step)
            lv_audit_panel_step(s, audit_panel->pending_step);
    }
    if (!lv_session_check(s, ok, &err))
        lv_audit_panel_free(audit_panel);
}

void lv_audit_panel_show(lv_session *s, size_t number) {
    const lv_finding *finding = &s->audit_panel.findings.items[number - 1];
    char sentence[LV_FINDING_SENTENCE_SIZE];
    lv_finding_describe(finding, sentence, sizeof sentence);
    lv_navigation_to(
        s, (lv_viewpoint){lv_finding_camera(s->hot_reload.world, finding, s->flight.camera.fov), finding->room});
    if (*finding->file)
        lv_session_notify(s, "%zu of %zu: %s (%s, line %u)", number, s->audit_panel.findings.count, sentence,
                          lv_path_name(finding->file), finding->line);
    else
        lv_session_notify(s, "%zu of %zu: %s", number, s->audit_panel.findings.count, sentence);
    s->audit_panel.current = number;
}

void lv_audit_panel_step(lv_session *s, int step) {
    const lv_audit_panel *audit_panel = &s->audit_panel;
    const size_t count = audit_panel->findings.count;
    if (!audit_panel->is_complete || audit_panel->is_outdated) {
        if (!audit_panel->scan)
            lv_audit_panel_start_scan(s);
        s->audit_panel.pending_step = step;
    } else if (!count) {
        lv_session_notify(s, "%s",
                          *audit_panel->verdict.text ? audit_panel->verdict.text : "The audit found no problems");
    } else {
        lv_audit_panel_show(s, lv_step_around(audit_panel->current, step, count));
    }
}
