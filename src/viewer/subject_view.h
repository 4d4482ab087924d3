// Shows one model, building or dungeon in place of the world, with a camera that orbits it. Leaving returns to the
// camera that the world had. A model file has no world to return to.
#pragma once

#include "viewer/session.h"

// Takes the subject's contents, and frames it.
void lv_subject_view_show(lv_session *s, lv_subject *subject);

// For the model, scale and name of `like`.
void lv_subject_view_show_model(lv_session *s, const lv_instance *like);

// The selection: a building with its rooms, a room with its dungeon or building, and anything else as one model. With
// `only_model` it is always one model. With nothing selected it is the dungeon or building that the eye is in. The
// caller frees the subject even on failure.
bool lv_subject_of_selection(const lv_session *s, bool only_model, lv_subject *subject, lv_error *err);

// Returns true if that would be more than one model, unless `only_model` is set.
bool lv_selection_has_rooms(const lv_session *s);

// Shows the selection alone, or leaves.
void lv_subject_view_toggle(lv_session *s);

void lv_subject_view_frame(lv_session *s);

// Returns true if the world is then in view.
bool lv_subject_view_leave(lv_session *s);

// The one instance of a subject that is a model, or else NULL.
const lv_instance *lv_subject_view_instance(const lv_session *s);

// Plays another cycle of a dat model's MotionTable, from its start.
void lv_subject_view_play(lv_session *s, uint32_t command);

// The collision triangles if they are shown, and unless it is for a screenshot the axes and the chosen part. False when
// memory ran out.
bool lv_subject_view_outline(lv_session *s, bool is_screenshot, lv_debug_lines *lines);

// For workbench.c. Refreshing takes the subject from the world again, or leaves if it cannot be found there.
void lv_subject_view_refresh(lv_session *s, bool is_replaced);
void lv_subject_view_close(lv_session *s);
