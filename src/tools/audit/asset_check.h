// Models, textures and records that are missing or cannot be read.
//
// Each thing of a scene's gets a finding for each asset that it lacks. The things that a source places may be millions,
// so there each fault gets one finding, at the first thing that it spoils, and the others are counted.
#pragma once

#include "tools/audit/finding_list.h"

// Set the first two members and leave the rest zero.
typedef struct lv_assets {
    lv_ledger *ledger;
    const lv_inputs *inputs; // may be NULL

    lv_fault_finder finder;
    lv_map by_model; // what is wrong with each
    lv_map by_cause; // the index of its finding, from 1
} lv_assets;

// What all of the land needs: the draped picture, or a dat world's Region and ground textures.
void lv_assets_check_land(lv_assets *assets);

// A landblock's own records.
void lv_assets_check_block(lv_assets *assets, int bx, int by);

// `given` is what a scene file says of it, or NULL. `room` is the one that it is, or is furniture of, or NULL.
void lv_assets_check_thing(lv_assets *assets, const lv_thing *thing, const lv_scene_thing *given, const lv_room *room);

void lv_assets_free(lv_assets *assets);
