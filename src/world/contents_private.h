// Building, comparing and patching a world's contents. It is private to world/.
#pragma once

#include "terrain/shaping.h"
#include "world/contents.h"

// The result of digging one cellar, in the space of its building.
typedef struct lv_dug_cellar {
    uint64_t key; // in `cellars`
    lv_model_id lining;
    size_t cutout_count;
    const lv_rect *cutouts;
    size_t users;
} lv_dug_cellar;

// What one listed instance has put into the contents, as indices.
typedef struct lv_merged_instance {
    const lv_listed_instance *listed;
    size_t instance;
    size_t zone;           // of its footprint, if it clears that
    size_t pad;            // among the world's earthworks; SIZE_MAX if it has none
    lv_dug_cellar *cellar; // NULL if none was dug. The rest are then unused
    size_t lining, first_cutout, first_cutout_zone;
} lv_merged_instance;

// Adds the pads and graded roads of the world's layers to an empty shaping, which the caller frees even on failure.
bool lv_contents_list_earthworks(const lv_world *world, lv_shaping *shaping, lv_error *err);

// Fills in empty contents, which the caller frees even on failure. Unchanged cellars are reused from `previous`. The
// world's ground must have been shaped.
bool lv_contents_build(lv_contents *contents, const lv_world *world, const lv_contents *previous, lv_log log,
                       lv_error *err);

// Frees `contents`, and the lining models that `survivor` does not share. If `survivor` is NULL, the models are left
// for the asset registry to free.
void lv_contents_free(lv_contents *contents, const lv_contents *survivor, lv_assets *assets);

// Adds the origin of every instance, and the area of every exclusion zone and road, that only one of the two versions
// has. False when memory ran out.
bool lv_contents_diff(const lv_contents *a, const lv_contents *b, lv_world_change *change);

// Patches the world's contents and shaping for lv_world_move. Returns false, with the world unchanged, if they must be
// built anew instead.
bool lv_contents_patch(lv_world *world, const lv_content_layer *layer, const size_t *indices, size_t count,
                       lv_world_change *change);

// ---- The steps that building and patching share

lv_earthwork lv_contents_pad_of(const lv_listed_instance *listed);

// The instance as it stands on the shaped ground. Its id is not set.
lv_instance lv_contents_place(const lv_world *world, const lv_listed_instance *listed);

// Returns true if the building has a cellar, but it would be under water.
bool lv_contents_is_flooded(const lv_world *world, const lv_listed_instance *building, const lv_instance *placed);

// Sets `cellar` to an identical one of these contents or the previous ones, or else digs it. It is NULL if the building
// has none, or is flooded. False when memory ran out.
bool lv_contents_dig(lv_contents *contents, const lv_world *world, const lv_contents *previous,
                     const lv_listed_instance *building, const lv_instance *placed, lv_dug_cellar **cellar);

// Where a zone has an effect on scenery.
static inline lv_rect lv_zone_reach(const lv_oriented_rect *zone) {
    return lv_rect_grow(lv_oriented_rect_bounds(zone), LV_EXCLUSION_MARGIN);
}
