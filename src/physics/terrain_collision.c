#include "physics/terrain_collision.h"

#include <stdlib.h>

#include "math/polygon.h"
#include "terrain/mesher.h"
#include "world/placement.h"

enum {
    MAX_CELLS = 32,   // in a body's radius
    MAX_CORNERS = 32, // of a piece of a triangle. Each side that it is clipped by may add one
    FEW_CUTOUTS = 8,
};

// What rounding leaves where a cut's side runs along a cell's, or along another cut's.
#define SLIVER 1e-9 // square metres
#define GRAZE 1e-7  // metres

typedef struct outline {
    size_t count;
    lv_vec3 corners[MAX_CORNERS];
} outline;

typedef struct cutter {
    const lv_collision_world *collision;
    lv_rect near;
    LV_ARRAY(outline) pieces; // still to be cut
    lv_triangle_visitor *visit;
    void *context;
    bool out_of_memory;
} cutter;

// For the first few cuts that take something from a piece.
typedef struct search {
    const lv_cutout *all, *first;
    const outline *piece;
    lv_aabb box;
    int count;
} search;

static outline in_front(const outline *whole, lv_plane plane) {
    outline part;
    part.count = lv_polygon_clip(whole->corners, whole->count, plane, part.corners, MAX_CORNERS);
    return part;
}

static void note_cutout(void *context, size_t index) {
    search *s = context;
    const lv_cutout *cutout = &s->all[index];
    if (lv_rect_is_empty(lv_rect_intersection(cutout->bounds, lv_aabb_rect(s->box))))
        return;
    lv_plane sides[LV_ORIENTED_RECT_SIDES];
    lv_oriented_rect_sides(&(lv_oriented_rect){cutout->shape.transform, lv_rect_grow(cutout->shape.rect, -GRAZE)},
                           sides);
    outline shared = in_front(s->piece, sides[0]);
    for (int side = 1; side < LV_ORIENTED_RECT_SIDES && shared.count >= 3; side++)
        shared = in_front(&shared, sides[side]);
    if (shared.count < 3)
        return;
    s->first = s->first ? s->first : cutout;
    if (++s->count > FEW_CUTOUTS)
        s->box = LV_EMPTY_AABB;
}

static void keep(cutter *c, outline piece) {
    c->out_of_memory |= piece.count >= 3 && !LV_PUSH(&c->pieces, piece);
}

// Across its longer side.
static void halve(cutter *c, const outline *piece, lv_rect bounds) {
    const lv_vec2 size = lv_vec2_sub(bounds.max, bounds.min);
    const lv_vec3 across = {size.x >= size.y, size.x < size.y, 0};
    const lv_plane middle = {across, -lv_vec2_dot(lv_vec3_xy(across), lv_vec2_lerp(bounds.min, bounds.max, 0.5))};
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
static void take_away(cutter *c, outline piece, const lv_cutout *cutout) {
    lv_plane sides[LV_ORIENTED_RECT_SIDES];
    lv_oriented_rect_sides(&cutout->shape, sides);
    for (int side = 0; side < LV_ORIENTED_RECT_SIDES; side++) {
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
static void cutout_piece(cutter *c, outline piece) {
    lv_aabb box = LV_EMPTY_AABB;
    for (size_t i = 0; i < piece.count; i++)
        box = lv_aabb_include(box, piece.corners[i]);
    const lv_rect bounds = lv_aabb_rect(box), wanted = lv_rect_intersection(bounds, c->near);
    if (lv_rect_is_empty(wanted))
        return;
    if (piece.count + LV_ORIENTED_RECT_SIDES > MAX_CORNERS) {
        split_along_diagonal(c, &piece);
        return;
    }
    search s = {.all = lv_world_contents(c->collision->world)->cutouts.items,
                .piece = &piece,
                .box = lv_aabb_from_rect(wanted, 0, 0)};
    lv_bvh_search(&c->collision->cutouts, &s.box, note_cutout, &s);
    if (!s.first)
        visit_piece(c, &piece);
    else if (s.count > FEW_CUTOUTS &&
             lv_vec2_distance(bounds.min, bounds.max) > 4 * lv_vec2_distance(s.first->bounds.min, s.first->bounds.max))
        halve(c, &piece, bounds);
    else
        take_away(c, piece, s.first);
}

static void cutout_triangle(void *context, const lv_triangle *whole) {
    cutter *c = context;
    cutout_piece(c, (outline){3, {whole->corners[0], whole->corners[1], whole->corners[2]}});
    while (c->pieces.count)
        cutout_piece(c, c->pieces.items[--c->pieces.count]);
}

static void note_any(void *box, size_t index) {
    (void)index;
    *(lv_aabb *)box = LV_EMPTY_AABB;
}

void lv_terrain_visit_triangles(lv_collision_world *collision, lv_aabb box, lv_triangle_visitor *visit, void *context) {
    cutter c = {.collision = collision, .near = lv_aabb_rect(box), .visit = visit, .context = context};
    lv_aabb uncut = box;
    lv_bvh_search(&collision->cutouts, &uncut, note_any, &uncut);
    const bool is_cut = lv_aabb_is_empty(uncut);
    lv_mesh_visit(&lv_world_terrain(collision->world)->heightfield, box, is_cut ? cutout_triangle : visit,
                  is_cut ? &c : context);
    collision->out_of_memory |= c.out_of_memory;
    free(c.pieces.items);
}

bool lv_terrain_clip_cutouts(const lv_collision_world *collision, const lv_triangle *whole, lv_triangle_visitor *visit,
                             void *context) {
    cutter c = {
        .collision = collision, .near = lv_aabb_rect(lv_triangle_bounds(whole)), .visit = visit, .context = context};
    cutout_triangle(&c, whole);
    free(c.pieces.items);
    return !c.out_of_memory;
}

lv_ground_side lv_ground_side_of(const lv_world *world, lv_vec3 point) {
    point = lv_world_to_terrain(world, point);
    const double ground = lv_world_terrain_height_or(world, lv_vec3_xy(point), NAN);
    if (isnan(ground))
        return LV_OFF_THE_MAP;
    return point.z >= ground                           ? LV_OVER_GROUND
           : lv_world_is_cut(world, lv_vec3_xy(point)) ? LV_DOWN_A_CUTOUT
                                                       : LV_UNDER_GROUND;
}

lv_vec3 lv_ground_surface(const lv_world *world, lv_sphere buried) {
    lv_vec3 point = lv_world_to_terrain(world, buried.centre);
    lv_ground ground;
    if (lv_sample_heightfield(&lv_world_terrain(world)->heightfield, lv_vec3_xy(point), &ground))
        point.z = ground.z + buried.radius / ground.normal.z;
    return lv_world_from_terrain(world, point);
}

bool lv_check_body_size(const lv_world *world, double radius, const char *body, lv_error *err) {
    const lv_vec2 cell = lv_world_grid(world)->cell;
    return radius <= MAX_CELLS * lv_min(cell.x, cell.y) ||
           LV_FAIL(err, LV_ERROR_LIMIT, "%s has a radius of %g m, which is over the limit of %d cells of %g m", body,
                   radius, MAX_CELLS, lv_min(cell.x, cell.y));
}
