#include "physics/ground_contact.h"

// Metres.
#define SKIN 1e-4              // the gap that is left between the capsule and a wall
#define OVERLAP_TOLERANCE 2e-5 // a smaller overlap is rounding error
#define PROBE_STEP 0.1
#define PROBE_BEYOND 0.2     // past an obstacle's edge: enough to top a step whose face is only just too steep
#define MAX_FLOOR_DEPTH 0.25 // below the base, on the steepest walkable ground

enum { PROBES = 6, MAX_PUSHES = 10 };

// What the capsule hits when it is swept down.
typedef struct sweep_hit {
    const lv_triangle *triangle; // NULL for nothing
    double base_z;
    lv_vec3 point, normal;
} sweep_hit;

static bool is_walkable(const sweep_hit *hit) {
    return hit->triangle && hit->normal.z >= LV_WALKABLE;
}

static bool is_steep(const lv_triangle *triangle) {
    return fabs(lv_vec3_normalise(lv_triangle_normal(triangle)).z) < LV_WALKABLE;
}

static bool is_within_radius(const lv_triangle *triangle, lv_vec3 base) {
    return lv_vec2_distance(lv_rect_nearest(lv_aabb_rect(lv_triangle_bounds(triangle)), lv_vec3_xy(base)),
                            lv_vec3_xy(base)) <= LV_CHARACTER_RADIUS;
}

// Finds the first surface that the capsule would touch, and the first walkable one. Points above `move->highest` are
// ignored.
static void sweep_down(const lv_nearby_triangles *nearby, const lv_character_move *move, lv_vec3 base, sweep_hit *first,
                       sweep_hit *walkable) {
    const lv_sphere start = {{base.x, base.y, move->highest + LV_CHARACTER_RADIUS + SKIN}, LV_CHARACTER_RADIUS};
    const lv_vec3 down = {0, 0, move->lowest - move->highest - SKIN};
    *first = *walkable = (sweep_hit){.base_z = -INFINITY};
    for (size_t i = 0; i < nearby->triangles.count; i++) {
        const lv_triangle *triangle = &nearby->triangles.items[i];
        const double fraction = is_within_radius(triangle, base) ? lv_triangle_sweep(triangle, start, down) : INFINITY;
        if (fraction > 1)
            continue;
        const lv_vec3 centre = lv_vec3_add_scaled(start.centre, down, fraction),
                      point = lv_triangle_nearest(triangle, centre);
        const sweep_hit hit = {.triangle = triangle,
                               .base_z = centre.z - LV_CHARACTER_RADIUS,
                               .point = point,
                               .normal = lv_vec3_normalise(lv_vec3_sub(centre, point))};
        if (point.z <= move->highest && hit.base_z > first->base_z)
            *first = hit;
        if (point.z <= move->highest && hit.base_z > walkable->base_z && is_walkable(&hit) && !is_steep(triangle))
            *walkable = hit;
    }
}

typedef struct overlap {
    double depth; // zero for none
    lv_vec3 normal;
    bool is_wall; // too steep to stand on, and too high to step on to
} overlap;

// The deepest overlap. Walls take priority, or stairs that run along a wall would be taken for the obstacle.
static overlap worst_overlap(const lv_nearby_triangles *nearby, const lv_character_move *move, lv_vec3 base) {
    const lv_capsule body = lv_character_capsule(base);
    overlap worst = {0};
    for (size_t i = 0; i < nearby->triangles.count; i++) {
        const lv_triangle *triangle = &nearby->triangles.items[i];
        if (!is_within_radius(triangle, base))
            continue;
        const lv_vec3 offset = lv_triangle_to_segment(triangle, body.from, body.to);
        const double depth = body.radius - lv_vec3_length(offset);
        if (depth <= OVERLAP_TOLERANCE)
            continue;
        const bool is_wall = is_steep(triangle) && lv_triangle_bounds(triangle).max.z > move->highest;
        if (is_wall != worst.is_wall ? is_wall : depth > worst.depth)
            worst = (overlap){depth, lv_vec3_normalise(offset), is_wall};
    }
    return worst;
}

// Returns true if there is room to stand on top of an obstacle. A narrow ledge or a long steep slope has none.
static bool can_step_onto(const lv_nearby_triangles *nearby, const lv_character_move *move, const sweep_hit *obstacle) {
    const lv_vec3 inwards = lv_vec3_normalise((lv_vec3){-obstacle->normal.x, -obstacle->normal.y, 0});
    for (int probe = 0; probe < PROBES; probe++) {
        lv_vec3 base = lv_vec3_add_scaled(obstacle->point, inwards, PROBE_BEYOND - (PROBES - 1 - probe) * PROBE_STEP);
        sweep_hit first, walkable;
        sweep_down(nearby, move, base, &first, &walkable);
        base.z = first.base_z;
        if (is_walkable(&first) && first.point.z >= obstacle->point.z - SKIN &&
            worst_overlap(nearby, move, base).depth == 0)
            return true;
    }
    return false;
}

static lv_ground_contact stand_at(const lv_nearby_triangles *nearby, const lv_character_move *move, lv_vec3 base) {
    sweep_hit first, walkable;
    sweep_down(nearby, move, base, &first, &walkable);
    if (is_walkable(&first) || (first.triangle && can_step_onto(nearby, move, &first)))
        return (lv_ground_contact){
            {base.x, base.y, first.base_z}, is_walkable(&first) ? LV_STANDING : LV_ON_STEP_EDGE, first.point.z};
    // Beside an obstacle that it cannot climb, the ground still supports the capsule.
    const bool is_supported = walkable.base_z >= base.z - OVERLAP_TOLERANCE;
    return (lv_ground_contact){{base.x, base.y, is_supported ? walkable.base_z : base.z},
                               is_supported ? LV_STANDING : LV_UNSUPPORTED,
                               walkable.point.z};
}

lv_aabb lv_character_move_bounds(const lv_character_move *move) {
    const double reach = 2 * LV_CHARACTER_RADIUS + PROBE_BEYOND + move->max_push;
    const lv_vec2 at = lv_vec3_xy(move->base);
    return lv_aabb_from_rect(lv_rect_grow((lv_rect){at, at}, reach), move->lowest - MAX_FLOOR_DEPTH,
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
        if (lv_vec3_length(away) * move->max_push < worst.depth)
            return false;
        base = lv_vec3_add_scaled(base, away, (worst.depth + SKIN) / lv_vec3_dot(away, away));
        if (lv_vec3_distance(base, move->base) > move->max_push)
            return false;
    }
    return false;
}

double lv_ground_contact_floor(const lv_nearby_triangles *nearby, lv_vec3 base) {
    const lv_ray down = {base, {0, 0, -1}, -SKIN, MAX_FLOOR_DEPTH};
    double depth = INFINITY;
    for (size_t i = 0; i < nearby->triangles.count; i++)
        depth = lv_min(depth, lv_triangle_ray(&nearby->triangles.items[i], &down));
    return base.z - depth;
}
