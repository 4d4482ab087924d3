#include "tools/audit/ground_comparison.h"

#include "math/random.h"
#include "world/placement.h"

enum { MAX_TRIES = 1000 * LV_DEFAULT_SAMPLE_POINTS }; // a dat file may have only a few landblocks, far apart

typedef enum snap_kind { ON_DIAGONAL, ON_COLUMN, ON_ROW, ON_SAMPLE, ON_BLOCK_EDGE, SNAP_KINDS } snap_kind;

// Moves a point in terrain space to a nearby place of this kind. A kind from SNAP_KINDS upwards leaves it unchanged.
static lv_vec2 snap(lv_vec2 point, const lv_grid *grid, snap_kind kind) {
    const lv_vec2 cell = grid->cell;
    lv_vec2 at = {point.x / cell.x, point.y / cell.y};
    const lv_vec2 corner = {floor(at.x), floor(at.y)};
    if (kind == ON_DIAGONAL) {
        const bool rises = lv_pick_diagonal(grid->diagonals, (int)corner.x, (int)corner.y) == LV_SW_TO_NE;
        at.y = corner.y + (rises ? at.x - corner.x : 1 - (at.x - corner.x));
    }
    if (kind == ON_COLUMN || kind == ON_SAMPLE)
        at.x = round(at.x);
    if (kind == ON_ROW || kind == ON_SAMPLE)
        at.y = round(at.y);
    if (kind == ON_BLOCK_EDGE) {
        double *across = at.x - corner.x < at.y - corner.y ? &at.x : &at.y;
        *across = LV_BLOCK_SIDE * round(*across / LV_BLOCK_SIDE);
    }
    return (lv_vec2){at.x * cell.x, at.y * cell.y};
}

// NaN if the terrain has no height there.
static lv_vec2 in_world(const lv_world *world, lv_vec2 on_terrain) {
    const lv_vec3 point = {on_terrain.x, on_terrain.y, lv_world_terrain_height_or(world, on_terrain, NAN)};
    return lv_vec3_xy(lv_transform_apply(lv_world_placement(world), point));
}

static bool add_cutout_corners(const lv_world *world, lv_rect region, lv_sample_points *points) {
    const lv_contents *contents = lv_world_contents(world);
    const size_t max = points->count + LV_MAX_CUTOUT_POINTS;
    bool ok = true;
    for (size_t i = 0; ok && i < 4 * contents->cutouts.count && points->count < max; i++) {
        const lv_oriented_rect *rect = &contents->cutouts.items[i / 4].shape;
        const lv_vec3 corner =
            lv_transform_apply(rect->transform, lv_aabb_corner(lv_aabb_from_rect(rect->rect, 0, 0), (int)(i % 4)));
        const lv_vec2 point = in_world(world, lv_vec3_xy(corner));
        ok = !lv_rect_contains(region, point) || LV_PUSH(points, point);
    }
    return ok;
}

bool lv_sample_points_choose(const lv_world *world, lv_rect region, lv_sample_points *points, lv_error *err) {
    const lv_rect area = lv_rect_intersection(region, lv_aabb_rect(lv_world_bounds(world)));
    lv_random random = {1};
    int count = 0;
    for (int tries = 0; count < LV_DEFAULT_SAMPLE_POINTS && tries < MAX_TRIES && !lv_rect_is_empty(area); tries++) {
        lv_vec3 point;
        point.x = lv_random_between(&random, area.min.x, area.max.x);
        point.y = lv_random_between(&random, area.min.y, area.max.y);
        point.z = lv_world_uncut_height_or(world, lv_vec3_xy(point), NAN);
        if (isnan(point.z))
            continue;
        const snap_kind kind = (snap_kind)(count++ % (2 * SNAP_KINDS));
        const lv_vec2 snapped =
            in_world(world, snap(lv_vec3_xy(lv_world_to_terrain(world, point)), lv_world_grid(world), kind));
        if (!LV_PUSH(points, lv_rect_contains(region, snapped) ? snapped : lv_vec3_xy(point)))
            return lv_out_of_memory(err);
    }
    if (!count)
        return LV_FAIL(err, LV_ERROR_USAGE, "there is no ground to audit%s",
                       isfinite(region.min.x) ? " in that region" : "");
    return add_cutout_corners(world, region, points) || lv_out_of_memory(err);
}
