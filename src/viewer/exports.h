// What the window writes besides scenes and screenshots: meshes of a subject, and the browser's images.
#pragma once

#include "viewer/session.h"

// Exports what is shown alone, or else the selection, at the origin. `only_model` is as in lv_subject_of_selection.
bool lv_exports_write_mesh(lv_session *s, const char *path, bool only_model, lv_error *err);

// Saves the preview of the browser's page.
bool lv_exports_write_image(lv_session *s, const char *path, lv_error *err);

// A name for the mesh's file, with no extension. Fails if there is nothing to export.
bool lv_exports_suggest_name(const lv_session *s, char name[LV_PLACE_NAME_SIZE], lv_error *err);
