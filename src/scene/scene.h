// What a world is to be made of: a scene file as plain data. A world that is opened without one is a scene of just its
// terrain. Positions are the land's own.
#pragma once

#include "scene/options.h"
#include "world/content_layer.h"

enum { LV_SCENE_VERSION = 1, LV_SCENE_MAX_BYTES = 32 << 20 };

#define LV_SMALLEST_SCALE 1e-6
#define LV_LARGEST_SCALE 1e6

typedef enum lv_terrain_kind { LV_TERRAIN_DEMO, LV_TERRAIN_DAT, LV_TERRAIN_HEIGHTMAP } lv_terrain_kind;

typedef struct lv_scene_object {
    lv_kind kind;             // a building or an object
    size_t id;                // from 1. It stays with the object while it is edited, saved and read again
    size_t index;             // in the file's list of that kind
    const char *name, *model; // the name may be NULL
    lv_vec3 position;         // a z of NaN means on the ground
    const char *place;        // the position if it was written as text, as --at takes it; `position` is then zero
    double heading, scale;
    bool is_z_up;

    // In metres about its origin, turned with it and not scaled.
    size_t below_ground_count;
    const lv_aabb *below_ground;
    bool has_footprint;
    lv_rect footprint;
} lv_scene_object;

typedef LV_ARRAY(lv_scene_object) lv_scene_objects;

// Zero, but for an unmoved placement, is the demo.
typedef struct lv_scene {
    const char *path;     // of the scene file, or NULL
    const char *folder;   // that its models' paths start from
    const char *encoding; // that the file was read with, or NULL

    lv_terrain_kind terrain_kind;
    const char *terrain; // this path and the options' texture are ready to be opened
    lv_open_options options;
    LV_ARRAY(lv_rect) holes;

    lv_transform placement;    // as written: its rotation need not be of unit length
    lv_scene_objects objects;  // buildings first
    LV_ARRAY(lv_place) places; // a z of NaN means on the ground
    const char **place_texts;  // for each of those, its position if that was written as text; else NULL

    lv_arena arena; // holds the strings and boxes
} lv_scene;

static inline const char *lv_scene_list_name(lv_kind kind) {
    return kind == LV_KIND_BUILDING ? "buildings" : "objects";
}

// Whether a file begins as JSON does.
bool lv_scene_has_signature(const lv_file *file);

// Fills in an empty scene. An error gives the line, or the path of the key; a key that is not known gets a warning.
// `encoding` is as in formats/text/encoding.h.
bool lv_scene_read(const lv_file *file, const char *encoding, lv_log log, lv_scene *scene, lv_error *err);

// As lv_path_find, but the scene keeps the result. NULL when memory ran out.
const char *lv_scene_find_file(lv_scene *scene, const char *folder, const char *written);

void lv_scene_free(lv_scene *scene);
