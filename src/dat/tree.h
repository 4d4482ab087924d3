// BSP trees. One has no stored length, so all of it is walked, at any depth, for the little that is used.
#pragma once

#include "dat/reader.h"

// It is not stored, and follows from where the tree occurs.
typedef enum lv_dat_tree_kind { LV_DAT_DRAWING_TREE, LV_DAT_PHYSICS_TREE, LV_DAT_CELL_TREE } lv_dat_tree_kind;

// In a building's shell, the polygon that spans one of its doorways.
typedef struct lv_dat_portal {
    uint16_t polygon; // its number
    uint16_t doorway; // an index into the building's list
} lv_dat_portal;

typedef struct lv_dat_tree {
    lv_sphere bounds; // the root's. A cell tree has none
    uint32_t portal_count, plane_count;
    lv_dat_portal *portals; // of a drawing tree
    lv_plane *planes;       // of a cell tree: those met by following positive children. The room is in front of all
} lv_dat_tree;

lv_dat_tree lv_dat_read_tree(lv_reader *in, lv_dat_tree_kind kind);
