// Decides which rooms a picture shows: those round the eye, and those behind the doorways of buildings in view.
// Each function that returns bool is false when memory ran out.
#pragma once

#include "draw/levels.h"
#include "draw/portal_walk.h"

// Set the first three members, and the finder's world, and leave the rest zero.
typedef struct lv_indoors {
    lv_world *world;
    lv_draw_list *list;
    lv_room_finder finder;

    // For one frame.
    lv_things loose; // as lv_plan_options has them; for the caller to set
    lv_level_rule rule;
    bool with_furniture;
    lv_box bounds; // of the rooms listed
    lv_walk walk;
} lv_indoors;

// Finds where the eye is, from where it was. If that is indoors, it lists the rooms round it, and narrows the window
// of the list's view to what can be seen of the outdoors.
bool lv_indoors_begin(lv_indoors *indoors, const lv_level_rule *rule, bool with_furniture, lv_whereabouts before);

// Lists the rooms behind the openings of one mesh of a building of landblock (bx, by).
bool lv_indoors_look_in(lv_indoors *indoors, int bx, int by, const lv_draw_item *shell);

// Lists the rooms of a landblock's buildings as they stand, for a picture without the buildings.
bool lv_indoors_lay_open(lv_indoors *indoors, int bx, int by);

// Puts the interiors in order.
bool lv_indoors_end(lv_indoors *indoors);

void lv_indoors_free(lv_indoors *indoors);
