// Is the ground that is drawn, and the ground that is collided with, the ground that is queried?
//
// Each witness says how high the ground is at a point of the world, by the very code that the window runs, and is
// compared with lv_world_ground. One thread at a time.
#pragma once

#include "physics/bodies.h"
#include "render/render_session.h"
#include "tools/audit/finding_list.h"

// Metres, beyond which a difference is a finding. GL's floats are allowed their own rounding on top of the first.
#define LV_DRAWN_TOLERANCE 0.002
#define LV_PHYSICS_TOLERANCE 0.005

enum { LV_MAX_AUDIT_BALLS = 200 };

typedef enum lv_probe {
    LV_PROBE_PIXELS,    // of a small picture from straight above, with the nudge allowed for
    LV_PROBE_RAYS,      // straight down
    LV_PROBE_TRIANGLES, // that the walker and balls are handed
    LV_PROBE_BALLS,     // thrown at ground that is flat and clear round them
    LV_PROBES
} lv_probe;

typedef struct lv_probe_stats {
    size_t count;     // of heights that were compared
    size_t unmatched; // where just one of the two has ground
    size_t faults;    // the findings that it has led to
    double worst, sum;
} lv_probe_stats;

typedef struct lv_agreement {
    size_t points;
    lv_probe_stats of[LV_PROBES];
} lv_agreement;

// As JSON has it: "pixels".
const char *lv_probe_name(lv_probe probe);

// The worst of rays, triangles and balls.
double lv_agreement_of_physics(const lv_agreement *agreement);

// It must stay where it is.
typedef struct lv_comparison {
    lv_finding_list *list;
    lv_render_session *render;
    lv_collision_world collision;
    lv_bodies bodies;
    lv_agreement agreement;
} lv_comparison;

// The stage shows the ledger's world. The caller closes the hearing even on failure.
bool lv_comparison_open(lv_comparison *comparison, lv_finding_list *list, lv_render_session *session, lv_error *err);
void lv_comparison_close(lv_comparison *comparison);

// Asks every witness about one point of the world. Each that differs there adds one finding.
bool lv_comparison_check(lv_comparison *comparison, lv_vec2 spot, lv_error *err);
