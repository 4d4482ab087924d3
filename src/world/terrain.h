// A source answers two questions: what are the heights here, and what is in this landblock? Dat files, a heightmap
// and the demo island are each one, and nothing downstream asks which it has. Its coordinates are the land's own.
//
// A source embeds an lv_terrain as its first member. Every operation but `close` is safe from any number of threads,
// and no answer depends on what was asked before.
#pragma once

#include "core/hashmap.h"
#include "world/daylight.h"
#include "world/rooms/interior.h"
#include "world/rooms/room_index.h"
#include "world/terrain_layers.h"

enum { LV_PLACE_NAME_SIZE = 128 };

typedef struct lv_place {
    char name[LV_PLACE_NAME_SIZE];
    lv_vec3 position; // on the ground
    double heading;   // in which a traveller arrives
    uint32_t room;    // the id of the one that it is in, or 0
} lv_place;

// Metres from a road's middle to its verge.
#define LV_ROAD_HALF_WIDTH 2.3

typedef struct lv_road {
    LV_ARRAY(lv_vec2) points; // along its middle
    lv_rect bounds;
} lv_road;

// What covers ground that is textured by height and slope, at a patch's samples, [north][east]. Zero is bare.
typedef struct lv_cover {
    struct lv_cover_sample {
        bool near_road;  // surely true where a road touches a cell at this sample
        lv_vec2 to_road; // from the sample to the nearest point of a road's middle
        double wood;     // 0..1: how thickly trees stand
    } samples[LV_PATCH_SIDE][LV_PATCH_SIDE];
} lv_cover;

// A part of a source whose assets can be checked.
typedef struct lv_subject {
    enum lv_subject_type {
        LV_SUBJECT_WHOLE, // what every landblock needs, such as the ground's textures
        LV_SUBJECT_BLOCK, // the records of a landblock whose things and interior have been made, but not its models
        LV_SUBJECT_MODEL, // with its materials and textures
    } type;
    int bx, by;
    lv_model_id model;
} lv_subject;

// Set `log` and leave the rest zero. It serves one source and one thread. The caller frees the map.
typedef struct lv_fault_finder {
    lv_log log;       // is told each fault and what it costs, perhaps more than once
    lv_hashmap sound; // the shared assets that need not be read again
} lv_fault_finder;

typedef struct lv_terrain lv_terrain;

// Those after `height_extremes` are NULL where a source has nothing of the sort.
typedef struct lv_terrain_ops {
    void (*close)(lv_terrain *terrain);
    void (*height_range)(lv_terrain *terrain, double *lowest, double *highest);

    // Calls lv_landblock_add for each thing of these kinds. False when memory ran out.
    bool (*add_instances)(lv_terrain *terrain, lv_kinds kinds, lv_landblock *block);
    void (*cover)(lv_terrain *terrain, const lv_patch *patch, lv_cover *cover);

    // Fills in an empty interior. False when memory ran out.
    bool (*load_interior)(lv_terrain *terrain, int bx, int by, lv_interior *interior);

    // Fills in an empty list with every landblock that has rooms. It may take a while. False when memory ran out.
    bool (*list_room_blocks)(lv_terrain *terrain, lv_room_blocks *blocks);

    // With a ground kit: a code for each cell of a landblock, by cy * 8 + cx, and the layers that a code stands for.
    void (*layer_codes)(lv_terrain *terrain, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]);
    lv_layer_stack (*layer_stack)(lv_terrain *terrain, uint32_t code);

    // With `has_sky`.
    void (*daylight)(lv_terrain *terrain, lv_time_of_day time_of_day, lv_daylight *light);

    // For the source's own ids. What cannot be read costs a warning, and leaves the model empty or fails.
    void (*load_model)(lv_terrain *terrain, lv_model_id id, lv_model *model);
    void (*load_collision_model)(lv_terrain *terrain, lv_model_id id, lv_model *model); // what it collides by
    bool (*load_texture)(lv_terrain *terrain, lv_texture_id id, lv_image *image, lv_error *err);

    // Reads all that a subject needs, and tells the finder what cannot be read, whether or not that has had its
    // warning. False when memory ran out.
    bool (*find_faults)(const lv_terrain *terrain, lv_subject subject, lv_fault_finder *finder);
} lv_terrain_ops;

struct lv_terrain {
    const lv_terrain_ops *ops;
    const char *kind;    // as `info` shows it
    const char *assumed; // a note of what had to be guessed, or NULL
    size_t void_count;   // of samples that had no data, and were filled in
    lv_heightfield heightfield;
    bool has_game_ids; // its landblocks and cells are the game's, and so have the game's ids
    bool has_sky;      // of its own, and with it the game's way of lighting

    bool has_water;
    double water_level;

    const lv_place *places; // the best one to start at comes first
    size_t place_count;

    const lv_instance
        *instances; // that it has in one list, beside those that `add_instances` makes landblock by landblock
    size_t instance_count;

    const lv_road *roads; // those that `cover` tells of
    size_t road_count;

    lv_terrain_layer_set layer_set;

    bool adds_only_scenery;
    lv_vec3 reach; // metres by which an added thing may stick out of the box round its landblock's land
};
