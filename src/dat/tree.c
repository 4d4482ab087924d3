#include "dat/tree.h"

#include <stdlib.h>

#include "base/array.h"

#define TAG(a, b, c, d) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (uint32_t)(d))
#define LEAF TAG('L', 'E', 'A', 'F')
#define PORTAL TAG('P', 'O', 'R', 'T')

typedef struct open_node {
    bool is_portal;
    bool has_positive; // that child comes first
    uint8_t children_left;
} open_node;

typedef struct walk {
    lv_reader *in;
    lv_dat_tree_kind kind;
    bool only_positive; // children have been followed so far
    lv_sphere last_sphere;
    LV_ARRAY(open_node) stack;
    LV_ARRAY(lv_dat_portal) portals;
    LV_ARRAY(lv_plane) planes;
} walk;

static open_node node_of(uint32_t tag) {
    switch (tag) {
    case PORTAL:
    case TAG('B', 'P', 'I', 'N'):
    case TAG('B', 'P', 'n', 'N'):
        return (open_node){tag == PORTAL, true, 2};
    case TAG('B', 'P', 'I', 'n'):
    case TAG('B', 'P', 'n', 'n'):
        return (open_node){false, true, 1};
    case TAG('B', 'p', 'I', 'N'):
    case TAG('B', 'p', 'n', 'N'):
        return (open_node){false, false, 1};
    default:
        return (open_node){0};
    }
}

static void read_leaf(walk *w) {
    w->only_positive = false;
    lv_skip(w->in, 4); // its index
    if (w->kind == LV_DAT_PHYSICS_TREE) {
        lv_skip(w->in, 4); // whether it is solid
        w->last_sphere = lv_read_sphere(w->in);
        lv_skip_list(w->in, 2); // polygons
        lv_skip_old_padding(w->in);
    }
}

static void read_node_start(walk *w, open_node node) {
    lv_plane plane = {.normal = lv_read_loose_vec3(w->in)};
    plane.offset = lv_read_loose(w->in);
    // A plane that was never filled in is told by its normal.
    const bool bounds_room =
        w->kind == LV_DAT_CELL_TREE && w->only_positive && fabs(lv_vec3_length(plane.normal) - 1) < 0.1;
    if ((bounds_room && !LV_PUSH(&w->planes, plane)) || !LV_PUSH(&w->stack, node))
        lv_reader_out_of_memory(w->in);
    w->only_positive &= node.has_positive;
}

// The fields of a node that come after all of its children.
static void read_node_end(walk *w, open_node node) {
    if (w->kind == LV_DAT_CELL_TREE || (w->kind == LV_DAT_PHYSICS_TREE && node.is_portal))
        return;
    w->last_sphere = lv_read_sphere(w->in);
    if (w->kind == LV_DAT_PHYSICS_TREE)
        return;
    const uint32_t polygons = lv_read_u32(w->in);
    const uint32_t portals = node.is_portal ? lv_read_count(w->in, 4) : 0;
    lv_read_span(w->in, polygons, 2);
    for (uint32_t i = 0; i < portals; i++) {
        lv_dat_portal portal = {.polygon = lv_read_u16(w->in)};
        portal.doorway = lv_read_u16(w->in);
        if (!LV_PUSH(&w->portals, portal))
            lv_reader_out_of_memory(w->in);
    }
    lv_skip_old_padding(w->in);
}

lv_dat_tree lv_dat_read_tree(lv_reader *in, lv_dat_tree_kind kind) {
    walk w = {.in = in, .kind = kind, .only_positive = true};
    do {
        if (w.stack.count)
            w.stack.items[w.stack.count - 1].children_left--;
        const uint32_t tag = lv_read_u32(in);
        if (tag == LEAF)
            read_leaf(&w);
        else
            read_node_start(&w, node_of(tag));
        while (w.stack.count && !w.stack.items[w.stack.count - 1].children_left)
            read_node_end(&w, w.stack.items[--w.stack.count]);
    } while (w.stack.count && lv_reader_ok(in));

    const lv_dat_tree tree = {w.last_sphere, (uint32_t)w.portals.count, (uint32_t)w.planes.count,
                              lv_arena_copy(in->arena, w.portals.items, w.portals.count, sizeof(lv_dat_portal)),
                              lv_arena_copy(in->arena, w.planes.items, w.planes.count, sizeof(lv_plane))};
    if (!tree.portals || !tree.planes)
        lv_reader_out_of_memory(in);
    free(w.stack.items);
    free(w.portals.items);
    free(w.planes.items);
    return tree;
}
