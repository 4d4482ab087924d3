// The columns that `list` and `dat uses` print for an instance.
#pragma once

#include "world/world.h"

#define LV_INSTANCE_COLUMNS "model,x,y,z,qw,qx,qy,qz,scale,bx,by,cell,cell_id,ground_z,name"

// Appends them, with nothing after the last. `block` is the landblock that lists the instance. It is safe from any
// number of threads. False when memory ran out.
bool lv_instance_row_append(const lv_world *world, lv_block block, const lv_instance *instance, lv_bytes *row);
