// The roof of a volume. Every roof ends at the volume's top. A pitched one that does not suit its outline gives way to
// a simpler one, and in the end to a flat one.
#include "layers/features/building_mesh.h"

#include "layers/features/polygon.h"

// Metres.
#define OVERHANG 0.42
#define THICKNESS 0.17
#define WALL_GAP 0.06         // by which walls end below the top of an overhanging roof
#define MIN_WALL 1.0          // that is left above the highest ground
#define MIN_UNTAGGED_WALL 2.1 // the same, under a roof of no given height
#define MIN_RISE 0.3
#define MIN_UNTAGGED_RISE 1.3
#define LEVEL_ROOM 2.35 // that each tagged level keeps under a roof of no given height
#define CHIMNEY_SIDE 0.6

#define SLOPE 0.75             // rise over run, where the height allows it
#define MAX_RISE_FRACTION 0.46 // of the volume's height, for a roof of no given height

static const lv_builder_material WOODWORK = {LV_PLANKS, 0x86664A};

typedef struct roof {
    lv_building_mesher *m;
    const lv_volume *volume;
    const lv_outline *outline;
    lv_eaves eaves;
    double overhang, slope;
    bool is_underside;
} roof;

// The height from the eaves to the top, for a roof that runs this far.
static double rise_of(const lv_volume *volume, double run) {
    const lv_building_style *style = &volume->style;
    const double height = volume->top - volume->lowest;
    const double wall = style->roof_height > 0 ? MIN_WALL : MIN_UNTAGGED_WALL;
    const double room = volume->top - volume->highest - (volume->is_grounded ? wall : 0);
    const double spare = style->levels ? lv_max(height - LEVEL_ROOM * style->levels, MIN_UNTAGGED_RISE) : height;
    return lv_min(room, style->roof_height > 0 ? style->roof_height
                                               : lv_min(SLOPE * run, lv_min(spare, MAX_RISE_FRACTION * height)));
}

// ---- One plane

static void add_piece(void *context, const lv_vec2 *corners, size_t count) {
    const roof *r = context;
    const double up = r->is_underside ? -1 : 1;
    lv_vec3 points[LV_MAX_PIECE_CORNERS];
    for (size_t i = 0; i < count; i++) {
        const lv_vec2 p = corners[r->is_underside ? count - 1 - i : i];
        points[i] = (lv_vec3){p.x, p.y, r->eaves.height + lv_vec2_dot(r->eaves.gradient, p)};
    }
    const lv_builder_material material =
        r->is_underside ? (lv_builder_material){LV_PLASTER, r->volume->style.walls.tint} : r->volume->style.roof;
    lv_mesh_builder_face_towards(lv_mesh_builder_with(r->m->builder, material),
                                 lv_vec3_normalise((lv_vec3){-r->eaves.gradient.x, -r->eaves.gradient.y, up}), points,
                                 (int)count);
}

static void add_plane(roof *r) {
    lv_outline_tessellate(r->outline, add_piece, r);
}

static lv_eaves slope_skillion(const roof *r) {
    const lv_rect bounds = lv_outline_bounds(r->outline);
    const double tagged = r->volume->style.roof_direction - r->m->building->heading;
    const double narrow_way = bounds.max.x - bounds.min.x < bounds.max.y - bounds.min.y ? 90 : 180;
    const lv_vec2 uphill = lv_vec2_towards((lv_vec2){0}, isnan(tagged) ? narrow_way : tagged, -1);
    double low = INFINITY, high = -INFINITY;
    for (lv_edge e = {0}; lv_outline_next_edge(r->outline, &e);) {
        low = lv_min(low, lv_vec2_dot(uphill, e.from));
        high = lv_max(high, lv_vec2_dot(uphill, e.from));
    }
    const double slope = lv_max(rise_of(r->volume, (high - low) / 3), 0) / (high - low);
    return (lv_eaves){r->volume->top - slope * high, lv_vec2_scale(uphill, slope)};
}

// ---- The faces of a pitched roof, as a skeleton has them

