// Runs the audit in the window, a little in each frame, and steps the camera through its findings.
#pragma once

#include "viewer/session.h"

// Discards any earlier findings.
void lv_audit_panel_start_scan(lv_session *s);

// Replaces the findings with the worst of another program's heights.
bool lv_audit_panel_compare(lv_session *s, const char *path, lv_position_options options, double tolerance,
                            lv_error *err);

// Advances a running scan for a fraction of a second.
void lv_audit_panel_update(lv_session *s);

// Moves the camera to a finding, counted from 1.
void lv_audit_panel_show(lv_session *s, size_t number);

// Goes to the next finding for a step of 1, or the previous for -1. If the world has not been scanned since it last
// changed, this starts a scan, and takes the step when that is complete.
void lv_audit_panel_step(lv_session *s, int step);

// Returns true if the finding that is shown is an overhang that a pad can cure. The second function adds that pad.
bool lv_audit_panel_offers_pad(const lv_session *s);
void lv_audit_panel_add_pad(lv_session *s);

// Call this before the world changes. It stops any scan, and marks the findings as outdated.
void lv_audit_panel_invalidate(lv_audit_panel *audit_panel);

void lv_audit_panel_free(lv_audit_panel *audit_panel);
