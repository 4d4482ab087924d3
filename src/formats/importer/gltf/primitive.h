// Sends one primitive of a glTF mesh, with morph targets and skinning applied in the rest pose.
#pragma once

#include "formats/importer/gltf/accessor.h"
#include "formats/importer/gltf/material.h"

typedef LV_ARRAY(lv_affine) lv_affines;

// The transforms and weights with which a node uses its mesh.
typedef struct lv_gltf_pose {
    const json_t *weights; // of the morph targets, or NULL
    lv_affines joints;     // the joint matrices, from mesh space to scene space. Empty without a skin
    lv_affines instances;  // from mesh space to scene space, one for each instance. Skinned vertices ignore them
} lv_gltf_pose;

// Points and lines are skipped.
bool lv_gltf_send_primitive(lv_gltf_materials *materials, const json_t *primitive, const lv_gltf_pose *pose,
                            lv_error *err);
