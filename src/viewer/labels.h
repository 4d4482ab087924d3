// The names that are written over the view. Each belongs to something that the frame shows and that nothing hides.
#pragma once

#include "physics/collision_world.h"
#include "visibility/frame_builder.h"

typedef struct lv_label {
    char text[64];
    lv_vec2 at; // the middle of its lower edge: 0 to 1 across the view, rightwards and downwards
    lv_instance_id id;
} lv_label;

typedef LV_ARRAY(lv_label) lv_labels;

// Replaces the labels with those of a frame, nearest first. False when memory ran out.
bool lv_labels_of_frame(lv_collision_world *collision, const lv_draw_list *list, const lv_frame_options *options,
                        lv_labels *labels);
