// One primitive of a mesh, in its rest pose.
#pragma once

#include "formats/importer/gltf/accessor.h"
#include "formats/importer/gltf/material.h"

typedef LV_ARRAY(lv_affine) lv_affines;

// How a node shows its mesh.
typedef struct lv_gltf_pose {
    const json_t *weights; // of the morph targets, or NULL
    lv_affines joints;     // from a vertex to the scene, if it has a skin
    lv_affines instances;  // likewise: one for each instance. They do not apply to what a skin moves
} lv_gltf_pose;

// Points and lines are left out.
bool lv_gltf_send_primitive(lv_gltf_materials *materials, const json_t *primitive, const lv_gltf_pose *pose,
                            lv_error *err);
