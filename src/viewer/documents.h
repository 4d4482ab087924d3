// Opening, saving and quitting, none of which loses a change unasked.
#pragma once

#include "viewer/session.h"

// Opens another world, or with NULL quits. If there are unsaved changes it asks first.
void lv_documents_leave(lv_session *s, const char *next_world);

// For that question.
void lv_documents_discard(lv_session *s);

// Asks for a name, if the world has no scene file. Once it has saved, this and the next go on with any leaving.
void lv_documents_save(lv_session *s);

// The new scene becomes the open world.
bool lv_documents_save_as(lv_session *s, const char *path, lv_error *err);
