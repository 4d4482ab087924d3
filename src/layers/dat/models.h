// Converts GfxObj, Setup and EnvCell records to models and collision models.
#pragma once

#include "layers/dat/faces.h"
#include "world/landblock.h"

// A limit for one model, because a Setup can refer to one large mesh any number of times.
enum { LV_DAT_MAX_VERTICES = 1 << 22 };

// A building's shell is drawn by different rules from an object, so the id holds the use as well as the record.
static inline lv_model_id lv_dat_model_id(uint32_t record, lv_dat_use use) {
    return record | (uint64_t)use << 32;
}

// The id of a Setup as a server dresses it. `obj_desc` is a number from the catalogue.
static inline lv_model_id lv_dat_dressed_model_id(uint32_t setup, uint32_t obj_desc) {
    return setup | (uint64_t)obj_desc << 34;
}

static inline lv_dat_use lv_dat_model_use(lv_model_id id) {
    return (lv_dat_use)(id >> 32 & 3);
}

static inline uint32_t lv_dat_model_obj_desc(lv_model_id id) {
    return (uint32_t)(id >> 34);
}

// Of a Setup that serves as a building, the game uses only the first part.
static inline uint32_t lv_dat_parts_in_use(const lv_dat_setup *setup, lv_dat_use use) {
    return use == LV_DAT_AS_SHELL && setup->part_count ? 1 : setup->part_count;
}

// Makes an instance in terrain space from a placement that is relative to landblock (bx, by). A room's model is its
// EnvCell.
lv_instance lv_dat_instance(lv_kind kind, lv_dat_placed placed, int bx, int by);

// Returns true if the id is that of a Setup or a GfxObj in the portal file.
bool lv_dat_has_model(const lv_dat_database *database, uint32_t id);

// The model that shows a Setup, a GfxObj or a room. Zero if the files have no such record.
lv_model_id lv_dat_model_of_record(const lv_dat_database *database, lv_dat_key key);

// Loads a model into an empty `model`. A Setup keeps its parts, in their resting pose, except that a shell has its
// triangles in its own mesh. A part that cannot be read is left out and a Surface is drawn grey, each with a warning.
// A dressed Setup that is not in the file is a marker.
void lv_dat_load_model(lv_dat_database *database, lv_dat_catalogue *catalogue, lv_model_id id, lv_model *model);

// Loads a model's collision geometry: its physics polygons if any part has them, else its cylinders, else its spheres.
// A model with none of these can be walked through; drawn polygons never count. Cylinders and spheres become triangles,
// to within 1% of their radius.
void lv_dat_load_collision(lv_dat_database *database, lv_model_id id, lv_model *model);
