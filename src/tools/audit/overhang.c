#include "tools/audit/overhang.h"

#include "terrain/crossings.h"

#define MAX_WALL_NORMAL_Z 0.95 // the edges of a flatter triangle may be inside the base, and not around it
#define STEP 0.25              // metres between the points that are tried on other instances

enum { MAX_STEPS = 400 };

typedef struct overhang_query {
    lv_collision_world *collision;
    const lv_instance *building;
    double level, top;
    lv_gap greatest;

    lv_vec3 from, to; // the edge that is being measured
    bool has_support; // an instance is under some of it
    lv_vec3 foot;     // the point that is being measured
    double support;   // the height of the highest support that has been found under that
    lv_collider_query search;
} overhang_query;

static bool beats_greatest(const overhang_query *query) {
    return query->foot.z - query->support > lv_max(query->greatest.size, LV_OVERHANG_TOLERANCE);
}

static void raise_support(void *context, const lv_collider *collider) {
    overhang_query *query = context;
    const lv_instance *other = &collider->instance;
    if (other->id == query->building->id || collider->bounds.min.z > query->level - LV_MIN_SUPPORT_DEPTH)
        return;
    const lv_ray down = {{query->foot.x, query->foot.y, query->top}, {0, 0, -1}, 0, INFINITY};
    lv_triangle hit;
    const double distance =
        lv_triangle_bvh_ray(lv_collision_world_bvh(query->collision, other->model, LV_GEOMETRY_VISUAL),
                            lv_ray_to_local(down, other->transform, other->scale), &hit);
    query->has_support |= query->top - distance > query->support;
    query->support = lv_max(query->support, query->top - distance);
    if (!beats_greatest(query)) // in a pile, the rest of the column would make the audit quadratic
        query->search.box = LV_EMPTY_AABB;
}

static void measure_point(void *context, double fraction) {
    overhang_query *query = context;
    const lv_world *world = query->collision->world;
    query->foot = lv_vec3_lerp(query->from, query->to, fraction);
    const lv_vec2 at = lv_vec3_xy(query->foot);
    query->support = lv_max(lv_world_terrain_height_or(world, at, NAN), lv_terrain_sea_level(lv_world_terrain(world)));
    if (!beats_greatest(query)) // also where there is no terrain
        return;
    query->search = (lv_collider_query){lv_aabb_from_rect((lv_rect){at, at}, query->support, query->top),
                                        .visit = raise_support, .context = query};
    lv_collider_query_world(query->collision, &query->search);
    if (beats_greatest(query))
        query->greatest = (lv_gap){query->foot.z - query->support, query->foot};
}

// Over the terrain alone, the gap is greatest at an end or where the edge crosses from one triangle to another.
static void measure_edge(overhang_query *query) {
    const lv_vec2 from = lv_vec3_xy(query->from), to = lv_vec3_xy(query->to);
    query->has_support = false;
    measure_point(query, 0);
    measure_point(query, 1);
    lv_crossings_visit(lv_world_grid(query->collision->world), from, to, measure_point, query);
    const int steps = (int)lv_min(lv_vec2_distance(from, to) / STEP, MAX_STEPS);
    for (int i = 1; query->has_support && i < steps; i++)
        measure_point(query, (double)i / steps);
}

static void measure_triangle(void *context, const lv_triangle *own) {
    overhang_query *query = context;
    const lv_triangle t = lv_triangle_transform(*own, query->building->transform, query->building->scale);
    if (fabs(lv_vec3_normalise(lv_triangle_normal(&t)).z) > MAX_WALL_NORMAL_Z)
        return;
    for (int i = 0; i < 3; i++) {
        query->from = t.corners[i];
        query->to = t.corners[(i + 1) % 3];
        // Only the lowest edges count, and not the top of a slab that is thinner than the tolerance.
        const bool is_lowest =
            fabs(query->from.z - query->to.z) < t.corners[(i + 2) % 3].z - lv_max(query->from.z, query->to.z);
        if (is_lowest && fabs(query->from.z - query->level) <= LV_OVERHANG_TOLERANCE &&
            fabs(query->to.z - query->level) <= LV_OVERHANG_TOLERANCE)
            measure_edge(query);
    }
}

lv_gap lv_overhang_of(lv_collision_world *collision, const lv_instance *building, double level) {
    const lv_aabb bounds = lv_gap_bounds(collision, building);
    const lv_aabb base =
        lv_aabb_from_rect(lv_aabb_rect(bounds), level - LV_OVERHANG_TOLERANCE, level + LV_OVERHANG_TOLERANCE);
    overhang_query query = {collision, building, level, bounds.max.z};
    lv_triangle_bvh_query_box(lv_collision_world_bvh(collision, building->model, LV_GEOMETRY_VISUAL),
                              lv_aabb_to_local(base, building->transform, building->scale), measure_triangle, &query);
    return query.greatest;
}
