// The names that are written over the view. Each belongs to something that the frame shows and that nothing hides.
#pragma once

#include "physics/collision_world.h"
#include "visibility/frame_builder.h"

typedef struct lv_label {
    char text[64];
    lv_vec2 at;        // the middle of its lower edge: 0 to 1 across the view, rightwards and downwards
    lv_instance_id id; // 0 for a place
} lv_label;

typedef LV_ARRAY(lv_label) lv_labels;

// Returns true if the world has anything that may get one: spawns, or the places of a map file.
bool lv_labels_exist(const lv_world *world);

// Replaces the labels with those of a frame: spawns from the nearest, and then places from the greatest. False when
// memory ran out.
bool lv_labels_of_frame(lv_collision_world *collision, const lv_draw_list *list, const lv_frame_options *options,
                        lv_labels *labels);
