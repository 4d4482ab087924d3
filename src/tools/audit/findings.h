// A finding is one fault that an audit has found in a world. This header also describes and outlines findings, and
// chooses cameras for them. It needs no GL.
#pragma once

#include "visibility/camera.h"
#include "visibility/debug_draw.h"
#include "world/world.h"

// Each comment says what the `amount` of such a finding is. Lengths are in metres.
typedef enum lv_finding_type {
    LV_FINDING_DISAGREEMENT,  // between the drawn or collided ground and the queried ground; 0 if one is absent
    LV_FINDING_MISSING_ASSET, // not a length, but the number of instances that lack the asset
    LV_FINDING_FLOATING,      // the smallest gap under the instance
    LV_FINDING_OVERHANG,      // the greatest gap under an edge of the building's base
    LV_FINDING_BURIED,        // from the ground down to the instance's base
    LV_FINDING_FLOODED,       // from the water down to the cellar's floor
    LV_FINDING_OFF_MAP,       // from the instance's origin to the edge of the map
    LV_FINDING_SEAM,          // the largest step between two landblocks
    // The rest are for spawns, and have no amount unless they say so.
    LV_FINDING_NO_ROOM,
    LV_FINDING_OUTSIDE_ROOM, // from its origin to the room's bounding box
    LV_FINDING_BAD_LINK,
    LV_FINDING_BAD_ROTATION,
    LV_FINDING_TYPES
} lv_finding_type;

// Longer text is truncated at a character boundary.
enum { LV_FINDING_NAME_SIZE = 256, LV_FINDING_KEY_SIZE = 32, LV_FINDING_CAUSE_SIZE = 512, LV_FINDING_FILE_SIZE = 1024 };

enum { LV_FINDING_SENTENCE_SIZE = 1024 }; // holds any description

// A finding is plain data. It may be copied, and may outlive its world.
typedef struct lv_finding {
    lv_finding_type type;
    char name[LV_FINDING_NAME_SIZE]; // of the instance at fault, or of its model if it has no name
    lv_vec3 position;                // in world space
    double amount;

    lv_kind kind;
    lv_instance_id instance;           // or 0
    char key[LV_FINDING_KEY_SIZE];     // its place in a scene file, such as "buildings[2]", a spawn's guid, or ""
    char cause[LV_FINDING_CAUSE_SIZE]; // of a missing asset, a disagreement or a fault of a spawn's row
    char file[LV_FINDING_FILE_SIZE];   // for a spawn: where its row is written. Otherwise ""
    uint32_t line;
    uint32_t room; // the id of the room that it is in, or 0

    // These are in terrain space.
    lv_transform transform;
    lv_aabb box;      // its bounds, relative to `transform`
    lv_vec3 from, to; // the ends of the measurement
} lv_finding;

typedef LV_ARRAY(lv_finding) lv_findings;

// The name used in JSON, such as "missing_asset".
const char *lv_finding_type_name(lv_finding_type type);

typedef struct lv_length_text {
    char text[32];
} lv_length_text;

// Formats a length for people to read: "1.50 m" or "0.250 mm".
lv_length_text lv_finding_length(double metres);

// Writes one sentence that names what is at fault.
void lv_finding_describe(const lv_finding *finding, char *text, size_t size);

// Chooses a good view of a finding, in world space. It casts rays, and so may load the nearby landblocks.
lv_camera lv_finding_camera(lv_world *world, const lv_finding *finding, double fov);

// Adds the finding's box, and a line along its measurement. False when memory ran out.
bool lv_finding_outline(const lv_finding *finding, lv_debug_lines *lines);

// Sorts by type, with the worst of each type first.
void lv_findings_sort(lv_findings *findings);
