#include "physics/terrain_collision.h"

#include <stdlib.h>

#include "math/polygon.h"
#include "terrain/mesher.h"
#include "world/placement.h"

enum {
    MAX_CELLS = 32,   // in a body's radius
    MAX_CORNERS = 32, // of a piece of a triangle; each clipping plane may add one
    FEW_CUTOUTS = 8,
};

// Tolerances for rounding error where a cutout's side runs along that of a cell or of another cutout.
#define MIN_AREA 1e-9    // square metres
#define MIN_OVERLAP 1e-7 // metres

typedef struct convex_polygon {
    size_t count;
    lv_vec3 corners[MAX_CORNERS];
} convex_polygon;

typedef struct clipper {
    const lv_world *world;
    const lv_bvh *cutouts;
    lv_rect region;
    LV_ARRAY(convex_polygon) pieces; // a stack of the pieces that are still to be clipped
    lv_triangle_visitor *visit;
    void *context;
    bool out_of_memory;
} clipper;

// Finds the first cutout that overlaps a piece, and counts the others up to just over FEW_CUTOUTS.
typedef struct cutout_search {
    const lv_cutout *all, *first;
    const convex_polygon *piece;
    lv_aabb box;
    int count;
} cutout_search;

static convex_polygon clip_to_plane(const convex_polygon *whole, lv_plane plane) {
    convex_polygon part;
    part.count = lv_polygon_clip(whole->corners, whole->count, plane, part.corners, MAX_CORNERS);
    return part;
}

static void count_cutout(void *context, size_t index) {
    cutout_search *s = context;
    const lv_cutout *cutout = &s->all[index];
    if (!lv_rects_overlap(cutout->bounds, lv_aabb_rect(s->box)))
        return;
    lv_plane sides[LV_ORIENTED_RECT_SIDES];
    lv_oriented_rect_sides(&(lv_oriented_rect){cutout->shape.transform, lv_rect_grow(cutout->shape.rect, -MIN_OVERLAP)},
                           sides);
    convex_polygon shared = clip_to_plane(s->piece, sides[0]);
    for (int side = 1; side < LV_ORIENTED_RECT_SIDES && shared.count >= 3; side++)
        shared = clip_to_plane(&shared, sides[side]);
    if (shared.count < 3)
        return;
    s->first = s->first ? s->first : cutout;
    if (++s->count > FEW_CUTOUTS)
        s->box = LV_EMPTY_AABB;
}

static void push_piece(clipper *c, convex_polygon piece) {
    c->out_of_memory |= piece.count >= 3 && !LV_PUSH(&c->pieces, piece);
}

// Splits a piece across its longer side.
static void halve(clipper *c, const convex_polygon *piece, lv_rect bounds) {
    const lv_vec2 size = lv_vec2_sub(bounds.max, bounds.min);
    const lv_vec3 across = {size.x >= size.y, size.x < size.y, 0};
    const lv_plane middle = {across, -lv_vec2_dot(lv_vec3_xy(across), lv_vec2_lerp(bounds.min, bounds.max, 0.5))};
    push_piece(c, clip_to_plane(piece, middle));
    push_piece(c, clip_to_plane(piece, lv_plane_reversed(middle)));
}

static void split_along_diagonal(clipper *c, const convex_polygon *piece) {
    const size_t middle = piece->count / 2;
    convex_polygon half = *piece;
    half.count = middle + 1;
    push_piece(c, half);
    for (half.count = 1; middle + half.count <= piece->count; half.count++)
        half.corners[half.count] = piece->corners[middle + half.count - 1];
    push_piece(c, half);
}

// Replaces the piece with up to four pieces that lie outside the cutout's sides.
static void subtract_cutout(clipper *c, convex_polygon piece, const lv_cutout *cutout) {
    lv_plane sides[LV_ORIENTED_RECT_SIDES];
    lv_oriented_rect_sides(&cutout->shape, sides);
    for (int side = 0; side < LV_ORIENTED_RECT_SIDES; side++) {
        push_piece(c, clip_to_plane(&piece, lv_plane_reversed(sides[side])));
        piece = clip_to_plane(&piece, sides[side]);
    }
}

static void visit_piece(const clipper *c, const convex_polygon *piece) {
    for (size_t k = 2; k < piece->count; k++) {
        const lv_triangle triangle = {{piece->corners[0], piece->corners[k - 1], piece->corners[k]}};
        if (lv_triangle_normal(&triangle).z > 2 * MIN_AREA)
            c->visit(c->context, &triangle);
    }
}

// Each piece costs one short search, however many cutouts there are. A piece among many small cutouts is halved first,
// which avoids long thin slivers.
static void clip_piece(clipper *c, convex_polygon piece) {
    lv_aabb box = LV_EMPTY_AABB;
    for (size_t i = 0; i < piece.count; i++)
        box = lv_aabb_include(box, piece.corners[i]);
    const lv_rect bounds = lv_aabb_rect(box), wanted = lv_rect_intersection(bounds, c->region);
    if (lv_rect_is_empty(wanted))
        return;
    if (piece.count + LV_ORIENTED_RECT_SIDES > MAX_CORNERS) {
        split_along_diagonal(c, &piece);
        return;
    }
    cutout_search s = {
        .all = lv_world_contents(c->world)->cutouts.items, .piece = &piece, .box = lv_aabb_from_rect(wanted, 0, 0)};
    lv_bvh_search(c->cutouts, &s.box, count_cutout, &s);
    if (!s.first)
        visit_piece(c, &piece);
    else if (s.count > FEW_CUTOUTS &&
             lv_vec2_distance(bounds.min, bounds.max) > 4 * lv_vec2_distance(s.first->bounds.min, s.first->bounds.max))
        halve(c, &piece, bounds);
    else
        subtract_cutout(c, piece, s.first);
}

static void clip_triangle(void *context, const lv_triangle *whole) {
    clipper *c = context;
    clip_piece(c, (convex_polygon){3, {whole->corners[0], whole->corners[1], whole->corners[2]}});
    while (c->pieces.count)
        clip_piece(c, c->pieces.items[--c->pieces.count]);
}

// Empties the query box, which ends the search and shows that there was a hit.
static void stop_at_first(void *box, size_t index) {
    (void)index;
    *(lv_aabb *)box = LV_EMPTY_AABB;
}

void lv_terrain_visit_triangles(lv_collision_world *collision, lv_aabb box, lv_triangle_visitor *visit, void *context) {
    clipper c = {collision->world, lv_collision_world_cutouts(collision), lv_aabb_rect(box), .visit = visit,
                 .context = context};
    lv_aabb uncut = box;
    lv_bvh_search(c.cutouts, &uncut, stop_at_first, &uncut);
    const bool is_cut = lv_aabb_is_empty(uncut);
    lv_mesh_visit(&lv_world_terrain(collision->world)->heightfield, box, is_cut ? clip_triangle : visit,
                  is_cut ? &c : context);
    collision->out_of_memory |= c.out_of_memory;
    free(c.pieces.items);
}

bool lv_terrain_clip_cutouts(const lv_world *world, const lv_bvh *cutouts, const lv_triangle *whole,
                             lv_triangle_visitor *visit, void *context) {
    clipper c = {world, cutouts, lv_aabb_rect(lv_triangle_bounds(whole)), .visit = visit, .context = context};
    clip_triangle(&c, whole);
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
