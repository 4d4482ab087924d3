// Asheron's Call dat files as the three parts of a world: an asset provider, a terrain and a content layer.
// formats/dat/ parses the records, and this folder turns them into models, instances, rooms and daylight.
//
//     lv_asset_provider *provider = lv_dat_provider_open("dats", &(lv_dat_options){.log = log}, &err);
//     lv_terrain *terrain = lv_dat_terrain_open(provider, &err);
//     lv_world *world = lv_world_new(terrain, lv_assets_new(provider, NULL, &err), LV_IDENTITY, &err);
//     lv_world_add_layer(world, lv_dat_layer_new(terrain, &err), &err);
//     lv_world_update(world, log, NULL, &err);
//
// The example omits error handling: each part is NULL on failure, and must then not be passed on. Each must outlive the
// parts that are made from it. Opening reads the directories and the Region; other records are read on demand. A record
// that cannot be read is left out, with one warning.
#pragma once

#include "formats/dat/heightfield.h"
#include "layers/dat/catalogue.h"
#include "layers/dat/terrain_layers.h"
#include "world/content_layer.h"
#include "world/world.h"

// Zero is the default for each.
typedef struct lv_dat_options {
    bool no_highres; // ignore client_highres.dat
    lv_log log;
    lv_inputs *inputs; // receives the files that are opened
} lv_dat_options;

// `path` is a folder or any one of the files.
lv_asset_provider *lv_dat_provider_open(const char *path, const lv_dat_options *options, lv_error *err);
lv_dat_database *lv_dat_provider_database(lv_asset_provider *provider);
lv_dat_catalogue *lv_dat_provider_catalogue(lv_asset_provider *provider);

lv_terrain *lv_dat_terrain_open(lv_asset_provider *provider, lv_error *err);
lv_dat_heightfield *lv_dat_terrain_heightfield(const lv_terrain *terrain);

// Each is NULL unless the world's terrain is that of dat files.
lv_dat_database *lv_dat_database_of(const lv_world *world);
lv_dat_catalogue *lv_dat_catalogue_of(const lv_world *world);

// What a LandBlock stores for the corners of one cell.
typedef struct lv_dat_cell_corners {
    uint8_t heights[LV_CORNERS];
    uint16_t words[LV_CORNERS]; // see lv_dat_word_type
} lv_dat_cell_corners;

// For the cell whose south-west sample is (gx, gy). False if the world has no such LandBlock.
bool lv_dat_cell_corners_at(const lv_world *world, int gx, int gy, lv_dat_cell_corners *corners);

// Buildings, objects, scenery, rooms and the names of towns.
lv_content_layer *lv_dat_layer_new(const lv_terrain *terrain, lv_error *err);
