// Models, textures and records that are missing or cannot be read.
//
// Each thing of a scene's gets a finding for each asset that it lacks. The things that a source places may be millions,
// so there each fault gets one finding, at the first thing that it spoils, and the others are counted.
#pragma once

#include "tools/audit/finding_list.h"

// Set the first two members and leave the rest zero.
typedef struct lv_asset_check {
    lv_finding_list *list;
    const lv_inputs *inputs; // may be NULL

    lv_fault_finder finder;
    lv_hashmap by_model; // what is wrong with each
    lv_hashmap by_cause; // the index of its finding, from 1
} lv_asset_check;

// What all of the land needs: the draped picture, or a dat world's Region and ground textures.
void lv_asset_check_terrain(lv_asset_check *assets);

// A landblock's own records.
void lv_asset_check_block(lv_asset_check *assets, int bx, int by);

// `room` is the one that it is, or is furniture of, or NULL.
void lv_asset_check_instance(lv_asset_check *assets, const lv_instance *instance, const lv_room *room);

void lv_asset_check_free(lv_asset_check *assets);
