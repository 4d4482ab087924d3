#include "world/profile.h"

#include <stdlib.h>

#include "formats/text/csv.h"
#include "terrain/crossings.h"
#include "terrain/mesher.h"
#include "world/placement.h"

#define MIN_SPACING 1e-5 // metres. Crossings that are closer, as at a corner of several triangles, are one
#define EDGE_PROBE 1e-7  // metres to each side of an edge of the ground at which its height is looked for

// One straight part of a line, and the fractions of the way along it at which the ground may bend.
typedef struct leg {
    const lv_world *world;
    lv_vec2 from, along;
    double length;
    LV_ARRAY(double) fractions;
    bool out_of_memory;
} leg;

static void add_fraction(void *context, double fraction) {
    leg *l = context;
    l->out_of_memory |= fraction > 0 && fraction < 1 && !LV_PUSH(&l->fractions, fraction);
}

// x is the fraction of the way along the leg, and y has the sign of the side that the point is on.
static lv_vec2 beside(const leg *l, lv_vec3 on_terrain) {
    const lv_vec2 offset = lv_vec2_sub(lv_vec3_xy(lv_world_from_terrain(l->world, on_terrain)), l->from);
    return (lv_vec2){lv_vec2_dot(offset, l->along) / (l->length * l->length), lv_vec2_cross(l->along, offset)};
}

static void cross_polygon(leg *l, const lv_vec3 *corners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const lv_vec2 a = beside(l, corners[i]), b = beside(l, corners[(i + 1) % count]);
        if (a.y != b.y && a.y * b.y <= 0)
            add_fraction(l, lv_lerp(a.x, b.x, a.y / (a.y - b.y)));
    }
}

static void cross_triangle(void *context, const lv_triangle *triangle) {
    cross_polygon(context, triangle->corners, 3);
}

// On tilted terrain the line is not straight in terrain space, so the triangles that its vertical plane cuts are
// searched for.
static void cross_tilted(leg *l, const lv_minmax_tree *tree, lv_tile tile) {
    const lv_aabb box = lv_minmax_tree_bounds(tree, tile);
    lv_rect seen = LV_EMPTY_RECT;
    for (int i = 0; i < 8 && !lv_aabb_is_empty(box); i++)
        seen = lv_rect_union(seen, (lv_rect){beside(l, lv_aabb_corner(box, i)), beside(l, lv_aabb_corner(box, i))});
    if (!lv_rects_overlap(seen, (lv_rect){{0, 0}, {1, 0}}))
        return;
    if (tile.level == 0)
        lv_mesh_visit(&tree->heightfield, box, cross_triangle, l);
    for (int quarter = 0; tile.level > 0 && quarter < 4; quarter++)
        cross_tilted(l, tree, lv_tile_child(tile, quarter));
}

static void cross_cutout(leg *l, const lv_oriented_rect *cutout) {
    const lv_rect r = cutout->rect;
    lv_vec3 corners[] = {{r.min.x, r.min.y}, {r.max.x, r.min.y}, {r.max.x, r.max.y}, {r.min.x, r.max.y}};
    for (size_t i = 0; i < LV_COUNT(corners); i++) {
        corners[i] = lv_transform_apply(cutout->transform, corners[i]);
        corners[i].z = lv_world_terrain_height_or(l->world, lv_vec3_xy(corners[i]), corners[i].z);
    }
    cross_polygon(l, corners, LV_COUNT(corners));
}

static lv_vec2 to_terrain(const lv_world *world, lv_vec2 point) {
    return lv_vec3_xy(lv_world_to_terrain(world, (lv_vec3){point.x, point.y, 0}));
}

static void find_fractions(leg *l) {
    const lv_grid *grid = lv_world_grid(l->world);
    const lv_contents *contents = lv_world_contents(l->world);
    l->fractions.count = 0;
    if (lv_quat_is_level(lv_world_placement(l->world).rotation))
        lv_crossings_visit(grid, to_terrain(l->world, l->from), to_terrain(l->world, lv_vec2_add(l->from, l->along)),
                           add_fraction, l);
    else
        cross_tilted(l, lv_world_minmax_tree(l->world), lv_grid_root(grid));
    for (size_t i = 0; i < contents->cutouts.count; i++)
        cross_cutout(l, &contents->cutouts.items[i].shape);
    lv_sort_doubles(l->fractions.items, l->fractions.count);
}

