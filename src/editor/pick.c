#include "editor/pick.h"

#include "formats/heightmap/options.h"
#include "physics/raycast.h"
#include "world/placement.h"

#define TOP_VIEW_RAY_HEIGHT (4 * LV_MAX_HEIGHT) // metres; the rays of a top view start this far above the camera

lv_pick_ray lv_pick_ray_through(const lv_view *view, lv_vec2 pixel) {
    const lv_vec3 across = lv_vec3_scale(view->right, (2 * pixel.x / view->width - 1) * view->half_size.x);
    const lv_vec3 offset = lv_vec3_add_scaled(across, view->up, (1 - 2 * pixel.y / view->height) * view->half_size.y);
    return view->is_top
               ? (lv_pick_ray){lv_vec3_add_scaled(lv_vec3_add(view->eye, offset), view->forward, -TOP_VIEW_RAY_HEIGHT),
                               view->forward}
               : (lv_pick_ray){view->eye, lv_vec3_normalise(lv_vec3_add(view->forward, offset))};
}

lv_pick lv_pick_within(lv_collision_world *collision, lv_pick_ray ray, double reach, const lv_frame_options *options) {
    lv_ray clipped = {ray.origin, lv_vec3_normalise(ray.direction), 0, reach};
    if (options->debug_draw.is_sliced)
        lv_ray_clip_axis(&clipped, clipped.origin.z, clipped.direction.z, -INFINITY, options->debug_draw.slice);
    if (lv_world_terrain(collision->world)->heightfield.pager) { // so that a click reads only the pages near its hit
        const lv_aabb bounds =
            lv_aabb_transform(lv_world_presumed_bounds(collision->world), lv_world_placement(collision->world), 1);
        lv_ray_clip_axis(&clipped, clipped.origin.z, clipped.direction.z, bounds.min.z, bounds.max.z);
    }
    if (!(clipped.from <= clipped.until && lv_vec3_length(clipped.direction) > 0))
        return (lv_pick){LV_KIND_SKY};
    const lv_hit hit =
        lv_raycast_visible(collision, clipped, LV_ALL_KINDS & ~options->hidden, options->eye, options->dynamic);
    if (hit.kind == LV_KIND_SKY)
        return (lv_pick){LV_KIND_SKY};
    return (lv_pick){.kind = hit.kind, .point = hit.point, .normal = hit.normal, .instance = hit.instance};
}

// Returns false if what was picked is gone. Rooms and their furniture never change, and the editor refreshes the
// scene's own objects itself.
static bool refresh_in_terrain_space(lv_collision_world *collision, lv_pick *pick, lv_vec3 *point) {
    const lv_terrain *terrain = lv_world_terrain(collision->world);
    if (pick->instance.room && pick->kind != LV_KIND_SPAWN)
        return lv_world_has_rooms(collision->world) && lv_room_finder_room(&collision->finder, pick->instance.room);
    if (pick->kind == LV_KIND_WATER) {
        point->z = terrain->water_level;
        return terrain->has_water;
    }
    if (pick->kind == LV_KIND_TERRAIN) {
        lv_ground ground;
        if (!lv_sample_heightfield(&terrain->heightfield, lv_vec3_xy(*point), &ground))
            return false;
        point->z = ground.z;
        pick->normal = lv_quat_rotate(lv_world_placement(collision->world).rotation, ground.normal);
        return !lv_world_is_cut(collision->world, lv_vec3_xy(*point));
    }
    // After a reload the id may belong to another instance. A lining gets a new model whenever it is dug again,
    // and a spawn keeps its guid whatever it looks like.
    const lv_instance before = pick->instance;
    lv_block block;
    if (!lv_world_find_instance(collision->world, before.id, &pick->instance, &block) ||
        (pick->instance.model != before.model && before.kind != LV_KIND_LINING && before.kind != LV_KIND_SPAWN))
        return false;
    *point = lv_transform_apply(pick->instance.transform, lv_transform_to_local(before.transform, *point));
    return true;
}

void lv_pick_refresh(lv_collision_world *collision, lv_pick *pick) {
    lv_vec3 point = lv_world_to_terrain(collision->world, pick->point);
    if (pick->kind != LV_KIND_SKY && refresh_in_terrain_space(collision, pick, &point))
        pick->point = lv_world_from_terrain(collision->world, point);
    else
        *pick = (lv_pick){LV_KIND_SKY};
}

bool lv_picked_cell_of(const lv_world *world, const lv_pick *pick, lv_picked_cell *cell) {
    const lv_heightfield *heightfield = &lv_world_terrain(world)->heightfield;
    const lv_grid *grid = &heightfield->grid;
    const lv_vec2 point = lv_vec3_xy(lv_world_to_terrain(world, pick->point));
    if (!lv_rect_contains(lv_rect_grow(lv_grid_rect(grid), LV_MIN_CELL_SIZE), point))
        return false;
    lv_cell_point at;
    lv_cell_point_of(grid, point, &at);
    cell->gx = at.gx;
    cell->gy = at.gy;
    cell->diagonal = lv_pick_diagonal(grid->diagonals, cell->gx, cell->gy);
    cell->triangle = lv_pick_triangle(cell->diagonal, at.s, at.t);
    double z[LV_CORNERS];
    const bool has_terrain = lv_heightfield_cell(heightfield, cell->gx, cell->gy, z);
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++)
        cell->corners[corner] = (lv_vec3){(cell->gx + lv_corner_east(corner)) * grid->cell.x,
                                          (cell->gy + lv_corner_north(corner)) * grid->cell.y, z[corner]};
    return has_terrain;
}
