// From GfxObj and Setup records to models.
#pragma once

#include "model/model.h"
#include "world/dat/library.h"

// A building's shell is drawn by other rules than an object, so one record can make two models.
static inline lv_model_id lv_dat_model_id(uint32_t record, bool is_shell) {
    return record | (uint64_t)is_shell << 32;
}

// A Setup comes out in its resting pose. A part or Surface that cannot be read costs only itself, and a warning.
void lv_dat_load_model(lv_dat_library *library, lv_model_id id, lv_model *model);
