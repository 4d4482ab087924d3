// An open world.
//
//     lv_error err;
//     lv_world *world = lv_world_open("hills.png", &(lv_open_options){.heightmap.cell_size = {2, 2}}, &err);
//     lv_ground ground;
//     if (world && lv_world_ground(world, (lv_vec2){110, 26}, &ground))
//         printf("%f\n", ground.z);
//     lv_world_close(world);
//
// Any number of worlds may be open, and everything but closing is safe from any number of threads.
#pragma once

#include "heightmap/load.h"
#include "terrain/sampler.h"
#include "world/source.h"

typedef struct lv_world lv_world;

// Zero is the default for each.
typedef struct lv_open_options {
    lv_heightmap_options heightmap; // an error with any other kind of world
    bool has_island_seed;           // likewise only for the demo
    uint64_t island_seed;
    bool no_highres; // likewise only for dat files
    lv_log log;
} lv_open_options;

// The path that means the demo island.
#define LV_DEMO "demo"

// `path` is LV_DEMO, a folder of dat files or one of them, or a heightmap. Content decides, not the extension.
lv_world *lv_world_open(const char *path, const lv_open_options *options, lv_error *err);

// Takes over a source, also when it fails.
lv_world *lv_world_from_source(lv_source *source, lv_error *err);

void lv_world_close(lv_world *world);

// The plain facts: grid, places, water.
const lv_source *lv_world_source(const lv_world *world);

// The un-nudged ground. False where there is none.
bool lv_world_ground(const lv_world *world, lv_vec2 point, lv_ground *ground);

// Just its height, or `otherwise` where there is none.
double lv_world_height_or(const lv_world *world, lv_vec2 point, double otherwise);

// Reads all of the land.
void lv_world_height_extremes(const lv_world *world, double *lowest, double *highest);

// Whether anything may stand on the land.
bool lv_world_has_things(const lv_world *world);

// Makes a landblock within the grid, with its things of these kinds. The caller frees it even on failure.
bool lv_world_landblock(const lv_world *world, int bx, int by, lv_kinds kinds, lv_landblock *block, lv_error *err);

// Calls `visit` for each thing of these kinds in a range of landblocks, column by column and in drawing order.
typedef void lv_thing_visitor(void *context, const lv_landblock *block, const lv_thing *thing);
bool lv_world_visit(const lv_world *world, lv_block_range range, lv_kinds kinds, lv_thing_visitor *visit, void *context,
                    lv_error *err);

bool lv_world_has_rooms(const lv_world *world);

// Makes the interior of a landblock within the grid. The caller frees it, before closing the world.
// On failure it is empty.
bool lv_world_interior(const lv_world *world, int bx, int by, lv_interior *interior, lv_error *err);

void lv_world_daylight(const lv_world *world, lv_moment moment, lv_daylight *light);

// For a world with a ground kit; see lv_source_ops.
void lv_world_ground_codes(const lv_world *world, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]);
lv_ground_mix lv_world_ground_mix(const lv_world *world, uint32_t code);

void lv_world_cover(const lv_world *world, const lv_patch *patch, lv_cover *cover);

// Loaded once, and good until the world is closed. One that cannot be read is empty. NULL when memory ran out.
const lv_model *lv_world_model(lv_world *world, lv_model_id id);

// Decodes a texture for the caller to free. Id 0 is plain white. One that cannot be read is plain grey, with a
// warning. Fails only when memory ran out.
bool lv_world_texture(const lv_world *world, lv_texture_id id, lv_image *image, lv_error *err);

enum { LV_MODEL_NAME_SIZE = 32 };

// As tables show it: "0x01000134" or "builtin:inn".
void lv_model_name(lv_model_id id, char name[LV_MODEL_NAME_SIZE]);
