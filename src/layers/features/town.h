// All the buildings of the map files: stood on the land, given their parts, and grouped into clusters.
#pragma once

#include "layers/features/building.h"
#include "world/clusters.h"

// A feature that may become a building or a part of one.
typedef struct lv_candidate {
    lv_feature_file *file;
    const lv_feature *feature;
    lv_fault_tally *tally; // of its file
    bool is_part;
} lv_candidate;

typedef LV_ARRAY(lv_candidate) lv_candidates;

// A zeroed town is empty.
typedef struct lv_town {
    LV_ARRAY(lv_building) buildings; // in the order of the clusters' members
    lv_cluster_member *members;
    lv_clusters clusters;
    lv_arena arena;
} lv_town;

// Model ids are of LV_ASSET_MAPPED. A building's key is its index, and a proxy's is its node's index plus this.
#define LV_FIRST_PROXY_KEY ((uint64_t)1 << 40)

// The caller frees the town even on failure. False when memory ran out.
bool lv_town_build(lv_town *town, const lv_candidates *candidates, const lv_site *site);
void lv_town_free(lv_town *town);

// Where the buildings are densest. It has no radius if there are none.
lv_sphere lv_town_centre(const lv_town *town);
