// Opening, saving and quitting, none of which loses a change unasked.
#pragma once

#include "viewer/session.h"

bool lv_documents_is_unsaved(const lv_session *s);

// Opens another world, or with NULL quits. If there are unsaved changes it asks first.
void lv_documents_leave(lv_session *s, const char *next_world);

// For that question.
void lv_documents_discard(lv_session *s);

// Asks for a name, if the world has no scene file. Once it has saved, this and the next go on with any leaving. If the
// world is behind the editor, it saves once that has caught up.
void lv_documents_save(lv_session *s);

// What to do about files that a new scene needs and that are outside the world's folder.
typedef enum lv_consent { LV_ASK_FIRST, LV_COPY_THEM, LV_NAME_THEM } lv_consent;

// The new scene becomes the open world. Where it must ask, it shows that dialog and fails.
bool lv_documents_save_as(lv_session *s, const char *path, lv_consent consent, lv_error *err);
