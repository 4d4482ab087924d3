// Checks what a server's content places. Each finding has the spawn's guid, and the file and line of the row at fault.
#pragma once

#include "layers/spawns/spawn_layer.h"
#include "physics/collision_world.h"
#include "tools/audit/asset_check.h"

// Metres of gap under a spawn. ACE's own tools lift a new one by 5 cm.
#define LV_SPAWN_TOLERANCE 0.1

// Checks one spawn of the list's world, and the links from it.
void lv_check_spawn(lv_finding_list *list, lv_collision_world *collision, lv_asset_check *assets,
                    const lv_spawn *spawn);

// Finds the links whose parent does not exist. `region` is in world space.
void lv_check_orphan_links(lv_finding_list *list, lv_rect region);
