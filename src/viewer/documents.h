// The File menu's work: opening, saving and quitting. Unsaved changes are never lost without asking.
#pragma once

#include "viewer/session.h"

bool lv_documents_is_unsaved(const lv_session *s);

// Opens another world, or quits if `next_world` is NULL. If there are unsaved changes it shows LV_UNSAVED_DIALOG first.
void lv_documents_request_close(lv_session *s, const char *next_world);

// Closes the dialog and goes ahead with any requested close, discarding unsaved changes.
void lv_documents_confirm_close(lv_session *s);

// Saves the scene, or asks for a name if the world has no scene file. If the world is behind the editor
// (lv_reload_is_behind), the save waits until it has caught up. A successful save goes ahead with any requested close.
void lv_documents_save(lv_session *s);

// What Save as does with files that the scene needs and that are outside the world's folder.
typedef enum lv_outside_files {
    LV_OUTSIDE_FILES_ASK,
    LV_OUTSIDE_FILES_COPY,
    LV_OUTSIDE_FILES_REFERENCE
} lv_outside_files;

// Writes a new scene and opens it, or goes ahead with a requested close. If it has to ask about outside files, it shows
// LV_OUTSIDE_FILES_DIALOG and fails.
bool lv_documents_save_as(lv_session *s, const char *path, lv_outside_files outside_files, lv_error *err);
