// A content layer: one source of the instances, rooms, places and roads of a world. The dat files, a server's
// content, --populate, the map files and a scene file are each a layer. The code that draws, collides and exports
// treats all alike.
//
// A layer supplies instances in two ways. It *lists* those that are few enough to keep in memory, and *generates* the
// rest one landblock at a time, on demand. A city's buildings are instead kept in *clusters*. An implementation embeds
// an lv_content_layer as its first member:
//
//     my_layer *layer = malloc(sizeof *layer);
//     *layer = (my_layer){.base = {.ops = &OPS, .listed = houses, .listed_count = count}};
//     ok = lv_world_add_layer(world, &layer->base, err) && lv_world_update(world, log, NULL, err);
//
// A later layer takes precedence: its footprints and holes remove all scenery, and the listed instances of earlier
// layers. Every operation but `close` is safe from any number of threads, and no result depends on earlier calls.
#pragma once

#include "assets/assets.h"
#include "model/builtin/builtin.h"
#include "terrain/footprint.h"
#include "world/clusters.h"
#include "world/markings.h"
#include "world/rooms/interior.h"
#include "world/rooms/room_index.h"

enum { LV_PLACE_NAME_SIZE = 128 };

typedef struct lv_place {
    char name[LV_PLACE_NAME_SIZE];
    lv_vec3 position; // on the ground
    double heading;   // degrees clockwise from north; the camera takes this heading on arrival
    uint32_t room;    // the id of the room that it is in, or 0
    double range;     // of a map's place: metres from which its name is shown. 0 for any other place
} lv_place;

// Returns true if a map that is this many metres wide should name the place.
static inline bool lv_place_suits_map(const lv_place *place, double width) {
    return place->range == 0 || width <= 4 * place->range;
}

// Metres from a road's centre line to its edge.
#define LV_ROAD_HALF_WIDTH 2.3

typedef struct lv_road {
    LV_ARRAY(lv_vec2) points; // along its centre line
    lv_rect bounds;
} lv_road;

typedef LV_ARRAY(lv_road) lv_roads;

// A road that is painted on the ground as a marking.
typedef struct lv_listed_road {
    const lv_vec2 *points; // at least two
    size_t point_count;
    double width;
    bool is_graded; // the ground is levelled across it; see terrain/earthwork.h
    size_t index;   // in the layer's file
} lv_listed_road;

// Roads and woods at a patch's samples, [north][east], for terrain that is textured by height and slope. Zero is bare.
typedef struct lv_cover {
    struct lv_cover_sample {
        bool near_road;  // always true where a road touches a cell at this sample
        lv_vec2 to_road; // from the sample to the nearest point of a road's centre line
        double wood;     // 0..1: the density of trees
    } samples[LV_PATCH_SIDE][LV_PATCH_SIDE];
} lv_cover;

typedef struct lv_listed_instance {
    lv_instance instance;
    uint64_t key; // unique within the layer, under 2^58, and unchanged by edits; part of the instance's id

    lv_oriented_rect footprint; // of a building. Its transform is also that of the cellar
    bool clears_footprint;      // scenery, and the instances of earlier layers, are removed from the footprint
    double clearance; // the instance is dropped if a later layer clears ground within this many metres of its origin

    bool has_pad;        // the ground under its footprint and its cellar is levelled; see terrain/earthwork.h
    double pad_blend;    // metres
    bool follows_ground; // it has been placed on the unshaped land, and rises or sinks as that is shaped

    const lv_aabb *cellar; // boxes to dig out under a building. With none, a built-in model may bring its own
    size_t cellar_count;

    // Where the layer's file defines the instance, as in "buildings[2]", and the model name written there. The strings
    // are NULL if the instance comes from no file.
    const char *list, *model_name;
    size_t index;
} lv_listed_instance;

// Sets `boxes` to the instance's cellar, in the space of its footprint, and returns their count. A built-in model's own
// boxes are written to `buffer`.
size_t lv_listed_cellar(const lv_listed_instance *listed, lv_aabb buffer[LV_BUILTIN_MAX_BOXES], const lv_aabb **boxes);

// The footprint of a listed instance, at the height at which the world has put it.
static inline lv_oriented_rect lv_listed_footprint(const lv_listed_instance *listed, const lv_instance *placed) {
    lv_oriented_rect footprint = listed->footprint;
    footprint.transform.origin.z += placed->transform.origin.z - listed->instance.transform.origin.z;
    return footprint;
}

typedef struct lv_content_layer lv_content_layer;

// Every operation but `close` may be NULL. Unless they say otherwise, false means that memory ran out.
typedef struct lv_content_layer_ops {
    void (*close)(lv_content_layer *layer);

    // Calls lv_landblock_add for each instance of these kinds. Instances of one kind must come in the same order every
    // time, because their ids depend on it, unless the layer puts keys of its own in their `id`.
    bool (*generate)(lv_content_layer *layer, lv_kinds kinds, lv_landblock *block);

    // Returns false if `generate` would add nothing in a rectangle. Without it, anything may be anywhere.
    bool (*may_generate)(const lv_content_layer *layer, lv_rect rect);

    void (*cover)(lv_content_layer *layer, const lv_patch *patch, lv_cover *cover);

    // A layer with rooms has all three. Only one layer of a world may have rooms.
    bool (*load_interior)(lv_content_layer *layer, int bx, int by, lv_interior *interior);
    bool (*list_room_blocks)(lv_content_layer *layer, lv_room_blocks *blocks); // may take a while
    lv_block (*block_of_room)(uint32_t room);

    // Adds furniture for the rooms of another layer. Each piece has its `room`, and a key in its `id`.
    bool (*furnish)(lv_content_layer *layer, int bx, int by, const lv_interior *interior, lv_instances *furniture);

    // For a layer that gives keys, which are as those of listed instances. False if it has no such instance.
    bool (*block_of_key)(const lv_content_layer *layer, uint64_t key, lv_block *block);

    // Looks up a standpoint that is not among `places`. False if there is none with that name.
    bool (*find_place)(const lv_content_layer *layer, const char *name, lv_transform *place, uint32_t *room);

    // Reports the faults in the records of a landblock that has been loaded with its interior. Models are not checked.
    bool (*find_faults)(const lv_content_layer *layer, int bx, int by, lv_fault_finder *finder);
} lv_content_layer_ops;

struct lv_content_layer {
    const lv_content_layer_ops *ops;
    const char *file;             // the file to name in messages, or NULL
    const char *read_only_reason; // why the editor cannot change its instances, or NULL if it can
    bool is_finished;             // a game's artists placed its objects, so the audit checks them only on request

    lv_kinds generated_kinds;
    lv_vec3
        max_overhang; // metres by which a generated instance may extend beyond the bounds of its landblock's terrain

    // After changing these members, call lv_world_update. The old arrays must stay valid until that has succeeded.
    const lv_listed_instance *listed;
    size_t listed_count;
    const lv_rect *holes; // to cut out of the terrain
    size_t hole_count;
    const lv_listed_road *listed_roads;
    size_t listed_road_count;

    // These members must not change once the layer has been added, except that a place's height may follow the ground.
    const lv_place *places; // the best starting point comes first
    size_t place_count;
    const lv_road *roads; // the roads that `cover` describes
    size_t road_count;
    const lv_clusters *clusters; // only one layer of a world may have these, or markings
    const lv_markings *markings;
    lv_sphere home;     // what the first view should show. With no radius, world/places.h chooses
    const char *credit; // to show with its data, or NULL
};
