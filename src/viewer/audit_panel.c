#include "viewer/audit_panel.h"

#include <stdlib.h>

#include "os/thread.h"
#include "viewer/navigation.h"

#define SCAN_TIME_PER_FRAME 0.02 // seconds; events are handled in between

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
        lv_session_notify(s, "The audit found no problems");
    } else {
        lv_audit_panel_show(s, step > 0                   ? audit_panel->current % count + 1
                               : audit_panel->current > 1 ? audit_panel->current - 1
                                                          : count);
    }
}
