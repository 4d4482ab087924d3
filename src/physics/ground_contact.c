#include "physics/ground_contact.h"

// Metres.
#define SKIN 1e-4    // that is left between the capsule and a wall
#define OVERLAP 2e-5 // that is not one, but rounding
#define PROBE_STEP 0.1
#define PROBE_BEYOND 0.2 // the edge of an obstacle: enough to top a step whose face is only just too steep
#define FLOOR_BELOW 0.25 // the base, on the steepest ground that can be stood on

enum { PROBES = 6, MOST_PUSHES = 10 };

// What the capsule comes to rest on when it is lowered.
typedef struct rest {
    const lv_triangle *on; // NULL for nothing
    double base_z;
    lv_vec3 point, normal;
} rest;

static bool is_walkable(const rest *r) {
    return r->on && r->normal.z >= LV_WALKABLE;
}

static bool is_steep(const lv_triangle *triangle) {
    return fabs(lv_vec3_unit(lv_triangle_normal(triangle)).z) < LV_WALKABLE;
}

static bool is_beside(const lv_triangle *triangle, lv_vec3 base) {
    return lv_vec2_distance(lv_rect_nearest(lv_box_rect(lv_triangle_bounds(triangle)), lv_vec3_xy(base)),
                            lv_vec3_xy(base)) <= LV_WALKER_RADIUS;
}

// Finds the first thing that it would touch, and the first floor that it could stand on. What is too high does not
// count.
static void lower(const lv_surroundings *around, const lv_stride *stride, lv_vec3 base, rest *first, rest *walkable) {
    const lv_sphere start = {{base.x, base.y, stride->highest + LV_WALKER_RADIUS + SKIN}, LV_WALKER_RADIUS};
    const lv_vec3 down = {0, 0, stride->lowest - stride->highest - SKIN};
    *first = *walkable = (rest){.base_z = -INFINITY};
    for (size_t i = 0; i < around->triangles.count; i++) {
        const lv_triangle *triangle = &around->triangles.items[i];
        const double share = is_beside(triangle, base) ? lv_triangle_sweep(triangle, start, down) : INFINITY;
        if (share > 1)
            continue;
        const lv_vec3 centre = lv_vec3_along(start.centre, down, share), point = lv_triangle_nearest(triangle, centre);
        const rest r = {triangle, centre.z - LV_WALKER_RADIUS, point, lv_vec3_unit(lv_vec3_sub(centre, point))};
        if (point.z <= stride->highest && r.base_z > first->base_z)
            *first = r;
        if (point.z <= stride->highest && r.base_z > walkable->base_z && is_walkable(&r) && !is_steep(triangle))
            *walkable = r;
    }
}

typedef struct overlap {
    double depth; // zero for none
    lv_vec3 normal;
    bool is_wall; // too steep to stand on, and too high to step on to
} overlap;

// Walls come first, or the stairs that run along one would be taken for the obstacle.
static overlap worst_overlap(const lv_surroundings *around, const lv_stride *stride, lv_vec3 base) {
    const lv_capsule body = lv_walker_capsule(base);
    overlap worst = {0};
    for (size_t i = 0; i < around->triangles.count; i++) {
        const lv_triangle *triangle = &around->triangles.items[i];
        if (!is_beside(triangle, base))
            continue;
        const lv_vec3 way = lv_triangle_to_segment(triangle, body.from, body.to);
        const double depth = body.radius - lv_vec3_length(way);
        if (depth <= OVERLAP)
            continue;
        const bool is_wall = is_steep(triangle) && lv_triangle_bounds(triangle).max.z > stride->highest;
        if (is_wall != worst.is_wall ? is_wall : depth > worst.depth)
            worst = (overlap){depth, lv_vec3_unit(way), is_wall};
    }
    return worst;
}

// Whether there is room to stand on top of an obstacle. There is none on a narrow ledge, or on a long steep slope.
static bool can_be_topped(const lv_surroundings *around, const lv_stride *stride, const rest *obstacle) {
    const lv_vec3 inwards = lv_vec3_unit((lv_vec3){-obstacle->normal.x, -obstacle->normal.y, 0});
    for (int probe = 0; probe < PROBES; probe++) {
        lv_vec3 base = lv_vec3_along(obstacle->point, inwards, PROBE_BEYOND - (PROBES - 1 - probe) * PROBE_STEP);
        rest first, walkable;
        lower(around, stride, base, &first, &walkable);
        base.z = first.base_z;
        if (is_walkable(&first) && first.point.z >= obstacle->point.z - SKIN &&
            worst_overlap(around, stride, base).depth == 0)
            return true;
    }
    return false;
}

static lv_foothold stand_at(const lv_surroundings *around, const lv_stride *stride, lv_vec3 base) {
    rest first, walkable;
    lower(around, stride, base, &first, &walkable);
    if (is_walkable(&first) || (first.on && can_be_topped(around, stride, &first)))
        return (lv_foothold){
            {base.x, base.y, first.base_z}, is_walkable(&first) ? LV_STANDING : LV_CLAMBERING, first.point.z};
    // Against an obstacle, the ground still bears it up.
    const bool is_borne = walkable.base_z >= base.z - OVERLAP;
    return (lv_foothold){{base.x, base.y, is_borne ? walkable.base_z : base.z},
                         is_borne ? LV_STANDING : LV_UNSUPPORTED,
                         walkable.point.z};
}

lv_box lv_stride_reach(const lv_stride *stride) {
    const double reach = 2 * LV_WALKER_RADIUS + PROBE_BEYOND + stride->leeway;
    const lv_vec2 at = lv_vec3_xy(stride->base);
    return lv_box_over(lv_rect_grow((lv_rect){at, at}, reach), stride->lowest - FLOOR_BELOW,
                       lv_max(stride->highest, stride->base.z) + LV_WALKER_HEIGHT);
}

bool lv_foothold_find(const lv_surroundings *around, const lv_stride *stride, lv_foothold *found) {
    lv_vec3 base = stride->base;
    for (int push = 0; push < MOST_PUSHES; push++) {
        *found = stand_at(around, stride, base);
        const overlap worst = worst_overlap(around, stride, found->base);
        if (worst.depth == 0)
            return true;
        const lv_vec3 away = {worst.normal.x, worst.normal.y, 0};
        if (lv_vec3_length(away) * stride->leeway < worst.depth)
            return false;
        base = lv_vec3_along(base, away, (worst.depth + SKIN) / lv_vec3_dot(away, away));
        if (lv_vec3_distance(base, stride->base) > stride->leeway)
            return false;
    }
    return false;
}

double lv_foothold_floor(const lv_surroundings *around, lv_vec3 base) {
    const lv_ray down = {base, {0, 0, -1}, -SKIN, FLOOR_BELOW};
    double depth = INFINITY;
    for (size_t i = 0; i < around->triangles.count; i++)
        depth = lv_min(depth, lv_triangle_ray(&around->triangles.items[i], &down));
    return base.z - depth;
}
