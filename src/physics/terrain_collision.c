#include "physics/terrain_collision.h"

#include <stdlib.h>

#include "math/polygon.h"
#include "terrain/mesher.h"
#include "world/placement.h"

enum {
    MOST_CELLS = 32,   // in a body's radius
    MOST_CORNERS = 32, // of a piece of a triangle. Each side that it is clipped by may add one
    FEW_CUTS = 8,
};

// What rounding leaves where a cut's side runs along a cell's, or along another cut's.
#define SLIVER 1e-9 // square metres
#define GRAZE 1e-7  // metres

typedef struct outline {
    size_t count;
    lv_vec3 corners[MOST_CORNERS];
} outline;

typedef struct cutter {
    const lv_solids *solids;
    lv_rect near;
    LV_ARRAY(outline) pieces; // still to be cut
    lv_triangle_visitor *visit;
    void *context;
    bool out_of_memory;
} cutter;

// For the first few cuts that take something from a piece.
typedef struct search {
    const lv_cut *all, *first;
    const outline *piece;
    lv_box box;
    int count;
} search;

static outline in_front(const outline *whole, lv_plane plane) {
    outline part;
    part.count = lv_polygon_clip(whole->corners, whole->count, plane, part.corners, MOST_CORNERS);
    return part;
}

static void note_cut(void *context, size_t index) {
    search *s = context;
    const lv_cut *cut = &s->all[index];
    if (lv_rect_is_empty(lv_rect_overlap(cut->bounds, lv_box_rect(s->box))))
        return;
    lv_plane sides[LV_PLOT_SIDES];
    lv_plot_sides(&(lv_plot){cut->plot.frame, lv_rect_grow(cut->plot.rect, -GRAZE)}, sides);
    outline shared = in_front(s->piece, sides[0]);
    for (int side = 1; side < LV_PLOT_SIDES && shared.count >= 3; side++)
        shared = in_front(&shared, sides[side]);
    if (shared.count < 3)
        return;
    s->first = s->first ? s->first : cut;
    if (++s->count > FEW_CUTS)
        s->box = LV_EMPTY_BOX;
}

static void keep(cutter *c, outline piece) {
    c->out_of_memory |= piece.count >= 3 && !LV_PUSH(&c->pieces, piece);
}

// Across its longer side.
static void halve(cutter *c, const outline *piece, lv_rect bounds) {
    const lv_vec2 size = lv_vec2_sub(bounds.max, bounds.min);
    const lv_vec3 across = {size.x >= size.y, size.x < size.y, 0};
    const lv_plane middle = {across, -lv_vec2_dot(lv_vec3_xy(across), lv_vec2_mix(bounds.min, bounds.max, 0.5))};
    keep(c, in_front(piece, middle));
    keep(c, in_front(piece, lv_plane_reversed(middle)));
}

static void split_along_diagonal(cutter *c, const outline *piece) {
    const size_t middle = piece->count / 2;
    outline half = *piece;
    half.count = middle + 1;
    keep(c, half);
    for (half.count = 1; middle + half.count <= piece->count; half.count++)
        half.corners[half.count] = piece->corners[middle + half.count - 1];
    keep(c, half);
}

// The piece gives way to the up to four that lie beyond the cut's sides.
static void take_away(cutter *c, outline piece, const lv_cut *cut) {
    lv_plane sides[LV_PLOT_SIDES];
    lv_plot_sides(&cut->plot, sides);
    for (int side = 0; side < LV_PLOT_SIDES; side++) {
        keep(c, in_front(&piece, lv_plane_reversed(sides[side])));
        piece = in_front(&piece, sides[side]);
    }
}

static void visit_piece(const cutter *c, const outline *piece) {
    for (size_t k = 2; k < piece->count; k++) {
        const lv_triangle triangle = {{piece->corners[0], piece->corners[k - 1], piece->corners[k]}};
        if (lv_triangle_normal(&triangle).z > 2 * SLIVER)
            c->visit(c->context, &triangle);
    }
}

