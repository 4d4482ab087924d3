// An open world.
//
//     lv_error err;
//     lv_world *world = lv_world_open("hills.png", &(lv_open_options){.heightmap.cell_size = {2, 2}}, &err);
//     lv_ground ground;
//     if (world && lv_world_ground(world, (lv_vec2){110, 26}, &ground))
//         printf("%f\n", ground.z);
//     lv_world_close(world);
//
// Any number of worlds may be open, and everything but closing and rearranging is safe from any number of threads.
//
// A scene may move and turn the land. Only what says so here is in the world's coordinates; see placement.h.
#pragma once

#include "scene/scene_layer.h"
#include "terrain/minmax_tree.h"
#include "terrain/sampler.h"

// The path that means the demo island.
#define LV_DEMO "demo"

// `path` is LV_DEMO, a scene file, a heightmap, or a folder of dat files or one of them. Content decides which, where
// the format has a signature; else the extension.
lv_world *lv_world_open(const char *path, const lv_open_options *options, lv_error *err);

// Takes over a source and the scene to put on it, also when it fails.
lv_world *lv_world_new(lv_terrain *terrain, lv_scene scene, lv_error *err);

void lv_world_close(lv_world *world);

// Gives its scene other things, buildings first, and leaves it just as if it had been opened with those; or on failure
// as it was. No other thread may be reading it. `changed` is the land on which anything differs, and may be empty.
// It gives no warnings.
bool lv_world_set_objects(lv_world *world, const lv_scene_object *objects, size_t count, lv_rect *changed,
                          lv_error *err);

// The plain facts: grid and water; what the world was made from; and its places and the user's own models.
const lv_terrain *lv_world_terrain(const lv_world *world);
const lv_scene *lv_world_scene(const lv_world *world);
const lv_resolved_scene *lv_world_resolved_scene(const lv_world *world);

// world = placement * land
lv_transform lv_world_placement(const lv_world *world);

// The un-nudged ground, in the world. On tilted land it is the highest on the vertical line, and its normal is that of
// the land's upper side. False off the map and in a cut, whose rim counts as ground.
bool lv_world_ground(const lv_world *world, lv_vec2 point, lv_ground *ground);

// Just its height, or `otherwise` where there is none.
double lv_world_height_or(const lv_world *world, lv_vec2 point, double otherwise);

// The same for many points at once, with NaN where there is none.
void lv_world_heights(const lv_world *world, const lv_vec2 *points, size_t count, double *heights);

// The same as if the land had no cuts: in the world, and in the land's own coordinates.
double lv_world_uncut_height_or(const lv_world *world, lv_vec2 point, double otherwise);
double lv_world_terrain_height_or(const lv_world *world, lv_vec2 point, double otherwise);

// Whether a point of the land is in a cut, and not just on its rim.
bool lv_world_is_cut(const lv_world *world, lv_vec2 on_terrain);

// The first call reads all of the land. NULL when memory ran out.
const lv_minmax_tree *lv_world_minmax_tree(lv_world *world);

// It may read all of the land.
void lv_world_height_range(const lv_world *world, double *lowest, double *highest);

// The kinds that the source may put on any landblock, within its reach. Anything else that stands on a tile is inside
// the bounds that the next gives, which are empty for most.
lv_kinds lv_world_scattered_kinds(const lv_world *world);
lv_aabb lv_world_listed_bounds(const lv_world *world, lv_tile tile);

// Makes a landblock within the grid, with its things of these kinds. The caller frees it even on failure.
bool lv_world_landblock(const lv_world *world, int bx, int by, lv_kinds kinds, lv_landblock *block, lv_error *err);

// Calls `visit` for each thing of these kinds in a range of landblocks, column by column and in drawing order.
typedef void lv_instance_visitor(void *context, const lv_landblock *block, const lv_instance *instance);
bool lv_world_visit(const lv_world *world, lv_block_range range, lv_kinds kinds, lv_instance_visitor *visit,
                    void *context, lv_error *err);

// Finds the thing of the same kind that stands where this one does, at any height, and the landblock that lists it.
// Of several, one with the same model is preferred. False if there is none.
bool lv_world_find_instance(const lv_world *world, lv_instance *instance, int *bx, int *by);

// Which of its scene's things this is; of twins, the last. SIZE_MAX if it is none.
size_t lv_world_scene_index(const lv_world *world, const lv_instance *instance);

bool lv_world_has_rooms(const lv_world *world);

// Makes the interior of a landblock within the grid. The caller frees it, before closing the world.
// On failure it is empty.
bool lv_world_interior(const lv_world *world, int bx, int by, lv_interior *interior, lv_error *err);

// The first call reads where every room is. NULL when memory ran out, or if it has no rooms.
const lv_room_index *lv_world_room_index(const lv_world *world);

void lv_world_daylight(const lv_world *world, lv_time_of_day time_of_day, lv_daylight *light);

// For a world with a ground kit; see lv_terrain_ops.
void lv_world_layer_codes(const lv_world *world, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]);
lv_layer_stack lv_world_layer_stack(const lv_world *world, uint32_t code);

void lv_world_cover(const lv_world *world, const lv_patch *patch, lv_cover *cover);

// Loaded once, and good until the world is closed. One that cannot be read is empty. NULL when memory ran out.
const lv_model *lv_world_model(lv_world *world, lv_model_id id);

// Fills in an empty model with a copy that the caller frees; check its `out_of_memory`. Not for the shelf's models.
void lv_world_load_model(const lv_world *world, lv_model_id id, lv_model *model);

// Round what is drawn of a model, or if that is nothing, round what it collides by. The model itself is not kept. False
// when memory ran out.
bool lv_world_model_bounds(const lv_world *world, lv_model_id id, lv_aabb *bounds);

// Whether a model collides by other triangles than those that are drawn, as a dat model does. The next fills in an
// empty model with them, for the caller to free; check its `out_of_memory`.
bool lv_world_has_collision_model(const lv_world *world, lv_model_id id);
void lv_world_load_collision_model(const lv_world *world, lv_model_id id, lv_model *model);

// Decodes a texture for the caller to free. Id 0 is plain white. One that cannot be read is plain grey, with a
// warning. Fails only when memory ran out.
bool lv_world_texture(const lv_world *world, lv_texture_id id, lv_image *image, lv_error *err);

enum { LV_MODEL_NAME_SIZE = 16 };

// As tables show it: "0x01000134", "builtin:inn", or a path as its scene has it. It may be made in `room`.
const char *lv_world_model_name(const lv_world *world, lv_model_id id, char room[LV_MODEL_NAME_SIZE]);
