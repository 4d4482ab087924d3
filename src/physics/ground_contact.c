#include "physics/ground_contact.h"

// Metres.
#define SKIN 1e-4    // that is left between the capsule and a wall
#define OVERLAP 2e-5 // that is not one, but rounding
#define PROBE_STEP 0.1
#define PROBE_BEYOND 0.2 // the edge of an obstacle: enough to top a step whose face is only just too steep
#define FLOOR_BELOW 0.25 // the base, on the steepest ground that can be stood on

enum { PROBES = 6, MAX_PUSHES = 10 };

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
    return fabs(lv_vec3_normalise(lv_triangle_normal(triangle)).z) < LV_WALKABLE;
}

static bool is_beside(const lv_triangle *triangle, lv_vec3 base) {
    return lv_vec2_distance(lv_rect_nearest(lv_aabb_rect(lv_triangle_bounds(triangle)), lv_vec3_xy(base)),
                            lv_vec3_xy(base)) <= LV_CHARACTER_RADIUS;
}

// Finds the first thing that it would touch, and the first floor that it could stand on. What is too high does not
// count.
static void lower(const lv_nearby_triangles *nearby, const lv_character_move *move, lv_vec3 base, rest *first,
                  rest *walkable) {
    const lv_sphere start = {{base.x, base.y, move->highest + LV_CHARACTER_RADIUS + SKIN}, LV_CHARACTER_RADIUS};
    const lv_vec3 down = {0, 0, move->lowest - move->highest - SKIN};
    *first = *walkable = (rest){.base_z = -INFINITY};
    for (size_t i = 0; i < nearby->triangles.count; i++) {
        const lv_triangle *triangle = &nearby->triangles.items[i];
        const double fraction = is_beside(triangle, base) ? lv_triangle_sweep(triangle, start, down) : INFINITY;
        if (fraction > 1)
            continue;
        const lv_vec3 centre = lv_vec3_add_scaled(start.centre, down, fraction),
                      point = lv_triangle_nearest(triangle, centre);
        const rest r = {.on = triangle,
                        .base_z = centre.z - LV_CHARACTER_RADIUS,
                        .point = point,
                        .normal = lv_vec3_normalise(lv_vec3_sub(centre, point))};
        if (point.z <= move->highest && r.base_z > first->base_z)
            *first = r;
        if (point.z <= move->highest && r.base_z > walkable->base_z && is_walkable(&r) && !is_steep(triangle))
            *walkable = r;
    }
}

typedef struct overlap {
    double depth; // zero for none
    lv_vec3 normal;
    bool is_wall; // too steep to stand on, and too high to step on to
} overlap;

// Walls come first, or the stairs that run along one would be taken for the obstacle.
static overlap worst_overlap(const lv_nearby_triangles *nearby, const lv_character_move *move, lv_vec3 base) {
    const lv_capsule body = lv_character_capsule(base);
    overlap worst = {0};
    for (size_t i = 0; i < nearby->triangles.count; i++) {
        const lv_triangle *triangle = &nearby->triangles.items[i];
        if (!is_beside(triangle, base))
            continue;
        const lv_vec3 way = lv_triangle_to_segment(triangle, body.from, body.to);
        const double depth = body.radius - lv_vec3_length(way);
        if (depth <= OVERLAP)
            continue;
        const bool is_wall = is_steep(triangle) && lv_triangle_bounds(triangle).max.z > move->highest;
        if (is_wall != worst.is_wall ? is_wall : depth > worst.depth)
            worst = (overlap){depth, lv_vec3_normalise(way), is_wall};
    }
    return worst;
}

// Whether there is room to stand on top of an obstacle. There is none on a narrow ledge, or on a long steep slope.
static bool can_be_topped(const lv_nearby_triangles *nearby, const lv_character_move *move, const rest *obstacle) {
    const lv_vec3 inwards = lv_vec3_normalise((lv_vec3){-obstacle->normal.x, -obstacle->normal.y, 0});
    for (int probe = 0; probe < PROBES; probe++) {
        lv_vec3 base = lv_vec3_add_scaled(obstacle->point, inwards, PROBE_BEYOND - (PROBES - 1 - probe) * PROBE_STEP);
        rest first, walkable;
        lower(nearby, move, base, &first, &walkable);
        base.z = first.base_z;
        if (is_walkable(&first) && first.point.z >= obstacle->point.z - SKIN &&
            worst_overlap(nearby, move, base).depth == 0)
            return true;
    }
    return false;
}

static lv_ground_contact stand_at(const lv_nearby_triangles *nearby, const lv_character_move *move, lv_vec3 base) {
    rest first, walkable;
    lower(nearby, move, base, &first, &walkable);
    if (is_walkable(&first) || (first.on && can_be_topped(nearby, move, &first)))
        return (lv_ground_contact){
            {base.x, base.y, first.base_z}, is_walkable(&first) ? LV_STANDING : LV_CLAMBERING, first.point.z};
    // Against an obstacle, the ground still bears it up.
    const bool is_borne = walkable.base_z >= base.z - OVERLAP;
    return (lv_ground_contact){{base.x, base.y, is_borne ? walkable.base_z : base.z},
                               is_borne ? LV_STANDING : LV_UNSUPPORTED,
                               walkable.point.z};
}

lv_aabb lv_character_move_reach(const lv_character_move *move) {
    const double reach = 2 * LV_CHARACTER_RADIUS + PROBE_BEYOND + move->leeway;
    const lv_vec2 at = lv_vec3_xy(move->base);
    return lv_aabb_from_rect(lv_rect_grow((lv_rect){at, at}, reach), move->lowest - FLOOR_BELOW,
                             lv_max(move->highest, move->base.z) + LV_CHARACTER_HEIGHT);
}

bool lv_ground_contact_find(const lv_nearby_triangles *nearby, const lv_character_move *move,
                            lv_ground_contact *found) {
    lv_vec3 base = move->base;
    for (int push = 0; push < MAX_PUSHES; push++) {
        *found = stand_at(nearby, move, base);
        const overlap worst = worst_overlap(nearby, move, found->base);
        if (worst.depth == 0)
            return true;
        const lv_vec3 away = {worst.normal.x, worst.normal.y, 0};
        if (lv_vec3_length(away) * move->leeway < worst.depth)
            return false;
        base = lv_vec3_add_scaled(base, away, (worst.depth + SKIN) / lv_vec3_dot(away, away));
        if (lv_vec3_distance(base, move->base) > move->leeway)
            return false;
    }
    return false;
}

double lv_ground_contact_floor(const lv_nearby_triangles *nearby, lv_vec3 base) {
    const lv_ray down = {base, {0, 0, -1}, -SKIN, FLOOR_BELOW};
    double depth = INFINITY;
    for (size_t i = 0; i < nearby->triangles.count; i++)
        depth = lv_min(depth, lv_triangle_ray(&nearby->triangles.items[i], &down));
    return base.z - depth;
}
