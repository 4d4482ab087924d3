// Decides which rooms a picture shows: those round the eye, and those behind the doorways of buildings in view.
// Each function that returns bool is false when memory ran out.
#pragma once

#include "visibility/model_lod.h"
#include "visibility/portal_cull.h"
#include "visibility/stream.h"

// One mesh of a building that has doorways.
typedef struct lv_shell {
    int bx, by;
    double pixels; // the radius on screen of its largest
    lv_draw_item item;
} lv_shell;

// Set the first three members, and leave the rest zero. The finder's interiors must come from the stream.
typedef struct lv_indoors {
    lv_stream *stream;
    lv_draw_list *list;
    lv_room_finder finder;

    // For one frame.
    lv_things loose;  // as lv_plan_options has them; for the caller to set, as is the next
    bool looks_ahead; // to the rooms that may soon be seen
    lv_level_rule rule;
    bool with_furniture;
    lv_box bounds; // of the rooms listed
    lv_walk walk;
    lv_map listed; // the ids of the rooms that have been, from one interior and for one way of seeing it
    LV_ARRAY(lv_shell) shells;
} lv_indoors;

// Finds where the eye is, from where it was. If that is indoors, it lists the rooms round it, and narrows the window
// of the list's view to what can be seen of the outdoors. Until the interiors that would tell have come, the eye
// stays where it was.
bool lv_indoors_begin(lv_indoors *indoors, const lv_level_rule *rule, bool with_furniture, lv_whereabouts before);

// Notes one mesh of a building of landblock (bx, by), whose openings may be looked into.
bool lv_indoors_offer(lv_indoors *indoors, int bx, int by, const lv_draw_item *shell);

// Lists the rooms of a landblock's buildings as they stand, for a picture without the buildings.
bool lv_indoors_lay_open(lv_indoors *indoors, int bx, int by);

// Lists the rooms of the dungeons that the list's slice takes the top off, round the middle of the picture.
bool lv_indoors_lay_dungeons_open(lv_indoors *indoors);

// Looks into the buildings whose doorways are largest on screen, shuts the others, and puts the interiors in order.
bool lv_indoors_end(lv_indoors *indoors);

void lv_indoors_free(lv_indoors *indoors);
