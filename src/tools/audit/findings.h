// What an audit finds wrong with a world, and how to show it. No GL.
#pragma once

#include "visibility/camera.h"
#include "visibility/debug_draw.h"
#include "world/world.h"

// The comments say what a finding's amount is, in metres.
typedef enum lv_finding_type {
    LV_FINDING_DISAGREEMENT,  // between the drawn or collided ground and the queried. Zero if only one is there
    LV_FINDING_MISSING_ASSET, // no length, but how many things lack it
    LV_FINDING_FLOATING,      // the least gap under it
    LV_FINDING_BURIED,        // from the ground down to its base
    LV_FINDING_FLOODED,       // from the water down to the cellar's floor
    LV_FINDING_OFF_MAP,       // from its origin to the map
    LV_FINDING_SEAM,          // the greatest step between two landblocks
    LV_FINDING_TYPES
} lv_finding_type;

// Longer texts are cut, between characters.
enum { LV_FINDING_NAME_SIZE = 256, LV_FINDING_KEY_SIZE = 32, LV_FINDING_CAUSE_SIZE = 512 };

enum { LV_FINDING_SENTENCE_SIZE = 1024 }; // holds any description

// Plain data, which may be copied, and may outlive its world.
typedef struct lv_finding {
    lv_finding_type type;
    char name[LV_FINDING_NAME_SIZE]; // of what is at fault: its own, or else its model's
    lv_vec3 position;                // in the world
    double amount;

    lv_kind kind;
    char key[LV_FINDING_KEY_SIZE];     // where a scene file has it, as "buildings[2]", or else ""
    char cause[LV_FINDING_CAUSE_SIZE]; // of a missing asset or a disagreement
    uint32_t room;                     // the id of the one that it is in, or 0

    // On the land.
    lv_transform transform;
    lv_aabb box;      // round it, in that frame
    lv_vec3 from, to; // the ends of what was measured
} lv_finding;

typedef LV_ARRAY(lv_finding) lv_findings;

// As JSON has it: "missing_asset".
const char *lv_finding_type_name(lv_finding_type type);

typedef struct lv_length_text {
    char text[32];
} lv_length_text;

// For people to read: "1.50 m" or "0.250 mm".
lv_length_text lv_finding_length(double metres);

// One sentence, which names it.
void lv_finding_describe(const lv_finding *finding, char *text, size_t size);

// A good view of it, in the world. It casts rays, and so may read the landblocks round it.
lv_camera lv_finding_camera(lv_world *world, const lv_finding *finding, double fov);

// Adds the box round it, and a rule along what was measured. False when memory ran out.
bool lv_finding_outline(const lv_finding *finding, lv_debug_lines *lines);

// By type, and the worst of each first.
void lv_findings_sort(lv_findings *findings);
