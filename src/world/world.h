// A world: one terrain, a list of content layers, and an asset registry. It knows no file format; scene/open.h makes
// one from a path.
//
//     lv_error err;
//     lv_world *world = lv_world_open("hills.png", &(lv_open_options){.heightmap.cell_size = {2, 2}}, &err);
//     lv_ground ground;
//     if (world && lv_world_ground(world, (lv_vec2){110, 26}, &ground))
//         printf("%f\n", ground.z);
//     lv_world_close(world);
//
// Any number of worlds may be open. Adding a layer, updating and closing need exclusive access; everything else is safe
// from any number of threads.
//
// A placement may move and rotate the terrain with all that stands on it. Positions are in terrain space unless a
// function says that they are in world space. placement.h converts between the two.
#pragma once

#include "terrain/minmax_tree.h"
#include "terrain/sampler.h"
#include "world/contents.h"
#include "world/terrain.h"

// ---- Making a world

enum { LV_MAX_LAYERS = 15 };

// Takes ownership of the terrain and the registry, also when it fails. world = placement * terrain.
lv_world *lv_world_new(lv_terrain *terrain, lv_assets *assets, lv_transform placement, lv_error *err);

// Closes the layers, newest first, then the terrain, then the registry. Each may therefore refer to those that are
// closed after it. NULL is accepted.
void lv_world_close(lv_world *world);

// Takes ownership of the layer, also when it fails. The layer's listed instances and holes join the world at the next
// lv_world_update.
bool lv_world_add_layer(lv_world *world, lv_content_layer *layer, lv_error *err);

// Merges the layers' listed instances, holes and roads, shapes the ground and digs the cellars. On failure the world is
// unchanged. `change` may be NULL.
bool lv_world_update(lv_world *world, lv_log log, lv_world_change *change, lv_error *err);

// The same, when only the listed instances at these indices of one layer have changed. As a rule its cost does not
// depend on the size of the terrain or the number of instances.
bool lv_world_move(lv_world *world, const lv_content_layer *layer, const size_t *indices, size_t count,
                   lv_world_change *change, lv_error *err);

// ---- Its parts

const lv_terrain *lv_world_terrain(const lv_world *world);
const lv_grid *lv_world_grid(const lv_world *world);
lv_assets *lv_world_assets(const lv_world *world);
lv_transform lv_world_placement(const lv_world *world);
const lv_contents *lv_world_contents(const lv_world *world);

// Newest first. NULL past the last.
lv_content_layer *lv_world_layer(const lv_world *world, size_t index);

// The places of all layers, newest layer first.
size_t lv_world_place_count(const lv_world *world);
const lv_place *lv_world_place(const lv_world *world, size_t index);

const lv_roads *lv_world_roads(const lv_world *world);

// Each is NULL if no layer has any.
const lv_clusters *lv_world_clusters(const lv_world *world);
const lv_markings *lv_world_markings(const lv_world *world);

// Whom to credit wherever the world is shown or exported, or NULL.
const char *lv_world_credit(const lv_world *world);

void lv_world_daylight(const lv_world *world, lv_time_of_day time_of_day, lv_daylight *light);

// ---- The ground

// The ground at a point in world space, without the nudge. On tilted terrain it is the highest ground on the vertical
// line, and the normal is that of the terrain's upper side. False off the map and inside a cutout; the rim is ground.
bool lv_world_ground(const lv_world *world, lv_vec2 point, lv_ground *ground);

// Only the height of the ground, or `otherwise` where there is none.
double lv_world_height_or(const lv_world *world, lv_vec2 point, double otherwise);

// The heights at many points, with NaN where there is no ground.
void lv_world_heights(const lv_world *world, const lv_vec2 *points, size_t count, double *heights);

// The height as if there were no cutouts. The first function works in world space, and the second in terrain space.
double lv_world_uncut_height_or(const lv_world *world, lv_vec2 point, double otherwise);
double lv_world_terrain_height_or(const lv_world *world, lv_vec2 point, double otherwise);

// The terrain's heights without its pads and graded roads.
const lv_heightfield *lv_world_unshaped(const lv_world *world);

// Returns false if no pad or graded road can have changed the ground in a rectangle of terrain space.
bool lv_world_is_shaped_in(const lv_world *world, lv_rect rect);