static lv_vec3 ground_at(const leg *l, double fraction) {
    const lv_vec2 at = lv_vec2_add(l->from, lv_vec2_scale(l->along, fraction));
    double z = lv_world_height_or(l->world, at, NAN);
    for (int side = -1; side <= 1 && isnan(z) && l->length > 0; side += 2)
        z = lv_world_height_or(l->world, lv_vec2_add(at, lv_vec2_scale(l->along, side * EDGE_PROBE / l->length)), NAN);
    return (lv_vec3){at.x, at.y, z};
}

// Adds the stretch from the last point to this one. `start` is the distance at which the leg begins.
static bool add_stretch(lv_ground_profile *profile, const leg *l, double start, double from, double to) {
    const lv_ground_profile_point last = profile->points.items[profile->points.count - 1];
    const lv_ground_profile_point middle = {start + (from + to) / 2 * l->length, ground_at(l, (from + to) / 2)},
                                  next = {start + to * l->length, ground_at(l, to)};
    const double rise = next.position.z - last.position.z;
    if (isnan(rise + middle.position.z)) {
        profile->gap_length += next.distance - last.distance;
        return (isnan(rise) || LV_PUSH(&profile->points, middle)) && LV_PUSH(&profile->points, next);
    }
    profile->ground_length += hypot(next.distance - last.distance, rise);
    profile->ascent += lv_max(rise, 0);
    profile->descent += lv_max(-rise, 0);
    return LV_PUSH(&profile->points, next);
}

static bool add_leg(lv_ground_profile *profile, leg *l) {
    find_fractions(l);
    double last = 0;
    bool ok = !l->out_of_memory;
    for (size_t i = 0; ok && i < l->fractions.count; i++) {
        const double fraction = l->fractions.items[i];
        if (lv_min(fraction - last, 1 - fraction) * l->length < MIN_SPACING)
            continue;
        ok = add_stretch(profile, l, profile->length, last, fraction);
        last = fraction;
    }
    ok = ok && add_stretch(profile, l, profile->length, last, 1);
    profile->length += l->length;
    return ok;
}

bool lv_ground_profile_add_line(lv_ground_profile *profile, const lv_world *world, const lv_vec2 *bends, size_t count,
                                lv_error *err) {
    leg l = {.world = world, .from = count ? *bends : (lv_vec2){0}};
    bool ok = !count || LV_PUSH(&profile->points, (lv_ground_profile_point){profile->length, ground_at(&l, 0)});
    for (size_t i = 1; ok && i < count && profile->points.count <= LV_MAX_PROFILE_POINTS; i++) {
        l.from = bends[i - 1];
        l.along = lv_vec2_sub(bends[i], l.from);
        l.length = lv_vec2_length(l.along);
        ok = l.length == 0 || add_leg(profile, &l);
    }
    free(l.fractions.items);
    if (profile->points.count > LV_MAX_PROFILE_POINTS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "the profile would have more than the limit of %d points",
                       LV_MAX_PROFILE_POINTS);
    return (ok || lv_out_of_memory(err)) && lv_world_check_reads(world, err);
}

void lv_ground_profile_write(const lv_ground_profile *profile, FILE *stream) {
    fputs(LV_PROFILE_COLUMNS, stream);
    for (size_t i = 0; i < profile->points.count && !ferror(stream); i++) {
        const lv_ground_profile_point *p = &profile->points.items[i];
        lv_csv_write_numbers(stream, (double[]){p->distance, p->position.x, p->position.y, p->position.z}, 4, '\n');
    }
}

void lv_ground_profile_free(lv_ground_profile *profile) {
    free(profile->points.items);
    *profile = (lv_ground_profile){0};
}
