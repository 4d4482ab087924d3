// Conversions between terrain space and world space: world = placement * terrain.
//
// Content layers, landblocks and draw lists use terrain space. Every position that a user gives or sees is in world
// space. The two are the same unless a scene has a "placement".
#pragma once

#include "world/world.h"

// A z of NaN is treated as zero in the calculation, and stays NaN in the result.
lv_vec3 lv_world_from_terrain(const lv_world *world, lv_vec3 point);
lv_vec3 lv_world_to_terrain(const lv_world *world, lv_vec3 point);

lv_transform lv_transform_to_world(const lv_world *world, lv_transform on_terrain);

// The bounding box of the whole terrain, in world space.
lv_aabb lv_world_bounds(const lv_world *world);

// In terrain space. The height range of a paged terrain is only an estimate, so this adds a wide margin to it. Ground
// outside these bounds may be missed in drawing and picking, but not by queries.
lv_aabb lv_world_presumed_bounds(const lv_world *world);

// The world-space z of the lowest and the highest sample. On tilted terrain this reads every sample.
void lv_world_sample_range(const lv_world *world, double *lowest, double *highest);

// The world-space height of the sea, if there is one. The sea tilts with the terrain; this is its height at the
// terrain's origin.
double lv_world_water_level(const lv_world *world);

// The landblocks that may list an instance whose origin is in a world-space rectangle, given that no origin is more
// than `reach` metres outside its own landblock.
lv_block_range lv_world_blocks_near(const lv_world *world, lv_rect region, double reach);

// The landblocks that may list rooms or furniture in a world-space rectangle, however far away those landblocks are.
lv_block_range lv_world_blocks_with_rooms_in(const lv_world *world, lv_rect region);

// The offset from the position that a scene file gives an instance to the instance's origin. It is zero unless the
// model lies far from the origin of its own file, as a model in map coordinates does.
lv_vec3 lv_world_model_shift(const lv_world *world, const lv_instance *instance);

// The instance's transform as the scene file gives it, without that offset. The footprint and cellar are relative to
// this transform.
lv_transform lv_world_written_transform(const lv_world *world, const lv_instance *instance);
