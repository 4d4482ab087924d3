// Checks that the drawn ground and the collided ground match the queried ground.
//
// Each probe measures the height at a point of the world with the same code that the window runs, and the result is
// compared with lv_world_ground. Use a comparison from one thread at a time.
//
//     lv_comparison comparison;
//     bool ok = lv_comparison_open(&comparison, list, session, &err);
//     for (size_t i = 0; ok && i < points.count; i++)
//         ok = lv_comparison_check(&comparison, points.items[i], &err);
//     lv_comparison_close(&comparison);
#pragma once

#include "physics/bodies.h"
#include "render/render_session.h"
#include "tools/audit/finding_list.h"
#include "world/world.h"

// Metres. A larger difference is a finding. The drawn ground is also allowed the rounding of GL's floats.
#define LV_DRAWN_TOLERANCE 0.002
#define LV_PHYSICS_TOLERANCE 0.005

enum { LV_MAX_AUDIT_BALLS = 200 };

typedef enum lv_probe {
    LV_PROBE_PIXELS,    // the pixels of a small top-down image, corrected for the nudge
    LV_PROBE_RAYS,      // a ray cast straight down
    LV_PROBE_TRIANGLES, // the collision triangles that the character and balls use
    LV_PROBE_BALLS,     // a ball thrown at ground that is flat and clear
    LV_PROBES
} lv_probe;

typedef struct lv_probe_stats {
    size_t count;     // of heights that were compared
    size_t unmatched; // points at which only one of the two found ground
    size_t faults;    // the findings that this probe has added
    double worst, sum;
} lv_probe_stats;

typedef struct lv_agreement {
    size_t points;
    lv_probe_stats of[LV_PROBES];
} lv_agreement;

// The name used in JSON, such as "pixels".
const char *lv_probe_name(lv_probe probe);

// The largest difference among rays, triangles and balls, in metres.
double lv_agreement_of_physics(const lv_agreement *agreement);

// A comparison must not be moved while it is open.
typedef struct lv_comparison {
    lv_finding_list *list;
    lv_render_session *render;
    lv_collision_world collision;
    lv_bodies bodies;
    lv_agreement agreement;
} lv_comparison;

// The render session must show the list's world. The caller closes the comparison even on failure.
bool lv_comparison_open(lv_comparison *comparison, lv_finding_list *list, lv_render_session *session, lv_error *err);
void lv_comparison_close(lv_comparison *comparison);

// Runs every probe at one point in world space. Each probe that disagrees adds one finding.
bool lv_comparison_check(lv_comparison *comparison, lv_vec2 point, lv_error *err);

// ---- Sample points

// The points at which the ground is compared. The same world always gives the same points.

typedef LV_ARRAY(lv_vec2) lv_sample_points; // in world space

enum { LV_DEFAULT_SAMPLE_POINTS = 1000, LV_MAX_CUTOUT_POINTS = 256 };

// Adds LV_DEFAULT_SAMPLE_POINTS points on the terrain within a rectangle of the world. Half are random, and half are
// where two programs are most likely to differ: on diagonals, cell edges, samples and landblock edges. Then it adds the
// corners of the cutouts. Fails if the region has no terrain.
bool lv_sample_points_choose(const lv_world *world, lv_rect region, lv_sample_points *points, lv_error *err);
