// Between the land's own coordinates and the world's: world = placement * land. Sources, landblocks and draw lists are
// in the land's. All that a user gives or gets is in the world's. Without a scene that moves the land, they are one.
#pragma once

#include "world/world.h"

// A z of NaN stays NaN, and counts as zero.
lv_vec3 lv_world_from_terrain(const lv_world *world, lv_vec3 point);
lv_vec3 lv_world_to_terrain(const lv_world *world, lv_vec3 point);

lv_transform lv_transform_to_world(const lv_world *world, lv_transform on_terrain);

// The box round all of the land, in the world.
lv_aabb lv_world_bounds(const lv_world *world);

// The world's z of the lowest and the highest sample. On tilted land this reads them all.
void lv_world_sample_range(const lv_world *world, double *lowest, double *highest);

// The sea's height in the world, if there is one. It tilts with the land; this is its height at the land's origin.
double lv_world_water_level(const lv_world *world);

// The landblocks that may list something whose origin is in a rectangle of the world, and no more than `reach` metres
// from its own landblock.
lv_block_range lv_world_blocks_near(const lv_world *world, lv_rect region, double reach);

// The same for rooms and their furniture, however far they are from theirs.
lv_block_range lv_world_blocks_with_rooms_in(const lv_world *world, lv_rect region);

// From the position that a file gives an instance to the instance's own origin. It is zero unless the model is far from
// the origin of its own file, as one in map coordinates is.
lv_vec3 lv_world_model_shift(const lv_world *world, const lv_instance *instance);

// The instance's transform without that shift, as the file gives it. Its footprint and cellar are measured in this.
lv_transform lv_world_written_transform(const lv_world *world, const lv_instance *instance);