static bool add_face(roof *r, lv_vec2 from, lv_vec2 to, lv_vec2 above_to, lv_vec2 above_from, double run) {
    const lv_vec2 inwards = lv_left_normal(from, to);
    const lv_skeleton_face face = {
        {{from.x, from.y, 0}, {to.x, to.y, 0}, {above_to.x, above_to.y, run}, {above_from.x, above_from.y, run}},
        inwards,
        fabs(lv_vec2_dot(lv_vec2_sub(above_to, from), inwards)) < 1e-6};
    return LV_PUSH(&r->m->faces, face);
}

// A four-sided house gets one level ridge, however far from a rectangle it was surveyed.
static bool span_quadrilateral(roof *r, const lv_vec2 *p, bool has_gables) {
    const double even = lv_vec2_distance(p[0], p[1]) + lv_vec2_distance(p[2], p[3]),
                 odd = lv_vec2_distance(p[1], p[2]) + lv_vec2_distance(p[3], p[0]);
    const int first = (even < odd) != (has_gables && r->volume->style.is_ridge_across); // the first edge under eaves
    const lv_vec2 a = p[first], b = p[first + 1], c = p[first + 2], d = p[(first + 3) % 4];
    const lv_vec2 start = lv_vec2_lerp(d, a, 0.5), end = lv_vec2_lerp(b, c, 0.5);
    const double run = (first ? even : odd) / 4, hip = has_gables ? 0 : lv_min(run / lv_vec2_distance(start, end), 0.5);
    const lv_vec2 near = lv_vec2_lerp(start, end, hip), far = lv_vec2_lerp(end, start, hip);
    return add_face(r, a, b, far, near, run) && add_face(r, c, d, near, far, run) && add_face(r, b, c, far, far, run) &&
           add_face(r, d, a, near, near, run);
}

static bool span_pyramid(roof *r) {
    lv_vec2 apex;
    bool ok = r->outline->ring_count == 1 && lv_outline_inner_point(r->outline, &apex);
    const double run = sqrt(lv_outline_area(r->outline)) / 2;
    for (lv_edge e = {0}; ok && lv_outline_next_edge(r->outline, &e);)
        ok = lv_vec2_cross(lv_vec2_sub(e.to, e.from), lv_vec2_sub(apex, e.from)) > 0 &&
             add_face(r, e.from, e.to, apex, apex, run);
    return ok;
}

static lv_vec2 corner_of(const lv_outline *outline, const lv_edge *edge, int offset) {
    const lv_ring ring = outline->rings[edge->ring];
    return outline->points[ring.first + (uint32_t)((int)(edge->end + ring.count) - 1 + offset) % ring.count];
}

// A gable closes the end of a wing: it meets both neighbours at about a right angle, and is no longer than their mean.
static bool is_wing_end(const lv_outline *outline, const lv_edge *e) {
    const lv_vec2 before = corner_of(outline, e, -1), after = corner_of(outline, e, 2),
                  own = lv_left_normal(e->from, e->to);
    return lv_vec2_cross(lv_left_normal(before, e->from), own) > 0.94 &&
           lv_vec2_cross(own, lv_left_normal(e->to, after)) > 0.94 &&
           2 * lv_vec2_distance(e->from, e->to) <= lv_vec2_distance(before, e->from) + lv_vec2_distance(e->to, after);
}

// The way that a corner moves when every edge moves a metre outwards.
static lv_vec2 mitre_at(const lv_outline *outline, const lv_edge *e) {
    return lv_skeleton_velocity(lv_left_normal(corner_of(outline, e, -1), e->from), -1, lv_left_normal(e->from, e->to),
                                -1);
}

// The overhang is less where a corner is sharp, or an edge would vanish.
static double overhang_for(const lv_outline *outline) {
    double overhang = OVERHANG;
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e);) {
        lv_edge next = {e.to, corner_of(outline, &e, 2), e.ring, e.end % outline->rings[e.ring].count + 1};
        const lv_vec2 mitre = mitre_at(outline, &e);
        const double shrinking =
            lv_vec2_cross(lv_vec2_sub(mitre, mitre_at(outline, &next)), lv_left_normal(e.from, e.to));
        overhang = lv_min(overhang, LV_MAX_EAVES / lv_vec2_length(mitre));
        overhang = shrinking > 0 ? lv_min(overhang, 0.9 * lv_vec2_distance(e.from, e.to) / shrinking) : overhang;
    }
    return overhang > THICKNESS ? overhang : 0;
}

