// Stepping through what the audit finds.
#pragma once

#include "viewer/session.h"

void lv_audit_panel_begin(lv_session *s);

// Takes a survey that is under way a little further.
void lv_audit_panel_continue(lv_session *s);

// Goes to a finding, counted from 1.
void lv_audit_panel_show(lv_session *s, size_t number);

// Goes to the next, or with -1 the previous. It first surveys the world, if that has not been done since it changed.
void lv_audit_panel_step(lv_session *s, int step);

// For before the world changes. The findings stay, but a survey cannot go on.
void lv_audit_panel_outdate(lv_audit_panel *audit_panel);

void lv_audit_panel_free(lv_audit_panel *audit_panel);
