// Doing what a key, a menu or a button asks for.
#pragma once

#include "viewer/session.h"

// Moves and the jump are not done here, but by lv_navigation_step.
void lv_act(lv_session *s, lv_action action);

// For one that switches something.
bool lv_action_is_on(const lv_session *s, lv_action action);

// Whether it is worth offering now.
bool lv_action_is_enabled(const lv_session *s, lv_action action);

// What Esc does: ends the innermost thing that is going on, and with none quits.
void lv_back_out(lv_session *s);
