// Vertices and polygons: the pieces that mesh records are made of.
#pragma once

#include "formats/dat/reader.h"

typedef struct lv_dat_vertex {
    uint16_t number; // by which polygons name it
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
    bool repeats;              // asks that its texture repeat
    const uint8_t *uv_indices; // which of its vertex's UVs each corner takes; NULL for the first
} lv_dat_face;

enum { LV_DAT_MAX_CORNERS = 255 };

// Convex. From the front its corners run counter-clockwise.
typedef struct lv_dat_polygon {
    uint16_t number; // by which links and portals name it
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

// The texture coordinates of one corner of a face. (0, 0) is the image's top left.
lv_vec2 lv_dat_corner_uv(const lv_dat_polygon *polygon, const lv_dat_face *face, uint32_t corner);

// NULL if there is none.
const lv_dat_polygon *lv_dat_polygon_numbered(lv_dat_polygons polygons, uint16_t number);

// BSP trees. One has no stored length, so all of it is walked, at any depth, for the little that is used.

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
