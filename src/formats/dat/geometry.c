#include "formats/dat/geometry.h"

#include <stdlib.h>

#include "core/array.h"

enum { FRONT_REPEATS = 0x1, BACK_REPEATS = 0x2, NO_FRONT_UVS = 0x4, NO_BACK_UVS = 0x8 };
enum { FRONT_ONLY, BACK_AS_FRONT, OWN_BACK };

static int compare_vertices(const void *a, const void *b) {
    return LV_ORDER(((const lv_dat_vertex *)a)->number, ((const lv_dat_vertex *)b)->number);
}

static void read_vertex(lv_reader *in, lv_dat_vertex *vertex) {
    vertex->number = lv_read_u16(in);
    uint32_t uv_count = lv_read_u16(in);
    vertex->position = lv_read_vec3(in);
    vertex->normal = lv_read_lenient_vec3(in);
    vertex->uvs = lv_read_list(in, &uv_count, sizeof *vertex->uvs, sizeof *vertex->uvs);
    vertex->uv_count = (uint16_t)uv_count;
    for (uint32_t i = 0; i < uv_count; i++) {
        vertex->uvs[i][0] = lv_read_lenient(in);
        vertex->uvs[i][1] = lv_read_lenient(in);
    }
}

lv_dat_vertices lv_dat_read_vertices(lv_reader *in) {
    const uint32_t kind = lv_read_u32(in);
    if (kind != 1)
        lv_reader_fail(in, LV_ERROR_UNSUPPORTED, "vertex kind %u is not supported", kind);
    lv_dat_vertices vertices = {.count = lv_read_u32(in)};
    vertices.items = lv_read_list(in, &vertices.count, 4 + 2 * LV_VEC3_BYTES, sizeof *vertices.items);
    for (uint32_t i = 0; i < vertices.count; i++)
        read_vertex(in, &vertices.items[i]);
    lv_sort(vertices.items, vertices.count, sizeof *vertices.items, compare_vertices);
    return vertices;
}

static const lv_dat_vertex *read_corner(lv_reader *in, lv_dat_vertices vertices) {
    const lv_dat_vertex key = {.number = lv_read_u16(in)};
    // In the game's own files a vertex's number equals its index. Other files may need the binary search.
    if (key.number < vertices.count && vertices.items[key.number].number == key.number)
        return &vertices.items[key.number];
    const lv_dat_vertex *found =
        vertices.count ? bsearch(&key, vertices.items, vertices.count, sizeof key, compare_vertices) : NULL;
    if (!found)
        lv_reader_fail(in, LV_ERROR_CORRUPT, "a polygon names vertex %u, which is not there", key.number);
    return found;
}

static void read_polygon(lv_reader *in, lv_dat_vertices vertices, lv_dat_polygon *polygon) {
    polygon->number = lv_read_u16(in);
    polygon->corner_count = lv_read_u8(in);
    const uint8_t bits = lv_read_u8(in);
    const uint32_t sides = lv_read_u32(in);
    polygon->front = (lv_dat_face){.surface = (int16_t)lv_read_u16(in), .repeats = bits & FRONT_REPEATS};
    polygon->back = (lv_dat_face){.surface = (int16_t)lv_read_u16(in), .repeats = bits & BACK_REPEATS};
    polygon->corners = lv_read_list(in, &polygon->corner_count, 2, sizeof(const lv_dat_vertex *));
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        polygon->corners[i] = read_corner(in, vertices);
    if (!(bits & NO_FRONT_UVS))
        polygon->front.uv_indices = lv_read_span(in, polygon->corner_count, 1);
    if (sides == OWN_BACK && !(bits & NO_BACK_UVS))
        polygon->back.uv_indices = lv_read_span(in, polygon->corner_count, 1);
    lv_skip_old_padding(in);
    if (sides == BACK_AS_FRONT)
        polygon->back = polygon->front;
    else if (sides != OWN_BACK)
        polygon->back.surface = -1;
}

lv_dat_polygons lv_dat_read_polygons(lv_reader *in, uint32_t count, lv_dat_vertices vertices) {
    lv_dat_polygons polygons = {.count = count};
    polygons.items = lv_read_list(in, &polygons.count, 12, sizeof *polygons.items);
    for (uint32_t i = 0; i < polygons.count; i++)
        read_polygon(in, vertices, &polygons.items[i]);
    return polygons;
}

lv_vec2 lv_dat_corner_uv(const lv_dat_polygon *polygon, const lv_dat_face *face, uint32_t corner) {
    const lv_dat_vertex *vertex = polygon->corners[corner];
    const int pair = face->uv_indices ? face->uv_indices[corner] : 0;
    return pair < vertex->uv_count ? (lv_vec2){vertex->uvs[pair][0], vertex->uvs[pair][1]} : (lv_vec2){0, 0};
}

const lv_dat_polygon *lv_dat_polygon_numbered(lv_dat_polygons polygons, uint16_t number) {
    if (number < polygons.count && polygons.items[number].number == number)
        return &polygons.items[number];
    for (uint32_t i = 0; i < polygons.count; i++)
        if (polygons.items[i].number == number)
            return &polygons.items[i];
    return NULL;
}

