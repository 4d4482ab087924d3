// The weighted straight skeleton of an outline, which is the shape of a hipped roof. Every edge moves inwards at its
// own speed, and the faces are what the edges sweep, with the time as their height.
#pragma once

#include "core/array.h"
#include "math/outline.h"

enum { LV_SKELETON_MAX_POINTS = 200 }; // the work grows with the cube of their number

// A piece of what one edge sweeps. Its first two corners are at one time, and its last two, which may coincide, at a
// later one. They run counter-clockwise. Neighbours do not share corners, so they overlap by a millimetre, and no ray
// slips between them.
typedef struct lv_skeleton_face {
    lv_vec3 corners[4];
    lv_vec2 inwards;
    bool is_upright; // its edge does not move
} lv_skeleton_face;

typedef LV_ARRAY(lv_skeleton_face) lv_skeleton_faces;

// The velocity of the corner between two edges, given their inward normals and their speeds.
lv_vec2 lv_skeleton_velocity(lv_vec2 before, double speed_before, lv_vec2 after, double speed_after);

// Replaces `faces`, which the caller frees. `is_fixed` says for each edge, in order, whether it stays where it is, as a
// gable does. The others move at a speed of 1. False if the faces would not cover the outline exactly once, if it has
// too many points, or if memory ran out.
bool lv_skeleton_build(const lv_outline *outline, const bool *is_fixed, lv_skeleton_faces *faces);
