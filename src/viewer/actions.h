// Carries out the actions of keys.h, whether a key, a menu item or a button asks for them.
#pragma once

#include "viewer/session.h"

// Does nothing for movement and jumping, which lv_navigation_step handles.
void lv_action_run(lv_session *s, lv_action action);

// Returns true if the action is a toggle that is on.
bool lv_action_is_on(const lv_session *s, lv_action action);

// Returns false for an action of dat worlds in any other world. It is then not listed, and its key does nothing.
bool lv_action_suits_world(const lv_session *s, lv_action action);

// Returns false if its menu item or button should be greyed out.
bool lv_action_is_enabled(const lv_session *s, lv_action action);

// Adds what is under the pointer to the measurement.
void lv_action_measure_at_pointer(lv_session *s);

// What Esc does: cancels the drag, dialog, placing, measuring, selection or audit finding, whichever comes first. It
// never quits.
void lv_action_escape(lv_session *s);

// The next click on the world adds this model, as a scene names it.
void lv_action_begin_placing(lv_session *s, const char *model, lv_kind kind);