static bool span_skeleton(roof *r, bool has_gables, double overhang) {
    const lv_outline *outline = r->outline;
    lv_vec2 points[LV_SKELETON_MAX_POINTS] = {{0}};
    bool is_gable[LV_SKELETON_MAX_POINTS] = {0};
    size_t count = 0;
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e); count++) {
        const bool follows_gable = (e.end > 1 && is_gable[count - 1]) ||
                                   (e.end == outline->rings[e.ring].count && is_gable[count + 1 - e.end]);
        points[count] = lv_vec2_add(e.from, lv_vec2_scale(mitre_at(outline, &e), overhang));
        is_gable[count] = has_gables && !follows_gable && is_wing_end(outline, &e);
    }
    r->overhang = overhang;
    r->m->faces.count = 0;
    return count == 4 && lv_outline_is_convex(outline)
               ? span_quadrilateral(r, points, has_gables)
               : lv_skeleton_build(&(lv_outline){points, outline->rings, outline->ring_count}, is_gable, &r->m->faces);
}

static bool find_faces(roof *r) {
    const lv_roof_shape shape = r->volume->style.shape;
    r->m->faces.count = 0;
    if (shape == LV_ROOF_PYRAMIDAL && span_pyramid(r))
        return true;
    if (lv_outline_point_count(r->outline) > LV_SKELETON_MAX_POINTS)
        return false;
    const double overhang = r->m->heightfield ? overhang_for(r->outline) : 0;
    const bool has_gables = shape == LV_ROOF_GABLED;
    return span_skeleton(r, has_gables, overhang) || (overhang > 0 && span_skeleton(r, has_gables, 0)) ||
           (has_gables && span_skeleton(r, false, 0));
}

// ---- Their triangles

// Returns the number of corners that are distinct.
static int raise_face(const roof *r, const lv_skeleton_face *face, lv_vec3 corners[4]) {
    int count = 0;
    for (int i = 0; i < 4; i++) {
        const lv_vec3 c = face->corners[i];
        corners[count] = (lv_vec3){c.x, c.y, r->eaves.height + (c.z - r->overhang) * r->slope};
        count += !count || lv_vec3_distance(corners[count], corners[count - 1]) > 1e-4;
    }
    return count;
}

static void add_board(const roof *r, lv_vec3 from, lv_vec3 to, lv_vec2 outwards) {
    const lv_vec3 corners[] = {{from.x, from.y, from.z - THICKNESS}, {to.x, to.y, to.z - THICKNESS}, to, from};
    lv_mesh_builder_face_towards(lv_mesh_builder_with(r->m->builder, WOODWORK), (lv_vec3){outwards.x, outwards.y, 0},
                                 corners, 4);
}

// The gable stands on the wall, inside the overhang, and barge boards finish the roof above it.
static void add_gable(const roof *r, const lv_skeleton_face *face) {
    const lv_vec2 outwards = lv_vec2_scale(face->inwards, -1);
    const double drop = r->overhang > 0 ? WALL_GAP : 0;
    const lv_builder_material *walls = &r->volume->style.walls;
    lv_vec3 corners[4], clipped[5];
    const int count = raise_face(r, face, corners);
    if (r->overhang > 0 && count >= 3) {
        add_board(r, corners[0], corners[count - 1], outwards);
        add_board(r, corners[2], corners[1], outwards);
    }
    for (int i = 0; i < count; i++)
        corners[i] = lv_vec3_sub(corners[i], (lv_vec3){outwards.x * r->overhang, outwards.y * r->overhang, drop});
    const size_t left =
        lv_polygon_clip(corners, (size_t)count, (lv_plane){{0, 0, 1}, drop - r->eaves.height}, clipped, 5);
    lv_mesh_builder_face_towards(
        lv_mesh_builder_with(r->m->builder, (lv_builder_material){lv_facade_wall(walls->surface), walls->tint}),
        (lv_vec3){outwards.x, outwards.y, 0}, clipped, (int)left);
}

