#include "physics/ground.h"

#include <stdlib.h>

#include "base/polygon.h"
#include "terrain/mesher.h"
#include "world/placement.h"

enum {
    MOST_CELLS = 32,   // in a body's radius
    MOST_CORNERS = 64, // of what cuts leave of a triangle: each adds a few, and only the nearest count
};

#define SLIVER 1e-9 // square metres: what rounding leaves where a cut's side runs along a cell's

typedef struct outline {
    size_t count;
    lv_vec3 corners[MOST_CORNERS];
} outline;

typedef struct cutter {
    const lv_cut *all_cuts;
    lv_rect near;
    LV_ARRAY(const lv_cut *) cuts; // that reach into it
    LV_ARRAY(outline) pieces;
    lv_triangle_visitor *visit;
    void *context;
    bool out_of_memory;
} cutter;

static void note_cut(void *context, size_t index) {
    cutter *c = context;
    const lv_cut *cut = &c->all_cuts[index];
    if (!lv_rect_is_empty(lv_rect_overlap(cut->bounds, c->near)))
        c->out_of_memory |= !LV_PUSH(&c->cuts, cut);
}

static outline in_front(const outline *whole, lv_plane plane) {
    outline part;
    part.count = lv_polygon_clip(whole->corners, whole->count, plane, part.corners, MOST_CORNERS);
    return part;
}

static bool is_near(const cutter *c, const outline *piece) {
    lv_box bounds = LV_EMPTY_BOX;
    for (size_t i = 0; i < piece->count; i++)
        bounds = lv_box_include(bounds, piece->corners[i]);
    return piece->count >= 3 && !lv_rect_is_empty(lv_rect_overlap(lv_box_rect(bounds), c->near));
}

// Each piece that it reaches into gives way to the up to four that lie beyond its sides.
static void take_away(cutter *c, const lv_cut *cut) {
    lv_plane sides[LV_PLOT_SIDES];
    lv_plot_sides(&cut->plot, sides);
    for (size_t i = c->pieces.count; i--;) {
        outline rest = c->pieces.items[i], beyond[LV_PLOT_SIDES];
        for (int side = 0; side < LV_PLOT_SIDES; side++) {
            beyond[side] = in_front(&rest, lv_plane_reversed(sides[side]));
            rest = in_front(&rest, sides[side]);
        }
        if (rest.count < 3)
            continue;
        c->pieces.items[i] = c->pieces.items[--c->pieces.count];
        for (int side = 0; side < LV_PLOT_SIDES; side++)
            if (is_near(c, &beyond[side]))
                c->out_of_memory |= !LV_PUSH(&c->pieces, beyond[side]);
    }
}

static void cut_triangle(void *context, const lv_triangle *whole) {
    cutter *c = context;
    c->pieces.count = 0;
    c->out_of_memory |= !LV_PUSH(&c->pieces, (outline){3, {whole->corners[0], whole->corners[1], whole->corners[2]}});
    for (size_t i = 0; i < c->cuts.count; i++)
        take_away(c, c->cuts.items[i]);
    for (size_t i = 0; i < c->pieces.count; i++) {
        const lv_vec3 *corners = c->pieces.items[i].corners;
        for (size_t k = 2; k < c->pieces.items[i].count; k++) {
            const lv_triangle triangle = {{corners[0], corners[k - 1], corners[k]}};
            if (lv_triangle_normal(&triangle).z > 2 * SLIVER)
                c->visit(c->context, &triangle);
        }
    }
}

static cutter cutter_near(const lv_solids *solids, lv_box box, lv_triangle_visitor *visit, void *context) {
    cutter c = {lv_world_furnishings(solids->world)->cuts.items, lv_box_rect(box), .visit = visit, .context = context};
    lv_box_tree_near(&solids->cuts, box, note_cut, &c);
    return c;
}

// False if memory ran out.
static bool finish(cutter *c) {
    free(c->cuts.items);
    free(c->pieces.items);
    return !c->out_of_memory;
}

void lv_ground_visit(lv_solids *solids, lv_box box, lv_triangle_visitor *visit, void *context) {
    cutter c = cutter_near(solids, box, visit, context);
    lv_mesh_visit(&lv_world_source(solids->world)->land, box, c.cuts.count ? cut_triangle : visit,
                  c.cuts.count ? &c : context);
    solids->out_of_memory |= !finish(&c);
}

bool lv_ground_cut(const lv_solids *solids, const lv_triangle *whole, lv_triangle_visitor *visit, void *context) {
    cutter c = cutter_near(solids, lv_triangle_bounds(whole), visit, context);
    cut_triangle(&c, whole);
    return finish(&c);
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
