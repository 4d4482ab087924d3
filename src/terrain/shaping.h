// A shaping: a list of earthworks, and the heights of the blocks that they reach. The land itself is never changed, and
// the cost of a shaping does not depend on the land's size. shaped_ground.h reads the two as one heightfield.
//
//     lv_shaping shaping = {.land = &heightfield};
//     if (lv_shaping_add(&shaping, lv_earthwork_pad(&footprint, 8), err))
//         lv_shaping_finish(&shaping, &(lv_shaping){0}, &changed);
//     lv_shaping_free(&shaping);
#pragma once

#include "core/array.h"
#include "core/error.h"
#include "core/hashmap.h"
#include "math/rect_set.h"
#include "terrain/earthwork.h"

// The blocks that all earthworks together may reach. One that several reach counts for each of them.
enum { LV_MAX_SHAPED_BLOCKS = 1 << 20 };

typedef struct lv_shaping {
    const lv_heightfield *land;        // its grid must start at sample 0, 0
    LV_ARRAY(lv_earthwork) earthworks; // the segments of roads in order, and then the pads
    lv_hashmap blocks;
    size_t reached;         // towards LV_MAX_SHAPED_BLOCKS
    double lowest, highest; // of the pads' levels, between which and the land every shaped height lies
} lv_shaping;

bool lv_shaping_add(lv_shaping *shaping, lv_earthwork earthwork, lv_error *err);

// Computes the heights once all earthworks have been added, and reuses those of `previous` where it can. Adds the
// samples in which the two differ to `changed`.
void lv_shaping_finish(lv_shaping *shaping, const lv_shaping *previous, lv_rect_set *changed);

void lv_shaping_free(lv_shaping *shaping);

// NULL where the land is not shaped.
const lv_block_heights *lv_shaping_block(const lv_shaping *shaping, lv_block block);

// A hash of the shaped heights that the ground in a rectangle depends on. Zero if there are none.
uint64_t lv_shaping_hash(const lv_shaping *shaping, lv_rect rect);

// ---- Moving a pad. Only the first step can fail, and it changes no height, so an edit can be all or nothing.

// Makes room for the pad at `index` to become `pad`.
bool lv_shaping_reserve(lv_shaping *shaping, size_t index, const lv_earthwork *pad, lv_error *err);

// Exchanges the pad at `index` with one that has been reserved. Calling it again undoes that.
void lv_shaping_exchange(lv_shaping *shaping, size_t index, lv_earthwork *pad, lv_rect_set *changed);

// Gives up the room of whichever of the two pads is not in use.
void lv_shaping_release(lv_shaping *shaping, size_t index, const lv_earthwork *unused);
