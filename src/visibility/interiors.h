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
typedef struct lv_interiors {
    lv_stream *stream;
    lv_draw_list *list;
    lv_room_finder finder;

    // For one frame.
    lv_instances dynamic; // as lv_frame_options has them; for the caller to set, as is the next
    bool looks_ahead;     // to the rooms that may soon be seen
    lv_lod_rule rule;
    bool with_furniture;
    lv_aabb bounds; // of the rooms listed
    lv_portal_cull cull;
    lv_hashmap listed; // the ids of the rooms that have been, from one interior and for one way of seeing it
    LV_ARRAY(lv_shell) shells;
} lv_interiors;

// Finds where the eye is, from where it was. If that is indoors, it lists the rooms round it, and narrows the window
// of the list's view to what can be seen of the outdoors. Until the interiors that would tell have come, the eye
// stays where it was.
bool lv_interiors_begin(lv_interiors *interiors, const lv_lod_rule *rule, bool with_furniture, lv_room_location before);

// Notes one mesh of a building of landblock (bx, by), whose openings may be looked into.
bool lv_interiors_offer(lv_interiors *interiors, int bx, int by, const lv_draw_item *shell);

// Lists the rooms of a landblock's buildings as they stand, for a picture without the buildings.
bool lv_interiors_lay_open(lv_interiors *interiors, int bx, int by);

// Lists the rooms of the dungeons that the list's slice takes the top off, round the middle of the picture.
bool lv_interiors_lay_dungeons_open(lv_interiors *interiors);

// Looks into the buildings whose doorways are largest on screen, shuts the others, and puts the interiors in order.
bool lv_interiors_end(lv_interiors *interiors);

void lv_interiors_free(lv_interiors *interiors);