// Returns true if the point is strictly inside a cutout.
bool lv_world_is_cut(const lv_world *world, lv_vec2 on_terrain);

// On a terrain that is read on demand, a read that fails leaves no ground. This fails if any has, so call it before
// trusting or saving results.
bool lv_world_check_reads(const lv_world *world, lv_error *err);

// The min-max height quadtree, for ray casts. The first call reads all of a terrain that is in memory. NULL when memory
// ran out.
const lv_minmax_tree *lv_world_minmax_tree(const lv_world *world);

// The lowest and the highest sample, of the land or of a pad. This may read all of the terrain, and for a paged one is
// only an estimate.
void lv_world_height_range(const lv_world *world, double *lowest, double *highest);

// For a terrain with a layer set; see lv_terrain_ops.
void lv_world_layer_codes(const lv_world *world, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]);
lv_layer_stack lv_world_layer_stack(const lv_world *world, uint32_t code);

// Fills in the roads and woods at the samples of a patch.
void lv_world_cover(const lv_world *world, const lv_patch *patch, lv_cover *cover);

// ---- Instances

// Instances of these kinds may be generated on any landblock. They may extend lv_world_max_overhang metres beyond the
// bounds of the landblock's terrain.
lv_kinds lv_world_generated_kinds(const lv_world *world);
lv_vec3 lv_world_max_overhang(const lv_world *world);

// Returns false if nothing is generated on a quadtree tile.
bool lv_world_may_generate(const lv_world *world, lv_tile tile);

// The bounds of the listed instances, linings and members of clusters on a tile. Empty for most tiles. The second
// function leaves out the clusters.
lv_aabb lv_world_listed_bounds(const lv_world *world, lv_tile tile);
lv_aabb lv_world_unclustered_bounds(const lv_world *world, lv_tile tile);

// Loads a landblock within the grid, with its instances of these kinds. The caller frees it even on failure.
bool lv_world_landblock(const lv_world *world, int bx, int by, lv_kinds kinds, lv_landblock *block, lv_error *err);

// Returns true if any landblock at all may have generated instances of these kinds.
bool lv_world_generates_everywhere(const lv_world *world, lv_kinds kinds);

// Lists the landblocks of a range that may have instances of these kinds, column by column. That is worth doing only if
// the last function returns false. The caller frees the list. False when memory ran out.
typedef LV_ARRAY(lv_block) lv_blocks;
bool lv_world_occupied_blocks(const lv_world *world, lv_block_range range, lv_kinds kinds, lv_blocks *blocks);

// Calls `visit` for each instance of these kinds in a range of landblocks, column by column and in drawing order.
typedef void lv_instance_visitor(void *context, const lv_landblock *block, const lv_instance *instance);
bool lv_world_visit(const lv_world *world, lv_block_range range, lv_kinds kinds, lv_instance_visitor *visit,
                    void *context, lv_error *err);

// Finds an instance by id, and the landblock that has it. False if the instance no longer exists, is a room or
// the room's own furniture, or if memory ran out.
bool lv_world_find_instance(const lv_world *world, lv_instance_id id, lv_instance *instance, lv_block *block);

// The layer that an instance comes from, or NULL.
const lv_content_layer *lv_world_layer_of(const lv_world *world, lv_instance_id id);

// These convert between an id and the key that a layer gave to the instance.
lv_instance_id lv_world_id_of_key(const lv_world *world, const lv_content_layer *layer, uint64_t key);
uint64_t lv_world_key_of_id(lv_instance_id id);

// The layer's record of a listed instance, valid until the next update. NULL for any other instance, including a
// lining.
const lv_listed_instance *lv_world_listed(const lv_world *world, lv_instance_id id);

// ---- Rooms

bool lv_world_has_rooms(const lv_world *world);

// Loads the interior of a landblock within the grid. The caller frees it before closing the world. On failure it is
// empty.
bool lv_world_interior(const lv_world *world, int bx, int by, lv_interior *interior, lv_error *err);

// The landblock whose interior would have a room with this id. It may be outside the grid.
lv_block lv_world_block_of_room(const lv_world *world, uint32_t room);

// The first call reads the position of every room. NULL when memory ran out, or if the world has no rooms.
const lv_room_index *lv_world_room_index(const lv_world *world);