// A piece costs one short search, however many cuts there are. Among many small ones it is halved first, which keeps
// what is left from being needles.
static void cut_piece(cutter *c, outline piece) {
    lv_box box = LV_EMPTY_BOX;
    for (size_t i = 0; i < piece.count; i++)
        box = lv_box_include(box, piece.corners[i]);
    const lv_rect bounds = lv_box_rect(box), wanted = lv_rect_overlap(bounds, c->near);
    if (lv_rect_is_empty(wanted))
        return;
    if (piece.count + LV_PLOT_SIDES > MOST_CORNERS) {
        split_along_diagonal(c, &piece);
        return;
    }
    search s = {lv_world_furnishings(c->solids->world)->cuts.items, .piece = &piece, .box = lv_box_over(wanted, 0, 0)};
    lv_box_tree_search(&c->solids->cuts, &s.box, note_cut, &s);
    if (!s.first)
        visit_piece(c, &piece);
    else if (s.count > FEW_CUTS &&
             lv_vec2_distance(bounds.min, bounds.max) > 4 * lv_vec2_distance(s.first->bounds.min, s.first->bounds.max))
        halve(c, &piece, bounds);
    else
        take_away(c, piece, s.first);
}

static void cut_triangle(void *context, const lv_triangle *whole) {
    cutter *c = context;
    cut_piece(c, (outline){3, {whole->corners[0], whole->corners[1], whole->corners[2]}});
    while (c->pieces.count)
        cut_piece(c, c->pieces.items[--c->pieces.count]);
}

static void note_any(void *box, size_t index) {
    (void)index;
    *(lv_box *)box = LV_EMPTY_BOX;
}

void lv_ground_visit(lv_solids *solids, lv_box box, lv_triangle_visitor *visit, void *context) {
    cutter c = {solids, lv_box_rect(box), .visit = visit, .context = context};
    lv_box uncut = box;
    lv_box_tree_search(&solids->cuts, &uncut, note_any, &uncut);
    const bool is_cut = lv_box_is_empty(uncut);
    lv_mesh_visit(&lv_world_source(solids->world)->land, box, is_cut ? cut_triangle : visit, is_cut ? &c : context);
    solids->out_of_memory |= c.out_of_memory;
    free(c.pieces.items);
}

bool lv_ground_cut(const lv_solids *solids, const lv_triangle *whole, lv_triangle_visitor *visit, void *context) {
    cutter c = {solids, lv_box_rect(lv_triangle_bounds(whole)), .visit = visit, .context = context};
    cut_triangle(&c, whole);
    free(c.pieces.items);
    return !c.out_of_memory;
}

lv_ground_side lv_ground_side_of(const lv_world *world, lv_vec3 point) {
    point = lv_world_to_land(world, point);
    const double ground = lv_world_land_height_or(world, lv_vec3_xy(point), NAN);
    if (isnan(ground))
        return LV_OFF_THE_MAP;
    return point.z >= ground                           ? LV_OVER_GROUND
           : lv_world_is_cut(world, lv_vec3_xy(point)) ? LV_DOWN_A_CUT
                                                       : LV_UNDER_GROUND;
}

lv_vec3 lv_ground_surface(const lv_world *world, lv_sphere buried) {
    lv_vec3 point = lv_world_to_land(world, buried.centre);
    lv_ground ground;
    if (lv_sample_land(&lv_world_source(world)->land, lv_vec3_xy(point), &ground))
        point.z = ground.z + buried.radius / ground.normal.z;
    return lv_world_from_land(world, point);
}

bool lv_ground_check_size(const lv_world *world, double radius, const char *body, lv_error *err) {
    const lv_vec2 cell = lv_world_source(world)->land.grid.cell;
    return radius <= MOST_CELLS * lv_min(cell.x, cell.y) ||
           LV_FAIL(err, LV_ERROR_LIMIT, "%s has a radius of %g m, which is over the limit of %d cells of %g m", body,
                   radius, MOST_CELLS, lv_min(cell.x, cell.y));
}
