// The records that a record refers to.
#pragma once

#include "formats/dat/files.h"
#include "formats/dat/record.h"

typedef enum lv_dat_relation {
    LV_DAT_NEEDS,        // it is drawn with that record, as a Setup is with its parts
    LV_DAT_NEEDS_ONE_OF, // as a SurfaceTexture is with the first of its images that exists
    LV_DAT_GAME_NEEDS,   // the game needs it and landview does not, as with a sound or a transition
    LV_DAT_PLACES,       // as a room does its furniture, or leads to another room
    LV_DAT_MENTIONS,     // that record need not exist
} lv_dat_relation;

typedef void lv_dat_reference_visitor(void *context, lv_dat_key key, lv_dat_relation relation);

// Visits each id other than 0, perhaps more than once.
void lv_dat_visit_references(const lv_dat_files *files, lv_dat_type type, uint32_t id, const lv_dat_record *record,
                             lv_dat_reference_visitor *visit, void *context);

// Returns the id of the first referenced record that is missing, or 0 if none is. References into a file that is not
// open are not checked.
uint32_t lv_dat_missing_reference(const lv_dat_files *files, lv_dat_type type, uint32_t id,
                                  const lv_dat_record *record);
