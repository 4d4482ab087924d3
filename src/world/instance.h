// An instance: one model at one place in a world. It is plain data, and the same for every content layer.
#pragma once

#include "core/hash.h"
#include "model/model.h"
#include "world/kind.h"

// Identifies an instance across reloads of its landblock and edits to the scene. The world assigns the id, and
// lv_world_find_instance looks it up. Zero is for an instance that is not part of a world, such as a thrown ball.
typedef uint64_t lv_instance_id;

// A building, a room, an object, a piece of scenery, a cellar's lining, or something that a server places.
typedef struct lv_instance {
    lv_kind kind;
    lv_model_id model;
    lv_transform transform; // in terrain space
    double scale;
    double tint;      // -1 (darker, bluer) to 1 (lighter, yellower), so that copies of a model differ. Usually 0
    const char *name; // lives as long as the world; may be NULL
    lv_instance_id id;
    union {
        uint32_t building; // for a building with rooms: its index in lv_interior.buildings
        uint32_t scene;    // for a dat world's scenery: the id of the Scene that lists it
    };
    uint32_t room;        // the id of the room that it is, or stands in; or 0
    uint32_t cluster;     // for a member of a cluster (clusters.h): the index of its leaf, plus one
    int cell;             // cy * 8 + cx of the terrain cell that it belongs to; affects only the drawing order
    float translucency;   // 0 is solid, and 1 invisible
    bool is_enclosed;     // it is entirely indoors, although a landblock lists it
    bool is_shadowless;   // it stands for things that are smaller than a shadow map's texels
    bool overlaps_others; // it is furniture that also appears in lv_interior.overlaps
} lv_instance;

typedef LV_ARRAY(lv_instance) lv_instances;

// The model must have a motion. The seed comes from the position, so it is the same whatever else is in the world.
static inline lv_mover lv_instance_mover(const lv_instance *instance, const lv_model *model) {
    return (lv_mover){model->motion, instance->transform, instance->scale,
                      lv_hash_words(0, &instance->transform.origin, sizeof(lv_vec3))};
}
