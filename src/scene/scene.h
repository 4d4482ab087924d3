// A scene file as plain data. A world that is opened without a scene file gets a scene of just its terrain. Positions
// are in terrain space.
//
//     lv_scene scene = {0};
//     if (lv_scene_read(file, NULL, log, &scene, &err))
//         printf("%zu objects on %s\n", scene.objects.count, scene.terrain);
//     lv_scene_free(&scene);
//
// open.h turns a scene into a world, write.h exports a world as a scene, and save_in_place.h saves edits.
#pragma once

#include "formats/features/features.h"
#include "scene/options.h"
#include "world/content_layer.h"
#include "world/splat.h"

enum { LV_SCENE_VERSION = 2, LV_SCENE_MAX_BYTES = 32 << 20 };

#define LV_MIN_OBJECT_SCALE 1e-6
#define LV_MAX_OBJECT_SCALE 1e6

// Metres.
#define LV_MAX_PAD_BLEND 1000.0
#define LV_DEFAULT_ROAD_WIDTH (2 * LV_ROAD_HALF_WIDTH)
#define LV_MIN_ROAD_WIDTH 0.1
#define LV_MAX_ROAD_WIDTH 1000.0

// A road is part of the ground, and is not an instance.
#define LV_KIND_OF_ROAD LV_KIND_TERRAIN

typedef enum lv_terrain_kind {
    LV_TERRAIN_DEMO,
    LV_TERRAIN_DAT,
    LV_TERRAIN_HEIGHTMAP,
    LV_TERRAIN_NONE, // a model file, alone; see model_file.h
} lv_terrain_kind;

// An entry of `buildings`, `objects` or `roads`. The editor treats all three alike.
typedef struct lv_scene_object {
    lv_kind kind;             // LV_KIND_BUILDING, LV_KIND_OBJECT or LV_KIND_OF_ROAD
    size_t id;                // from 1, unique in the scene, and stable across editing, saving and reloading
    size_t index;             // in the file's list of that kind
    const char *name, *model; // the name may be NULL
    lv_vec3 position;         // a z of NaN means on the ground
    const char *place;        // the position if it was written as text, as for --at; `position` is then zero
    double heading, scale;
    bool is_z_up;

    // In metres from the object's origin. These rotate with the object, but are not scaled.
    size_t below_ground_count;
    const lv_aabb *below_ground;
    bool has_footprint;
    lv_rect footprint;

    bool has_pad;
    double pad_blend;

    // A road has these and a name. Its model is "", and its scale 1.
    size_t point_count;
    const lv_vec2 *points;
    double width;
    bool is_graded;
} lv_scene_object;

// A road with the defaults. It keeps the pointer.
static inline lv_scene_object lv_scene_road_make(const lv_vec2 *points, size_t count) {
    return (lv_scene_object){LV_KIND_OF_ROAD,      .model = "",      .scale = 1,
                             .point_count = count, .points = points, .width = LV_DEFAULT_ROAD_WIDTH};
}

static inline bool lv_scene_object_is_road(const lv_scene_object *object) {
    return object->kind == LV_KIND_OF_ROAD;
}

typedef LV_ARRAY(lv_scene_object) lv_scene_objects;

// How the positions of version 1 become today's; see migrate.h. Zero if they stay as they are.
typedef struct lv_migration {
    lv_vec2 old_cell, cell;
    double height_factor; // the old heights were today's times this
} lv_migration;

// A scene that is zero except for an identity placement has the demo's terrain.
typedef struct lv_scene {
    const char *path;     // of the scene file, or NULL
    const char *folder;   // model paths are relative to this
    const char *encoding; // the text encoding that the file was read with, or NULL

    lv_terrain_kind terrain_kind;
    const char *terrain; // a path; this and options.texture have been resolved and can be opened
    const char *tiles; // NULL, or the path list (os/path.h) of which `terrain` is the first. The texture may be one too
    lv_open_options options;
    LV_ARRAY(lv_rect) holes;
    lv_splat_source *materials; // with their paths resolved
    int material_count;
    LV_ARRAY(lv_feature_source) features; // map files, with their paths resolved

    lv_transform placement;    // as written: its rotation need not be of unit length
    lv_scene_objects objects;  // in the order of lv_scene_list_rank
    LV_ARRAY(lv_place) places; // a z of NaN means on the ground
    const char **place_texts;  // for each place, its position if that was written as text, or else NULL

    bool is_version1;       // the file has that version, or none
    lv_migration migration; // for this terrain, whatever the scene's version: bookmarks need it too
    bool has_cell_size;     // before any unsaved change

    lv_arena arena; // holds the strings and boxes
} lv_scene;

static inline const char *lv_scene_list_name(lv_kind kind) {
    return kind == LV_KIND_BUILDING ? "buildings" : kind == LV_KIND_OBJECT ? "objects" : "roads";
}

// Buildings come first, and roads last.
static inline int lv_scene_list_rank(lv_kind kind) {
    return kind == LV_KIND_BUILDING ? 0 : kind == LV_KIND_OBJECT ? 1 : 2;
}

// The number of objects that are not roads. Each of those is an instance.
static inline size_t lv_scene_instance_count(const lv_scene_objects *objects) {
    size_t count = objects->count;
    while (count && lv_scene_object_is_road(&objects->items[count - 1]))
        count--;
    return count;
}

// Returns true if the file begins like a JSON object.
bool lv_scene_has_signature(const lv_file *file);

// Fills in an empty scene, which the caller frees even on failure. An error names the line or the key. An unknown key
// gives a warning. For `encoding`, see formats/text/encoding.h.
bool lv_scene_read(const lv_file *file, const char *encoding, lv_log log, lv_scene *scene, lv_error *err);

// As lv_path_find, but the scene keeps the result. NULL when memory ran out.
const char *lv_scene_find_file(lv_scene *scene, const char *folder, const char *written);

void lv_scene_free(lv_scene *scene);
