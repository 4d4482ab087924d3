// What the window writes besides scenes and screenshots: the world, meshes of a subject, and the browser's images.
#pragma once

#include "viewer/session.h"

// Exports what is shown alone, or else the selection, at the origin. `only_model` is as in lv_subject_of_selection.
bool lv_exports_write_mesh(lv_session *s, const char *path, bool only_model, lv_error *err);

// Saves the preview of the browser's page.
bool lv_exports_write_image(lv_session *s, const char *path, lv_error *err);

// A name for the mesh's file, with no extension. Fails if there is nothing to export.
bool lv_exports_suggest_name(const lv_session *s, char name[LV_PLACE_NAME_SIZE], lv_error *err);

// Returns true, with the error set, if the world is read from this file.
bool lv_exports_is_input(lv_session *s, const char *path, lv_error *err);

// Lists the world's files that are outside its folder, and that the user has not named or chosen. The caller frees the
// list, whose `refused` holds them.
lv_allow_list lv_exports_outside_files(lv_session *s);

// Begins to export the world as it is now, with its unsaved edits. The files of `approved` may be included too. Only
// the choices of `options` are used, and not its paths or callbacks.
bool lv_exports_begin_world(lv_session *s, const char *path, lv_export_options options, const lv_paths *approved,
                            lv_error *err);

// Waits for any export of the world, and forgets its result.
void lv_exports_end_world(lv_session *s);
