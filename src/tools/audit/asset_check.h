// Finds models, textures and records that are missing or cannot be read.
//
// Each instance of a scene file gets a finding for each asset that it lacks. Generated instances may number millions,
// so for them each fault gets one finding, at the first instance that it affects, and the others are only counted.
#pragma once

#include "tools/audit/finding_list.h"

typedef struct lv_asset_check {
    lv_finding_list *list;
    const lv_inputs *inputs; // may be NULL

    lv_fault_finder finder;
    lv_hashmap by_model; // the faults of each model that has been checked
    lv_hashmap by_cause; // by the hash of a cause: the index of its finding, plus one
} lv_asset_check;

static inline lv_asset_check lv_asset_check_make(lv_finding_list *list, const lv_inputs *inputs) {
    return (lv_asset_check){.list = list, .inputs = inputs};
}

// Checks the assets of the whole terrain: the draped image, or a dat world's Region and ground textures.
void lv_asset_check_terrain(lv_asset_check *check);

// Checks a landblock's own records.
void lv_asset_check_block(lv_asset_check *check, int bx, int by);

// `room` is the room that the instance is, or is furniture of. It is NULL outdoors.
void lv_asset_check_instance(lv_asset_check *check, const lv_instance *instance, const lv_room *room);

// The faults of a model, for a caller that makes its own findings. NULL when memory ran out.
const lv_paths *lv_asset_check_model(lv_asset_check *check, lv_model_id id);

void lv_asset_check_free(lv_asset_check *check);
