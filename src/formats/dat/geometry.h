// Vertices, polygons and BSP trees: the geometry inside GfxObj and Environment records.
#pragma once

#include "formats/dat/reader.h"

typedef struct lv_dat_vertex {
    uint16_t number; // by which polygons refer to it
    uint16_t uv_count;
    lv_vec3 position, normal;
    float (*uvs)[2];
} lv_dat_vertex;

typedef struct lv_dat_vertices {
    uint32_t count;
    lv_dat_vertex *items; // by ascending number
} lv_dat_vertices;

// One side of a polygon.
typedef struct lv_dat_face {
    int surface;               // an index into the owner's Surface list, or -1 if this side is not drawn
    bool repeats;              // its texture wraps
    const uint8_t *uv_indices; // for each corner, an index into its vertex's UVs. NULL means index 0
} lv_dat_face;

enum { LV_DAT_MAX_CORNERS = 255 };

// A convex polygon. Seen from the front, its corners run counter-clockwise.
typedef struct lv_dat_polygon {
    uint16_t number; // by which portals refer to it
    uint32_t corner_count;
    const lv_dat_vertex **corners;
    lv_dat_face front, back;
} lv_dat_polygon;

typedef struct lv_dat_polygons {
    uint32_t count;
    lv_dat_polygon *items;
} lv_dat_polygons;

lv_dat_vertices lv_dat_read_vertices(lv_reader *in);
lv_dat_polygons lv_dat_read_polygons(lv_reader *in, uint32_t count, lv_dat_vertices vertices);

// Returns the texture coordinates of one corner of a face. (0, 0) is the image's top left.
lv_vec2 lv_dat_corner_uv(const lv_dat_polygon *polygon, const lv_dat_face *face, uint32_t corner);

// Returns NULL if no polygon has this number.
const lv_dat_polygon *lv_dat_polygon_numbered(lv_dat_polygons polygons, uint16_t number);

// ---- BSP trees

// A tree's kind is not stored. It follows from the tree's position in its record.
typedef enum lv_dat_tree_kind { LV_DAT_DRAWING_TREE, LV_DAT_PHYSICS_TREE, LV_DAT_CELL_TREE } lv_dat_tree_kind;

// In a building's shell, the polygon that spans one of its doorways.
typedef struct lv_dat_tree_portal {
    uint16_t polygon; // its number
    uint16_t doorway; // an index into the building's list
} lv_dat_tree_portal;

typedef struct lv_dat_tree {
    lv_sphere bounds; // of the root node. A cell tree has no bounds
    uint32_t portal_count, plane_count;
    lv_dat_tree_portal *portals; // of a drawing tree
    // Of a cell tree: the planes along its chain of positive children. The room is in front of them all.
    lv_plane *planes;
} lv_dat_tree;

// Reads a tree of any depth. Its length is not stored, so all of it is walked although little is kept.
lv_dat_tree lv_dat_read_tree(lv_reader *in, lv_dat_tree_kind kind);