#define TAG(a, b, c, d) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (uint32_t)(d))
#define LEAF TAG('L', 'E', 'A', 'F')
#define PORTAL TAG('P', 'O', 'R', 'T')

// A BSP tree is stored depth first, and some fields of a node follow its children. The walk uses an explicit stack of
// the nodes whose children are still being read, so that a deep tree cannot overflow the call stack.
typedef struct pending_node {
    bool is_portal;
    bool has_positive; // the positive child is stored first
    uint8_t children_left;
} pending_node;

typedef struct tree_walk {
    lv_reader *in;
    lv_dat_tree_kind kind;
    bool only_positive; // only positive children have been followed so far
    lv_sphere last_sphere;
    LV_ARRAY(pending_node) stack;
    LV_ARRAY(lv_dat_tree_portal) portals;
    LV_ARRAY(lv_plane) planes;
} tree_walk;

// The tag says which children a node has.
static pending_node node_for_tag(uint32_t tag) {
    switch (tag) {
    case PORTAL:
    case TAG('B', 'P', 'I', 'N'):
    case TAG('B', 'P', 'n', 'N'):
        return (pending_node){tag == PORTAL, true, 2};
    case TAG('B', 'P', 'I', 'n'):
    case TAG('B', 'P', 'n', 'n'):
        return (pending_node){false, true, 1};
    case TAG('B', 'p', 'I', 'N'):
    case TAG('B', 'p', 'n', 'N'):
        return (pending_node){false, false, 1};
    default:
        return (pending_node){0};
    }
}

static void read_leaf(tree_walk *walk) {
    walk->only_positive = false;
    lv_skip(walk->in, 4); // its index
    if (walk->kind == LV_DAT_PHYSICS_TREE) {
        lv_skip(walk->in, 4); // whether it is solid
        walk->last_sphere = lv_read_sphere(walk->in);
        lv_skip_list(walk->in, 2); // polygons
        lv_skip_old_padding(walk->in);
    }
}

static void read_node_start(tree_walk *walk, pending_node node) {
    lv_plane plane = {.normal = lv_read_lenient_vec3(walk->in)};
    plane.offset = lv_read_lenient(walk->in);
    // A plane that the file's writer left uninitialised has a normal that is not of unit length.
    const bool bounds_room =
        walk->kind == LV_DAT_CELL_TREE && walk->only_positive && fabs(lv_vec3_length(plane.normal) - 1) < 0.1;
    if ((bounds_room && !LV_PUSH(&walk->planes, plane)) || !LV_PUSH(&walk->stack, node))
        lv_reader_out_of_memory(walk->in);
    walk->only_positive &= node.has_positive;
}

// Reads the fields of a node that come after all of its children.
static void read_node_end(tree_walk *walk, pending_node node) {
    if (walk->kind == LV_DAT_CELL_TREE || (walk->kind == LV_DAT_PHYSICS_TREE && node.is_portal))
        return;
    walk->last_sphere = lv_read_sphere(walk->in);
    if (walk->kind == LV_DAT_PHYSICS_TREE)
        return;
    const uint32_t polygons = lv_read_u32(walk->in);
    const uint32_t portals = node.is_portal ? lv_read_count(walk->in, 4) : 0;
    lv_read_span(walk->in, polygons, 2);
    for (uint32_t i = 0; i < portals; i++) {
        lv_dat_tree_portal portal = {.polygon = lv_read_u16(walk->in)};
        portal.doorway = lv_read_u16(walk->in);
        if (!LV_PUSH(&walk->portals, portal))
            lv_reader_out_of_memory(walk->in);
    }
    lv_skip_old_padding(walk->in);
}

lv_dat_tree lv_dat_read_tree(lv_reader *in, lv_dat_tree_kind kind) {
    tree_walk walk = {.in = in, .kind = kind, .only_positive = true};
    do {
        if (walk.stack.count)
            walk.stack.items[walk.stack.count - 1].children_left--;
        const uint32_t tag = lv_read_u32(in);
        if (tag == LEAF)
            read_leaf(&walk);
        else
            read_node_start(&walk, node_for_tag(tag));
        while (walk.stack.count && !walk.stack.items[walk.stack.count - 1].children_left)
            read_node_end(&walk, walk.stack.items[--walk.stack.count]);
    } while (walk.stack.count && lv_reader_ok(in));

    const lv_dat_tree tree = {
        .bounds = walk.last_sphere,
        .portal_count = (uint32_t)walk.portals.count,
        .plane_count = (uint32_t)walk.planes.count,
        .portals = lv_arena_copy(in->arena, walk.portals.items, walk.portals.count, sizeof(lv_dat_tree_portal)),
        .planes = lv_arena_copy(in->arena, walk.planes.items, walk.planes.count, sizeof(lv_plane)),
    };
    if (!tree.portals || !tree.planes)
        lv_reader_out_of_memory(in);
    free(walk.stack.items);
    free(walk.portals.items);
    free(walk.planes.items);
    return tree;
}