static void add_slope(const roof *r, const lv_skeleton_face *face) {
    lv_vec3 corners[4], under[4];
    const int count = raise_face(r, face, corners);
    const lv_vec3 normal = lv_vec3_normalise(lv_polygon_of(corners, (size_t)count).plane.normal);
    if (!(normal.z > 0))
        return;
    lv_mesh_builder_face_towards(lv_mesh_builder_with(r->m->builder, r->volume->style.roof), normal, corners, count);
    if (r->overhang == 0)
        return;
    for (int i = 0; i < count; i++)
        under[count - 1 - i] = lv_vec3_sub(corners[i], (lv_vec3){0, 0, THICKNESS});
    lv_mesh_builder_face_towards(lv_mesh_builder_with(r->m->builder, WOODWORK), lv_vec3_scale(normal, -1), under,
                                 count);
    if (face->corners[0].z == 0)
        add_board(r, corners[0], corners[1], lv_vec2_scale(face->inwards, -1));
}

// It stands on the largest slope, low enough to rise above the roof without passing the top.
static void add_chimney(const roof *r) {
    lv_vec3 foot = {0};
    double largest = 12; // square metres
    for (const lv_skeleton_face *face = r->m->faces.items; face < r->m->faces.items + r->m->faces.count; face++) {
        const lv_vec3 *c = face->corners;
        const double area = (lv_vec3_distance(c[0], c[1]) + lv_vec3_distance(c[2], c[3])) / 2 * (c[2].z - c[0].z);
        if (face->is_upright || area <= largest || c[2].z - c[0].z < 2.5)
            continue;
        largest = area;
        foot = lv_vec3_lerp(lv_vec3_lerp(c[0], c[1], 0.3), lv_vec3_lerp(c[3], c[2], 0.3), 0.5);
        foot.z = r->eaves.height + (foot.z - r->overhang) * r->slope;
    }
    const double half = CHIMNEY_SIDE / 2, top = lv_min(r->volume->top, foot.z + 1.5) - foot.z;
    if (foot.z == 0 || top < 0.7)
        return;
    const lv_mesh_builder builder = lv_mesh_builder_moved(r->m->builder, foot, 0);
    lv_mesh_builder_box(lv_mesh_builder_with(builder, (lv_builder_material){LV_MASONRY, 0xCFC6B4}),
                        (lv_vec3){-half, -half, -0.5}, (lv_vec3){half, half, top - 0.1});
    lv_mesh_builder_box(lv_mesh_builder_with(builder, (lv_builder_material){LV_PLASTER, 0x68645E}),
                        (lv_vec3){-half - 0.07, -half - 0.07, top - 0.1}, (lv_vec3){half + 0.07, half + 0.07, top});
}

static bool add_pitched(roof *r) {
    if (!find_faces(r))
        return false;
    const lv_skeleton_faces *faces = &r->m->faces;
    double run = 0;
    for (size_t i = 0; i < faces->count; i++)
        run = lv_max(run, faces->items[i].corners[2].z - r->overhang);
    const double rise = rise_of(r->volume, run);
    if (!(rise >= MIN_RISE && run > 0.1))
        return false;
    r->slope = rise / run;
    r->eaves.height = r->volume->top - rise;
    for (size_t i = 0; i < faces->count; i++)
        (faces->items[i].is_upright ? add_gable : add_slope)(r, &faces->items[i]);
    if (r->m->heightfield && r->volume->style.has_chimney)
        add_chimney(r);
    r->eaves.height -= r->overhang > 0 ? WALL_GAP : 0;
    return true;
}

lv_eaves lv_mesher_add_roof(lv_building_mesher *m, const lv_volume *volume, const lv_outline *outline) {
    roof r = {m, volume, outline, {volume->top}};
    if (!volume->is_grounded)
        add_plane(&(roof){m, volume, outline, {volume->lowest}, .is_underside = true});
    if (volume->style.shape == LV_ROOF_SKILLION)
        r.eaves = slope_skillion(&r);
    if (!volume->style.shape || volume->style.shape == LV_ROOF_SKILLION || !add_pitched(&r))
        add_plane(&r);
    return r.eaves;
}
