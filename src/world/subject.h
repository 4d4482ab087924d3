// A subject: one model, building or dungeon, taken out of its world to be drawn or exported alone.
//
//     lv_subject subject;
//     if (lv_subject_of_room(world, 0x01D80100, &subject, &err))
//         printf("%s has %zu instances\n", subject.name, subject.instances.count);
//     lv_subject_free(&subject);
#pragma once

#include "world/rooms/room_group.h"

typedef enum lv_subject_kind { LV_SUBJECT_MODEL, LV_SUBJECT_BUILDING, LV_SUBJECT_DUNGEON } lv_subject_kind;

// It is valid until its world is updated or closed. A zeroed one is empty.
typedef struct lv_subject {
    lv_subject_kind kind;
    char name[LV_PLACE_NAME_SIZE];
    lv_instances instances; // in terrain space
    uint32_t room;          // one of its rooms, or 0

    // In world space.
    lv_aabb bounds;
    lv_aabb swept_bounds; // the space that a model moves through, with some for its particles. Empty if it is still
    lv_transform origin;  // a building's own transform, or the middle of a dungeon at the height of its lowest point
} lv_subject;

// The caller frees the subject even on failure.

// Puts the model at the origin of world space. A model file keeps the coordinates that it has. Only the `model`,
// `scale` and `name` of `like` are used.
bool lv_subject_of_model(const lv_world *world, const lv_instance *like, lv_subject *subject, lv_error *err);

// A building where it stands, with its rooms and their furniture, or with the lining of its cellar.
bool lv_subject_of_building(const lv_world *world, lv_instance_id building, lv_subject *subject, lv_error *err);

// The whole dungeon or building that has a room.
bool lv_subject_of_room(const lv_world *world, uint32_t room, lv_subject *subject, lv_error *err);

void lv_subject_free(lv_subject *subject);
