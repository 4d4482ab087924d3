// A source answers two questions: what are the heights here, and what is in this landblock? Dat files, a heightmap
// and the demo island are each one, and nothing downstream asks which it has.
//
// A source embeds an lv_source as its first member. Every operation but `close` is safe from any number of threads,
// and no answer depends on what was asked before.
#pragma once

#include "world/landblock.h"

enum { LV_PLACE_NAME_SIZE = 32, LV_SOURCE_MAX_FILES = 3 };

typedef struct lv_place {
    char name[LV_PLACE_NAME_SIZE];
    lv_vec3 position; // on the ground
} lv_place;

// One of the textures that a source's cells can have.
typedef struct lv_ground_type {
    lv_texture_id texture;
    uint8_t repeats; // across one cell
} lv_ground_type;

// Metres from a road's middle to its verge.
#define LV_ROAD_HALF_WIDTH 2.3

// What covers the ground of a patch. Zero is bare ground. Both arrays are [north][east].
typedef struct lv_cover {
    uint8_t types[LV_BLOCK_SIDE][LV_BLOCK_SIDE]; // of each cell, where the source has ground types
    struct lv_cover_sample {
        bool near_road;  // surely true where a road touches a cell at this sample
        lv_vec2 to_road; // from the sample to the nearest point of a road's middle
        double wood;     // 0..1: how thickly trees stand
    } samples[LV_PATCH_SIDE][LV_PATCH_SIDE];
} lv_cover;

typedef struct lv_source lv_source;

// Those after `height_extremes` are NULL where a source has nothing of the sort.
typedef struct lv_source_ops {
    void (*close)(lv_source *source);
    void (*height_extremes)(lv_source *source, double *lowest, double *highest);

    // Calls lv_landblock_add for each thing of these kinds. False when memory ran out.
    bool (*add_things)(lv_source *source, lv_kinds kinds, lv_landblock *block);
    void (*cover)(lv_source *source, const lv_patch *patch, lv_cover *cover);

    // For the source's own ids. What cannot be read costs a warning, and leaves the model empty.
    void (*load_model)(lv_source *source, lv_model_id id, lv_model *model);
    bool (*load_texture)(lv_source *source, lv_texture_id id, lv_image *image, lv_error *err);
} lv_source_ops;

struct lv_source {
    const lv_source_ops *ops;
    const char *kind;                       // as `info` shows it
    const char *files[LV_SOURCE_MAX_FILES]; // that it reads; unused ones are NULL
    const char *assumed;                    // a note of what had to be guessed, or NULL
    lv_land land;
    bool has_game_ids; // its landblocks and cells are the game's, and so have the game's ids

    bool has_water;
    double water_level;

    const lv_place *places; // the best one to start at comes first
    size_t place_count;

    const lv_ground_type *ground_types; // with none, ground is textured by height and slope
    int ground_type_count;

    lv_vec3 reach; // metres by which a thing may stick out of the box round its landblock's land
};
