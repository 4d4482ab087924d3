// Decides which rooms are visible: those around the eye, and those behind the doorways of visible buildings. It is one
// stage of frame_builder.h. The functions that return bool return false when memory ran out.
#pragma once

#include "visibility/model_lod.h"
#include "visibility/portal_cull.h"
#include "visibility/stream.h"

// One mesh of a building that has doorways.
typedef struct lv_shell {
    int bx, by;
    double pixels; // the screen radius of its largest portal
    lv_draw_item item;
} lv_shell;

typedef struct lv_interiors {
    lv_stream *stream;
    lv_draw_list *list;
    lv_room_finder finder;

    // State of the current frame. The caller sets `dynamic` and `prefetches_rooms`.
    lv_instances dynamic;  // that of lv_frame_options
    bool prefetches_rooms; // whether to list the rooms that may soon become visible
    lv_lod_context lod_context;
    lv_aabb bounds; // of the rooms listed
    lv_portal_cull cull;
    lv_hashmap listed; // the ids of the rooms in the lv_draw_interior that is being built
    LV_ARRAY(lv_shell) shells;
} lv_interiors;

// The stream must be open. Interiors are loaded through it, and rooms are added to `list`.
lv_interiors lv_interiors_make(lv_stream *stream, lv_draw_list *list);

// Locates the eye, given its previous location. If it is indoors, this lists the rooms around it, and narrows the
// `clip_rect` of the list's view to the visible part of the outdoors. The previous location is kept until the interiors
// that decide it have loaded.
bool lv_interiors_begin(lv_interiors *interiors, const lv_lod_context *lod_context, lv_room_location previous);

// Records one mesh of a building on landblock (bx, by), so that lv_interiors_end may look into its portals.
bool lv_interiors_add_shell(lv_interiors *interiors, int bx, int by, const lv_draw_item *shell);

// Lists the rooms of a landblock's buildings without portal culling, for when the buildings are hidden or sliced.
bool lv_interiors_expose_buildings(lv_interiors *interiors, int bx, int by);

// Lists the rooms of the dungeons that the slice cuts open, near the centre of the image.
bool lv_interiors_expose_dungeons(lv_interiors *interiors);

// Looks into the buildings whose portals are largest on screen, closes the other portals, and sorts the interiors.
bool lv_interiors_end(lv_interiors *interiors);

void lv_interiors_free(lv_interiors *interiors);
