// The triangles of a building, and of the proxy that stands in for a cluster of them. Windows are textures, so a house
// has under a hundred triangles, and a distant one four. As with a mesh builder, failure sets `out_of_memory`.
#pragma once

#include "layers/features/building.h"
#include "math/skeleton.h"
#include "world/clusters.h"
#include "world/markings.h"

// Adds a building to an empty model, in its local space. Its door faces the nearest road.
void lv_building_model(const lv_building *building, const lv_heightfield *heightfield, const lv_markings *markings,
                       lv_model *model);

// `buildings` are those of all the members of the clusters, in order.
void lv_proxy_model(const lv_building *buildings, const lv_cluster *cluster, lv_model *model);

// ---- What the files that mesh a building share

typedef struct lv_building_mesher {
    lv_mesh_builder builder; // in the building's local space
    const lv_building *building;
    lv_vec2 north; // the building's local y axis, on the map
    double gap;    // metres by which walls stand outside their outline
    double depth;  // metres by which walls reach below the lowest ground

    // NULL for a proxy, which has no eaves, doors or plinths.
    const lv_heightfield *heightfield;
    lv_vec2 road; // the local point that the door should face, or NaN

    // Scratch arrays.
    LV_ARRAY(lv_vec2) points;
    LV_ARRAY(lv_ring) rings;
    lv_skeleton_faces faces;
} lv_building_mesher;

// A point of the map in the building's local space.
lv_vec2 lv_mesher_local(const lv_building_mesher *m, lv_vec2 point);

// The plane in which a volume's walls end.
typedef struct lv_eaves {
    double height; // at the origin
    lv_vec2 gradient;
} lv_eaves;

// Outlines are local. The roof includes any gables.
lv_eaves lv_mesher_add_roof(lv_building_mesher *m, const lv_volume *volume, const lv_outline *outline);
void lv_mesher_add_walls(lv_building_mesher *m, const lv_volume *volume, const lv_outline *outline, lv_eaves eaves);

void lv_mesher_add_solid(lv_building_mesher *m);

// The bays of a wall: its length divided among windows, with a margin of `margin` bays at each end.
typedef struct lv_bays {
    int count;
    double width, margin;
} lv_bays;

lv_bays lv_bays_of(double length);

// The storeys that fit under the eaves. `levels` is the number that the tags give, or 0.
typedef struct lv_storeys {
    int count;
    double height;
} lv_storeys;

lv_storeys lv_storeys_of(double height, int levels);
